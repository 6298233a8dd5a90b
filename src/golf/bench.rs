//! Runs programs on inputs, within bounds that follow from what the given program needs.
//!
//! The regexes run on the bare backtracker, and loops run every round. So a program costs about what it would in the
//! original interpreter, and one that only our optimisations make quick runs out of fuel.

use std::hash::{BuildHasher, Hash, Hasher};
use std::io::{self, Write};
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use foldhash::quality::FixedState;

use super::hazards::Hazards;
use super::layout::{lines_of, source_of};
use crate::compile::{Cache, Compiled};
use crate::harness::{Run, RunFailure, timed, truthiness};
use crate::regex::Tuning;
use crate::run::{Event, FastPaths, Machine, Observer, Snapshot, State};
use crate::syntax::{Action, Compound, Kind, StageId};
use crate::{Dialect, ErrorKind, Options, Program, text};

/// Tells the time since some fixed moment.
pub type Clock = Arc<dyn Fn() -> Duration + Send + Sync + RefUnwindSafe>;

/// These make each step of a search cheaper, but spare it none of its backtracking.
const TUNING: Tuning = Tuning::RUNS.union(Tuning::GROUP_STORAGE);
/// The size limits that a run can have. A loop that grows its text for ever soon meets a low one.
const SIZES: [usize; 4] = [1 << 7, 1 << 10, 1 << 13, 1 << 17];
/// How many times as long as the given program's longest text a size limit is. It bounds the backtracking stack too.
const ROOM: usize = 8;
/// Fuel counts looks at the clock: one for each stage, each round of a loop, and each batch of a regex's steps.
const MOST_FUEL: u64 = 3000;
/// A candidate may take this many times the fuel or the time of the given program, and a little more.
const SLOWDOWN: u32 = 4;
const SPARE_FUEL: u64 = 16;
const SPARE_TIME: Duration = Duration::from_millis(100);
/// The bounds for an input that is too much for the bare backtracker.
const HEAVY_SIZE: usize = 1 << 26;
const HEAVY_MEMORY: usize = 1 << 28;

/// An input, and what a right program does with it.
#[derive(Debug)]
pub struct Example {
    pub input: String,
    pub output: String,
    /// Any output of the same truthiness will do.
    pub is_decision: bool,
    pub bounds: Bounds,
    pub hazards: Hazards,
    /// The same for inputs that take the given program the same way.
    pub behaviour: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum Bounds {
    /// An index into [`SIZES`], and the fuel.
    Plain(usize, u64),
    /// The run has all optimisations, and this much time.
    Heavy(Duration),
}

impl Example {
    /// How long a run may take, in no unit.
    pub fn cost(&self) -> u64 {
        match self.bounds {
            Bounds::Plain(size, fuel) => (fuel - SPARE_FUEL + 1) << size,
            Bounds::Heavy(_) => u64::from(u32::MAX),
        }
    }

    pub fn is_heavy(&self) -> bool {
        matches!(self.bounds, Bounds::Heavy(_))
    }

    fn accepts(&self, output: &[u8]) -> bool {
        let is_as_truthy = || str::from_utf8(output).is_ok_and(|output| truthiness(output) == truthiness(&self.output));
        output == self.output.as_bytes() || self.is_decision && is_as_truthy()
    }
}

/// A program on the bench.
pub struct Candidate {
    code: String,
    plain: Arc<Compiled>,
    /// Whether it has stages whose hazards show only as they run.
    needs_watching: bool,
}

impl Candidate {
    pub fn hazards(&self) -> Hazards {
        Hazards::of(&self.plain)
    }
}

/// One for each thread.
pub struct Bench {
    dialect: Dialect,
    clock: Clock,
    /// For heavy runs.
    options: Options,
    cache: Cache,
    /// One for each size limit. They keep the regexes that they have compiled.
    states: [State; SIZES.len()],
    /// The clock of those runs, which goes on by one whenever it is looked at.
    looks: Arc<AtomicU64>,
    output: Output,
}

impl Bench {
    /// What [`Bench::looks`] may reach.
    const EMPTY_TANK: u64 = 1 << 40;

    pub fn new(dialect: Dialect, clock: Clock, options: &Options) -> Self {
        let looks = Arc::new(AtomicU64::new(0));
        let nothing = Program::with_tuning(&source_of("", dialect), TUNING).expect("the empty program compiles");
        let states = SIZES.map(|size| {
            let counter = looks.clone();
            // Only this thread uses it, so it need not pay for an atomic addition.
            let count = move || {
                counter.store(counter.load(Relaxed) + 1, Relaxed);
                Duration::from_nanos(counter.load(Relaxed))
            };
            looks.store(0, Relaxed);
            let options = Options::new().clock(count).timeout(Duration::from_nanos(Self::EMPTY_TANK));
            let mut options = options.max_size(size).max_memory(HEAVY_MEMORY).threads(1).seed(0).jit(false);
            options.fast_paths -= FastPaths::ELISION | FastPaths::CYCLES | FastPaths::INCREMENTAL | FastPaths::THREADS;
            nothing.runner(&options).state
        });
        let options = options.clone().max_size(HEAVY_SIZE).max_memory(HEAVY_MEMORY).threads(1).seed(0);
        Self { dialect, clock, options, cache: Cache::new(TUNING), states, looks, output: Output::default() }
    }

    pub fn compile(&mut self, code: String) -> Option<Candidate> {
        let plain = Compiled::new(lines_of(&code, self.dialect), &mut self.cache).ok()?;
        let needs_watching = plain.tree.stages.iter().any(|stage| {
            matches!(
                stage.kind,
                Kind::Atomic(Action::Pad | Action::CyclicTransliterate, _) | Kind::Compound(Compound::Eval, _)
            )
        });
        Some(Candidate { code, plain: Arc::new(plain), needs_watching })
    }

    /// What the given program does with an input, if it ends well within the timeout.
    pub fn example(&mut self, given: &Candidate, input: String, timeout: Duration) -> Result<Example, RunFailure> {
        let of_input = Hazards::on_text(&given.plain, &input);
        for (size, limit) in SIZES.into_iter().enumerate() {
            let mut watcher = Watcher::default();
            match self.run(given, &input, (size, MOST_FUEL), limit, Some(&mut watcher)) {
                Ok(fuel) if watcher.longest * ROOM <= limit => {
                    let output = String::from_utf8_lossy(&self.output.bytes).into_owned();
                    let bounds = Bounds::Plain(size, fuel * u64::from(SLOWDOWN) + SPARE_FUEL);
                    let (hazards, behaviour) = (watcher.hazards | of_input, watcher.behaviour(&output));
                    return Ok(Example { input, output, is_decision: false, bounds, hazards, behaviour });
                }
                // From that size on, a look at the clock stands for as much work as it ever does.
                Err(ErrorKind::Timeout) if size >= 2 => break,
                _ => {}
            }
        }
        let (Run { output, failure }, time) = timed(&*self.clock, || self.run_heavy(given, &input, timeout));
        let (bounds, hazards) = (Bounds::Heavy(time * SLOWDOWN + SPARE_TIME), of_input);
        failure.map_or(Ok(Example { input, output, is_decision: false, bounds, hazards, behaviour: 0 }), Err)
    }

    /// The first of the examples that some code fails.
    pub fn failure<'a>(&mut self, code: &str, examples: &'a [Arc<Example>]) -> Option<&'a Arc<Example>> {
        let Some(candidate) = self.compile(code.into()) else { return examples.first() };
        examples.iter().find(|example| !self.passes(&candidate, example))
    }

    pub fn passes(&mut self, candidate: &Candidate, example: &Example) -> bool {
        match example.bounds {
            _ if !example.hazards.contains(Hazards::on_text(&candidate.plain, &example.input)) => false,
            Bounds::Plain(size, fuel) => {
                let mut watcher = Watcher::default();
                // A number that decides the same may be longer.
                let longest = example.output.len() + if example.is_decision { 20 } else { 0 };
                let observer = candidate.needs_watching.then_some(&mut watcher);
                self.run(candidate, &example.input, (size, fuel), longest, observer).is_ok()
                    && example.accepts(&self.output.bytes)
                    && example.hazards.contains(watcher.hazards)
            }
            Bounds::Heavy(time) => {
                let run = self.run_heavy(candidate, &example.input, time);
                run.failure.is_none() && example.accepts(run.output.as_bytes())
            }
        }
    }

    /// Gives the fuel that it took.
    fn run(
        &mut self,
        candidate: &Candidate,
        input: &str,
        (size, fuel): (usize, u64),
        longest_output: usize,
        watcher: Option<&mut Watcher>,
    ) -> Result<u64, ErrorKind> {
        self.looks.store(Self::EMPTY_TANK - fuel, Relaxed);
        self.output.bytes.clear();
        self.output.longest = longest_output;
        let mut observer =
            watcher.map(|watcher| |program: &Compiled, stage, event: &Event| watcher.observe(program, stage, event));
        let observer = observer.as_mut().map(|observer| observer as &mut Observer<'_>);
        let machine = Machine::new(&mut self.states[size], &mut self.output, observer);
        machine.run_str(&candidate.plain, input).map_err(|error| error.kind())?;
        Ok(self.looks.load(Relaxed) + fuel - Self::EMPTY_TANK)
    }

    fn run_heavy(&self, candidate: &Candidate, input: &str, timeout: Duration) -> Run {
        match Program::new(&source_of(&candidate.code, self.dialect)) {
            Ok(program) => Run::of(&program, &self.options.clone().timeout(timeout), input),
            Err(error) => Run { output: String::new(), failure: Some(error.into()) },
        }
    }
}

#[derive(Default)]
struct Output {
    bytes: Vec<u8>,
    longest: usize,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.longest {
            Err(io::ErrorKind::WriteZero.into())
        } else {
            self.bytes.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Default)]
struct Watcher {
    longest: usize,
    hazards: Hazards,
    /// For each stage, how often it ran and how many matches it had.
    counts: Vec<[u64; 2]>,
}

impl Watcher {
    fn behaviour(&self, output: &str) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        self.counts
            .iter()
            .flatten()
            .for_each(|&count| (if count < 4 { count } else { 2 + u64::from(count.ilog2()) }).hash(&mut hasher));
        (output.len() <= 2).then_some(output).hash(&mut hasher);
        hasher.finish()
    }

    fn observe(&mut self, program: &Compiled, stage: StageId, event: &Event) {
        let action = if let Kind::Atomic(action, _) = program.tree.stages[stage].kind { Some(action) } else { None };
        match event {
            Event::Enter(text) => {
                self.longest = self.longest.max(text.len());
                if action == Some(Action::CyclicTransliterate) && text.is_empty() {
                    self.hazards |= Hazards::NOTHING_TO_CYCLE;
                }
            }
            Event::Leave { result, matches, .. } => {
                self.longest = self.longest.max(result.as_ref().map_or(0, Snapshot::len));
                self.counts.resize(self.counts.len().max(stage + 1), [0; 2]);
                self.counts[stage] = [self.counts[stage][0] + 1, self.counts[stage][1] + matches];
                if action == Some(Action::Pad) && *matches == 0 {
                    self.hazards |= Hazards::NOTHING_TO_PAD;
                }
            }
            Event::Generated(source) => {
                let generated = Compiled::new(
                    program.lines.generated(text::units(&source.part(0..source.len()))),
                    &mut Cache::new(TUNING),
                );
                self.hazards |= generated.as_ref().map_or(Hazards::MALFORMED, Hazards::of);
            }
            Event::Round(_) | Event::LoopEnded { .. } | Event::Matched(_) => {}
        }
    }
}
