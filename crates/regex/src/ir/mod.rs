//! The intermediate form: a pattern as blocks of steps, for one width of text.
//!
//! `lower` makes it from the syntax tree, and hands each step to the `passes` as it goes.

mod blocks;
mod char_set;
mod first_set;
mod lower;
mod passes;
mod ranges;
mod step;
mod storage;
mod summary;

pub use blocks::Ir;
pub use char_set::{CharSet, FEW, SetCache, SetMatcher, Spellings};
pub use first_set::{FirstSet, Table};
pub use lower::lower;
pub use passes::single_unit;
pub use ranges::Ranges;
pub use step::*;
pub use storage::Storage;
pub use summary::{Block, Summary};
