//! Runs stages on the pieces of a text that is cut at LFs, and merges the results into that for the whole.
//!
//! Both a streamed input and a long text in memory go through here.

use std::sync::Arc;

use crate::compile::{Compiled, Link, Merge};
use crate::diagnostic::Result;
use crate::limits::DEFAULT_MAX_SIZE;
use crate::text::{Buffer, LF, Text, Unit, scan};

use super::natural::Natural;
use super::{FastPaths, Machine, Pool, Settings, State, map_in_order};

/// A text is worth threads once it makes this many pieces.
pub const PIECES_FOR_THREADS: usize = 2;

/// The LF that ends the first piece of a text: the last within `piece_len` units, or else the first after them.
pub fn cut<U: Unit>(text: &[U], piece_len: usize) -> Option<usize> {
    let (near, far) = text.split_at(piece_len.min(text.len()));
    scan::rfind(near, LF).or_else(|| Some(near.len() + scan::find(far, LF)?))
}

/// What a chain of stages made of one piece.
pub enum Outcome<Lines> {
    Lines(Lines),
    Count(u64),
    /// The link with this index listed nothing, so the piece is gone.
    Dropped(usize),
}

impl State {
    /// Whether a text may be cut. Pieces would hide from a step limit or a lowered size limit what it has to see.
    pub(super) fn may_cut(&self) -> bool {
        self.settings.max_steps.is_none() && self.limits.max_size >= DEFAULT_MAX_SIZE
    }

    /// The threads, if a text of this length is worth them and there can be more than one.
    #[inline]
    pub(super) fn pool_for(&mut self, text_len: usize) -> Option<Pool> {
        if text_len / PIECES_FOR_THREADS < self.settings.thresholds.piece_len || !self.allows(FastPaths::THREADS) {
            return None;
        }
        self.pool.get_or_insert_with(|| Pool::start(self.settings.threads, &self.limits)).clone()
    }

    /// Has `work` done for each piece, and gives `write` the lines of each, with whether an LF goes before them.
    ///
    /// Returns the whole result if no piece gave lines, and otherwise nothing.
    pub(super) fn merge_pieces<Piece: Send, Lines: Send>(
        &mut self,
        (program, links): (&Arc<Compiled>, &[Link]),
        (pool, settings): (Option<Pool>, Settings),
        mut pieces: impl Iterator<Item = Result<Piece>>,
        work: impl Fn(&mut State, Piece) -> Result<Outcome<Lines>> + Sync,
        mut write: impl FnMut(Lines, bool) -> Result<()>,
    ) -> Result<Text> {
        let (mut count, mut has_lines, mut dropped_at) = (None, false, 0);
        let mut merge = |outcome: Result<Outcome<Lines>>| {
            match outcome? {
                Outcome::Lines(lines) => write(lines, std::mem::replace(&mut has_lines, true))?,
                Outcome::Count(more) => *count.get_or_insert(0) += more,
                Outcome::Dropped(link) => dropped_at = dropped_at.max(link),
            }
            Result::<()>::Ok(())
        };
        if let Some(pool) = &pool {
            let new_worker = || State::new(Settings { threads: Some(1), ..settings.clone() });
            let work = |worker: &mut State, piece| (work(worker, piece), worker.has_matched(), worker.taken);
            map_in_order(Some(pool), new_worker, pieces, work, |(outcome, has_matched, taken)| {
                self.has_uncounted_match |= has_matched;
                self.taken |= taken;
                merge(outcome)
            })?;
        } else {
            // Its own automata and stacks are warm from earlier runs. A piece must not be cut again.
            let threads = self.settings.threads.replace(1);
            let outcome = pieces.try_for_each(|piece| merge(work(self, piece?)));
            self.settings.threads = threads;
            outcome?;
        }
        self.note_if(pool.is_some(), FastPaths::THREADS);
        let mut sum = Buffer::default();
        count.into_iter().for_each(|count| sum.append_number(count));
        // A list that is empty for every piece is the empty text, and the later stages still run on that.
        let later = if has_lines || count.is_some() { &[] } else { &links[dropped_at + 1..] };
        later.iter().try_fold(sum.into(), |text, &link| self.run_link(program, link, text))
    }

    /// Runs links, which print nothing, on one piece, of which the first `done` have run. `finish` makes the resulting lines ready to be written.
    pub(super) fn follow<Lines>(
        &mut self,
        (program, links): (&Arc<Compiled>, &[Link]),
        mut text: Text,
        done: usize,
        finish: impl FnOnce(Text) -> Result<Lines>,
    ) -> Result<Outcome<Lines>> {
        for (index, &link) in links.iter().enumerate() {
            if index >= done {
                text = self.run_link(program, link, text)?;
            }
            match link.merge {
                Merge::List if self.list_was_empty => {
                    self.recycle(text);
                    return Ok(Outcome::Dropped(index));
                }
                Merge::Sum => return Ok(Outcome::Count(Natural::first_in(text.view(), &self.limits)?.saturated())),
                Merge::Lines | Merge::List => {}
            }
        }
        finish(text).map(Outcome::Lines)
    }

    fn run_link(&mut self, program: &Arc<Compiled>, link: Link, text: Text) -> Result<Text> {
        let mut nowhere = std::io::sink();
        let mut machine = Machine::new(self, &mut nowhere, None);
        if link.each_line {
            let lines = machine.state.lines(text.view(), None)?;
            machine.on_parts(program, link.stage, text, &lines, false)
        } else {
            machine.stage(program, link.stage, text)
        }
    }
}
