//! Rewrites that make steps cheaper. None changes what matches, or in which order.

mod context;
mod peephole;
mod trie;

pub use context::apply_context;
pub use peephole::{push, single_unit};
