//! A regular file that is read more than once.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::encoding::{Encoding, Unicode};
use super::input::{Input, Survey};

/// A file up to this size is read from the disk once, and any other is never held whole.
pub const MAX_SMALL_LEN: usize = 1 << 20;

/// It keeps no file open, since Windows would not replace one that is.
pub struct Content<'a> {
    pub path: &'a Path,
    /// From before the first byte was read.
    pub metadata: Metadata,
    held: Option<Vec<u8>>,
}

impl<'a> Content<'a> {
    /// Looks before it opens, because opening a named pipe would wait for a writer.
    pub fn of_any(path: &'a Path) -> io::Result<Self> {
        if fs::metadata(path)?.is_file() {
            return Self::of_regular(path);
        }
        let hint = if path.is_dir() { "; `-r` walks a folder" } else { "" };
        Err(io::Error::other(format!("it is not a regular file{hint}")))
    }

    pub fn of_regular(path: &'a Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        let held =
            if metadata.len() <= MAX_SMALL_LEN as u64 { read_at_once(file, metadata.len() as usize)? } else { None };
        Ok(Self { path, metadata, held })
    }

    pub fn is_small(&self) -> bool {
        self.held.is_some()
    }

    pub fn reader(&self) -> io::Result<Box<dyn BufRead + '_>> {
        Ok(match &self.held {
            Some(bytes) => Box::new(&bytes[..]),
            None => Box::new(BufReader::with_capacity(64 << 10, File::open(self.path)?)),
        })
    }

    pub fn input<'b>(&'b self, declared: Option<Encoding>, survey: Survey<'b>) -> io::Result<Input<'b>> {
        match &self.held {
            Some(bytes) => Input::of_bytes(bytes, declared, survey),
            None => Input::open(self.reader()?, declared, survey),
        }
    }

    /// Whether it has a NUL character anywhere.
    pub fn is_binary(&self, declared: Option<Encoding>) -> io::Result<bool> {
        let mut bytes = self.reader()?;
        let marked = Unicode::of_mark(bytes.fill_buf()?).map(Encoding::Unicode);
        if marked.or(declared).is_some_and(Encoding::is_wide) {
            return has_nul(self.input(declared, Survey::default())?.chunks());
        }
        has_nul(bytes)
    }
}

/// In one system call. `None` if the file is not as long as it said, like those of /proc or one that is growing.
fn read_at_once(mut file: File, len: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = vec![0; len + 1];
    let read = file.read(&mut bytes)?;
    bytes.truncate(read);
    Ok((read == len).then_some(bytes))
}

fn has_nul(mut bytes: impl BufRead) -> io::Result<bool> {
    loop {
        let chunk = bytes.fill_buf()?;
        let len = chunk.len();
        if len == 0 || memchr::memchr(0, chunk).is_some() {
            return Ok(len > 0);
        }
        bytes.consume(len);
    }
}
