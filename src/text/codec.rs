//! Between bytes and texts.

use std::borrow::Cow;

use encoding_rs::{Encoding, mem};

use super::{Buffer, View};

pub const UTF8_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Whether a unit is the first half of a surrogate pair.
pub fn is_high_surrogate(unit: u16) -> bool {
    (0xD800..0xDC00).contains(&unit)
}

/// Whether the text holds half a surrogate pair. Its UTF-8 settles that sooner, unless it holds a U+FFFD.
pub fn has_lone_surrogate(text: View<'_>, utf8: &[u8]) -> bool {
    let View::Wide(units) = text else { return false };
    memchr::memmem::find(utf8, "\u{FFFD}".as_bytes()).is_some() && mem::utf16_valid_up_to(units) < units.len()
}

/// Decodes by the byte order mark, which is dropped. `None` if there is no mark.
pub fn decode_marked(bytes: &[u8]) -> Option<Cow<'_, str>> {
    fn utf32(bytes: &[u8], read: fn([u8; 4]) -> u32) -> Cow<'_, str> {
        let decode = |chunk: &[u8]| chunk.try_into().ok().map(read).and_then(char::from_u32);
        bytes.chunks(4).map(|chunk| decode(chunk).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }
    match bytes {
        [0xFF, 0xFE, 0, 0, rest @ ..] => Some(utf32(rest, u32::from_le_bytes)),
        [0, 0, 0xFE, 0xFF, rest @ ..] => Some(utf32(rest, u32::from_be_bytes)),
        _ => Encoding::for_bom(bytes).map(|(encoding, mark)| encoding.decode_without_bom_handling(&bytes[mark..]).0),
    }
}

/// Takes UTF-8 as a text; ASCII is not copied. Malformed sequences become U+FFFD.
pub fn from_utf8(bytes: Vec<u8>) -> Buffer {
    if bytes.is_ascii() {
        return Buffer::Narrow(bytes);
    }
    if mem::is_utf8_latin1(&bytes) {
        let mut narrow = vec![0; bytes.len()];
        let len = mem::convert_utf8_to_latin1_lossy(&bytes, &mut narrow);
        narrow.truncate(len);
        return Buffer::Narrow(narrow);
    }
    let mut wide = vec![0; bytes.len() + 1];
    let len = mem::convert_utf8_to_utf16(&bytes, &mut wide);
    wide.truncate(len);
    Buffer::Wide(wide)
}

/// The text as UTF-8, in `scratch` unless it is ASCII. Lone surrogates become U+FFFD.
pub fn to_utf8<'a>(text: View<'a>, scratch: &'a mut Vec<u8>) -> &'a [u8] {
    let mut make_room = |len: usize| scratch.resize(len.max(scratch.len()), 0);
    let len = match text {
        View::Narrow(bytes) if bytes.is_ascii() => return bytes,
        View::Narrow(bytes) => {
            make_room(2 * bytes.len());
            mem::convert_latin1_to_utf8(bytes, scratch)
        }
        View::Wide(units) => {
            make_room(3 * units.len());
            mem::convert_utf16_to_utf8(units, scratch)
        }
    };
    &scratch[..len]
}
