//! The encodings of files, and how to tell them.

use std::fmt;
use std::str::FromStr;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Whatwg(&'static encoding_rs::Encoding),
    /// Read as WHATWG says, which is as windows-1252, but written strictly.
    Ascii,
    Utf32Le,
    Utf32Be,
}

/// A mark comes before any that is a prefix of it.
static MARKS: [(&[u8], Encoding); 5] = [
    (b"\xEF\xBB\xBF", Encoding::UTF8),
    (b"\xFF\xFE\0\0", Encoding::Utf32Le),
    (b"\0\0\xFE\xFF", Encoding::Utf32Be),
    (b"\xFF\xFE", Encoding::Whatwg(UTF_16LE)),
    (b"\xFE\xFF", Encoding::Whatwg(UTF_16BE)),
];

impl Encoding {
    pub const UTF8: Self = Self::Whatwg(UTF_8);

    /// The byte order mark that starts these bytes, and the encoding that it stands for.
    pub fn of_mark(head: &[u8]) -> Option<(&'static [u8], Self)> {
        MARKS.into_iter().find(|(mark, _)| head.starts_with(mark))
    }

    /// Whether more bytes could still change what [`Self::of_mark`] says.
    pub fn is_part_of_mark(head: &[u8]) -> bool {
        MARKS.iter().any(|(mark, _)| mark.len() > head.len() && mark.starts_with(head))
    }

    /// UTF-16 or UTF-32, if a text with no mark looks like it. Such a text is often valid UTF-8 too.
    pub fn guess_wide(head: &[u8]) -> Option<Self> {
        /// The alphabets up to Arabic. In UTF-8 their upper bytes would be control characters.
        const COMMON: std::ops::Range<u32> = 9..0x900;
        fn is_mostly_common<const WIDTH: usize>(head: &[u8], read: impl Fn([u8; WIDTH]) -> u32) -> bool {
            let (units, _) = head.as_chunks();
            units.len() >= 2 && 2 * units.iter().filter(|&&unit| COMMON.contains(&read(unit))).count() > units.len()
        }
        memchr::memchr(0, head)?;
        let guesses = [
            (Self::Utf32Le, is_mostly_common(head, u32::from_le_bytes)),
            (Self::Utf32Be, is_mostly_common(head, u32::from_be_bytes)),
            (Self::Whatwg(UTF_16LE), is_mostly_common(head, |unit| u16::from_le_bytes(unit).into())),
            (Self::Whatwg(UTF_16BE), is_mostly_common(head, |unit| u16::from_be_bytes(unit).into())),
        ];
        guesses.into_iter().find_map(|(encoding, fits)| fits.then_some(encoding))
    }

    /// The East Asian encodings have several spellings for some characters, and write only one.
    pub fn has_variant_spellings(self) -> bool {
        matches!(self, Self::Whatwg(encoding) if !encoding.is_single_byte() && encoding.output_encoding() != UTF_8)
    }

    /// Whether ASCII takes more than a byte.
    pub fn is_wide(self) -> bool {
        [Self::Whatwg(UTF_16LE), Self::Whatwg(UTF_16BE), Self::Utf32Le, Self::Utf32Be].contains(&self)
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let whatwg = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self::Whatwg);
        // Other tools spell them `latin-1` and `utf_16_le`.
        let encoding = match &*label.trim().to_ascii_lowercase().replace(['-', '_'], "") {
            "ascii" | "usascii" | "ansix3.41968" => Some(Self::Ascii),
            "utf16" | "utf16le" => Some(Self::Whatwg(UTF_16LE)),
            "utf16be" => Some(Self::Whatwg(UTF_16BE)),
            "utf32" | "utf32le" => Some(Self::Utf32Le),
            "utf32be" => Some(Self::Utf32Be),
            joined => whatwg(label).or_else(|| whatwg(joined)).or_else(|| whatwg(&label.replace('_', "-"))),
        };
        encoding.ok_or("expected a WHATWG label, such as utf-8, latin1, utf-16le or shift_jis")
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Whatwg(encoding) => encoding.name(),
            Self::Ascii => "ASCII",
            Self::Utf32Le => "UTF-32LE",
            Self::Utf32Be => "UTF-32BE",
        })
    }
}
