//! The reading halves of `--crlf` and `--chomp`.

use std::io;

use super::convert::Convert;

#[derive(Default)]
pub struct CrlfToLf {
    /// A CR ended the last chunk, and the next one decides whether it stays.
    holds_cr: bool,
}

impl Convert for CrlfToLf {
    fn convert(&mut self, chunk: &[u8], converted: &mut Vec<u8>) -> io::Result<()> {
        if self.holds_cr && !chunk.starts_with(b"\n") {
            converted.push(b'\r');
        }
        self.holds_cr = chunk.ends_with(b"\r");
        let mut start = 0;
        for cr in memchr::memchr_iter(b'\r', chunk).filter(|cr| chunk.get(cr + 1).is_none_or(|&next| next == b'\n')) {
            converted.extend_from_slice(&chunk[start..cr]);
            start = cr + 1;
        }
        converted.extend_from_slice(&chunk[start..]);
        Ok(())
    }
}

#[derive(Default)]
pub struct Chomp {
    /// An LF ended the last chunk, and stays unless that was the end of the input.
    holds_lf: bool,
}

impl Convert for Chomp {
    fn convert(&mut self, chunk: &[u8], converted: &mut Vec<u8>) -> io::Result<()> {
        if self.holds_lf && !chunk.is_empty() {
            converted.push(b'\n');
        }
        self.holds_lf = chunk.ends_with(b"\n");
        converted.extend_from_slice(&chunk[..chunk.len() - usize::from(self.holds_lf)]);
        Ok(())
    }
}
