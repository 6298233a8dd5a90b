//! Reads a puzzle's input from a file or stdin.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use retina::puzzles::Error;

use super::failure::Failure;
use crate::cli::message;

const MOST_BYTES: u64 = 1 << 30;

pub struct Input {
    pub name: String,
    pub text: String,
}

impl Input {
    /// Reads `file`, or else stdin, unless that is a terminal.
    pub fn read_or_sample(file: Option<&Path>, sample: &str) -> Result<Self, Failure> {
        if file.is_none() && io::stdin().is_terminal() {
            message::print("No file given: using the published sample.");
            return Ok(Self { name: "the sample".into(), text: sample.into() });
        }
        Self::read(file.unwrap_or(Path::new("-")))
    }

    /// The path `-` stands for stdin.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "stdin".into() } else { message::printable(path) };
        let bytes = if is_stdin { read_all(io::stdin(), 0) } else { read_file(path) };
        let bytes = bytes.map_err(|error| Failure::Run(format!("cannot read {name}: {error}")))?;
        match decode(bytes) {
            Ok(text) => Ok(Self { name, text }),
            Err(error) => Err(Failure::Run(format!("{name}: {error}"))),
        }
    }

    /// An error that arose from this input, with its name in front.
    pub fn blame(&self, error: Error) -> Failure {
        Failure::Run(format!("{}: {error}", self.name))
    }
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_all(file, size)
}

fn read_all(reader: impl Read, expected_size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_size.min(MOST_BYTES) as usize);
    reader.take(MOST_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == MOST_BYTES { Err(io::Error::other("it reaches the limit of 1 GiB")) } else { Ok(bytes) }
}

/// Refuses to guess at malformed text, since two different letters would both become U+FFFD and so compare equal.
fn decode(bytes: Vec<u8>) -> Result<String, Error> {
    let problem = "not valid UTF-8; save the file as UTF-8, or as UTF-16 with a byte order mark".into();
    retina::harness::decode_strictly(bytes).map_err(|number| Error::Line { number, problem })
}
