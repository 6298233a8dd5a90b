//! One run of a program, with its output kept.

use std::io::{self, Write};
use std::time::Duration;

use crate::{Error, ErrorKind, Options, Program};

/// For each run, unless another is given.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// What prints more than this is taken to print for ever.
pub const MAX_OUTPUT_MIB: usize = 16;

/// For a case that fails, but passes with [`Source::without_final_newline`](crate::Source::without_final_newline).
pub const FINAL_NEWLINE_HINT: &str =
    "The case would pass without the program's final newline, which makes an empty last line.";

#[derive(Debug)]
pub struct Run {
    /// After a failure, what was printed until then.
    pub output: String,
    pub failure: Option<RunFailure>,
}

#[derive(Debug, thiserror::Error)]
pub enum RunFailure {
    #[error("{0}")]
    Timeout(Error),
    #[error("the output passes the limit of {MAX_OUTPUT_MIB} MiB")]
    Flood,
    #[error("{0}")]
    Error(Error),
    /// A script's options refuse the input.
    #[error("cannot read the input: {0}")]
    Input(io::Error),
}

impl From<Error> for RunFailure {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Timeout => Self::Timeout(error),
            ErrorKind::Output => Self::Flood,
            _ => Self::Error(error),
        }
    }
}

impl Run {
    pub fn of(program: &Program, options: &Options, input: &str) -> Self {
        Self::capture(|output| Ok(program.runner(options).run(input, output)?))
    }

    /// Lends `run` a writer of bounded size.
    pub fn capture(run: impl FnOnce(&mut dyn Write) -> Result<(), RunFailure>) -> Self {
        let mut output = Bounded(Vec::new());
        let failure = run(&mut output).err();
        Self { output: String::from_utf8_lossy(&output.0).into(), failure }
    }
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT_MIB << 20 {
            return Err(io::Error::other(RunFailure::Flood));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
