//! Each puzzle's input as one text, which is how a program that claims to solve it gets it.

mod generate;
mod irregularity;
mod native;
mod puzzle;

pub use generate::inputs;
pub use irregularity::{Irregularity, irregularities};
pub use native::{program_input, solve};
