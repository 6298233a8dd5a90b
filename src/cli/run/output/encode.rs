//! The writing halves of `--crlf` and `--encoding`.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use encoding_rs::CoderResult;

use crate::cli::message;
use crate::cli::run::encoding::{Encoding, Unicode};

/// Takes UTF-8, in writes of whole characters.
pub struct Encoder<'a> {
    sink: &'a mut dyn Write,
    encoding: Encoding,
    /// For a legacy encoding, with the code points that have proved to read back as themselves.
    legacy: Option<(encoding_rs::Encoder, Vec<bool>)>,
    writes_crlf: Rc<Cell<bool>>,
    encoded: Vec<u8>,
}

impl<'a> Encoder<'a> {
    pub fn new(sink: &'a mut dyn Write, encoding: Encoding, writes_crlf: Rc<Cell<bool>>) -> Self {
        let legacy = if let Encoding::Legacy(it) = encoding { Some((it.new_encoder(), Vec::new())) } else { None };
        Self { sink, encoding, legacy, writes_crlf, encoded: Vec::new() }
    }

    /// Returns an encoding with shift states to its first.
    pub fn finish(mut self) -> io::Result<()> {
        self.encode("", true)
    }

    /// The first character that would not read back as itself, and its offset. Shift_JIS writes `¥` as `\`.
    fn find_unwritable(&mut self, text: &str) -> Option<(usize, char)> {
        let mut characters = text.char_indices();
        match &mut self.legacy {
            None if self.encoding == Encoding::Ascii => characters.find(|(_, character)| !character.is_ascii()),
            Some((encoder, proved)) => characters.find(|&(_, character)| {
                let code = character as usize;
                if proved.get(code) != Some(&true) {
                    let (encoding, alone) = (encoder.encoding(), character.to_string());
                    proved.resize(proved.len().max(code + 1), false);
                    proved[code] = encoding.decode_without_bom_handling(&encoding.encode(&alone).0).0 == alone;
                }
                !proved[code]
            }),
            _ => None,
        }
    }

    fn encode(&mut self, mut text: &str, is_last: bool) -> io::Result<()> {
        self.encoded.clear();
        let (utf16, utf32) = (text.encode_utf16(), text.chars().map(u32::from));
        // encoding_rs writes no UTF-16, and knows no UTF-32.
        match (self.encoding, &mut self.legacy) {
            (Encoding::Unicode(Unicode::Utf16Le), _) => self.encoded.extend(utf16.flat_map(u16::to_le_bytes)),
            (Encoding::Unicode(Unicode::Utf16Be), _) => self.encoded.extend(utf16.flat_map(u16::to_be_bytes)),
            (Encoding::Unicode(Unicode::Utf32Le), _) => self.encoded.extend(utf32.flat_map(u32::to_le_bytes)),
            (Encoding::Unicode(Unicode::Utf32Be), _) => self.encoded.extend(utf32.flat_map(u32::to_be_bytes)),
            (_, None) => return self.sink.write_all(text.as_bytes()),
            (_, Some((encoder, _))) => loop {
                self.encoded.reserve(text.len() + 16);
                match encoder.encode_from_utf8_to_vec(text, &mut self.encoded, is_last) {
                    (CoderResult::InputEmpty, ..) => break,
                    (CoderResult::OutputFull, read, _) => text = &text[read..],
                }
            },
        }
        self.sink.write_all(&self.encoded)
    }
}

impl Write for Encoder<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let writes_crlf = self.writes_crlf.get();
        if self.encoding == Encoding::UTF8 && !writes_crlf {
            return self.sink.write(bytes);
        }
        let text = simdutf8::basic::from_utf8(bytes).map_err(io::Error::other)?;
        let text = if writes_crlf { Cow::Owned(text.replace('\n', "\r\n")) } else { Cow::Borrowed(text) };
        let Some((at, character)) = self.find_unwritable(&text) else {
            return self.encode(&text, false).map(|()| bytes.len());
        };
        self.encode(&text[..at], false)?;
        let (shown, code) = (message::printable(character.to_string()), u32::from(character));
        Err(io::Error::other(format!("`{shown}` (U+{code:04X}) cannot be written in {}", self.encoding)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
