//! Native solvers for the seven puzzles, shared by the terminal and the browser. Nothing here does I/O,
//! and nothing promises a stable API.
//!
//! A front end starts from [`Puzzle`]. In each puzzle's module, `question` reads the parameters and words the answer,
//! `check` solves it again by an independent method, and `picture` draws it.

pub mod digits;
mod drawing;
mod error;
pub mod inputs;
pub mod lines;
pub mod northcott;
pub mod octopus;
mod parameter;
pub mod passwords;
mod puzzle;
pub mod raptors;
pub mod resistors;
mod solved;
pub mod submarine;
mod value;

pub use drawing::Figure;
pub use error::Error;
pub use parameter::{Kind, Parameter, Values};
pub use puzzle::Puzzle;
pub use solved::{Check, Report, Solved};
pub use value::whole;

/// Told now and then how much work is done, and the most that there can be.
pub type Progress<'a> = &'a dyn Fn(u64, u64);

/// For work that nobody watches.
pub const UNWATCHED: Progress = &|_, _| {};
