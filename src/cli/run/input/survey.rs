//! Notices what is malformed in a passing text, and what the program does not provide for.

use std::io;

use memchr::{memchr, memchr_iter, memmem};

use crate::cli::run::encoding::Encoding;
use crate::cli::run::notice::Notice;
use crate::cli::run::program_text::BlindSpots;

type Notify<'a> = Box<dyn Fn(Notice) -> io::Result<()> + 'a>;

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
        if self.sought.cr
            && let Some(notice) = self.find_cr(chunk)
        {
            self.sought.cr = false;
            self.notify(notice)?;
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

    fn find_cr(&mut self, chunk: &[u8]) -> Option<Notice> {
        let follows_cr = std::mem::replace(&mut self.follows_cr, chunk.ends_with(b"\r"));
        let crlf = match memchr(b'\r', chunk) {
            _ if follows_cr && chunk.starts_with(b"\n") => 0,
            Some(_) => {
                self.lone_crs += memchr_iter(b'\r', chunk).count();
                memmem::find(chunk, b"\r\n")?
            }
            None => return (chunk.is_empty() && self.lines == 0 && self.lone_crs > 1).then_some(Notice::OnlyCr),
        };
        Some(Notice::Crlf { line: self.line_after(&chunk[..crlf]) })
    }

    fn line_after(&self, bytes: &[u8]) -> usize {
        1 + self.lines + bytecount::count(bytes, b'\n')
    }

    fn notify(&self, notice: Notice) -> io::Result<()> {
        self.notify.as_ref().map_or(Ok(()), |notify| notify(notice))
    }
}
