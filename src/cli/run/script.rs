//! A program file for other commands to run on texts of their own, under the options of its `#!` line.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use retina::{Dialect, Program};

use super::encoding::Encoding;
use super::failure::Failure;
use super::filter::Filter;
use super::flags::Flags;
use super::input::{Input, Survey};
use super::invocation::Invocation;
use super::load::{self, Loaded};
use crate::cli::usage;

/// Loads it as a run does, with the same warnings and errors. A failure has been reported.
pub fn load_file(path: &Path, dialect: Option<Dialect>) -> Result<Loaded, ExitCode> {
    let dialect = dialect.map(|dialect| OsString::from(format!("--dialect={dialect}")));
    let words = dialect.into_iter().chain(["--".into(), path.into()]).collect();
    load::load(Invocation::new(words).map_err(|error| usage::report(&error))?, Flags::drop_file_options)
}

impl Loaded {
    /// The same without the empty last line that a final newline makes, if it has one and can do without.
    pub fn without_final_newline(mut self) -> Option<Self> {
        self.named.source = self.named.source.without_final_newline()?;
        Some(Self { program: Program::new(&self.named.source).ok()?, ..self })
    }

    /// Prints the result as UTF-8. The timeout overrides the script's own, and the seed does not.
    pub fn run_text(&self, input: &str, timeout: Duration, seed: u64, output: &mut dyn Write) -> Result<(), Failure> {
        let options = self.flags.options().timeout(timeout).seed(self.flags.seed.unwrap_or(seed));
        let input = Input::open(input.as_bytes(), None, Survey::default()).map_err(Failure::Read)?;
        let input = input.with_crlf(self.flags.crlf, |mixed| mixed.refuse());
        Filter::unwatched(self, &options).apply(input, Encoding::UTF8, None, output).map(drop)
    }
}
