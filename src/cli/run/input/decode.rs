//! Decodes any encoding to valid UTF-8.

use std::io::{self, BufRead, Read};

use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::survey::Survey;
use crate::cli::run::encoding::{Encoding, Unicode};

const MAX_CHARACTER_LEN: usize = 4;

pub struct Decoded<'a, R> {
    bytes: R,
    encoding: Encoding,
    decoder: Decoder,
    survey: Survey<'a>,
    /// How much of the file has been decoded.
    offset: usize,
    has_ended: bool,
}

impl<'a, R> Decoded<'a, R> {
    pub fn new(bytes: R, encoding: Encoding, offset: usize, survey: Survey<'a>) -> Self {
        let whatwg = |known: &'static encoding_rs::Encoding| Decoder::Whatwg(known.new_decoder_without_bom_handling());
        let decoder = match encoding {
            Encoding::Unicode(Unicode::Utf8) => whatwg(UTF_8),
            Encoding::Unicode(Unicode::Utf16Le) => whatwg(UTF_16LE),
            Encoding::Unicode(Unicode::Utf16Be) => whatwg(UTF_16BE),
            Encoding::Unicode(utf32) => Decoder::Utf32(utf32, Vec::new()),
            Encoding::Legacy(encoding) => whatwg(encoding),
            Encoding::Ascii => whatwg(WINDOWS_1252),
        };
        Self { bytes, encoding, decoder, survey, offset, has_ended: false }
    }
}

impl<R: BufRead> Read for Decoded<'_, R> {
    fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let mut len = 0;
        // There is always room for one character, and then for U+FFFD.
        while !self.has_ended && text.len() - len >= 2 * MAX_CHARACTER_LEN {
            let bytes = self.bytes.fill_buf()?;
            let (available, end) = (bytes.len(), text.len() - MAX_CHARACTER_LEN);
            let (result, read, written) = self.decoder.decode(bytes, &mut text[len..end]);
            self.bytes.consume(read);
            (self.offset, len) = (self.offset + read, len + written);
            if let DecoderResult::Malformed(malformed, after) = result {
                let offset = self.offset.saturating_sub((malformed + after).into());
                self.survey.see_malformed(self.encoding, &text[..len], offset)?;
                len += char::REPLACEMENT_CHARACTER.encode_utf8(&mut text[len..]).len();
            }
            self.has_ended = available == 0 && result == DecoderResult::InputEmpty;
            if len > 0 && (read == available || result == DecoderResult::OutputFull) {
                break;
            }
        }
        self.survey.see(&text[..len])?;
        Ok(len)
    }
}

enum Decoder {
    Whatwg(encoding_rs::Decoder),
    /// With the bytes of an unfinished unit. encoding_rs knows no UTF-32.
    Utf32(Unicode, Vec<u8>),
}

impl Decoder {
    /// Why it stopped, and how many bytes it read and wrote. No bytes mean the end of the input.
    fn decode(&mut self, bytes: &[u8], text: &mut [u8]) -> (DecoderResult, usize, usize) {
        let (utf32, unit) = match self {
            Self::Whatwg(decoder) => return decoder.decode_to_utf8_without_replacement(bytes, text, bytes.is_empty()),
            Self::Utf32(utf32, unit) => (utf32, unit),
        };
        if bytes.is_empty() && !unit.is_empty() {
            return (DecoderResult::Malformed(std::mem::take(unit).len() as u8, 0), 0, 0);
        }
        let mut written = 0;
        for (at, &byte) in bytes.iter().enumerate() {
            if text.len() - written < MAX_CHARACTER_LEN {
                return (DecoderResult::OutputFull, at, written);
            }
            unit.push(byte);
            let Some(code) = utf32.units(unit).next().filter(|_| unit.len() == 4) else { continue };
            unit.clear();
            match char::from_u32(code) {
                Some(character) => written += character.encode_utf8(&mut text[written..]).len(),
                None => return (DecoderResult::Malformed(4, 0), at + 1, written),
            }
        }
        (DecoderResult::InputEmpty, bytes.len(), written)
    }
}
