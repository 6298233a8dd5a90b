//! Between bytes and texts.

use std::borrow::Cow;

use encoding_rs::mem;

use crate::limits::{Limits, Result};

use super::{BLOCK, Buffer, Storage, Unit, View};

pub const UTF8_MARK: &[u8] = "\u{FEFF}".as_bytes();
const PART: usize = 512;

/// Whether a unit is the first half of a surrogate pair.
pub fn is_high_surrogate(unit: u16) -> bool {
    (0xD800..0xDC00).contains(&unit)
}

/// Whether the text holds half a surrogate pair. Its UTF-8 settles that sooner, unless it holds a U+FFFD.
pub fn has_lone_surrogate(text: View<'_>, utf8: &[u8]) -> bool {
    let View::Wide(units) = text else { return false };
    memchr::memmem::find(utf8, "\u{FFFD}".as_bytes()).is_some() && mem::utf16_valid_up_to(units) < units.len()
}

/// An encoding that a byte order mark can announce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unicode {
    Utf8,
    Utf16Le,
    Utf16Be,
    Utf32Le,
    Utf32Be,
}

impl Unicode {
    /// A mark comes before any that is a prefix of it.
    pub const ALL: [Self; 5] = [Self::Utf32Le, Self::Utf32Be, Self::Utf16Le, Self::Utf16Be, Self::Utf8];

    pub fn mark(self) -> &'static [u8] {
        [UTF8_MARK, b"\xFF\xFE", b"\xFE\xFF", b"\xFF\xFE\0\0", b"\0\0\xFE\xFF"][self as usize]
    }

    /// The encoding whose mark starts these bytes.
    pub fn of_mark(head: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|encoding| head.starts_with(encoding.mark()))
    }

    /// The code units of UTF-16 or UTF-32, whose mark is one unit long. One that is cut short is half a pair.
    pub fn units(self, bytes: &[u8]) -> impl Iterator<Item = u32> {
        bytes.chunks(self.mark().len()).map(move |unit| match (self, unit) {
            (Self::Utf16Le, &[a, b]) | (Self::Utf16Be, &[b, a]) => u32::from_le_bytes([a, b, 0, 0]),
            (Self::Utf32Le, &[a, b, c, d]) | (Self::Utf32Be, &[d, c, b, a]) => u32::from_le_bytes([a, b, c, d]),
            _ => 0xD800,
        })
    }

    /// The characters after the mark of UTF-16 or UTF-32, with `None` where the bytes are malformed.
    fn wide_characters(self, marked: &[u8]) -> Box<dyn Iterator<Item = Option<char>> + '_> {
        // Any decoder of encoding_rs links the tables of all its encodings, which would be a tenth of the playground.
        let units = self.units(marked).skip(1);
        match self {
            Self::Utf32Le | Self::Utf32Be => Box::new(units.map(char::from_u32)),
            _ => Box::new(char::decode_utf16(units.map(|unit| unit as u16)).map(Result::ok)),
        }
    }
}

/// Decodes by the byte order mark, which is dropped. `None` if there is no mark.
pub fn decode_marked(bytes: &[u8]) -> Option<Cow<'_, str>> {
    Some(match Unicode::of_mark(bytes)? {
        Unicode::Utf8 => String::from_utf8_lossy(&bytes[UTF8_MARK.len()..]),
        wide => wide.wide_characters(bytes).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect(),
    })
}

/// Decodes UTF-8, or what a byte order mark says. The error is the first line, from 1, that is malformed.
pub fn decode_strictly(mut bytes: Vec<u8>) -> Result<String, usize> {
    let line_after = |before: &[u8]| 1 + bytecount::count(before, b'\n');
    match Unicode::of_mark(&bytes) {
        None => {}
        Some(Unicode::Utf8) => _ = bytes.drain(..UTF8_MARK.len()),
        Some(wide) => {
            let before_fault = || wide.wide_characters(&bytes).map_while(|decoded| decoded).collect::<String>();
            return wide
                .wide_characters(&bytes)
                .collect::<Option<_>>()
                .ok_or_else(|| line_after(before_fault().as_bytes()));
        }
    }
    String::from_utf8(bytes).map_err(|error| line_after(&error.as_bytes()[..error.utf8_error().valid_up_to()]))
}

/// Takes UTF-8 as a text; ASCII is not copied. Malformed sequences become U+FFFD.
pub fn from_utf8(bytes: Storage<u8>, limits: &Limits) -> Result<Buffer> {
    if bytes.is_ascii() { Ok(Buffer::Narrow(bytes)) } else { convert(&bytes, limits) }
}

/// The same for bytes that have to be copied.
pub fn convert(bytes: &[u8], limits: &Limits) -> Result<Buffer> {
    Ok(if parts(bytes).all(|part| part.is_ascii() || mem::is_utf8_latin1(part)) {
        Buffer::Narrow(convert_in_parts(bytes, mem::convert_utf8_to_latin1_lossy, limits)?)
    } else {
        Buffer::Wide(convert_in_parts(bytes, mem::convert_utf8_to_utf16, limits)?)
    })
}

/// Short parts of the bytes, cut between characters. In most texts most of them are ASCII, which needs no converting.
fn parts(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        // No sequence has more than three continuation bytes.
        let continued = bytes.iter().skip(PART).take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count();
        bytes.split_off(..bytes.len().min(PART + continued)).filter(|part| !part.is_empty())
    })
}

/// Whether converting will be about as quick as copying, by a sample.
pub fn is_mostly_ascii(bytes: &[u8]) -> bool {
    let sample = bytes.chunks_exact(PART).step_by(1 + bytes.len() / PART / 16);
    4 * sample.clone().filter(|part| part.is_ascii()).count() > 3 * sample.len()
}

fn convert_in_parts<U: Unit + Default + From<u8>>(
    bytes: &[u8],
    convert: fn(&[u8], &mut [U]) -> usize,
    limits: &Limits,
) -> Result<Storage<U>> {
    let (mut units, mut converted) = (Storage::default(), [U::default(); PART + 4]);
    units.make_room(bytes.len().min(BLOCK), limits)?;
    for (index, part) in parts(bytes).enumerate() {
        limits.check_clock_at(index)?;
        units.make_room(part.len(), limits)?;
        if part.is_ascii() {
            Vec::extend(&mut units, part.iter().map(|&byte| U::from(byte)));
        } else {
            let len = convert(part, &mut converted);
            units.extend_from_slice(&converted[..len]);
        }
    }
    Ok(units)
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

#[test]
fn parts_are_decoded_as_the_whole_is() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces: [&[u8]; 8] =
        [b"a", "é".as_bytes(), "€".as_bytes(), "😀".as_bytes(), b"\x80", b"\xF0\x9F", b"\xE2", b"\xFF"];
    for _ in 0..60 {
        let pieces = &pieces[..rng.choice([2, 4, 8]).unwrap()];
        let mut bytes = vec![b'a'; PART - 6];
        bytes.extend((0..8).flat_map(|_| pieces[rng.usize(..pieces.len())]));
        let text = convert(&bytes, &Limits::new(usize::MAX)).unwrap();
        assert_eq!(text.tail(PART - 9).to_string_lossy(), String::from_utf8_lossy(&bytes[PART - 9..]));
    }
}
