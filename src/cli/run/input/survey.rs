//! Notices malformed UTF-8 and the program's blind spots in the bytes that pass, and changes none of them.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memmem};

use super::notice::Notices;
use crate::cli::run::encoding::Encoding;
use crate::cli::run::program_text::BlindSpots;

pub struct Survey<'a, R> {
    inner: R,
    notices: Notices<'a>,
    /// Those that have not been met yet.
    sought: BlindSpots,
    /// Where the next chunk starts.
    line: usize,
    offset: usize,
    /// The start of a character that the last chunk cut off.
    unfinished: Vec<u8>,
    follows_cr: bool,
    lone_crs: usize,
}

impl<'a, R> Survey<'a, R> {
    pub fn new(inner: R, notices: Notices<'a>, offset: usize, sought: BlindSpots) -> Self {
        Self { inner, notices, sought, line: 1, offset, unfinished: Vec::new(), follows_cr: false, lone_crs: 0 }
    }

    fn line_after(&self, bytes: &[u8]) -> usize {
        self.line + bytecount::count(bytes, b'\n')
    }

    /// The line and offset of the first malformed sequence. An empty chunk is the end of the input.
    fn find_malformed(&mut self, chunk: &[u8]) -> Option<(usize, usize)> {
        let start_of_unfinished = (self.line, self.offset - self.unfinished.len());
        let mut at = 0;
        while !self.unfinished.is_empty() {
            let Some(&byte) = chunk.get(at) else { return chunk.is_empty().then_some(start_of_unfinished) };
            at += 1;
            self.unfinished.push(byte);
            match str::from_utf8(&self.unfinished) {
                Ok(_) => self.unfinished.clear(),
                Err(error) if error.error_len().is_some() => return Some(start_of_unfinished),
                Err(_) => {}
            }
        }
        let error = simdutf8::compat::from_utf8(&chunk[at..]).err()?;
        let (valid, rest) = chunk.split_at(at + error.valid_up_to());
        if error.error_len().is_none() {
            self.unfinished.extend_from_slice(rest);
            return None;
        }
        Some((self.line_after(valid), self.offset + valid.len()))
    }

    fn seek_cr(&mut self, chunk: &[u8]) {
        let follows_cr = std::mem::replace(&mut self.follows_cr, chunk.ends_with(b"\r"));
        let first_cr = memchr(b'\r', chunk);
        let crlf = match first_cr {
            _ if follows_cr && chunk.starts_with(b"\n") => Some(0),
            Some(_) => memmem::find(chunk, b"\r\n"),
            None => None,
        };
        if let Some(at) = crlf {
            self.notices.crlf(self.line_after(&chunk[..at]));
            self.sought.cr = false;
        } else if first_cr.is_some() {
            self.lone_crs += memchr_iter(b'\r', chunk).count();
        } else if chunk.is_empty() && self.line == 1 && self.lone_crs > 1 {
            self.notices.only_cr();
            self.sought.cr = false;
        }
    }
}

impl<R: Read> Read for Survey<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.inner.read(buffer)?;
        if buffer.is_empty() || !(self.sought.cr || self.sought.accents.is_some() || self.notices.minds_misreading()) {
            return Ok(len);
        }
        let chunk = &buffer[..len];
        if self.notices.minds_misreading()
            && let Some((line, offset)) = self.find_malformed(chunk)
        {
            self.notices.malformed(Encoding::UTF8, line, offset)?;
        }
        if self.sought.cr {
            self.seek_cr(chunk);
        }
        if let Some(accents) = self.sought.accents
            && let Some(at) = accents.find(chunk)
        {
            self.notices.other_accents(accents, self.line_after(&chunk[..at]));
            self.sought.accents = None;
        }
        (self.line, self.offset) = (self.line_after(chunk), self.offset + len);
        Ok(len)
    }
}
