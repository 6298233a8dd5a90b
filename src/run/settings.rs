//! What a run is told before it starts.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::limits::Limits;
use crate::regex::Tuning;

bitflags::bitflags! {
    /// The executor's optimisations. None changes a result, and tests switch them off to find one that does.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct FastPaths: u32 {
        /// Matches are used a batch at a time.
        const BATCHES = 1 << 0;
        /// A search ends once the first limit has all the matches that it can pick.
        const EARLY_STOP = 1 << 1;
        /// `G` and `A` look for one match in each line, and copy nothing if they keep every line.
        const GREP = 1 << 2;
        /// `T` maps whole matches, or the whole text, through a table.
        const TABLES = 1 << 3;
        /// The input is read, worked on and printed in pieces.
        const STREAMING = 1 << 4;
        /// Long texts and sorts are shared among threads.
        const THREADS = 1 << 5;
        /// Loops search near their edits only.
        const INCREMENTAL = 1 << 6;
        /// A pattern of fixed width is counted or replaced a block of positions at a time.
        const VECTORS = 1 << 7;
        /// Of an input that `UNDECODED` cannot search, only the parts that may hold a match are decoded.
        const SCREEN = 1 << 8;
        /// Long repetitions that the next stage only counts are not written out.
        const ELISION = 1 << 9;
        /// A counted loop leaves out the rounds that would only bring its text round again.
        const CYCLES = 1 << 10;
        /// An `R` without options sets nothing up until it has found a match.
        const PLAIN_REPLACE = 1 << 11;
        /// The first stage searches its input as the UTF-8 that it came in.
        const UNDECODED = 1 << 12;
        /// These three are parts of `INCREMENTAL`, and only show that they have run: a list of matches is kept from
        /// round to round, a stage is left out while it would change nothing, and a stage gets only the changed lines.
        const LISTINGS = 1 << 13;
        const SLEEP = 1 << 14;
        const LINES = 1 << 15;
        /// An `R` without options is not even entered if a short text lacks a literal that it needs.
        const IDLE_STAGES = 1 << 16;
    }
}

/// From when on each fast path pays. Tests lower these, so that short texts take the paths of long ones.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// About how many units go into each piece when a text is cut for streaming or for threads.
    pub piece_len: usize,
    /// The shortest text for vector code.
    pub vector_len: usize,
    /// How many rounds a loop runs, and how long its text is, before it may go on incrementally.
    pub loop_rounds: u64,
    pub loop_len: usize,
    /// What it costs to begin a search, in units that could have been scanned instead.
    pub search_cost: usize,
}

impl Default for Thresholds {
    fn default() -> Self {
        // A piece and its result stay in a core's cache.
        Self { piece_len: 128 << 10, vector_len: 128, loop_rounds: 8, loop_len: 512, search_cost: 32 }
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub limits: Limits,
    pub max_steps: Option<u64>,
    pub seed: Option<u64>,
    /// `None` for one thread for each core.
    pub threads: Option<usize>,
    /// For the regexes that are compiled during the run.
    pub tuning: Tuning,
    pub jit: bool,
    pub fast_paths: FastPaths,
    pub thresholds: Thresholds,
    /// Whether a repetition has run whose count held no digit. All threads of a runner share it.
    pub had_digitless_count: Arc<AtomicBool>,
}

impl Settings {
    pub(super) fn note_digitless_count(&self) {
        // Threads that all wrote would fight over its cache line.
        if !self.had_digitless_count.load(Ordering::Relaxed) {
            self.had_digitless_count.store(true, Ordering::Relaxed);
        }
    }
}
