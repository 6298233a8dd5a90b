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
//! An editor can also ask for a source's [`tokens`] and [`line_roles`], and [`describe_at`] a place. Ranges count UTF-16
//! units of the program's text.
//!
//! Texts that are meant for people may be reworded in any release.

mod check;
mod diagnostic;
mod editor;
mod explain;
mod fix;
mod mapping;
mod outline;
mod size;
mod watch;
pub(crate) mod words;
mod written;

pub use crate::run::{Event, GroupPlaces, MatchPlace, Matches, Snapshot};
pub use check::{check, final_newline, unintended_result};
pub use diagnostic::{Diagnostic, Fix};
#[doc(hidden)]
pub use editor::{Branch, Completion, Mentions, Renaming, completions, mentions_at, stage_tree};
pub use editor::{Description, LineRole, Role, Token, TokenKind, describe_at, line_roles, tokens};
#[doc(hidden)]
pub use explain::{ExplainedPiece, explain_source};
pub use explain::{Explanation, explain, explanation_text};
#[doc(hidden)]
pub use fix::{Fixed, fix};
pub use watch::{RunningStage, watch, watch_matches};
