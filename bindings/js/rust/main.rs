//! The package's module. `src/interpreter.ts` is the other end of these messages.

#![no_main]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use retina_bindings::{Failure, Given, Limits, Program, check};
use retina_js::{attached, clock, dispatch, print, reply};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Check(Given),
    Job(Job),
}

/// Compiles a program, or runs one, or both.
#[derive(Deserialize)]
struct Job {
    /// The number under which the program is kept. One that has none is for a single run.
    id: Option<u64>,
    source: Option<Given>,
    /// The text is attached, and the output is printed in one piece.
    run: Option<Run>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    timeout: Option<f64>,
    max_memory: Option<f64>,
    /// JSON has no number of 64 bits, so these are halves, the higher first.
    seed: Option<[u32; 2]>,
    /// A module has no source of chance of its own.
    entropy: u64,
}

#[derive(Serialize)]
struct Outcome {
    warning: Option<String>,
    failure: Option<Box<Failure>>,
}

thread_local! {
    /// None is ever removed. The host drops the whole instance once it has grown, and compiles again what it still uses.
    static PROGRAMS: RefCell<BTreeMap<u64, Program>> = const { RefCell::new(BTreeMap::new()) };
}

#[expect(unsafe_code, reason = "an export has to keep its name")]
#[unsafe(no_mangle)]
extern "C" fn call() {
    dispatch(|request| match request {
        Request::Check(given) => reply(given.read().map(|source| check(&source))),
        Request::Job(job) => reply(job.source.as_ref().map(Given::read).transpose().map(|source| {
            let mut warning = None;
            let failure = PROGRAMS.with_borrow_mut(|kept| job.work(source, kept, &mut warning)).err();
            Outcome { warning, failure }
        })),
    });
}

impl Job {
    fn work(
        &self,
        source: Option<retina::Source>,
        kept: &mut BTreeMap<u64, Program>,
        warning: &mut Option<String>,
    ) -> Result<(), Box<Failure>> {
        let Some(source) = source else { return self.id.map_or(Ok(()), |id| self.run(&kept[&id])) };
        let max_memory = self.run.filter(|_| self.id.is_none()).map_or(usize::MAX, |run| run.limits().max_memory);
        let program = Program::new(&source, max_memory, clock)?;
        *warning = program.warning();
        match self.id {
            Some(id) => self.run(kept.entry(id).or_insert(program.checked()?)),
            None => self.run(&program),
        }
    }

    fn run(&self, program: &Program) -> Result<(), Box<Failure>> {
        let Some(run) = self.run else { return Ok(()) };
        fastrand::seed(run.entropy);
        let text = String::from_utf8(attached()).expect("the host encodes a string");
        let (output, outcome) = match program.run(&text, run.limits()) {
            Ok(output) => (output, Ok(())),
            Err(mut failure) => (std::mem::take(&mut failure.output), Err(failure)),
        };
        print(output.as_bytes());
        outcome
    }
}

impl Run {
    fn limits(self) -> Limits {
        Limits {
            timeout: self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            max_memory: self.max_memory.map_or(usize::MAX, |bytes| bytes as usize),
            seed: self.seed.map(|[high, low]| u64::from(high) << 32 | u64::from(low)),
        }
    }
}
