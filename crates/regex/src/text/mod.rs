//! The working text: UTF-16 code units, stored in one byte each while they all fit.

mod buffer;
pub mod case;
pub mod category;
pub mod codec;
pub(crate) mod lanes;
mod rope;
pub mod scan;
mod shared;
mod view;

pub use buffer::{BLOCK, Buffer, FREE_BYTES, Storage, blocks};
pub use lanes::vectorised;
pub use rope::Rope;
pub use shared::Text;
pub use view::{Span, Unit, View};

pub use crate::with_units;

pub const LF: u16 = b'\n' as u16;
pub const PILCROW: u16 = '¶' as u16;

/// The code units of a string.
pub fn units(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

/// The unit as a character for matching against ASCII syntax. Surrogates become U+FFFD.
pub fn as_char(unit: u16) -> char {
    char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER)
}
