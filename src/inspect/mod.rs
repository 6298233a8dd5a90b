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
#[doc(hidden)]
mod editor;
mod explain;
mod mapping;
#[doc(hidden)]
mod matches;
mod outline;
mod snapshot;
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod trace;
mod watch;
mod words;
mod written;

#[doc(hidden)]
pub use crate::regex::Tiers;
pub use check::{check, final_newline, unintended_result};
pub use diagnostic::{Diagnostic, Fix};
#[doc(hidden)]
pub use editor::{Description, LineRole, Token, describe_at, line_roles, tokens};
pub use explain::{Explanation, explain, explanation_text};
#[doc(hidden)]
pub use matches::{GroupPlaces, MatchPlace, Matches};
pub use snapshot::Snapshot;
pub use watch::{Event, RunningStage, watch, watch_matches};
