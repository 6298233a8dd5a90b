//! Decodes any other encoding to UTF-8.

use std::io;

use encoding_rs::DecoderResult;

use super::convert::Convert;
use super::notice::Notices;
use crate::cli::run::encoding::Encoding;

enum Method {
    Whatwg(encoding_rs::Decoder),
    Utf32 { read: fn([u8; 4]) -> u32, unfinished: Vec<u8> },
}

pub struct Decoder<'a> {
    encoding: Encoding,
    method: Method,
    notices: Notices<'a>,
    /// Where the next chunk starts.
    line: usize,
    offset: usize,
}

impl<'a> Decoder<'a> {
    pub fn new(encoding: Encoding, notices: Notices<'a>, offset: usize) -> Self {
        let method = match encoding {
            Encoding::Whatwg(encoding) => Method::Whatwg(encoding.new_decoder_without_bom_handling()),
            Encoding::Utf32Le => Method::Utf32 { read: u32::from_le_bytes, unfinished: Vec::new() },
            Encoding::Utf32Be => Method::Utf32 { read: u32::from_be_bytes, unfinished: Vec::new() },
        };
        Self { encoding, method, notices, line: 1, offset }
    }
}

impl Convert for Decoder<'_> {
    fn convert(&mut self, chunk: &[u8], converted: &mut Vec<u8>) -> io::Result<()> {
        let mut text = String::new();
        let mut first_malformed = None;
        let replace = |text: &mut String, offset| {
            first_malformed.get_or_insert((text.len(), offset));
            text.push(char::REPLACEMENT_CHARACTER);
        };
        match &mut self.method {
            Method::Whatwg(decoder) => decode_whatwg(decoder, chunk, self.offset, &mut text, replace),
            Method::Utf32 { read, unfinished } => {
                decode_utf32(*read, unfinished, chunk, self.offset, &mut text, replace)
            }
        }
        let line_at = |len| self.line + memchr::memchr_iter(b'\n', &text.as_bytes()[..len]).count();
        if let Some((len, offset)) = first_malformed {
            self.notices.malformed(self.encoding, line_at(len), offset)?;
        }
        (self.line, self.offset) = (line_at(text.len()), self.offset + chunk.len());
        converted.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

fn decode_whatwg(
    decoder: &mut encoding_rs::Decoder,
    chunk: &[u8],
    offset: usize,
    text: &mut String,
    mut replace: impl FnMut(&mut String, usize),
) {
    let mut at = 0;
    loop {
        text.reserve(chunk.len() - at + 16);
        let (result, read) = decoder.decode_to_string_without_replacement(&chunk[at..], text, chunk.is_empty());
        at += read;
        match result {
            DecoderResult::InputEmpty => return,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(len, after) => replace(text, (offset + at).saturating_sub((len + after).into())),
        }
    }
}

fn decode_utf32(
    read: fn([u8; 4]) -> u32,
    unfinished: &mut Vec<u8>,
    chunk: &[u8],
    offset: usize,
    text: &mut String,
    mut replace: impl FnMut(&mut String, usize),
) {
    let start = offset - unfinished.len();
    unfinished.extend_from_slice(chunk);
    let (units, rest) = unfinished.as_chunks();
    for (index, &unit) in units.iter().enumerate() {
        match char::from_u32(read(unit)) {
            Some(character) => text.push(character),
            None => replace(text, start + 4 * index),
        }
    }
    if chunk.is_empty() && !rest.is_empty() {
        replace(text, start);
    }
    *unfinished = rest.to_vec();
}
