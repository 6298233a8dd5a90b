//! The .NET syntax: the parser, and the tree that it makes.

pub(super) mod ast;
pub(super) mod class;
mod escape;
mod flags;
mod groups;
mod parse;

pub use ast::{Direction, Pattern};
pub use escape::escape;
pub use flags::Flags;
pub use groups::*;
pub use parse::*;
