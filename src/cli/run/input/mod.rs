//! From the bytes of a file to the UTF-8 that the program sees, as a chain of readers.

mod convert;
mod decode;
mod line_ends;
mod notice;
mod survey;

use std::io::{self, Cursor, Read};

use convert::Converted;
use decode::Decoder;
use line_ends::{Chomp, CrlfToLf};
use notice::Notices;
use survey::Survey;

use super::encoding::{Encoding, UTF8_MARK};
use super::load::Loaded;
use super::program_text::BlindSpots;
use super::{descriptor, watchdog};

/// Enough to tell an encoding by.
const HEAD_LEN: usize = 1024;

/// A read stays in the cache while it is surveyed.
const MAX_READ_LEN: usize = 128 << 10;

pub struct Input<'a> {
    /// Without the mark. It is left to the interpreter to replace malformed UTF-8.
    pub text: Box<dyn Read + 'a>,
    pub encoding: Encoding,
    /// The byte order mark, or nothing.
    pub mark: &'static [u8],
}

impl<'a> Input<'a> {
    /// The text behind a mark where it needs one, so that the library does not take its own start for a mark.
    pub fn for_library(self) -> impl Read + 'a {
        let is_untouched = self.mark.is_empty() && self.encoding == Encoding::UTF8;
        (if is_untouched { &[] } else { UTF8_MARK }).chain(self.text)
    }
}

/// Reads the start of an input, and sets up what the flags ask for. Plain UTF-8 passes through without a copy.
pub fn open<'a>(bytes: impl Read + 'a, name: &'a str, loaded: &Loaded) -> io::Result<Input<'a>> {
    let flags = &loaded.flags;
    let mut raw = Raw { bytes, has_ended: false };
    let mut head = read_head(&mut raw)?;
    let (mark, encoding) = Encoding::of_mark(&head).unwrap_or((&[], flags.encoding.unwrap_or(Encoding::UTF8)));
    let is_declared = !mark.is_empty() || flags.encoding.is_some();
    let mut notices = Notices::new(name, flags);
    let mut sought = loaded.blind_spots;
    if !is_declared && let Some(guess) = Encoding::guess_wide(&head) {
        notices.unmarked(guess)?;
        sought = BlindSpots::default();
    }

    head.drain(..mark.len());
    let bytes = Cursor::new(head).chain(raw);
    let mut text: Box<dyn Read> = if encoding == Encoding::UTF8 {
        Box::new(Survey::new(bytes, notices, mark.len(), sought))
    } else {
        let decoded = Converted::new(bytes, Decoder::new(encoding, notices, mark.len()));
        Box::new(Survey::new(decoded, notices.without_misreadings(), 0, sought))
    };
    if flags.crlf {
        text = Box::new(Converted::new(text, CrlfToLf::default()));
    }
    if flags.chomp && !flags.each_line {
        text = Box::new(Converted::new(text, Chomp::default()));
    }
    Ok(Input { text, encoding, mark })
}

/// Waits for no more bytes than it must, since a short first line may be all that comes for now.
fn read_head(raw: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = vec![0; HEAD_LEN];
    let mut len = 0;
    while Encoding::is_part_of_mark(&head[..len]) {
        match raw.read(&mut head[len..])? {
            0 => break,
            more => len += more,
        }
    }
    head.truncate(len);
    Ok(head)
}

struct Raw<R> {
    bytes: R,
    /// A terminal would wait for more after its end.
    has_ended: bool,
}

impl<R: Read> Read for Raw<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended || buffer.is_empty() {
            return Ok(0);
        }
        let room = buffer.len().min(MAX_READ_LEN);
        let len = watchdog::INPUT.during(|| descriptor::patiently(|| self.bytes.read(&mut buffer[..room])))?;
        self.has_ended = len == 0;
        Ok(len)
    }
}
