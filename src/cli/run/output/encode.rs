//! The writing halves of `--crlf` and `--encoding`.

use std::borrow::Cow;
use std::io::{self, Write};

use encoding_rs::{EncoderResult, UTF_8, UTF_16BE, UTF_16LE};

use crate::cli::message;
use crate::cli::run::encoding::Encoding;

enum Method {
    Utf8,
    /// These are ours, because encoding_rs writes no UTF-16 and knows no UTF-32.
    Utf16(fn(u16) -> [u8; 2]),
    Utf32(fn(u32) -> [u8; 4]),
    Legacy(encoding_rs::Encoder),
}

/// Takes UTF-8, in writes of whole characters.
pub struct Encoder<'a> {
    sink: &'a mut dyn Write,
    method: Method,
    writes_crlf: bool,
    encoded: Vec<u8>,
}

impl<'a> Encoder<'a> {
    pub fn new(sink: &'a mut dyn Write, encoding: Encoding, writes_crlf: bool) -> Self {
        let method = match encoding {
            Encoding::Whatwg(encoding) if encoding == UTF_8 => Method::Utf8,
            Encoding::Whatwg(encoding) if encoding == UTF_16LE => Method::Utf16(u16::to_le_bytes),
            Encoding::Whatwg(encoding) if encoding == UTF_16BE => Method::Utf16(u16::to_be_bytes),
            Encoding::Whatwg(encoding) => Method::Legacy(encoding.new_encoder()),
            Encoding::Utf32Le => Method::Utf32(u32::to_le_bytes),
            Encoding::Utf32Be => Method::Utf32(u32::to_be_bytes),
        };
        Self { sink, method, writes_crlf, encoded: Vec::new() }
    }

    /// Returns an encoding with shift states to its first.
    pub fn finish(mut self) -> io::Result<()> {
        self.encode("", true)
    }

    fn encode(&mut self, text: &str, is_last: bool) -> io::Result<()> {
        self.encoded.clear();
        let mut outcome = Ok(());
        match &mut self.method {
            Method::Utf8 => return self.sink.write_all(text.as_bytes()),
            Method::Utf16(write) => self.encoded.extend(text.encode_utf16().flat_map(*write)),
            Method::Utf32(write) => self.encoded.extend(text.chars().map(u32::from).flat_map(*write)),
            Method::Legacy(encoder) => outcome = encode_legacy(encoder, text, &mut self.encoded, is_last),
        }
        self.sink.write_all(&self.encoded).and(outcome)
    }
}

/// Encodes up to the first character that the encoding lacks.
fn encode_legacy(encoder: &mut encoding_rs::Encoder, text: &str, bytes: &mut Vec<u8>, is_last: bool) -> io::Result<()> {
    let mut rest = text;
    loop {
        bytes.reserve(rest.len() + 16);
        let (result, read) = encoder.encode_from_utf8_to_vec_without_replacement(rest, bytes, is_last);
        rest = &rest[read..];
        match result {
            EncoderResult::InputEmpty => return Ok(()),
            EncoderResult::OutputFull => {}
            EncoderResult::Unmappable(character) => {
                let (shown, code) = (message::printable(character.to_string()), u32::from(character));
                let encoding = encoder.encoding().name();
                return Err(io::Error::other(format!("`{shown}` (U+{code:04X}) cannot be written in {encoding}")));
            }
        }
    }
}

impl Write for Encoder<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if matches!(self.method, Method::Utf8) && !self.writes_crlf {
            return self.sink.write(bytes);
        }
        let text = simdutf8::basic::from_utf8(bytes).map_err(io::Error::other)?;
        let text = if self.writes_crlf { Cow::Owned(text.replace('\n', "\r\n")) } else { Cow::Borrowed(text) };
        self.encode(&text, false).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
