//! Bytes that are kept in memory, up to a limit.

use std::io::{self, Write};

pub fn over_budget(what: &str) -> io::Error {
    io::Error::other(format!("{what} would exceed the memory limit, which `--max-memory` sets"))
}

pub struct BoundedBuffer {
    pub bytes: Vec<u8>,
    pub has_overflowed: bool,
    max_len: usize,
    /// What a message calls the bytes.
    what: &'static str,
}

impl BoundedBuffer {
    pub fn new(what: &'static str, max_len: usize) -> Self {
        Self { bytes: Vec::new(), has_overflowed: false, max_len, what }
    }
}

impl Write for BoundedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > self.max_len - self.bytes.len() {
            self.has_overflowed = true;
            return Err(over_budget(self.what));
        }
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
