//! Case files on disk.

use std::io;
use std::path::{Path, PathBuf};

use retina::harness::CaseFile;

use crate::cli::failure::Failure;
use crate::cli::run;
use crate::cli::source::{self, name_of};

/// Where a program's cases are unless the user says otherwise.
pub fn beside(program: &Path) -> PathBuf {
    program.with_extension("toml")
}

/// A file with no cases is a failure, or a slip in it would pass every program.
pub fn read(path: &Path) -> Result<CaseFile, Failure> {
    const SHAPE: &str = "a case is a `[[case]]` with an `input` and an `output`";
    let name = name_of(path);
    let bytes = source::read(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Failure::Run(format!("no cases: there is no {name}; {SHAPE}")),
        _ => Failure::Run(format!("cannot read {name}: {error}")),
    })?;
    let file = CaseFile::parse(&bytes).map_err(|error| Failure::Run(format!("{name}: {error}")))?;
    if file.cases.is_empty() { Err(Failure::Run(format!("no cases in {name}; {SHAPE}"))) } else { Ok(file) }
}

/// Replaces the file in one step, so that a failure loses no case.
pub fn write(path: &Path, text: &str) -> Result<(), Failure> {
    run::replace_file(path, text.as_bytes())
        .map_err(|error| Failure::Run(format!("cannot write {}: {error}", name_of(path))))
}
