//! Runs a program as `retina PROGRAM` would, and keeps its output.

use std::time::Duration;

use retina::harness::{Run, RunFailure};

use crate::cli::run::{Failure, Loaded};

pub fn capture(program: &Loaded, input: &str, timeout: Duration, seed: u64) -> Run {
    Run::capture(|output| {
        program.run_text(input, timeout, seed, output).map_err(|failure| match failure {
            Failure::Run(error, _) => error.into(),
            Failure::Read(error) => RunFailure::Input(error),
            // The output is UTF-8 in memory, so only its bound can refuse it.
            _ => RunFailure::Flood,
        })
    })
}
