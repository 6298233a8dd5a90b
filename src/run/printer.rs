//! Where printed text goes: to the caller as UTF-8, or into the result of an eval.

use std::io::Write;

use crate::diagnostic::{Problem, Result};
use crate::limits::Limits;
use crate::text::{Buffer, Span, View, codec};

/// A long text is encoded this many units at a time, so that its UTF-8 never exists as a whole.
const BLOCK: usize = 256 << 10;

pub struct Printer<'a> {
    output: &'a mut dyn Write,
    /// What each running eval has printed, innermost last.
    captures: Vec<Buffer>,
    /// The first half of a surrogate pair, whose second may start the next print.
    held: Option<u16>,
    encoded: Vec<u8>,
    pub met_lone_surrogate: bool,
    /// How often anything has been printed.
    pub prints: u64,
}

impl<'a> Printer<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        Self { output, captures: Vec::new(), held: None, encoded: Vec::new(), met_lone_surrogate: false, prints: 0 }
    }

    pub fn print(&mut self, text: View<'_>, limits: &Limits) -> Result<()> {
        self.prints += 1;
        if let Some(capture) = self.captures.last_mut() {
            limits.check_text(capture.len() + text.len())?;
            return Ok(capture.try_append(text, limits)?);
        }
        for start in (0..text.len()).step_by(BLOCK) {
            if start > 0 {
                limits.check_clock()?;
            }
            self.write(text.slice(Span::new(start, text.len().min(start + BLOCK))))?;
        }
        Ok(())
    }

    fn write(&mut self, text: View<'_>) -> Result<()> {
        let joined;
        let mut text = text;
        if let Some(half) = self.held.take() {
            joined = [vec![half], text.to_vec()].concat();
            text = View::Wide(&joined);
        }
        if let View::Wide([rest @ .., last]) = text
            && codec::is_high_surrogate(*last)
        {
            self.held = Some(*last);
            text = View::Wide(rest);
        }
        let bytes = codec::to_utf8(text, &mut self.encoded);
        self.met_lone_surrogate |= codec::has_lone_surrogate(text, bytes);
        write_all(self.output, bytes)
    }

    /// Writes UTF-8 that is ready as it is.
    pub fn write_encoded(&mut self, bytes: &[u8]) -> Result<()> {
        write_all(self.output, bytes)
    }

    pub fn begin_capture(&mut self, buffer: Buffer) {
        self.captures.push(buffer);
    }

    pub fn end_capture(&mut self) -> Buffer {
        self.captures.pop().unwrap_or_default()
    }

    pub fn finish(&mut self) -> Result<()> {
        self.met_lone_surrogate |= self.held.is_some();
        self.held.take().map_or(Ok(()), |_| self.write_encoded("\u{FFFD}".as_bytes()))
    }
}

fn write_all(output: &mut dyn Write, bytes: &[u8]) -> Result<()> {
    output.write_all(bytes).map_err(|error| Problem::Output(error).into())
}
