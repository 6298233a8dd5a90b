//! Runs stages on pieces of a long text, on several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::compile::{Compiled, Link, Merge};
use crate::diagnostic::Result;
use crate::limits::DEFAULT_MAX_SIZE;
use crate::syntax::{Kind, StageId};
use crate::text::{LF, Span, Text, View, scan, with_units};

use super::natural::Natural;
use super::pool::{PIECES_FOR_THREADS, map_in_order};
use super::{Machine, State};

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
        self.settings.max_steps.is_none() && self.limits.max_size >= DEFAULT_MAX_SIZE
    }

    /// Runs links, which print nothing, on one piece.
    pub(super) fn follow(&mut self, program: &Arc<Compiled>, links: &[Link], mut text: Text) -> Result<Outcome<Text>> {
        for (index, &link) in links.iter().enumerate() {
            text = self.run_link(program, link, text)?;
            match link.merge {
                Merge::List if self.list_was_empty => {
                    self.recycle(text);
                    return Ok(Outcome::Dropped(index));
                }
                Merge::Sum => return Ok(Outcome::Count(Natural::first_in(text.view(), &self.limits)?.saturated())),
                Merge::Lines | Merge::List => {}
            }
        }
        Ok(Outcome::Lines(text))
    }

    pub(super) fn run_link(&mut self, program: &Arc<Compiled>, link: Link, text: Text) -> Result<Text> {
        let mut nowhere = std::io::sink();
        let mut machine = Machine::new(self, &mut nowhere, None);
        if link.each_line {
            let lines = machine.state.lines(&text, None)?;
            machine.on_pieces(program, link.stage, text, &lines, false)
        } else {
            machine.stage(program, link.stage, text)
        }
    }
}

impl Machine<'_> {
    /// The stage's result, if the text is long and the stage can share it out among threads.
    #[inline(always)]
    pub(super) fn in_parallel(&mut self, program: &Arc<Compiled>, id: StageId, text: &Text) -> Result<Option<Text>> {
        if text.len() / PIECES_FOR_THREADS < self.state.settings.thresholds.piece_len {
            Ok(None)
        } else {
            self.share_out(program, id, text)
        }
    }

    #[inline(never)]
    fn share_out(&mut self, program: &Arc<Compiled>, id: StageId, text: &Text) -> Result<Option<Text>> {
        let state = &mut *self.state;
        let may_share = self.observer.is_none()
            && self.elided.as_ref().is_none_or(|elided| elided.len == 0)
            && state.may_cut()
            && state.settings.threads != Some(1);
        let Some(link) = may_share.then(|| program.link(id, &mut state.cache)).flatten() else { return Ok(None) };
        let piece_len = state.settings.thresholds.piece_len;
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
        // Under `%` the plain path has to print the lines before one that fails, and to draw an eval's random numbers in
        // order. The other pieces then stop, since a line that it never reaches might not end.
        let is_per_line = matches!(program.tree.stages[id].kind, Kind::Compound(..));
        let is_abandoned = Arc::new(AtomicBool::new(false));
        let abandon_if = |is_due: bool| is_due.then(|| is_abandoned.store(true, Ordering::Relaxed));
        let mut settings = state.settings.clone();
        if is_per_line {
            settings.limits = settings.limits.until(is_abandoned.clone());
        }
        let work = |worker: &mut State, piece| {
            let mut input = worker.buffer();
            let copied = input.try_append_part(text.view(), piece, &worker.limits).map_err(Into::into);
            let outcome = copied.and_then(|()| worker.follow(program, &[link], input.into()));
            abandon_if(worker.random.was_used() || (is_per_line && outcome.is_err()));
            outcome
        };
        let mut out = state.buffer();
        let (mut count, mut has_lines) = (0, false);
        let mut merge = |outcome: Outcome<Text>| -> Result<()> {
            match outcome {
                Outcome::Lines(lines) => {
                    if std::mem::replace(&mut has_lines, true) {
                        out.push(LF);
                    }
                    state.limits.check_text(out.len() + lines.len())?;
                    out.try_append(lines.view(), &state.limits)?;
                }
                Outcome::Count(more) => count += more,
                Outcome::Dropped(_) => {}
            }
            Ok(())
        };
        let take = |outcome| merge(outcome).inspect_err(|_| _ = abandon_if(is_per_line));
        let outcome = map_in_order(Some(&pool), &settings, || Ok(pieces.next()), work, take);
        if is_abandoned.load(Ordering::Relaxed) {
            return Ok(None);
        }
        state.has_uncounted_match |= outcome?;
        if link.each_line {
            self.printer.print(out.view(), &state.limits)?;
            self.printer.print(View::Narrow(b"\n"), &state.limits)?;
        }
        if link.merge == Merge::Sum {
            self.elided = None;
            out.append_number(count);
        }
        Ok(Some(out.into()))
    }
}
