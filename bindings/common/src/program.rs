//! A compiled program, and its runs.

use std::sync::Mutex;
use std::time::Duration;

use retina::{Options, Runner, Source, inspect};

use crate::output::Output;
use crate::{Failure, SOURCE_NAME, script, setting_name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub timeout: Option<Duration>,
    pub max_memory: usize,
    pub seed: Option<u64>,
}

pub struct Program {
    program: retina::Program,
    clock: fn() -> Duration,
    /// The runners of finished runs, whose caches serve the next ones. There are as many as have run at once.
    idle: Mutex<Vec<(Limits, Runner<'static>)>>,
}

impl Program {
    /// Compiles it as the command does, if that takes no more than `max_memory`. Timeouts go by `clock`.
    pub fn new(source: &Source, max_memory: usize, clock: fn() -> Duration) -> Result<Self, Box<Failure>> {
        script::check(source)?;
        Options::new().max_memory(max_memory).check_source(source)?;
        Ok(Self { program: retina::Program::new(source)?, clock, idle: Mutex::default() })
    }

    /// Fails now for a regex that a run might come to later.
    pub fn checked(self) -> Result<Self, Box<Failure>> {
        self.program.check_regexes()?;
        Ok(self)
    }

    /// The warning that the command gives before every run.
    pub fn warning(&self) -> Option<String> {
        let report = inspect::final_newline(&self.program)?.report_naming(SOURCE_NAME, false, setting_name);
        Some(report.trim_start_matches("warning: ").to_owned())
    }

    pub fn run(&self, text: &str, limits: Limits) -> Result<String, Box<Failure>> {
        // It never waits for the lock, which a thread that did not survive a fork may hold.
        let idle = self.idle.try_lock().ok().and_then(|mut idle| idle.pop()).filter(|idle| idle.0 == limits);
        let mut runner = idle.map_or_else(|| self.runner(limits), |idle| idle.1);
        let mut output = Output::new(limits.max_memory);
        let outcome = runner.run(text, &mut output);
        if let Ok(mut idle) = self.idle.try_lock() {
            idle.push((limits, runner));
        }
        let Err(error) = outcome else { return Ok(output.into_text()) };
        let mut failure = output.refusal.take().unwrap_or_else(|| error.into());
        failure.output = output.into_text();
        Err(failure)
    }

    fn runner(&self, Limits { timeout, max_memory, seed }: Limits) -> Runner<'static> {
        // Python hears Ctrl+C only on its main thread, which must therefore not be waiting for others.
        let options = Options::new().per_run(true).threads(1).clock(self.clock).max_memory(max_memory);
        let options = timeout.into_iter().fold(options, Options::timeout);
        self.program.runner(&seed.into_iter().fold(options, Options::seed))
    }
}
