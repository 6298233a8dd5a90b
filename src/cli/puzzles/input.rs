//! Reads a puzzle's input from a file or stdin.

use std::io::{self, IsTerminal};
use std::path::Path;

use retina::puzzles::Error;

use crate::cli::failure::Failure;
use crate::cli::{message, source};

const MOST_BYTES: usize = 1 << 30;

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
        const MALFORMED: &str = "not valid UTF-8; save the file as UTF-8, or as UTF-16 with a byte order mark";
        let name = if source::is_stdin(path) { "stdin".into() } else { message::printable(path) };
        // Malformed text is refused, since two different letters would both become U+FFFD and so compare equal.
        match retina::harness::decode_strictly(read_file(path, &name)?) {
            Ok(text) => Ok(Self { name, text }),
            Err(number) => Err(Failure::Run(format!("{name}: {}", Error::Line { number, problem: MALFORMED.into() }))),
        }
    }

    /// An error that arose from this input, with its name in front.
    pub fn blame(&self, error: Error) -> Failure {
        Failure::Run(format!("{}: {error}", self.name))
    }
}

pub fn read_file(path: &Path, name: &str) -> Result<Vec<u8>, Failure> {
    let unreadable = |cause: String| Failure::Run(format!("cannot read {name}: {cause}"));
    let bytes = source::read_at_most(path, MOST_BYTES).map_err(|error| unreadable(error.to_string()))?;
    if bytes.len() == MOST_BYTES { Err(unreadable("it reaches the limit of 1 GiB".into())) } else { Ok(bytes) }
}
