//! How a puzzle command ends badly, and with which status.

use std::io::{self, Write};
use std::process::ExitCode;

use retina::puzzles;

use crate::cli::message;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Run(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<puzzles::Error> for Failure {
    fn from(error: puzzles::Error) -> Self {
        match error {
            puzzles::Error::Parameter { .. } => Self::Usage(format!("--{error}")),
            puzzles::Error::OutOfReach { .. } => Self::Run(format!("--{error}")),
            _ => Self::Run(error.to_string()),
        }
    }
}

impl Failure {
    pub fn report(self) -> ExitCode {
        if matches!(&self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        message::error(&self.to_string(), None);
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

/// Writes a line on stderr.
pub fn note(line: impl std::fmt::Display) {
    message::print(&line.to_string());
}

/// Prints a result, and then returns its verdict. A reader who has gone away does not turn failure into success.
pub fn conclude(output: &str, verdict: Result<(), Failure>) -> Result<(), Failure> {
    let written = writeln!(io::stdout(), "{output}");
    verdict.and(written.map_err(Failure::Output))
}
