//! The encodings of files, and how to tell them.

use std::fmt;
use std::str::FromStr;

pub use retina_regex::text::codec::Unicode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Unicode(Unicode),
    /// Any other that WHATWG knows.
    Legacy(&'static encoding_rs::Encoding),
    /// Read as WHATWG says, which is as windows-1252, but written strictly.
    Ascii,
}

impl Encoding {
    pub const UTF8: Self = Self::Unicode(Unicode::Utf8);

    /// UTF-16 or UTF-32, if a text with no mark looks like it. Such a text is often valid UTF-8 too.
    pub fn guess_wide(head: &[u8]) -> Option<Self> {
        /// The alphabets up to Arabic. In UTF-8 their upper bytes would be control characters.
        const COMMON: std::ops::Range<u32> = 9..0x900;
        memchr::memchr(0, head)?;
        let is_mostly_common = |wide: &Unicode| {
            let len = head.len() / wide.mark().len();
            len >= 2 && 2 * wide.units(head).filter(|unit| COMMON.contains(unit)).count() > len
        };
        Unicode::ALL.into_iter().filter(|&it| it != Unicode::Utf8).find(is_mostly_common).map(Self::Unicode)
    }

    /// The East Asian encodings have several spellings for some characters, and write only one.
    pub fn has_variant_spellings(self) -> bool {
        matches!(self, Self::Legacy(encoding) if !encoding.is_single_byte())
    }

    /// Whether ASCII takes more than a byte.
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Unicode(encoding) if encoding != Unicode::Utf8)
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let whatwg = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        // Other tools spell them `latin-1` and `utf_16_le`.
        let joined = label.trim().to_ascii_lowercase().replace(['-', '_'], "");
        let known = whatwg(label).or_else(|| whatwg(&joined)).or_else(|| whatwg(&label.replace('_', "-")));
        Ok(match known.map_or(&*joined, |known| known.name()) {
            _ if ["ascii", "usascii", "ansix3.41968"].contains(&&*joined) => Self::Ascii,
            "UTF-8" => Self::UTF8,
            "UTF-16LE" | "utf16" | "utf16le" => Self::Unicode(Unicode::Utf16Le),
            "UTF-16BE" | "utf16be" => Self::Unicode(Unicode::Utf16Be),
            "utf32" | "utf32le" => Self::Unicode(Unicode::Utf32Le),
            "utf32be" => Self::Unicode(Unicode::Utf32Be),
            _ => Self::Legacy(known.ok_or("expected a WHATWG label, such as utf-8, latin1, utf-16le or shift_jis")?),
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match *self {
            Self::Unicode(encoding) => ["UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"][encoding as usize],
            Self::Legacy(encoding) => encoding.name(),
            Self::Ascii => "ASCII",
        })
    }
}
