//! Takes a program's input from a reader, and where the program allows it never holds all of it.

use std::cell::RefCell;
use std::io::{ErrorKind, Read};
use std::iter::from_fn;
use std::sync::Arc;

use crate::compile::{Chain, Compiled};
use crate::diagnostic::{Problem, Result};
use crate::limits::{Limits, Store};
use crate::regex::Regex;
use crate::text::{Buffer, Storage, Text, View, codec};

use super::pieces::cut;
use super::{FastPaths, Machine, State};

const LONGEST_READ: usize = 256 << 10;
/// Screening does not look at the clock.
const LONGEST_SCREENED: usize = 4 << 20;

/// How the bytes of an input are read. Malformed sequences become U+FFFD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// As the original reads them: UTF-8, unless they start with another byte order mark.
    ByMark,
    /// UTF-8, in which a leading U+FEFF is a character like any other.
    Utf8,
}

struct Input<'a> {
    reader: &'a mut dyn Read,
    /// Read, but not yet handed on.
    pending: Storage<u8>,
    /// How many bytes have been read.
    total: usize,
    is_drained: bool,
    is_finished: bool,
    limits: Limits,
}

impl Input<'_> {
    /// Reads this many more bytes, or all that there are.
    fn read(&mut self, wanted: usize) -> Result<()> {
        let mut filled = self.pending.len();
        let goal = filled.saturating_add(wanted);
        while filled < goal && !self.is_drained {
            self.limits.check_clock()?;
            // No encoding takes more than four bytes for a unit.
            self.limits.check_text((filled / 4).saturating_sub(1))?;
            if filled == self.pending.len() {
                // A short input should not pay for clearing a long buffer.
                let more = (goal - filled).min(self.total.clamp(4096, LONGEST_READ));
                self.pending.make_room(more, &self.limits)?;
                self.pending.resize(filled + more, 0);
            }
            match self.reader.read(&mut self.pending[filled..]) {
                Ok(0) => self.is_drained = true,
                Ok(got) => (filled, self.total) = (filled + got, self.total.saturating_add(got)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Problem::Input(error).into()),
            }
        }
        self.pending.truncate(filled);
        Ok(())
    }

    fn into_text(mut self, is_utf8: bool) -> Result<Text> {
        self.read(usize::MAX)?;
        if is_utf8 {
            // The spare room of a long input would count against the budget for as long as the text lives.
            self.pending.shrink_if_long(&self.limits)?;
            return Ok(codec::from_utf8(self.pending, &self.limits)?.into());
        }
        let _decoded = self.limits.charge(Store::Text, self.pending.len().saturating_mul(3))?;
        Ok(codec::convert(codec::decode_marked(&self.pending).unwrap_or_default().as_bytes(), &self.limits)?.into())
    }

    /// The next whole lines, without the LF after them. The bytes after that go into `spare`.
    fn next_piece(&mut self, piece_len: usize, mut spare: Storage<u8>) -> Result<Option<Storage<u8>>> {
        let mut searched = 0;
        while !self.is_finished {
            self.read(piece_len)?;
            spare.clear();
            if self.is_drained {
                self.is_finished = true;
            } else if let Some(last_lf) = cut(&self.pending[searched..], self.pending.len()) {
                spare.make_room(self.pending.len() - searched - last_lf, &self.limits)?;
                spare.extend_from_slice(&self.pending[searched + last_lf + 1..]);
                self.pending.truncate(searched + last_lf);
            } else {
                searched = self.pending.len();
                continue;
            }
            return Ok(Some(std::mem::replace(&mut self.pending, spare)));
        }
        Ok(None)
    }
}

impl Machine<'_> {
    pub fn run_str(self, program: &Arc<Compiled>, input: &str) -> Result<()> {
        let text = if input.is_ascii() {
            let mut text = self.state.buffer();
            text.try_append(View::Narrow(input.as_bytes()), &self.state.limits).map(|()| text)
        } else {
            codec::convert(input.as_bytes(), &self.state.limits)
        };
        self.run(program, text?.into())
    }

    pub fn run_reader(self, program: &Arc<Compiled>, reader: &mut dyn Read, encoding: Encoding) -> Result<()> {
        let limits = self.state.limits.clone();
        let mut input =
            Input { reader, pending: Storage::default(), total: 0, is_drained: false, is_finished: false, limits };
        input.read(self.state.settings.thresholds.piece_len.max(4))?;
        let has_utf8_mark = encoding == Encoding::ByMark && input.pending.starts_with(codec::UTF8_MARK);
        if has_utf8_mark {
            input.pending.drain(..codec::UTF8_MARK.len());
        }
        let is_utf8 = encoding == Encoding::Utf8
            || has_utf8_mark
            || codec::decode_marked(&input.pending[..input.pending.len().min(4)]).is_none();
        let may_stream = !input.is_drained
            && is_utf8
            && self.observer.is_none()
            && self.state.may_cut()
            && self.state.allows(FastPaths::STREAMING);
        match may_stream.then(|| program.chain(&mut self.state.cache)).flatten() {
            Some(chain) => self.stream(program, &chain, input),
            None => self.run(program, input.into_text(is_utf8)?),
        }
    }

    fn stream(mut self, program: &Arc<Compiled>, chain: &Chain, mut input: Input<'_>) -> Result<()> {
        let (settings, piece_len) = (self.state.settings.clone(), self.state.settings.thresholds.piece_len);
        input.read(piece_len)?;
        let pool = self.state.pool_for(input.pending.len());
        // Buffers go round from output to input, since fresh memory is slow to touch. The last one is still in the cache.
        let recycled = RefCell::new(Vec::new());
        let pieces =
            from_fn(|| input.next_piece(piece_len, recycled.borrow_mut().pop().unwrap_or_default()).transpose());
        let first = chain.links.first().filter(|_| self.state.allows(FastPaths::SCREEN));
        let filter = first.and_then(|&link| program.line_filter(link, &mut self.state.cache));
        let (links, limits) = ((program, &chain.links[..]), self.state.limits.clone());
        let work = |worker: &mut State, mut bytes: Storage<u8>| {
            let text = if bytes.is_ascii() {
                Buffer::Narrow(bytes)
            } else {
                if let Some(screen) = filter.filter(|_| bytes.len() < LONGEST_SCREENED).and_then(Regex::screen) {
                    let len = bytes.len();
                    screen.keep_candidate_lines(&mut bytes);
                    worker.note_if(bytes.len() < len, FastPaths::SCREEN);
                }
                codec::from_utf8(bytes, &limits)?
            };
            worker.follow(links, text.into(), |lines| encoded(lines, &limits))
        };
        let write = |Encoded { bytes, has_lone_surrogate }, follows_lines| {
            self.printer.met_lone_surrogate |= has_lone_surrogate;
            if follows_lines {
                self.printer.write_encoded(b"\n")?;
            }
            self.printer.write_encoded(&bytes).map(|()| recycled.borrow_mut().push(bytes))
        };
        let ending = self.state.merge_pieces(links, (pool, settings), pieces, work, write)?;
        self.state.taken |= FastPaths::STREAMING;
        self.printer.print(ending.view(), &limits)?;
        self.printer.print(View::Narrow(if chain.ends_with_lf { b"\n" } else { b"" }), &limits)?;
        self.finish()
    }
}

struct Encoded {
    bytes: Storage<u8>,
    has_lone_surrogate: bool,
}

/// The text as UTF-8, in its own storage where that is possible.
fn encoded(text: Text, limits: &Limits) -> Result<Encoded> {
    let text = match text.into_buffer() {
        Ok(Buffer::Narrow(bytes)) if bytes.is_ascii() => return Ok(Encoded { bytes, has_lone_surrogate: false }),
        Ok(other) => other.into(),
        Err(shared) => shared,
    };
    let mut bytes = Storage::default();
    bytes.make_room(text.len().saturating_mul(3), limits)?;
    let len = codec::to_utf8(text.view(), &mut bytes).len();
    // ASCII has been left where it was.
    if let (View::Narrow(ascii), true) = (text.view(), bytes.is_empty()) {
        bytes.extend_from_slice(ascii);
    }
    bytes.truncate(len);
    Ok(Encoded { has_lone_surrogate: codec::has_lone_surrogate(text.view(), &bytes), bytes })
}
