//! The reading halves of `--crlf` and `--chomp`.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Crlf {
    Always,
    Auto,
}

/// A reader that gives a certain byte only once it knows what follows.
pub struct Withholding<R> {
    inner: R,
    byte: u8,
    is_held: bool,
    keeps_last: bool,
}

impl<R> Withholding<R> {
    pub fn dropping_last(inner: R, byte: u8) -> Self {
        Self { inner, byte, is_held: false, keeps_last: false }
    }
}

impl<R: Read> Read for Withholding<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let start = usize::from(std::mem::take(&mut self.is_held));
            buffer[..start].fill(self.byte);
            let end = start + self.inner.read(&mut buffer[start..])?;
            if end == start {
                return Ok(if self.keeps_last { start } else { 0 });
            }
            self.is_held = buffer[end - 1] == self.byte;
            let len = end - usize::from(self.is_held);
            if len > 0 {
                return Ok(len);
            }
        }
    }
}

pub struct CrlfToLf<R> {
    /// No read parts a CR from its LF.
    inner: Withholding<R>,
    mode: Crlf,
    writes_crlf: Rc<Cell<bool>>,
    lines: usize,
}

impl<R> CrlfToLf<R> {
    pub fn new(inner: R, mode: Crlf, writes_crlf: Rc<Cell<bool>>) -> Self {
        writes_crlf.set(mode == Crlf::Always);
        Self {
            inner: Withholding { inner, byte: b'\r', is_held: false, keeps_last: true },
            mode,
            writes_crlf,
            lines: 0,
        }
    }

    fn see_line_end(&mut self, is_crlf: bool) -> io::Result<()> {
        self.lines += 1;
        if self.mode == Crlf::Auto && self.writes_crlf.replace(is_crlf) != is_crlf && self.lines > 1 {
            let (line, [first, this]) = (self.lines, if is_crlf { ["LF", "CRLF"] } else { ["CRLF", "LF"] });
            return Err(io::Error::other(format!(
                "it mixes line ends: line 1 has {first}, and line {line} has {this}"
            )));
        }
        Ok(())
    }
}

impl<R: Read> Read for CrlfToLf<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.inner.read(buffer)?;
        // What lies between `moved` and `searched` has yet to move down to `kept`.
        let (mut kept, mut moved, mut searched) = (0, 0, 0);
        while let Some(lf) = memchr::memchr(b'\n', &buffer[searched..len]).map(|at| searched + at) {
            let is_crlf = buffer[searched..lf].ends_with(b"\r");
            self.see_line_end(is_crlf)?;
            if is_crlf {
                buffer.copy_within(moved..lf - 1, kept);
                (kept, moved) = (kept + lf - 1 - moved, lf);
            }
            searched = lf + 1;
        }
        buffer.copy_within(moved..len, kept);
        Ok(kept + len - moved)
    }
}
