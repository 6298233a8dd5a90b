//! A run under the page's limits.

use std::io::{self, Write};
use std::time::Duration;

use retina::Options;
use retina::harness::{MAX_OUTPUT_MIB, RunFailure};
use retina_playground::clock;
use retina_playground::source::compile;
use retina_protocol::editor::{Ending, Run};

use crate::messages::report;

pub fn options(run: &Run) -> Result<Options, String> {
    let seed = run.seed.parse().map_err(|_| "the seed in Settings must be a whole number below 2^64")?;
    let memory = run.memory.saturating_mul(1 << 20);
    Ok(Options::new().clock(clock).timeout(timeout(run)?).max_memory(memory as _).seed(seed))
}

pub fn timeout(run: &Run) -> Result<Duration, String> {
    Duration::try_from_secs_f64(run.timeout).map_err(|error| error.to_string())
}

pub fn run(run: &Run) -> Result<Ending, String> {
    let (options, started) = (options(run)?, clock());
    let mut output = Output::new(retina_playground::print);
    let outcome = compile(&run.source).and_then(|program| program.runner(&options).run(&run.input, &mut output));
    let milliseconds = (clock() - started).as_secs_f64() * 1000.0;
    Ok(Ending { milliseconds, error: outcome.err().map(|error| report(&error, run)) })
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
