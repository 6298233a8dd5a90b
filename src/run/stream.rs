//! Takes a program's input, and where the program allows it works on a piece at a time.

use std::io::{ErrorKind, Read};
use std::iter::from_fn;
use std::sync::{Arc, Mutex};

use crate::compile::{Chain, Compiled};
use crate::diagnostic::{Problem, Result};
use crate::limits::{Limits, Store};
use crate::text::{Buffer, Storage, Text, View, codec};

use super::pieces::cut;
use super::undecoded::Reader;
use super::{FastPaths, Machine, Pool, State};

const LONGEST_READ: usize = 256 << 10;

/// How the bytes of an input are read. Malformed sequences become U+FFFD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// As the original reads them: UTF-8, unless they start with another byte order mark.
    ByMark,
    /// UTF-8, in which a leading U+FEFF is a character like any other.
    Utf8,
}

/// Whole lines of UTF-8.
enum Bytes<'a> {
    Read(Storage<u8>),
    Lent(&'a [u8]),
}

impl Bytes<'_> {
    fn as_slice(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Lent(bytes) => bytes,
        }
    }

    fn decode(self, state: &mut State) -> Result<Text> {
        Ok(Text::from(match self {
            Self::Read(bytes) => codec::from_utf8(bytes, &state.limits)?,
            Self::Lent(bytes) if bytes.is_ascii() => {
                let mut text = state.buffer();
                text.try_append(View::Narrow(bytes), &state.limits)?;
                text
            }
            Self::Lent(bytes) => codec::convert(bytes, &state.limits)?,
        }))
    }
}

/// Buffers go round from output to input, since fresh memory is slow to touch. The last one is still in the cache.
type Recycled = Mutex<Vec<Storage<u8>>>;

/// More would only be kept, where the input is lent and needs none.
const MOST_RECYCLED: usize = 16;

/// A buffer that is too short for a piece would have to grow, and crowd out one that has.
fn recycle(bytes: Storage<u8>, piece_len: usize, recycled: &Recycled) {
    if bytes.capacity() >= piece_len
        && let Some(mut buffers) = recycled.lock().ok().filter(|buffers| buffers.len() < MOST_RECYCLED)
    {
        buffers.push(bytes);
    }
}

struct Input<'a> {
    reader: &'a mut dyn Read,
    /// Read, but not yet handed on.
    pending: Storage<u8>,
    /// So many bytes at its end are left over from an earlier piece. Reading over them spares clearing new room.
    stale: usize,
    /// How many bytes have been read.
    total: usize,
    is_drained: bool,
    is_finished: bool,
    limits: Limits,
}

impl Input<'_> {
    /// Reads this many more bytes, or all that there are.
    fn read(&mut self, wanted: usize) -> Result<()> {
        let mut filled = self.pending.len() - std::mem::take(&mut self.stale);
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
            let end = goal.min(self.pending.len());
            match self.reader.read(&mut self.pending[filled..end]) {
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
            if self.is_drained {
                self.is_finished = true;
            } else if let Some(last_lf) = cut(&self.pending[searched..], self.pending.len()) {
                let rest = &self.pending[searched + last_lf + 1..];
                let len = spare.len().max(rest.len());
                spare.make_room(len - spare.len(), &self.limits)?;
                spare.resize(len, 0);
                spare[..rest.len()].copy_from_slice(rest);
                self.stale = len - rest.len();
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
    pub fn run_str(mut self, program: &Arc<Compiled>, input: &str) -> Result<()> {
        let (bytes, piece_len) = (input.as_bytes(), self.state.settings.thresholds.piece_len);
        if bytes.len() > piece_len && bytes.len() <= self.state.limits.max_size && self.may_stream() {
            let reader = self.whole_reader(program, bytes.len());
            // Pieces stay in the cache from one pass over them to the next, but such a reader makes only one.
            let needs_pieces = program.tree.top.len() > 1 || !reader.is_some_and(Reader::is_spelt);
            if let Some(chain) = needs_pieces.then(|| program.chain(&mut self.state.cache)).flatten() {
                let mut rest = Some(bytes);
                let pieces = from_fn(|| {
                    let bytes = rest?;
                    let lf = (bytes.len() > piece_len).then(|| cut(bytes, piece_len)).flatten();
                    rest = lf.map(|lf| &bytes[lf + 1..]);
                    Some(Ok(Bytes::Lent(&bytes[..lf.unwrap_or(bytes.len())])))
                });
                let pool = self.state.pool_for(bytes.len());
                return self.stream(program, &chain, pool, &mut { pieces }, &Recycled::default());
            } else if let Some(reader) = reader
                && let Some(result) = self.read_undecoded(program, reader, bytes)?
            {
                return self.run_after_reader(program, result);
            }
        }
        let text = Bytes::Lent(bytes).decode(self.state)?;
        self.run(program, text)
    }

    fn may_stream(&self) -> bool {
        self.observer.is_none() && self.state.may_cut() && self.state.allows(FastPaths::STREAMING)
    }

    /// The first stage, if it can take a whole input undecoded, and would not rather be shared among threads.
    fn whole_reader<'p>(&mut self, program: &'p Compiled, len: usize) -> Option<Reader<'p>> {
        let reader = self.first_reader(program)?;
        (program.link(reader.id, &mut self.state.cache).is_none() || self.state.pool_for(len).is_none())
            .then_some(reader)
    }

    pub fn run_reader(mut self, program: &Arc<Compiled>, reader: &mut dyn Read, encoding: Encoding) -> Result<()> {
        let limits = self.state.limits.clone();
        let mut input = Input {
            reader,
            pending: Storage::default(),
            stale: 0,
            total: 0,
            is_drained: false,
            is_finished: false,
            limits,
        };
        input.read(self.state.settings.thresholds.piece_len.max(4))?;
        let has_utf8_mark = encoding == Encoding::ByMark && input.pending.starts_with(codec::UTF8_MARK);
        if has_utf8_mark {
            input.pending.drain(..codec::UTF8_MARK.len());
        }
        let is_utf8 = encoding == Encoding::Utf8
            || has_utf8_mark
            || codec::decode_marked(&input.pending[..input.pending.len().min(4)]).is_none();
        let may_stream = !input.is_drained && is_utf8 && self.may_stream();
        if let Some(chain) = may_stream.then(|| program.chain(&mut self.state.cache)).flatten() {
            let (piece_len, recycled) = (self.state.settings.thresholds.piece_len, Recycled::default());
            input.read(piece_len)?;
            let pool = self.state.pool_for(input.pending.len());
            let spare = || recycled.lock().ok().and_then(|mut buffers| buffers.pop()).unwrap_or_default();
            let pieces = from_fn(|| input.next_piece(piece_len, spare()).transpose());
            return self.stream(program, &chain, pool, &mut pieces.map(|piece| piece.map(Bytes::Read)), &recycled);
        }
        input.read(usize::MAX)?;
        // ASCII becomes the text without a copy.
        if may_stream
            && !input.pending.is_ascii()
            && let Some(reader) = self.whole_reader(program, input.pending.len())
            && let Some(result) = self.read_undecoded(program, reader, &input.pending)?
        {
            drop(input);
            return self.run_after_reader(program, result);
        }
        self.run(program, input.into_text(is_utf8)?)
    }

    fn stream<'i>(
        mut self,
        program: &Arc<Compiled>,
        chain: &Chain,
        pool: Option<Pool>,
        pieces: &mut dyn Iterator<Item = Result<Bytes<'i>>>,
        recycled: &Recycled,
    ) -> Result<()> {
        let reader =
            chain.links.first().filter(|link| !link.each_line).and_then(|link| self.reader(program, link.stage));
        let (links, settings, limits) =
            ((program, &chain.links[..]), self.state.settings.clone(), self.state.limits.clone());
        let piece_len = settings.thresholds.piece_len;
        let work = |worker: &mut State, bytes: Bytes<'_>| {
            let read = |reader| {
                Machine::new(worker, &mut std::io::sink(), None).read_undecoded(program, reader, bytes.as_slice())
            };
            let (text, done) = match (reader.map(read).transpose()?.flatten(), bytes) {
                (None, bytes) => (bytes.decode(worker)?, 0),
                (Some(result), Bytes::Lent(_)) => (result, 1),
                (Some(result), Bytes::Read(bytes)) => {
                    recycle(bytes, piece_len, recycled);
                    (result, 1)
                }
            };
            worker.follow(links, text, done, |lines| encoded(lines, &limits))
        };
        let write = |Encoded { bytes, has_lone_surrogate }, follows_lines| {
            self.printer.met_lone_surrogate |= has_lone_surrogate;
            if follows_lines {
                self.printer.write_encoded(b"\n")?;
            }
            self.printer.write_encoded(&bytes).map(|()| recycle(bytes, piece_len, recycled))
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
