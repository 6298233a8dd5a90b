//! What the commands' reports have in common.

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use anstream::adapter::strip_str;
use clap::builder::styling::{AnsiColor, Style};
use retina::harness::{self, DiffKind};

use crate::cli::failure::{Failure, print_with};
use crate::cli::message;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

/// Prints lines, with their styles if stdout has colour.
pub fn print(text: &str) -> Result<(), Failure> {
    let text = if message::has_colour(&io::stdout()) { text } else { &strip_str(text).to_string() };
    print_with(|stdout| writeln!(stdout, "{text}"))
}

/// Prints a value on one line. JSON lets some control characters stand raw, and a terminal would obey them.
pub fn print_json(value: &serde_json::Value) -> Result<(), Failure> {
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    print(&value.to_string().chars().map(escape).collect::<String>())
}

pub fn status(succeeded: bool) -> ExitCode {
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

pub fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}

pub fn input_line(input: &str) -> String {
    format!("  input: {}", if input.is_empty() { "(empty)".into() } else { harness::visible(input) })
}

/// The two texts' differences, indented, under a legend. Each comes with its name.
pub fn diff_lines((expected_name, expected): (&str, &str), (actual_name, actual): (&str, &str)) -> Vec<String> {
    let name = |name: &str, text: &str| if text.is_empty() { format!("{name} (empty)") } else { name.into() };
    let (expected_name, actual_name) = (name(expected_name, expected), name(actual_name, actual));
    let legend = format!("  {BAD}--- {expected_name}{BAD:#}\n  {GOOD}+++ {actual_name}{GOOD:#}");
    let lines = harness::diff(expected, actual).into_iter().map(|line| {
        let style = match line.kind {
            DiffKind::Expected => BAD,
            DiffKind::Actual => GOOD,
            DiffKind::Same | DiffKind::Gap => Style::new(),
        };
        format!("  {style}{line}{style:#}")
    });
    [legend].into_iter().chain(lines).collect()
}

/// Pads each column to its widest cell, or to 60 characters. Those in `right` are aligned to the right.
pub fn table<const N: usize>(rows: &[[String; N]], right: &[usize]) -> Vec<String> {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60));
    let pad = |(column, cell): (usize, &String)| {
        let width = widths[column];
        if right.contains(&column) { format!("{cell:>width$}") } else { format!("{cell:width$}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end().into()).collect()
}
