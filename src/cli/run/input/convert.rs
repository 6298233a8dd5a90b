//! A reader that converts what another gives.

use std::io::{self, Cursor, Read};

const CHUNK_LEN: usize = 32 << 10;

pub trait Convert {
    /// Appends what a chunk becomes. An empty chunk is the end of the input.
    fn convert(&mut self, chunk: &[u8], converted: &mut Vec<u8>) -> io::Result<()>;
}

pub struct Converted<R, C> {
    inner: R,
    converter: C,
    chunk: Vec<u8>,
    ready: Cursor<Vec<u8>>,
    has_ended: bool,
}

impl<R, C> Converted<R, C> {
    pub fn new(inner: R, converter: C) -> Self {
        Self { inner, converter, chunk: vec![0; CHUNK_LEN], ready: Cursor::default(), has_ended: false }
    }
}

impl<R: Read, C: Convert> Read for Converted<R, C> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.has_ended && self.ready.position() == self.ready.get_ref().len() as u64 {
            let len = self.inner.read(&mut self.chunk)?;
            self.has_ended = len == 0;
            self.ready.set_position(0);
            self.ready.get_mut().clear();
            self.converter.convert(&self.chunk[..len], self.ready.get_mut())?;
        }
        self.ready.read(buffer)
    }
}
