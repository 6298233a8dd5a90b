//! How a puzzle command ends badly, and with which status.

use std::io;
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
