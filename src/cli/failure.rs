//! How a command ends badly, and with which status.

use std::io::{self, BufWriter, Write};

use retina::puzzles;

use super::message;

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
    /// Whoever reads the output has seen enough, which is no error.
    pub fn is_closed_pipe(&self) -> bool {
        /// `ERROR_PIPE_NOT_CONNECTED` of Windows, which the standard library does not count as a broken pipe.
        const NOT_CONNECTED: Option<i32> = Some(233);
        let Self::Output(error) = self else { return false };
        error.kind() == io::ErrorKind::BrokenPipe || (cfg!(windows) && error.raw_os_error() == NOT_CONNECTED)
    }

    /// Says what went wrong, and gives the status to end with.
    pub fn report(self) -> u8 {
        if self.is_closed_pipe() {
            return 0;
        }
        message::error(&self.to_string(), None);
        if matches!(self, Self::Usage(_)) { 2 } else { 1 }
    }
}

/// Writes to stdout. The command goes on when the reader has gone away, since that changes no verdict.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut stdout = BufWriter::new(io::stdout());
    let written = write(&mut stdout).and_then(|()| stdout.flush()).map_err(Failure::Output);
    written.or_else(|failure| if failure.is_closed_pipe() { Ok(()) } else { Err(failure) })
}
