//! From what the program prints to bytes, and to stdout or memory.

mod bounded;
mod encode;
mod stdout;

pub use bounded::{BoundedBuffer, over_budget};
pub use encode::Encoder;
pub use stdout::Stdout;
