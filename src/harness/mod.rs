//! Holds any program to its test cases, or to a reference.

mod case_edits;
mod cases;
mod compare;
mod diff;
mod frames;
mod generate;
#[cfg(feature = "puzzles")]
pub mod puzzles;
mod run;
mod shrink;

pub use crate::inspect::words::{counted, indent};
pub use crate::regex::Tiers;
pub use crate::run::map_in_order;
pub use crate::text::codec::decode_strictly;
pub use cases::{Case, CaseFile, CaseFileError, truthiness};
pub use compare::{Clock, Compare, Comparison, Row, Trial, Verdict, agree, search, timed};
pub use diff::{DiffKind, DiffLine, diff, visible};
pub use frames::{Frame, Frames};
pub use generate::{GenerateError, Generator};
pub use run::{DEFAULT_TIMEOUT, FINAL_NEWLINE_HINT, MAX_OUTPUT_MIB, Run, RunFailure};

/// That many threads, unless that is just the caller's or they are not to be had.
pub fn pool(threads: usize) -> Option<crate::run::Pool> {
    crate::run::Pool::start(Some(threads), &crate::limits::Limits::new(0))
}
