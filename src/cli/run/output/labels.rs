//! `--with-filename`

use std::io::{self, Write};

/// Labelled lines go on in writes of about this size.
const BATCH_LEN: usize = 64 << 10;

/// Puts a name before each line. Without a name it passes all on as it comes.
pub struct Labelled<'a> {
    sink: &'a mut dyn Write,
    name: Option<&'a str>,
    /// The line of the input, if that is to follow the name.
    pub number: Option<u64>,
    terminator: u8,
    is_mid_line: bool,
    batch: Vec<u8>,
}

impl<'a> Labelled<'a> {
    pub fn new(sink: &'a mut dyn Write, name: Option<&'a str>, terminator: u8) -> Self {
        Self { sink, name, number: None, terminator, is_mid_line: false, batch: Vec::new() }
    }

    /// Ends the last line, so that the next file's name starts one.
    pub fn finish(&mut self) -> io::Result<()> {
        if self.is_mid_line { self.write_all(&[self.terminator]) } else { Ok(()) }
    }
}

impl Write for Labelled<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(name) = self.name else { return self.sink.write(bytes) };
        self.batch.clear();
        let mut len = 0;
        while len < bytes.len() && self.batch.len() < BATCH_LEN {
            if !self.is_mid_line {
                write!(self.batch, "{name}:")?;
                self.number.iter().try_for_each(|number| write!(self.batch, "{number}:"))?;
            }
            let end = memchr::memchr(self.terminator, &bytes[len..]).map(|at| len + at + 1);
            self.is_mid_line = end.is_none();
            self.batch.extend_from_slice(&bytes[len..end.unwrap_or(bytes.len())]);
            len = end.unwrap_or(bytes.len());
        }
        self.sink.write_all(&self.batch).map(|()| len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
