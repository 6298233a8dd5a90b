//! Programs and texts that many of these tests use.

use crate::common::{Folder, Outcome};

/// Arguments for a program that prints its input.
pub const IDENTITY: [&str; 4] = ["-e", "^", "-e", ""];

/// A program line that prints a line for ever.
pub const ENDLESS_PRINTING: &str = "/^/+\\K`y";

/// A program line that prints nothing and never ends.
pub const ENDLESS_SILENCE: &str = "/^/+K`y";

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    Folder::new().run(arguments, input)
}

pub fn with_identity<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&IDENTITY, arguments].concat()
}

/// A text about paths, with the separator of this system.
pub fn native(text: &str) -> String {
    text.replace('/', std::path::MAIN_SEPARATOR_STR)
}

pub fn utf16(text: &str, write: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(write).collect()
}

pub fn utf32(text: &str, write: fn(u32) -> [u8; 4]) -> Vec<u8> {
    text.chars().map(u32::from).flat_map(write).collect()
}

/// The text in each encoding that has a byte order mark, with that mark.
pub fn marked_forms(text: &str) -> [Vec<u8>; 5] {
    let text = format!("\u{FEFF}{text}");
    [
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
        utf32(&text, u32::to_le_bytes),
        utf32(&text, u32::to_be_bytes),
        text.into_bytes(),
    ]
}

pub fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}
