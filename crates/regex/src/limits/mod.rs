//! The bounds on a run: time, cancelling, sizes, memory and nesting.

mod clock;
#[cfg(target_os = "linux")]
mod huge_pages;
mod memory;
mod shared;
mod stack;

use std::sync::Arc;
use std::time::Duration;

pub use clock::Clock;
use clock::Timer;
use memory::Budget;
pub use memory::{BudgetVec, Charge};
pub(crate) use shared::Shared;
pub use stack::{MAX_NESTING, MAX_TOTAL_NESTING, recurse};

/// The longest program that an eval may generate, and the longest regex that `:` may take from the text.
/// Compiled code is hundreds of times the size of its source, so the limit on texts would not protect memory.
pub const MAX_GENERATED: usize = 1 << 24;

/// Just under 1Gi, so that a text that doubles for ever is refused a round earlier, with half the memory touched.
pub const DEFAULT_MAX_SIZE: usize = (1 << 30) - 1;

/// Positions are stored in 32 bits, with room for sentinels.
pub const LARGEST_MAX_SIZE: usize = i32::MAX as usize;

/// What takes up memory. The size limit applies to the first four.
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
    #[error("the compiled program")]
    Code,
    #[error("the nested stages")]
    Calls,
}

/// A limit that stopped a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exceeded {
    #[error("timed out after {0:?}")]
    Time(Duration),
    #[error("cancelled")]
    Cancelled,
    #[error("stopped at the limit of {0} steps")]
    Steps(u64),
    #[error("{0} would exceed the size limit of {1}")]
    Size(Store, usize),
    #[error("generated source would exceed the fixed limit of {MAX_GENERATED} characters")]
    Generated,
    #[error("{0} would exceed the memory limit of {1} bytes")]
    Budget(Store, usize),
    /// The machine has no more.
    #[error("out of memory for {0}")]
    Memory(Store),
}

pub(crate) type Result<T, E = Exceeded> = std::result::Result<T, E>;

/// The limits of a run. Clones share one clock and one memory budget.
#[derive(Clone, Debug)]
pub struct Limits {
    /// `None` if nothing can interrupt the run.
    timer: Option<Arc<Timer>>,
    budget: Arc<Budget>,
    pub max_size: usize,
}

impl Limits {
    /// No limit but that on sizes.
    pub fn new(max_size: usize) -> Self {
        Self { timer: None, budget: Arc::new(Budget::new(usize::MAX)), max_size: max_size.min(LARGEST_MAX_SIZE) }
    }

    #[inline]
    pub fn check_text(&self, len: usize) -> Result<()> {
        self.check_size(Store::Text, len)
    }

    #[inline]
    pub fn check_size(&self, store: Store, size: usize) -> Result<()> {
        if size > self.max_size { Err(Exceeded::Size(store, self.max_size)) } else { Ok(()) }
    }
}
