//! Runs stages on pieces of a long text, on several threads.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::compile::{Compiled, Link, Merge};
use crate::diagnostic::Result;
use crate::limits::DEFAULT_MAX_SIZE;
use crate::syntax::StageId;
use crate::text::{LF, Span, Text, View, scan, with_units};

use super::natural::Natural;
use super::{Machine, Settings, State, pieces};

/// A text is worth threads once it makes this many pieces.
const PIECES_FOR_THREADS: usize = 2;
const MOST_THREADS: usize = 256;

/// What a chain of stages made of one piece.
pub enum Outcome<T> {
    Lines(T),
    Count(u64),
    /// The link with this index listed nothing, so the piece is gone.
    Dropped(usize),
}

impl State {
    /// Whether a text may be cut. Pieces would hide from a step limit or a lowered size limit what it has to see.
    pub(super) fn may_cut(&self) -> bool {
        self.is_tuned() && self.settings.max_steps.is_none() && self.limits.max_size >= DEFAULT_MAX_SIZE
    }

    /// The threads, if a text of this length is worth them and there can be more than one.
    #[inline]
    pub(super) fn pool_for(&mut self, text_len: usize) -> Option<Arc<ThreadPool>> {
        if text_len / PIECES_FOR_THREADS < self.settings.piece_len || !self.is_tuned() {
            return None;
        }
        let threads = self.settings.threads;
        let start = || {
            let threads = threads.or_else(|| std::thread::available_parallelism().ok().map(usize::from))?;
            (threads > 1)
                .then(|| ThreadPoolBuilder::new().num_threads(threads.min(MOST_THREADS)).build().ok())
                .flatten()
        };
        self.pool.get_or_insert_with(|| start().map(Arc::new)).clone()
    }
}

/// Maps the pieces that `next` supplies, on the pool if there is one, and hands the results to `take` in order.
///
/// Only a few pieces are under way at a time, so memory does not grow with the input.
pub fn map_in_order<Piece: Send, Done: Send>(
    pool: Option<&ThreadPool>,
    settings: Settings,
    mut next: impl FnMut() -> Result<Option<Piece>>,
    work: impl Fn(&mut State, Piece) -> Result<Done> + Sync,
    mut take: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let new_state = || State::new(Settings { threads: Some(1), ..settings });
    let Some(pool) = pool else {
        let mut state = new_state();
        while let Some(piece) = next()? {
            take(work(&mut state, piece)?)?;
        }
        return Ok(());
    };
    let states: Vec<_> = (0..pool.current_num_threads()).map(|_| Mutex::new(new_state())).collect();
    pool.in_place_scope_fifo(|scope| {
        let mut under_way = VecDeque::new();
        let mut has_more = true;
        loop {
            while has_more && under_way.len() < 4 * states.len() {
                let Some(piece) = next()? else {
                    has_more = false;
                    break;
                };
                let (sender, receiver) = mpsc::sync_channel(1);
                let (states, work) = (&states, &work);
                scope.spawn_fifo(move |_| {
                    if let Ok(mut state) = states[pool.current_thread_index().unwrap_or(0)].lock() {
                        // Nobody listens once an earlier piece has failed.
                        _ = sender.send(work(&mut state, piece));
                    }
                });
                under_way.push_back(receiver);
            }
            match under_way.pop_front().and_then(|receiver| receiver.recv().ok()) {
                Some(done) => take(done?)?,
                None => return Ok(()),
            }
        }
    })
}

impl State {
    /// Runs links, which print nothing, on one piece.
    pub(super) fn follow(&mut self, program: &Compiled, links: &[Link], mut text: Text) -> Result<Outcome<Text>> {
        for (index, &link) in links.iter().enumerate() {
            text = self.run_link(program, link, text)?;
            match link.merge {
                Merge::List if self.list_was_empty => {
                    self.recycle(text);
                    return Ok(Outcome::Dropped(index));
                }
                Merge::Sum => return Ok(Outcome::Count(Natural::first_in(text.view())?.saturated())),
                Merge::Lines | Merge::List => {}
            }
        }
        Ok(Outcome::Lines(text))
    }

    pub(super) fn run_link(&mut self, program: &Compiled, link: Link, text: Text) -> Result<Text> {
        let mut nowhere = std::io::sink();
        let mut machine = Machine::new(self, &mut nowhere, None);
        if link.each_line {
            let lines = pieces::lines(&text);
            machine.on_pieces(program, link.stage, text, &lines, false)
        } else {
            machine.stage(program, link.stage, text)
        }
    }
}

impl Machine<'_> {
    /// The stage's result, if the text is long and the stage can share it out among threads.
    #[inline]
    pub(super) fn in_parallel(&mut self, program: &Compiled, id: StageId, text: &Text) -> Result<Option<Text>> {
        if text.len() / PIECES_FOR_THREADS < self.state.settings.piece_len {
            Ok(None)
        } else {
            self.share_out(program, id, text)
        }
    }

    fn share_out(&mut self, program: &Compiled, id: StageId, text: &Text) -> Result<Option<Text>> {
        let state = &mut *self.state;
        let may_share = self.observer.is_none() && state.may_cut() && state.settings.threads != Some(1);
        let Some(link) = may_share.then(|| program.link(id, &mut state.cache)).flatten() else { return Ok(None) };
        let piece_len = state.settings.piece_len;
        let end_of_piece = |start: usize| {
            let earliest = text.len().min(start + piece_len);
            with_units!(text.view(), |units| scan::find(&units[earliest..], LF))
                .map_or(text.len(), |more| earliest + more)
        };
        let has_pieces = end_of_piece(0) < text.len();
        let Some(pool) = has_pieces.then(|| state.pool_for(text.len())).flatten() else { return Ok(None) };

        let after = |piece: &Span| {
            (piece.end() < text.len()).then(|| Span::new(piece.end() + 1, end_of_piece(piece.end() + 1)))
        };
        let mut pieces = std::iter::successors(Some(Span::new(0, end_of_piece(0))), after);
        let work = |worker: &mut State, piece| {
            let mut input = worker.buffer();
            input.append_part(text.view(), piece);
            let outcome = worker.follow(program, &[link], input.into());
            Ok((outcome, worker.random.was_used()))
        };
        let mut out = state.buffer();
        let (mut count, mut has_lines, mut is_random) = (0, false, false);
        let take = |(outcome, used_random): (Result<Outcome<Text>>, bool)| {
            is_random |= used_random;
            match outcome? {
                Outcome::Lines(lines) => {
                    if std::mem::replace(&mut has_lines, true) {
                        out.push(LF);
                    }
                    state.limits.check_text(out.len() + lines.len())?;
                    out.append(lines.view());
                }
                Outcome::Count(more) => count += more,
                Outcome::Dropped(_) => {}
            }
            Ok(())
        };
        let outcome = map_in_order(Some(&pool), state.settings, || Ok(pieces.next()), work, take);
        // An eval drew random numbers, which have to come from the one generator in order.
        // And the lines before one that fails have to be printed, which the plain path does.
        if is_random || (link.each_line && outcome.is_err()) {
            return Ok(None);
        }
        outcome?;
        if link.each_line {
            self.printer.print(out.view(), &state.limits)?;
            self.printer.print(View::Narrow(b"\n"), &state.limits)?;
        }
        if link.merge == Merge::Sum {
            out.append_number(count);
        }
        Ok(Some(out.into()))
    }
}
