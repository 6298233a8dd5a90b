//! Runs of a program, and their options.

use std::fmt;
use std::io::{Read, Write};
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::compile::Compiled;
use crate::limits::{Clock, DEFAULT_MAX_SIZE, Exceeded, LARGEST_MAX_SIZE, Limits, Store};
use crate::run::{Encoding, FastPaths, Machine, Observer, Settings, State, Thresholds};
use crate::{Error, Program, Source};

/// The limits and other settings of a [`Runner`].
#[derive(Clone, Debug)]
pub struct Options {
    timeout: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    cancelled: Option<Arc<AtomicBool>>,
    pub(crate) max_steps: Option<u64>,
    max_size: usize,
    max_memory: usize,
    seed: Option<u64>,
    threads: Option<usize>,
    jit: bool,
    per_run: bool,
    pub(crate) fast_paths: FastPaths,
    pub(crate) thresholds: Thresholds,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            timeout: None,
            clock: None,
            cancelled: None,
            max_steps: None,
            max_size: DEFAULT_MAX_SIZE,
            max_memory: usize::MAX,
            seed: None,
            threads: None,
            jit: true,
            per_run: false,
            fast_paths: FastPaths::all(),
            thresholds: Thresholds::default(),
        }
    }
}

impl Options {
    /// The size limit unless another is set: 2³⁰ − 1.
    pub const DEFAULT_MAX_SIZE: usize = DEFAULT_MAX_SIZE;

    /// The highest size limit: 2³¹ − 1.
    pub const LARGEST_MAX_SIZE: usize = LARGEST_MAX_SIZE;

    /// No limit on time, steps or memory, the default size limit, a fresh seed, and all cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this long, even inside one regex search.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Measures the timeout by this clock, which tells the time since any fixed moment.
    ///
    /// The default is the system's. On `wasm32-unknown-unknown` there is none, so there a timeout needs this.
    #[must_use]
    pub fn clock(self, now: impl Fn() -> Duration + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self { clock: Some(Clock::new(now)), ..self }
    }

    /// Stops once this flag is set, as promptly as at a timeout. Another thread may set it.
    #[must_use]
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(flag), ..self }
    }

    /// Stops rather than run more stages than this. Each run of a stage counts, be it atomic, compound or a group.
    #[must_use]
    pub fn max_steps(self, steps: u64) -> Self {
        Self { max_steps: Some(steps), ..self }
    }

    /// Caps each of these, in characters or entries: a text, the history, a list of matches, the backtracking stack.
    ///
    /// A value above 2³¹ − 1 counts as that.
    #[must_use]
    pub fn max_size(self, max_size: usize) -> Self {
        Self { max_size, ..self }
    }

    /// Caps the bytes that a runner holds at one time, on all its threads: texts, lists, compiled code and stacks.
    #[must_use]
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// Makes random stages repeatable.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Starts the timeout, the step count and the random sequence afresh for each run, rather than once for the runner.
    ///
    /// The runner then also gives back the memory of a large run as soon as that ends, so it can serve for ever.
    #[must_use]
    pub fn per_run(self, per_run: bool) -> Self {
        Self { per_run, ..self }
    }

    /// How many threads may work on a long text; 0 means one for each core. The output does not depend on it.
    ///
    /// Without the feature `threads` there is only the caller's.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: (threads > 0).then_some(threads), ..self }
    }

    /// Whether hot regexes may become native code, as they do by default with the feature `jit` on x86-64.
    ///
    /// The output does not depend on it.
    #[must_use]
    pub fn jit(self, jit: bool) -> Self {
        Self { jit, ..self }
    }

    /// Finds out, before [`Program::new`] takes the memory, whether compiling this source would fit.
    ///
    /// # Errors
    ///
    /// If it would take more than [`Options::max_memory`] allows, or than the machine has.
    pub fn check_source(&self, source: &Source) -> Result<(), Error> {
        let limits = Limits::new(self.max_size).with_max_memory(self.max_memory);
        Ok(limits.charge(Store::Code, source.parsing_bytes()).map(drop)?)
    }

    fn start_timer(&self, limits: Limits) -> Limits {
        limits.timed(self.timeout, self.clock.clone(), self.cancelled.clone())
    }
}

impl Program {
    /// Runs the program with the default options, and returns what it prints.
    ///
    /// # Errors
    ///
    /// As for [`Runner::run`].
    pub fn run(&self, input: &str) -> Result<String, Error> {
        let mut output = Vec::new();
        self.runner(&Options::new()).run(input, &mut output)?;
        Ok(String::from_utf8(output).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
    }

    /// Prepares for runs with these options. The clock of a timeout starts now, except under [`Options::per_run`].
    ///
    /// The runner has its own handle on the program, so it can be stored, or sent to another thread.
    pub fn runner(&self, options: &Options) -> Runner<'static> {
        Runner::new(self, options)
    }
}

/// Runs a program any number of times, reusing its working memory.
///
/// Each run has a history of its own. The timeout, the step limit and the random sequence span all of them, except
/// under [`Options::per_run`]. Its lifetime is that of what [watches](crate::inspect::watch) it, if anything does.
pub struct Runner<'p> {
    program: Program,
    /// The options, if each run starts afresh.
    per_run: Option<Options>,
    pub(crate) state: State,
    pub(crate) watcher: Option<Box<Observer<'p>>>,
}

impl Runner<'_> {
    fn new(program: &Program, options: &Options) -> Self {
        let Options { max_steps, seed, threads, jit, fast_paths, thresholds, .. } = *options;
        let limits = options.start_timer(Limits::new(options.max_size).with_max_memory(options.max_memory));
        let (tuning, had_digitless_count) = (program.tuning, Arc::default());
        let settings =
            Settings { limits, max_steps, seed, threads, jit, tuning, fast_paths, thresholds, had_digitless_count };
        let per_run = options.per_run.then(|| options.clone());
        Self { program: program.clone(), per_run, state: State::new(settings), watcher: None }
    }

    /// Runs the program on a text. Whatever it prints is written to `output` at once, as UTF-8, and not flushed.
    ///
    /// # Errors
    ///
    /// If a stage is malformed, a limit is reached or `output` fails. What was printed until then stands.
    pub fn run(&mut self, input: &str, output: &mut dyn Write) -> Result<(), Error> {
        self.with_machine(output, |machine, program| machine.run_str(program, input))
    }

    /// Runs the program on all that `input` gives, decoded as by [`decode`](crate::decode).
    ///
    /// If the program provably treats each line on its own, a long input is streamed rather than held in memory.
    ///
    /// # Errors
    ///
    /// As for [`Runner::run`], and if `input` fails.
    pub fn run_reader(&mut self, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
        self.with_machine(output, |machine, program| machine.run_reader(program, input, Encoding::ByMark))
    }

    /// The same for input that is known to be UTF-8. A U+FEFF at its start is part of the text.
    ///
    /// # Errors
    ///
    /// As for [`Runner::run_reader`].
    pub fn run_utf8_reader(&mut self, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
        self.with_machine(output, |machine, program| machine.run_reader(program, input, Encoding::Utf8))
    }

    /// Whether any regex has matched in any run so far: a stage's own, its default, or a regex or string option.
    pub fn has_matched(&self) -> bool {
        self.state.has_matched()
    }

    /// Whether any run so far has printed half of a character beyond U+FFFF, which comes out as U+FFFD.
    pub fn printed_lone_surrogate(&self) -> bool {
        self.state.printed_lone_surrogate()
    }

    /// Whether any run so far has evaluated a repetition whose count held no digit, and which therefore gave nothing.
    pub fn had_digitless_count(&self) -> bool {
        self.state.had_digitless_count()
    }

    /// For a watchdog on another thread: makes the error of a timeout, placed at the stage that is then running.
    #[doc(hidden)]
    pub fn timeout_reporter(&mut self, timeout: Duration) -> impl Fn() -> Error + Send + use<> {
        let (running, compiled) = (self.state.publish_running_stage(), &self.program.compiled);
        let places: Vec<_> = compiled.tree.stages.iter().map(|stage| stage.span).collect();
        let source = compiled.lines.written.clone();
        move || {
            let error = Error::from(Exceeded::Time(timeout));
            let place = places.get(running.load(Ordering::Relaxed));
            place.into_iter().fold(error, |error, &span| error.or_at(span)).leaving_program(&source)
        }
    }

    fn with_machine(
        &mut self,
        output: &mut dyn Write,
        run: impl FnOnce(Machine<'_>, &Arc<Compiled>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (compiled, watcher) = (&self.program.compiled, self.watcher.as_deref_mut().map(|watcher| watcher as _));
        if let Some(options) = &self.per_run {
            self.state.restart(|limits| options.start_timer(limits));
        }
        let admitted = self.state.admit(compiled, self.program.parsing_bytes);
        let outcome = admitted.and_then(|()| run(Machine::new(&mut self.state, output, watcher), compiled));
        if self.per_run.is_some() {
            self.state.release_if_large();
        }
        outcome.map_err(|error| error.leaving_program(&compiled.lines.written))
    }
}

impl fmt::Debug for Runner<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Runner").finish_non_exhaustive()
    }
}
