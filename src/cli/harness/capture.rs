//! Runs a program, and keeps its output.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use retina::harness::Run;
use retina::{Dialect, Options, Program, Source};

use crate::cli::message;
use crate::cli::source::{self, Named};

pub struct Loaded {
    pub named: Named,
    program: Program,
}

pub fn load_file(path: &Path, dialect: Option<Dialect>) -> Result<Loaded, ExitCode> {
    let name = source::name_of(path);
    let refuse = |error: &dyn std::fmt::Display| {
        message::error(&format!("{name}: {error}"), None);
        ExitCode::FAILURE
    };
    let source = Source::new(source::read(path).map_err(|error| refuse(&error))?);
    let source = dialect.into_iter().fold(source, Source::with_dialect);
    let program = Program::new(&source).map_err(|error| refuse(&error))?;
    Ok(Loaded { named: Named { name, source }, program })
}

pub fn capture(loaded: &Loaded, input: &str, timeout: Duration, seed: u64) -> Run {
    Run::of(&loaded.program, &Options::new().timeout(timeout).seed(seed), input)
}
