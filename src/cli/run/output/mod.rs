//! From what the program prints to bytes, and to stdout.

mod encode;
mod stdout;

pub use encode::Encoder;
pub use stdout::Stdout;
