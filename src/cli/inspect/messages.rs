//! Messages on stderr.

use std::io::Write;

use anstream::{AutoStream, ColorChoice};

/// Prints a message, which is told whether it may have colour. If stderr is closed, there is nobody to tell.
pub fn print(message: impl FnOnce(bool) -> String) {
    let mut stderr = anstream::stderr();
    let text = message(AutoStream::choice(stderr.as_inner()) != ColorChoice::Never) + "\n";
    _ = stderr.write_all(text.as_bytes());
}
