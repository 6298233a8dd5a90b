//! What `solve` prints and draws.

use std::fmt::Display;
use std::path::Path;

use crate::cli::puzzles::failure::{Failure, conclude, note};
use retina::puzzles::{Check, Error};

pub struct Report {
    lines: Vec<String>,
    /// Written out here, because a count may be too large for a `serde_json::Value`.
    fields: Vec<String>,
    check: Option<Check>,
}

impl Report {
    pub fn new(check: Option<Check>) -> Self {
        Self { lines: Vec::new(), fields: Vec::new(), check }
    }

    pub fn line(mut self, line: impl Into<String>) -> Self {
        self.lines.push(line.into());
        self
    }

    /// `value` must display as JSON, as integers, booleans and `json!` values do.
    pub fn field(mut self, key: &str, value: impl Display) -> Self {
        self.fields.push(format!("\"{key}\":{value}"));
        self
    }

    pub fn print(mut self, as_json: bool) -> Result<(), Failure> {
        let mut verdict = Ok(());
        if let Some(Check { method, answer, detail, agrees }) = self.check {
            let finding = format!("by {method} {}: {answer}. {detail}", if agrees { "agrees" } else { "disagrees" });
            match (agrees, as_json) {
                (false, _) => verdict = Err(Failure::Run(format!("the check {finding}"))),
                (true, true) => note(format_args!("The check {finding}")),
                (true, false) => self.lines.push(format!("The check {finding}")),
            }
        }
        conclude(&if as_json { format!("{{{}}}", self.fields.join(",")) } else { self.lines.join("\n") }, verdict)
    }
}

/// Draws a picture only if there is a file to put it in.
pub fn save_picture(file: Option<&Path>, draw: impl FnOnce() -> Result<String, Error>) -> Result<(), Failure> {
    let Some(file) = file else { return Ok(()) };
    std::fs::write(file, draw()?)
        .map_err(|error| Failure::Run(format!("--svg: cannot write {}: {error}", file.display())))
}
