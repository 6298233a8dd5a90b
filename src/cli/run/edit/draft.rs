//! The new bytes of a file, which cost nothing for as long as they are the old ones.

use std::io::{self, BufRead, Read, Write};

use crate::cli::run::content::Content;

/// A writer that takes only what a reader gives, and so is full at the first difference.
pub struct Comparison<R> {
    expected: R,
    pub agreed_len: u64,
}

impl<R: BufRead> Comparison<R> {
    pub fn new(expected: R) -> Self {
        Self { expected, agreed_len: 0 }
    }

    /// Whether all of the reader has been written.
    pub fn is_complete(&mut self) -> io::Result<bool> {
        Ok(self.expected.fill_buf()?.is_empty())
    }
}

impl<R: BufRead> Write for Comparison<R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let expected = self.expected.fill_buf()?;
        let mut len = expected.len().min(bytes.len());
        if expected[..len] != bytes[..len] {
            len = expected.iter().zip(bytes).take_while(|(old, new)| old == new).count();
        }
        self.expected.consume(len);
        self.agreed_len += len as u64;
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Draft<'a> {
    content: &'a Content<'a>,
    /// `None` once the bytes have differed.
    comparison: Option<Comparison<Box<dyn BufRead + 'a>>>,
    /// Gets all of the new bytes, or none.
    new: &'a mut dyn Write,
}

impl<'a> Draft<'a> {
    pub fn new(content: &'a Content<'a>, new: &'a mut dyn Write) -> io::Result<Self> {
        Ok(Self { content, comparison: Some(Comparison::new(content.reader()?)), new })
    }

    /// Tells whether the new bytes differ from the old.
    pub fn finish(mut self) -> io::Result<bool> {
        if self.comparison.as_mut().map_or(Ok(false), Comparison::is_complete)? {
            return Ok(false);
        }
        self.diverge().map(|()| true)
    }

    /// Writes the part that is as it was.
    fn diverge(&mut self) -> io::Result<()> {
        let Some(comparison) = self.comparison.take() else { return Ok(()) };
        io::copy(&mut self.content.reader()?.take(comparison.agreed_len), self.new).map(drop)
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(comparison) = &mut self.comparison {
            match comparison.write(bytes)? {
                0 if !bytes.is_empty() => self.diverge()?,
                len => return Ok(len),
            }
        }
        self.new.write(bytes)
    }

    /// Nobody reads a draft before it is finished.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
