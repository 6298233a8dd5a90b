//! A whole search, from a task to its outcome. It starts no thread: the caller lends it as many as it likes.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use fastrand::Rng;

use super::audit::Auditor;
use super::bench::{Bench, Candidate, Clock, Example};
use super::hazards::Hazards;
use super::inputs::Hunter;
use super::layout::{Layout, source_of};
use super::moves::Mover;
use super::outcome::{Evidence, Outcome};
use super::record::Record;
use super::search::{SECOND_EXAMPLES, Search, Terms, tidy};
use super::spelling::characters_in;
use super::step::{Step, Trust, bytes};
use crate::harness::{Case, DEFAULT_TIMEOUT, GenerateError, Generator, visible};
use crate::{Dialect, Error, Options, Program, printable};

/// The work for each candidate grows with the program, and so does their number.
const MOST_BYTES: usize = 10_000;
/// How many generated inputs every step passes. The shortest program meets many more.
const MOST_EXAMPLES: usize = 4000;
/// The shares of the time for drawing those, for auditing during the search, and for auditing after it.
const DRAWING: f64 = 0.04;
const AUDITING: f64 = 0.12;
const CONFIRMING: f64 = 0.08;
/// However short the time, drawing, the rules and confirming may each take this long.
const LEAST_TIME: Duration = Duration::from_millis(300);

pub struct Task {
    /// As the original interpreter would read it.
    pub code: String,
    pub dialect: Dialect,
    pub cases: Vec<Case>,
    /// The regex that every input matches.
    pub generate: Option<String>,
    pub time: Duration,
    pub seed: u64,
}

/// The message is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum GolfError {
    #[error("the program has more than the {MOST_BYTES} bytes that can be golfed")]
    TooLong,
    #[error("{0}")]
    Malformed(Error),
    #[error("the program fails {case}: {problem}")]
    FailsCase { case: String, problem: String },
    #[error("{0}")]
    Generate(#[from] GenerateError),
}

pub struct Golfer {
    record: Record,
    terms: Terms,
    evidence: Evidence,
    auditor: Option<Mutex<Auditor>>,
    cases: usize,
    has_regex: bool,
    /// How many of the record's examples were generated for it.
    drawn: usize,
    clock: Clock,
    stop: Arc<AtomicBool>,
    time: Duration,
    deadline: Duration,
    seed: u64,
    candidates: AtomicU64,
}

impl Golfer {
    /// Runs the cases, draws inputs and takes the `always` steps. The time starts now. Setting `stop` ends the search
    /// early.
    pub fn new(task: &Task, clock: Clock, stop: Arc<AtomicBool>) -> Result<Self, GolfError> {
        let Task { code, dialect, time, seed, .. } = task;
        if bytes(code) > MOST_BYTES {
            return Err(GolfError::TooLong);
        }
        let program = Program::new(&source_of(code, *dialect)).map_err(GolfError::Malformed)?;
        let (started, mut bench) = (clock(), bench(*dialect, &clock));
        let given = bench.compile(code.clone()).expect("it has just been compiled");
        let mut examples = examples_of_cases(&task.cases, &given, &mut bench)?;

        let generator = task.generate.as_ref().map(|regex| Generator::new(regex, &options(&clock))).transpose()?;
        let mut auditor = generator.map(|generator| {
            let characters = Layout::new(code, *dialect).map(|layout| characters_in(&layout)).unwrap_or_default();
            let mut hunter = Hunter::new(generator, characters, Rng::with_seed(*seed));
            examples.iter().for_each(|example| hunter.keep(example));
            let is_decision = !task.cases.is_empty() && task.cases.iter().all(|case| case.truthy.is_some());
            Auditor::new(hunter, code, (*time / 20).clamp(LEAST_TIME, DEFAULT_TIMEOUT), is_decision)
        });
        if let Some(auditor) = &mut auditor {
            let may_go_on = allowance(time.mul_f64(DRAWING), &clock, &stop);
            examples.extend(auditor.first_examples(MOST_EXAMPLES, &mut bench, &may_go_on)?);
        }
        if examples.is_empty() {
            // A malformed regex is a mistake only once it runs, and nothing has shown that the program runs at all.
            program.check_regexes().map_err(GolfError::Malformed)?;
        }
        let drawn = examples.len() - task.cases.len();
        let is_random =
            examples.iter().fold(given.hazards(), |all, example| all | example.hazards).contains(Hazards::RANDOM);
        let (evidence, trust) = match drawn {
            _ if is_random => (Evidence::Random, Trust::Always),
            _ if examples.is_empty() => (Evidence::Nothing, Trust::Always),
            0 => (Evidence::Cases, Trust::Cases),
            inputs => (Evidence::Generated { inputs, are_all: false, left_out: 0 }, Trust::Generated),
        };
        examples.retain(|_| !is_random);
        // A wrong program is to meet the cheapest example that refutes it, but the telling ones before the rest.
        examples.sort_by_key(Example::is_heavy);
        let telling = examples.len().min(SECOND_EXAMPLES);
        let (first, rest) = examples.split_at_mut(telling);
        [first, rest].into_iter().for_each(|examples| examples.sort_by_key(Example::cost));

        let record = Record::new(code.clone(), examples);
        let deadline = started.saturating_add(time.mul_f64(1.0 - CONFIRMING)).max(clock().saturating_add(*time / 2));
        tidy(&record, *dialect, &mut bench, &allowance(deadline.saturating_sub(clock()), &clock, &stop));
        Ok(Self {
            record,
            terms: Terms { dialect: *dialect, allowed: given.hazards(), trust },
            evidence,
            auditor: auditor.filter(|_| trust == Trust::Generated).map(Mutex::new),
            cases: task.cases.len(),
            has_regex: task.generate.is_some(),
            drawn,
            clock,
            stop,
            time: *time,
            deadline,
            seed: *seed,
            candidates: AtomicU64::new(0),
        })
    }

    /// The steps so far. An audit may yet take some back.
    pub fn steps(&self) -> Vec<Step> {
        self.record.steps()
    }

    /// Searches until the time is up. Each of `workers` threads calls this with its own number, from 0.
    ///
    /// `changed` is called soon after the steps have changed.
    pub fn work(&self, worker: usize, workers: usize, changed: &dyn Fn()) {
        let reported = std::cell::Cell::new(self.record.fewest_bytes());
        let may_go_on = || {
            if reported.replace(self.record.fewest_bytes()) != reported.get() {
                changed();
            }
            (self.clock)() < self.deadline && !self.stop.load(Relaxed) && self.terms.trust != Trust::Always
        };
        let mut characters: Vec<char> = self
            .record
            .examples()
            .iter()
            .take(50)
            .flat_map(|example| example.input.chars().chain(example.output.chars()).take(50))
            .collect();
        characters.sort_unstable();
        characters.dedup();
        let mover =
            Mover::new(self.terms.dialect, characters, Rng::with_seed(self.seed.wrapping_add(worker as u64 + 1)));
        let mut search =
            Search::new(self.terms, &self.record, bench(self.terms.dialect, &self.clock), mover, &may_go_on);
        let (started, mut audited, mut descended) = ((self.clock)(), Duration::ZERO, None);
        while may_go_on() {
            let shortest = Some(self.record.shortest());
            if descended == shortest {
                search.walk();
            } else {
                search.descend(worker, workers);
                descended = shortest;
            }
            if let Some(mut auditor) = self.auditor.as_ref().and_then(|auditor| auditor.try_lock().ok()) {
                let now = (self.clock)();
                let until = now + now.saturating_sub(started).mul_f64(AUDITING).saturating_sub(audited);
                auditor.audit(&self.record, &mut search.bench, &|| (self.clock)() < until && may_go_on());
                audited += (self.clock)().saturating_sub(now);
            }
        }
        self.candidates.fetch_add(search.tried, Relaxed);
    }

    /// Confirms the shortest program, going back for as long as an input refutes it.
    pub fn finish(self) -> Outcome {
        let mut evidence = self.evidence;
        if let Some(auditor) = self.auditor {
            let (mut auditor, mut bench) =
                (auditor.into_inner().unwrap_or_else(PoisonError::into_inner), bench(self.terms.dialect, &self.clock));
            let time = self.time.mul_f64(CONFIRMING);
            while !auditor.audit(&self.record, &mut bench, &allowance(time, &self.clock, &self.stop)) {}
            let (inputs, are_all, left_out) = (self.drawn + auditor.passed, auditor.has_tried_all(), auditor.left_out);
            evidence = Evidence::Generated { inputs, are_all, left_out };
        }
        let (program, original_bytes) = (self.record.shortest(), bytes(self.record.given()));
        let (steps, candidates) = (self.record.steps(), self.candidates.into_inner());
        let Self { cases, has_regex, .. } = self;
        Outcome { bytes: bytes(&program), program, original_bytes, steps, evidence, cases, has_regex, candidates }
    }
}

/// Tells whether a piece of work that begins now may go on.
fn allowance<'a>(time: Duration, clock: &'a Clock, stop: &'a AtomicBool) -> impl Fn() -> bool + 'a {
    let started = clock();
    move || clock().saturating_sub(started) < if stop.load(Relaxed) { LEAST_TIME } else { time.max(LEAST_TIME) }
}

fn options(clock: &Clock) -> Options {
    let clock = clock.clone();
    Options::new().clock(move || clock())
}

fn bench(dialect: Dialect, clock: &Clock) -> Bench {
    Bench::new(dialect, clock.clone(), &options(clock))
}

fn examples_of_cases(cases: &[Case], given: &Candidate, bench: &mut Bench) -> Result<Vec<Example>, GolfError> {
    let example = |(index, case): (usize, &Case)| {
        let fails = |problem| GolfError::FailsCase { case: printable(case.label(index)), problem };
        let example = bench.example(given, case.input.clone(), case.timeout.unwrap_or(DEFAULT_TIMEOUT));
        let example = example.map_err(|failure| fails(printable(failure.to_string())))?;
        let printed = visible(&example.output);
        match (case.objection(&example.output), &case.output) {
            _ if case.accepts(&example.output) => Ok(Example { is_decision: case.truthy.is_some(), ..example }),
            (_, Some(expected)) => Err(fails(format!("it prints `{printed}`, not `{}`", visible(expected)))),
            (objection, None) => Err(fails(format!("it prints `{printed}`, but {}", objection.unwrap_or_default()))),
        }
    };
    cases.iter().enumerate().map(example).collect()
}
