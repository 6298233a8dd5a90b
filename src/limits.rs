//! The bounds on a run, and deep recursion.

use std::time::{Duration, Instant};

/// The deepest nesting of one kind: stages, regex groups, substitution brackets or evals.
pub const MAX_NESTING: usize = 5000;

/// The longest program that an eval may generate, and the longest regex that `:` may take from the text.
/// Compiled code is hundreds of times the size of its source, so the limit on texts would not protect memory.
pub const MAX_GENERATED: usize = 1 << 24;

/// Just under 1Gi, so that a text that doubles for ever is refused a round earlier, with half the memory touched.
pub const DEFAULT_MAX_SIZE: usize = (1 << 30) - 1;

/// Positions are stored in 32 bits, with room for sentinels.
pub const LARGEST_MAX_SIZE: usize = i32::MAX as usize;

/// What the size limit applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Store {
    #[error("a text")]
    Text,
    #[error("the history")]
    History,
    #[error("a list of matches")]
    Matches,
    #[error("the backtracking stack")]
    Stack,
}

/// A limit that stopped a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exceeded {
    #[error("timed out after {0:?}")]
    Time(Duration),
    #[error("stopped at the limit of {0} steps")]
    Steps(u64),
    #[error("{0} would exceed the size limit of {1}")]
    Size(Store, usize),
    #[error("generated source would exceed the fixed limit of {MAX_GENERATED} characters")]
    Generated,
    #[error("out of memory for {0}")]
    Memory(Store),
}

/// The time and size limits of a run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    clock: Option<(Instant, Duration)>,
    pub max_size: usize,
}

impl Limits {
    /// Starts the clock, if there is a timeout.
    pub fn start(timeout: Option<Duration>, max_size: usize) -> Self {
        Self { clock: timeout.map(|timeout| (Instant::now(), timeout)), max_size: max_size.min(LARGEST_MAX_SIZE) }
    }

    #[inline]
    pub fn check_clock(&self) -> Result<(), Exceeded> {
        match self.clock {
            Some((started, timeout)) if started.elapsed() > timeout => Err(Exceeded::Time(timeout)),
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn check_text(&self, len: usize) -> Result<(), Exceeded> {
        self.check_size(Store::Text, len)
    }

    #[inline]
    pub fn check_size(&self, store: Store, size: usize) -> Result<(), Exceeded> {
        if size > self.max_size { Err(Exceeded::Size(store, self.max_size)) } else { Ok(()) }
    }
}

/// How many steps may pass between looks at the clock, when each might scan a text of this length.
pub fn steps_between_checks(text_len: usize) -> u32 {
    ((1u32 << 27) >> text_len.max(1).ilog2().min(27)).clamp(4, 4096)
}

/// Runs one level of a recursion, on a new stack segment if this one is nearly used up.
///
/// Shallow recursions never ask, because finding the end of the stack costs more than most programs take.
#[inline]
pub fn recurse<T>(depth: usize, level: impl FnOnce() -> T) -> T {
    #[cold]
    #[inline(never)]
    fn with_room<T>(level: impl FnOnce() -> T) -> T {
        stacker::maybe_grow(256 << 10, 4 << 20, level)
    }
    if depth % 16 == 15 { with_room(level) } else { level() }
}
