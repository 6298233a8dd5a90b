//! Case files on disk.

use std::io;
use std::path::{Path, PathBuf};

use retina::harness::{CaseFile, GenerateError};

use crate::cli::failure::Failure;
use crate::cli::message::printable;
use crate::cli::run;
use crate::cli::source::{self, name_of};

/// Where a program's cases are unless the user says otherwise.
pub fn beside(program: &Path) -> PathBuf {
    program.with_extension("toml")
}

const SHAPE: &str = "a case is a `[[case]]` with an `input` and an `output`";

/// A file with no cases is a failure, or a slip in it would pass every program.
pub fn read(path: &Path) -> Result<CaseFile, Failure> {
    read_with_bytes(path).map(|(file, _)| file)
}

/// The same with the bytes, which [`write()`] needs.
pub fn read_with_bytes(path: &Path) -> Result<(CaseFile, Vec<u8>), Failure> {
    open(path).and_then(|(file, bytes)| Ok((with_cases(file, path)?, bytes)))
}

/// The same where `generate` will do in place of cases.
pub fn read_inputs(path: &Path) -> Result<CaseFile, Failure> {
    open(path).and_then(|(file, _)| if file.generate.is_some() { Ok(file) } else { with_cases(file, path) })
}

fn with_cases(file: CaseFile, path: &Path) -> Result<CaseFile, Failure> {
    if file.cases.is_empty() { Err(Failure::Run(format!("no cases in {}; {SHAPE}", name_of(path)))) } else { Ok(file) }
}

fn open(path: &Path) -> Result<(CaseFile, Vec<u8>), Failure> {
    let name = name_of(path);
    let bytes = source::read(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Failure::Run(format!("no cases: there is no {name}; {SHAPE}")),
        _ => Failure::Run(format!("cannot read {name}: {error}")),
    })?;
    Ok((CaseFile::parse(&bytes).map_err(|error| Failure::Run(format!("{name}: {error}")))?, bytes))
}

/// Replaces the file in one step, so that a failure loses no case, and only if it still has the `old` bytes.
pub fn write(path: &Path, old: &[u8], text: &str) -> Result<(), Failure> {
    run::replace_file(path, old, text).map_err(|error| Failure::Run(format!("cannot write {}: {error}", name_of(path))))
}

/// Blames the `generate` of a case file, or without one the flag.
pub fn wrong_regex(error: &GenerateError, file: Option<&Path>) -> Failure {
    let problem = printable(error.to_string());
    match file {
        Some(path) => Failure::Run(format!("`generate` in {}: {problem}", name_of(path))),
        None => Failure::Usage(format!("--generate: {problem}")),
    }
}
