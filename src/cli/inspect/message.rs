//! Messages on stderr.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};

pub fn has_colour(stream: &io::Stderr) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

pub fn error(text: &str, _: Option<&str>) {
    print(&format!("error: {text}"));
}

pub fn print(message: &str) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
