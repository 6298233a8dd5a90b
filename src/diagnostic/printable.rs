//! Text that is safe to show on a terminal.

use std::ffi::OsStr;

use unicode_general_category::{GeneralCategory, get_general_category};

/// A string, path or argument, with everything escaped that a terminal would obey or hide.
pub fn printable(text: impl AsRef<OsStr>) -> String {
    let mut shown = String::new();
    for chunk in text.as_ref().as_encoded_bytes().utf8_chunks() {
        chunk.valid().chars().for_each(|character| push(character, &mut shown));
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// The same for UTF-16.
pub fn printable_units(text: &[u16]) -> String {
    let mut shown = String::with_capacity(text.len());
    for decoded in char::decode_utf16(text.iter().copied()) {
        match decoded {
            Ok(character) => push(character, &mut shown),
            Err(lone) => shown += &format!("\\u{{{:x}}}", lone.unpaired_surrogate()),
        }
    }
    shown
}

fn push(character: char, shown: &mut String) {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator};
    match get_general_category(character) {
        Control | Format | LineSeparator | ParagraphSeparator => shown.extend(character.escape_default()),
        _ => shown.push(character),
    }
}
