//! Runs of a program, and their options.

use std::fmt;
use std::io::{Read, Write};
use std::time::Duration;

use crate::inspect::Watcher;
use crate::limits::{DEFAULT_MAX_SIZE, Limits};
use crate::run::{Machine, Observer, Settings, State};
use crate::text::{View, codec};
use crate::{Error, Program};

/// Small enough for a piece and its result to stay in a core's cache.
const PIECE_LEN: usize = 128 << 10;

/// The limits and other settings of a [`Runner`].
#[derive(Clone, Debug)]
pub struct Options {
    timeout: Option<Duration>,
    max_steps: Option<u64>,
    max_size: usize,
    seed: Option<u64>,
    threads: Option<usize>,
    pub(crate) piece_len: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            timeout: None,
            max_steps: None,
            max_size: DEFAULT_MAX_SIZE,
            seed: None,
            threads: None,
            piece_len: PIECE_LEN,
        }
    }
}

impl Options {
    /// The size limit unless another is set: 2³⁰ − 1.
    pub const DEFAULT_MAX_SIZE: usize = DEFAULT_MAX_SIZE;

    /// No limit on time or steps, the default size limit, a fresh seed, and all cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this long, even inside one regex search.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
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

    /// Makes random stages repeatable.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// How many threads may work on a long text; 0 means one for each core. The output does not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: (threads > 0).then_some(threads), ..self }
    }
}

/// Runs a program any number of times, reusing its working memory.
///
/// Each run has a history of its own. The timeout, the step limit and the random sequence span all of them.
pub struct Runner<'p> {
    program: &'p Program,
    state: State,
    pub(crate) watcher: Option<Watcher<'p>>,
}

impl<'p> Runner<'p> {
    pub(crate) fn new(program: &'p Program, options: &Options) -> Self {
        let Options { timeout, max_steps, max_size, seed, threads, piece_len } = *options;
        let limits = Limits::start(timeout, max_size);
        Self {
            program,
            state: State::new(Settings { limits, max_steps, seed, threads, tuning: program.tuning, piece_len }),
            watcher: None,
        }
    }

    /// Runs the program on a text. Whatever it prints is written to `output` at once, as UTF-8, and not flushed.
    ///
    /// # Errors
    ///
    /// If a stage is malformed, a limit is reached or `output` fails. What was printed until then stands.
    pub fn run(&mut self, input: &str, output: &mut dyn Write) -> Result<(), Error> {
        let text = if input.is_ascii() {
            let mut text = self.state.buffer();
            text.append(View::Narrow(input.as_bytes()));
            text
        } else {
            codec::from_utf8(input.into())
        };
        let compiled = &self.program.compiled;
        let outcome = self.machine(output).run(compiled, text.into());
        outcome.map_err(|error| error.leaving_program(&compiled.lines.written))
    }

    /// Runs the program on all that `input` gives, decoded as by [`decode`](crate::decode).
    ///
    /// If the program provably treats each line on its own, a long input is streamed rather than held in memory.
    ///
    /// # Errors
    ///
    /// As for [`Runner::run`], and if `input` fails.
    pub fn run_reader(&mut self, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
        let compiled = &self.program.compiled;
        let outcome = self.machine(output).run_reader(compiled, input);
        outcome.map_err(|error| error.leaving_program(&compiled.lines.written))
    }

    fn machine<'a>(&'a mut self, output: &'a mut dyn Write) -> Machine<'a> {
        Machine::new(&mut self.state, output, self.watcher.as_mut().map(|watcher| watcher as &mut dyn Observer))
    }
}

impl fmt::Debug for Runner<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Runner").finish_non_exhaustive()
    }
}
