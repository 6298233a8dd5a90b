//! What the executor can know about where a pattern reads, so that it need not search everywhere.

mod fixed_width;
mod landmarks;
mod window;

pub use fixed_width::FixedWidth;
pub(crate) use landmarks::landmarks;
pub use window::{Offsets, Window};
