//! The writing halves of `--crlf` and `--encoding`.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use encoding_rs::{CoderResult, UTF_8, UTF_16BE, UTF_16LE};

use crate::cli::message;
use crate::cli::run::encoding::Encoding;

enum Method {
    Utf8,
    Ascii,
    /// These are ours, because encoding_rs writes no UTF-16 and knows no UTF-32.
    Utf16(fn(u16) -> [u8; 2]),
    Utf32(fn(u32) -> [u8; 4]),
    /// With the code points that have proved to read back as themselves.
    Legacy(encoding_rs::Encoder, Vec<bool>),
}

/// Takes UTF-8, in writes of whole characters.
pub struct Encoder<'a> {
    sink: &'a mut dyn Write,
    encoding: Encoding,
    method: Method,
    writes_crlf: Rc<Cell<bool>>,
    encoded: Vec<u8>,
}

impl<'a> Encoder<'a> {
    pub fn new(sink: &'a mut dyn Write, encoding: Encoding, writes_crlf: Rc<Cell<bool>>) -> Self {
        let method = match encoding {
            Encoding::Whatwg(encoding) if encoding == UTF_8 => Method::Utf8,
            Encoding::Whatwg(encoding) if encoding == UTF_16LE => Method::Utf16(u16::to_le_bytes),
            Encoding::Whatwg(encoding) if encoding == UTF_16BE => Method::Utf16(u16::to_be_bytes),
            Encoding::Whatwg(encoding) => Method::Legacy(encoding.new_encoder(), Vec::new()),
            Encoding::Ascii => Method::Ascii,
            Encoding::Utf32Le => Method::Utf32(u32::to_le_bytes),
            Encoding::Utf32Be => Method::Utf32(u32::to_be_bytes),
        };
        Self { sink, encoding, method, writes_crlf, encoded: Vec::new() }
    }

    /// Returns an encoding with shift states to its first.
    pub fn finish(mut self) -> io::Result<()> {
        self.encode("", true)
    }

    /// The first character that would not read back as itself, and its offset. Shift_JIS writes `¥` as `\`.
    fn find_unwritable(&mut self, text: &str) -> Option<(usize, char)> {
        let mut characters = text.char_indices();
        match &mut self.method {
            Method::Ascii => characters.find(|(_, character)| !character.is_ascii()),
            Method::Legacy(encoder, proved) => characters.find(|&(_, character)| {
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
        match &mut self.method {
            Method::Utf8 | Method::Ascii => return self.sink.write_all(text.as_bytes()),
            Method::Utf16(write) => self.encoded.extend(text.encode_utf16().flat_map(*write)),
            Method::Utf32(write) => self.encoded.extend(text.chars().map(u32::from).flat_map(*write)),
            Method::Legacy(encoder, _) => loop {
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
        if matches!(self.method, Method::Utf8) && !writes_crlf {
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
