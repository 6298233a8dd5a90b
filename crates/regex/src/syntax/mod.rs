//! The .NET syntax: the parser, and the tree that it makes.

mod ast;
mod class;
mod escape;
mod flags;
mod groups;
mod parse;

pub(crate) use ast::Backreference;
pub use ast::{Assertion, Direction, Node, NodeId, Pattern, Quantifier, UNBOUNDED};
pub(crate) use class::ECMASCRIPT_WORD;
pub use class::{Class, Folding, Layer, SPACE, UnitRange, complement};
pub use escape::escape;
pub use flags::Flags;
pub use groups::*;
pub use parse::*;
