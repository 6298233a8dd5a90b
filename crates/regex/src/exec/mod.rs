//! Running programs. The interpreter and native code work on one machine, so either can go on where the other paused.

pub mod backtrack;
mod ends;
mod long_runs;
pub mod native;
mod primitives;
mod runs;
mod vm;

pub use vm::{Stop, Vm};
