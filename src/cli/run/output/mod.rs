//! From what the program prints to bytes, and to stdout or memory.

mod bounded;
mod encode;
mod labels;
mod stdout;

pub use bounded::{BoundedBuffer, over_budget};
pub use encode::Encoder;
pub use labels::Labelled;
pub use stdout::Stdout;
