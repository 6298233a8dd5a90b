//! What the executor can know about where a pattern reads, so that it need not search everywhere.

mod fixed_width;
mod window;

pub use fixed_width::FixedWidth;
pub use window::{Offsets, Window};
