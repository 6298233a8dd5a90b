//! Native solvers for the seven puzzles. Each has a `check` by an independent method, and some have a `picture`.

pub mod compare;
pub mod digits;
mod drawing;
mod error;
mod lines;
pub mod northcott;
pub mod octopus;
pub mod passwords;
pub mod raptors;
pub mod resistors;
pub mod submarine;

pub use error::Error;

/// Told now and then how much work is done, and the most that there can be.
pub type Progress<'a> = &'a dyn Fn(u64, u64);

/// For work that nobody watches.
pub const UNWATCHED: Progress = &|_, _| {};

/// What a puzzle's second method makes of the solver's answer.
#[derive(Debug)]
pub struct Check {
    pub method: &'static str,
    /// The second method's own answer, in the short form in which the solver's is displayed.
    pub answer: String,
    /// What else it found, or how far it reached.
    pub detail: String,
    pub agrees: bool,
}
