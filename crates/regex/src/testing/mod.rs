//! What the tests of this crate and of the interpreter share.

pub mod cases;
pub mod generate;
