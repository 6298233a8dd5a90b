//! A run under the page's limits.

use std::io::{self, Write};
use std::time::Duration;

use retina::Options;
use retina::harness::{MAX_OUTPUT_MIB, RunFailure};
use retina_playground::{Reply, clock};
use serde::Deserialize;
use serde_json::json;

use crate::source::{Parts, report};

#[derive(Deserialize)]
pub struct Run {
    pub source: Parts,
    pub input: String,
    /// In seconds.
    timeout: f64,
    /// In MiB.
    memory: usize,
    seed: String,
}

impl Run {
    pub fn options(&self) -> Result<Options, String> {
        let seed = self.seed.parse().map_err(|_| "the seed in Settings must be a whole number below 2^64")?;
        let timeout = Duration::try_from_secs_f64(self.timeout).map_err(|error| error.to_string())?;
        Ok(Options::new().clock(clock).timeout(timeout).max_memory(self.memory.saturating_mul(1 << 20) as _).seed(seed))
    }
}

pub fn run(run: &Run) -> Reply {
    let (options, started) = (run.options()?, clock());
    let mut output = Output::new(retina_playground::print);
    let outcome = run.source.compile().and_then(|program| program.runner(&options).run(&run.input, &mut output));
    let milliseconds = (clock() - started).as_secs_f64() * 1000.0;
    Ok(json!({ "milliseconds": milliseconds, "error": outcome.err().map(|error| report(&error)) }))
}

/// Passes output on, up to the limit.
pub struct Output {
    print: fn(&[u8]),
    room: usize,
}

impl Output {
    pub fn new(print: fn(&[u8])) -> Self {
        Self { print, room: MAX_OUTPUT_MIB << 20 }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.room == 0 {
            return Err(io::Error::other(RunFailure::Flood));
        }
        let fitting = &bytes[..bytes.len().min(self.room)];
        self.room -= fitting.len();
        (self.print)(fitting);
        Ok(fitting.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
