//! The score of some code: the size of a file that Retina reads as that code.

use crate::text::codec;

/// Retina reads a file that is not UTF-8 as ISO 8859-1, so mostly a character is one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteCount {
    pub bytes: usize,
    obstacle: Option<Obstacle>,
}

/// Why code cannot be saved as ISO 8859-1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Obstacle {
    Character(char),
    /// Its bytes would be valid UTF-8, or begin with a byte order mark.
    Misread,
    /// Even its UTF-8 is misread without a mark: it begins with U+FEFF, or has U+FFFD.
    NeedsMark(char),
}

impl ByteCount {
    pub fn of(code: &str) -> Self {
        let needs_mark =
            code.chars().next().filter(|&first| first == '\u{feff}').or(code.chars().find(|&c| c == '\u{fffd}'));
        let obstacle = match Self::latin1(code) {
            Ok(bytes) => return Self { bytes: bytes.len(), obstacle: None },
            Err(obstacle) => needs_mark.map_or(obstacle, Obstacle::NeedsMark),
        };
        Self { bytes: code.len() + needs_mark.map_or(0, |_| codec::UTF8_MARK.len()), obstacle: Some(obstacle) }
    }

    fn latin1(code: &str) -> Result<Vec<u8>, Obstacle> {
        let bytes = code.chars().map(|character| u8::try_from(character).map_err(|_| Obstacle::Character(character)));
        let bytes: Vec<u8> = bytes.collect::<Result<_, _>>()?;
        let is_misread = !code.is_ascii() && (str::from_utf8(&bytes).is_ok() || codec::decode_marked(&bytes).is_some());
        if is_misread { Err(Obstacle::Misread) } else { Ok(bytes) }
    }

    /// Why the count is not that of the characters, if it is not.
    pub fn reason(&self) -> Option<String> {
        let cause = match self.obstacle? {
            Obstacle::Character(character) => format!(", since U+{:04X} is not in ISO 8859-1", u32::from(character)),
            Obstacle::Misread => ", since Retina would take the code's ISO 8859-1 for another encoding".into(),
            Obstacle::NeedsMark(character) => {
                format!(" with a byte order mark, which Retina needs to read U+{:04X}", u32::from(character))
            }
        };
        Some(format!("bytes are counted in UTF-8{cause}"))
    }
}
