//! Ways to see what a program does: [`check`] it for mistakes, [`explain`] its stages, or [`watch`] it run.
//!
//! ```
//! use retina::{Source, inspect};
//!
//! let found = inspect::check(&Source::new("(\\w+) (\\w+)\n$2 $3"));
//! assert_eq!((found[0].code(), found[0].position()), ("missing-group", (2, 4)));
//! eprintln!("{}", found[0].report("swap.ret", false));
//! ```
//!
//! Texts that are meant for people may be reworded in any release.

mod check;
mod diagnostic;
mod explain;
mod mapping;
mod outline;
mod watch;
mod words;
mod written;

pub use check::{check, final_newline, unintended_result};
pub use diagnostic::{Diagnostic, Fix};
pub use explain::{Explanation, explain};
pub use watch::{Event, RunningStage, Snapshot, watch};
