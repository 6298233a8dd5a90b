//! What an editor shows about a program that is being typed. All of it works past errors, and every range counts
//! UTF-16 units of the program's text.

mod describe;
mod roles;
mod tokens;

use crate::Source;
use crate::diagnostic::excerpt::Locator;
use crate::syntax::Tree;

use super::outline::Outline;
pub use describe::{Description, describe_at};
pub use roles::{LineRole, Role, line_roles};
pub use tokens::{Token, TokenKind, tokens};

/// Stages that are nested too deeply give an outline without any.
fn with_outline<T>(source: &Source, read: impl FnOnce(&Outline<'_>) -> T) -> T {
    let tree = Tree::parse_past_errors(&source.lines).0.unwrap_or_default();
    read(&Outline::new(&source.lines, &tree, &Locator::new(&source.lines.written)))
}
