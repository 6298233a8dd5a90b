//! From the bytes of a file to the UTF-8 that the program sees, as a chain of readers.

mod decode;
mod line_ends;
mod survey;

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::rc::Rc;

use decode::Decoded;
pub use line_ends::Crlf;
use line_ends::{CrlfToLf, Withholding};
pub use survey::Survey;

use super::encoding::{Encoding, Unicode};
use super::notice::Notice;

/// Enough to tell an encoding by.
const HEAD_LEN: usize = 1024;

pub struct Input<'a> {
    /// Valid UTF-8 without the mark, in whole characters. It needs room for a few of them in each read.
    text: Box<dyn Read + 'a>,
    /// The same text, if it lies ready in memory.
    pub whole: Option<&'a str>,
    pub encoding: Encoding,
    /// The byte order mark, or nothing.
    pub mark: &'static [u8],
    /// Whether LF is to be written as CRLF. Under `--crlf=auto` the first line end that is read decides.
    pub writes_crlf: Rc<Cell<bool>>,
}

impl<'a> Input<'a> {
    /// Reads the start of the bytes. This is the one place where a byte order mark counts.
    pub fn open(mut bytes: impl BufRead + 'a, declared: Option<Encoding>, mut survey: Survey<'a>) -> io::Result<Self> {
        let mut head = read_head(&mut bytes)?;
        let marked = Unicode::of_mark(&head).map(|encoding| (encoding.mark(), Encoding::Unicode(encoding)));
        let (mark, encoding) = marked.unwrap_or((&[], declared.unwrap_or(Encoding::UTF8)));
        if mark.is_empty() && declared.is_none() {
            survey.see_unmarked(&head)?;
        }
        head.drain(..mark.len());
        let text = Box::new(Decoded::new(Cursor::new(head).chain(bytes), encoding, mark.len(), survey));
        Ok(Self { text, whole: None, encoding, mark, writes_crlf: Rc::default() })
    }

    /// The same for bytes in memory, which as plain UTF-8 need no copy.
    pub fn of_bytes(bytes: &'a [u8], declared: Option<Encoding>, mut survey: Survey<'a>) -> io::Result<Self> {
        let is_unmarked = declared.is_none() && Unicode::of_mark(bytes).is_none();
        let Some(text) = is_unmarked.then(|| simdutf8::basic::from_utf8(bytes).ok()).flatten() else {
            return Self::open(bytes, declared, survey);
        };
        survey.see_unmarked(&bytes[..bytes.len().min(HEAD_LEN)])?;
        survey.see(bytes).and_then(|()| survey.see(&[]))?;
        let reader = Box::new(Decoded::new(bytes, Encoding::UTF8, 0, Survey::default()));
        Ok(Self { text: reader, whole: Some(text), encoding: Encoding::UTF8, mark: &[], writes_crlf: Rc::default() })
    }

    pub fn with_crlf(self, crlf: Option<Crlf>, on_mixed: impl Fn(Notice) -> io::Result<()> + 'a) -> Self {
        let Some(crlf) = crlf else { return self };
        let text = Box::new(CrlfToLf::new(self.text, crlf, Rc::clone(&self.writes_crlf), Box::new(on_mixed)));
        Self { text, whole: None, ..self }
    }

    /// Drops this byte if it is the last.
    pub fn chomped(self, terminator: Option<u8>) -> Self {
        let Some(terminator) = terminator else { return self };
        Self { text: Box::new(Withholding::dropping_last(self.text, terminator)), whole: None, ..self }
    }

    /// The text, in chunks of whole characters.
    pub fn chunks(self) -> impl BufRead + 'a {
        BufReader::with_capacity(64 << 10, self.text)
    }

    /// The text for a reader with a buffer of its own, into which it is decoded directly.
    pub fn unbuffered(self) -> impl Read + 'a {
        BufReader::with_capacity(64, self.text)
    }
}

/// Waits for no more bytes than it must, since a short first line may be all that comes for now.
fn read_head(bytes: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    while Unicode::ALL.iter().any(|it| it.mark().len() > head.len() && it.mark().starts_with(&head)) {
        let more = bytes.fill_buf()?;
        let len = more.len().min(HEAD_LEN);
        if len == 0 {
            break;
        }
        head.extend_from_slice(&more[..len]);
        bytes.consume(len);
    }
    Ok(head)
}
