//! Shows a long text: through a pager on a terminal, and as it is anywhere else.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::{Child, Command, Stdio};

use anstream::{AutoStream, ColorChoice};

/// Quit if the text fits, keep colours, leave the text on the screen, and quit on Ctrl-C as we do.
const LESS_OPTIONS: &str = "-FRXK";

/// The colour codes in `text` are dropped where they are not wanted.
pub fn show(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout();
    let text = match AutoStream::choice(&stdout) {
        ColorChoice::Never => &anstream::adapter::strip_str(text).to_string(),
        _ => text,
    };
    let Some(mut pager) = stdout.is_terminal().then(start_pager).flatten() else {
        return stdout.write_all(text.as_bytes());
    };
    let written = pager.stdin.take().map_or(Ok(()), |mut pipe| pipe.write_all(text.as_bytes()));
    pager.wait()?;
    written
}

/// Gives nothing if `PAGER` is empty or the program is missing.
fn start_pager() -> Option<Child> {
    let command = env::var("PAGER").unwrap_or_else(|_| "less".to_owned());
    let mut words = command.split_whitespace();
    let options = format!("{LESS_OPTIONS} {}", env::var("LESS").unwrap_or_default());
    Command::new(words.next()?).args(words).env("LESS", options).stdin(Stdio::piped()).spawn().ok()
}
