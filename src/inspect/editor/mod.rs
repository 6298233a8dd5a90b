//! What an editor shows about a program that is being typed. All of it works past errors, and every range counts
//! UTF-16 units of the program's text.

mod complete;
mod describe;
mod groups;
mod mentions;
mod roles;
mod tokens;
mod tree;

use crate::Source;
use crate::diagnostic::excerpt::Locator;
use crate::syntax::Tree;
use crate::text::Span;

use super::outline::Outline;
use super::size;
pub use complete::{Completion, completions};
pub use describe::{Description, describe_at};
pub use mentions::{Mentions, Renaming, mentions_at};
pub use roles::{LineRole, Role, line_roles};
pub use tokens::{Token, TokenKind, tokens};
pub use tree::{Branch, stage_tree};

/// Stages that are nested too deeply give an outline without any. A program that is too large has no answers.
fn with_outline<T: Default>(source: &Source, read: impl FnOnce(&Outline<'_>) -> T) -> T {
    if size::refusal(&source.lines).is_some() {
        return T::default();
    }
    let tree = Tree::parse_past_errors(&source.lines).0.unwrap_or_default();
    read(&Outline::new(&source.lines, &tree, &Locator::new(&source.lines.written)))
}

/// The item that the character at `offset` is in, or else the one that ends there, as it does after it is typed.
fn touched<T>(items: impl Iterator<Item = (T, Span)>, offset: usize) -> Option<T> {
    let touching = items.filter(|(_, span)| (span.start()..=span.end()).contains(&offset));
    touching.min_by_key(|(_, span)| span.end() == offset).map(|(item, _)| item)
}
