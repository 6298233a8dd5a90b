//! The .NET syntax: the parser, and the tree that it makes.

mod ast;
mod class;
mod escape;
mod flags;
mod groups;
mod parse;

pub(crate) use ast::{Assertion, Backreference, Node, NodeId, Quantifier, UNBOUNDED};
pub use ast::{Direction, Pattern};
pub(crate) use class::{Class, ECMASCRIPT_WORD, Folding, UnitRange, complement};
pub use escape::escape;
pub use flags::Flags;
pub use groups::*;
pub use parse::*;
