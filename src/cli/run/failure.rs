//! How the work on one input fails.

use std::io;

use retina::ErrorKind;

pub enum Failure {
    /// The program stopped, under `--each-line` on this line of the input.
    Run(retina::Error, Option<u64>),
    Read(io::Error),
    /// The result could not be encoded, or the file could not be replaced.
    Write(io::Error),
    /// The result for a file has half of a surrogate pair.
    SplitCharacter,
}

impl Failure {
    pub fn of_run(error: retina::Error, line: Option<u64>) -> Self {
        match error.io_error().map(|cause| io::Error::new(cause.kind(), cause.to_string())) {
            Some(cause) if error.kind() == ErrorKind::Input => Self::Read(cause),
            Some(cause) => Self::Write(cause),
            None => Self::Run(error, line),
        }
    }
}
