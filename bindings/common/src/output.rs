//! What a run prints. It is held until the run ends, so it needs a limit too.

use std::io::{self, Write};

use retina::{ErrorKind, Options};

use crate::Failure;

/// In bytes. V8 has no string of 2²⁹ characters.
const LONGEST: usize = if cfg!(target_family = "wasm") { 500_000_000 } else { Options::DEFAULT_MAX_SIZE };

pub struct Output {
    bytes: Vec<u8>,
    max_memory: usize,
    /// Why a write was refused.
    pub refusal: Option<Box<Failure>>,
}

impl Output {
    pub fn new(max_memory: usize) -> Self {
        Self { bytes: Vec::new(), max_memory, refusal: None }
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }

    fn make_room(&mut self, more: usize) -> Result<(), Box<Failure>> {
        let limits = [(ErrorKind::MemoryLimit, "memory", self.max_memory), (ErrorKind::SizeLimit, "size", LONGEST)];
        if let Some((kind, name, bytes)) = limits.into_iter().find(|limit| self.bytes.len() + more > limit.2) {
            return Err(Failure::new(kind, format!("the output would exceed the {name} limit of {bytes} bytes")));
        }
        self.bytes
            .try_reserve(more)
            .map_err(|_| Failure::new(ErrorKind::SizeLimit, "out of memory for the output".into()))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Err(refusal) = self.make_room(bytes.len()) {
            self.refusal = Some(refusal);
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
