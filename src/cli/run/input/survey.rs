//! Notices what is malformed in a passing text, and what the program does not provide for.

use std::io;

use memchr::{memchr, memchr_iter, memmem};

use crate::cli::run::encoding::Encoding;
use crate::cli::run::notice::Notice;
use crate::cli::run::program_text::BlindSpots;

pub type Notify<'a> = Box<dyn Fn(Notice) -> io::Result<()> + 'a>;

/// The default one notices nothing.
#[derive(Default)]
pub struct Survey<'a> {
    /// An error from this ends the reading.
    notify: Option<Notify<'a>>,
    /// Those that have not been met yet.
    sought: BlindSpots,
    /// Only the first misreading is worth a message.
    is_misread: bool,
    /// How many lines have ended before the next chunk.
    lines: usize,
    follows_cr: bool,
    lone_crs: usize,
}

impl<'a> Survey<'a> {
    pub fn new(sought: BlindSpots, notify: impl Fn(Notice) -> io::Result<()> + 'a) -> Self {
        Self { notify: Some(Box::new(notify)), sought, ..Self::default() }
    }

    /// Looks at the start of an input whose encoding nothing declares.
    pub(super) fn see_unmarked(&mut self, head: &[u8]) -> io::Result<()> {
        let Some(guess) = Encoding::guess_wide(head).filter(|_| self.sought.nul) else { return Ok(()) };
        (self.sought, self.is_misread) = (BlindSpots::default(), true);
        self.notify(Notice::Unmarked(guess))
    }

    /// `before` is the part of the next chunk that comes before the malformed bytes.
    pub(super) fn see_malformed(&mut self, encoding: Encoding, before: &[u8], offset: usize) -> io::Result<()> {
        if std::mem::replace(&mut self.is_misread, true) {
            return Ok(());
        }
        self.notify(Notice::Malformed { encoding, line: self.line_after(before), offset })
    }

    /// An empty chunk is the end of the input.
    pub(super) fn see(&mut self, chunk: &[u8]) -> io::Result<()> {
        if self.sought.crlf
            && let Some(at) = self.find_crlf(chunk)
        {
            self.sought.crlf = false;
            self.notify(Notice::Crlf { line: self.line_after(&chunk[..at]) })?;
        }
        if self.sought.lone_cr && self.has_only_cr(chunk) {
            self.sought.lone_cr = false;
            self.notify(Notice::OnlyCr)?;
        }
        if let Some(found) = self.sought.accents
            && let Some(at) = found.find(chunk)
        {
            self.sought.accents = None;
            self.notify(Notice::OtherAccents { found, line: self.line_after(&chunk[..at]) })?;
        }
        if self.notify.is_some() {
            self.lines += bytecount::count(chunk, b'\n');
        }
        Ok(())
    }

    fn find_crlf(&mut self, chunk: &[u8]) -> Option<usize> {
        let follows_cr = std::mem::replace(&mut self.follows_cr, chunk.ends_with(b"\r"));
        if follows_cr && chunk.starts_with(b"\n") {
            return Some(0);
        }
        memchr(b'\r', chunk).and_then(|_| memmem::find(chunk, b"\r\n"))
    }

    /// Only the end of the input can tell.
    fn has_only_cr(&mut self, chunk: &[u8]) -> bool {
        self.sought.lone_cr = memchr(b'\n', chunk).is_none();
        if self.sought.lone_cr {
            self.lone_crs += memchr_iter(b'\r', chunk).count();
        }
        chunk.is_empty() && self.lone_crs > 1
    }

    fn line_after(&self, bytes: &[u8]) -> usize {
        1 + self.lines + bytecount::count(bytes, b'\n')
    }

    fn notify(&self, notice: Notice) -> io::Result<()> {
        self.notify.as_ref().map_or(Ok(()), |notify| notify(notice))
    }
}
