//! Errors and warnings on stderr.

use std::io::{self, IsTerminal, Write};

use annotate_snippets::{Group, Level, Renderer};
pub use retina::harness::counted;
pub use retina::printable;

pub fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}

pub fn error(text: &str, help: Option<&str>) {
    print_titled(Level::ERROR, text, help);
}

pub fn warning(text: &str, help: Option<&str>) {
    print_titled(Level::WARNING, text, help);
}

pub fn note(text: &str) {
    print_titled(Level::NOTE, text, None);
}

fn print_titled(level: Level<'_>, text: &str, help: Option<&str>) {
    let group = Group::with_title(level.primary_title(text)).elements(help.map(|help| Level::HELP.message(help)));
    let renderer = if has_colour(&io::stderr()) { Renderer::styled() } else { Renderer::plain() };
    print(&renderer.render(&[group]));
}

/// Writes a finished message in one piece. If that fails, there is nowhere left to say so.
pub fn print(message: &str) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
