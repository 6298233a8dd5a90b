//! The reading halves of `--crlf` and `--chomp`.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use super::survey::Notify;
use crate::cli::run::notice::Notice;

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

pub struct CrlfToLf<'a, R> {
    /// No read parts a CR from its LF.
    inner: Withholding<R>,
    mode: Crlf,
    writes_crlf: Rc<Cell<bool>>,
    lines: usize,
    /// Hears of the first line that ends otherwise than the others. An error from it ends the reading.
    on_mixed: Option<Notify<'a>>,
}

impl<'a, R> CrlfToLf<'a, R> {
    pub fn new(inner: R, mode: Crlf, writes_crlf: Rc<Cell<bool>>, on_mixed: Notify<'a>) -> Self {
        writes_crlf.set(mode == Crlf::Always);
        Self {
            inner: Withholding { inner, byte: b'\r', is_held: false, keeps_last: true },
            mode,
            writes_crlf,
            lines: 0,
            on_mixed: Some(on_mixed),
        }
    }

    fn see_line_end(&mut self, is_crlf: bool) -> io::Result<()> {
        self.lines += 1;
        if self.mode == Crlf::Auto && self.lines == 1 {
            self.writes_crlf.set(is_crlf);
        }
        let on_mixed = self.on_mixed.take_if(|_| self.mode == Crlf::Auto && self.writes_crlf.get() != is_crlf);
        on_mixed.map_or(Ok(()), |notify| notify(Notice::MixedEnds { line: self.lines, is_crlf }))
    }
}

impl<R: Read> Read for CrlfToLf<'_, R> {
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
