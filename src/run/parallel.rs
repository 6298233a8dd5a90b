//! Runs stages on pieces of a long text, on several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::compile::{Compiled, Merge};
use crate::diagnostic::Result;
use crate::syntax::{Kind, StageId};
use crate::text::{LF, Span, Text, View, with_units};

use super::pieces::{PIECES_FOR_THREADS, cut};
use super::{Machine, State};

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
            let lf = with_units!(text.view(), |units| cut(&units[start..], piece_len));
            lf.filter(|_| text.len() - start > piece_len).map_or(text.len(), |lf| start + lf)
        };
        let has_pieces = end_of_piece(0) < text.len();
        let Some(pool) = has_pieces.then(|| state.pool_for(text.len())).flatten() else { return Ok(None) };

        let after = |piece: &Span| {
            (piece.end() < text.len()).then(|| Span::new(piece.end() + 1, end_of_piece(piece.end() + 1)))
        };
        let pieces = std::iter::successors(Some(Span::new(0, end_of_piece(0))), after).map(Ok);
        // Under `%` the plain path has to print the lines before one that fails, and to draw an eval's random numbers in
        // order. The other pieces then stop, since a line that it never reaches might not end.
        let is_per_line = matches!(program.tree.stages[id].kind, Kind::Compound(..));
        let is_abandoned = Arc::new(AtomicBool::new(false));
        let abandon_if = |is_due: bool| is_due.then(|| is_abandoned.store(true, Ordering::Relaxed));
        let mut settings = state.settings.clone();
        if is_per_line {
            settings.limits = settings.limits.until(is_abandoned.clone());
        }
        let chain = (program, &[link][..]);
        let work = |worker: &mut State, piece| {
            let mut input = worker.buffer();
            let copied = input.try_append_part(text.view(), piece, &worker.limits).map_err(Into::into);
            let outcome = copied.and_then(|()| worker.follow(chain, input.into(), 0, Ok));
            abandon_if(worker.random.was_used() || (is_per_line && outcome.is_err()));
            outcome
        };
        let (mut out, limits) = (state.buffer(), state.limits.clone());
        let write = |lines: Text, follows_lines: bool| {
            if follows_lines {
                out.push(LF);
            }
            let appended =
                limits.check_text(out.len() + lines.len()).and_then(|()| out.try_append(lines.view(), &limits));
            Ok(appended.inspect_err(|_| _ = abandon_if(is_per_line))?)
        };
        let sum = state.merge_pieces(chain, (Some(pool), settings), pieces, work, write);
        if is_abandoned.load(Ordering::Relaxed) {
            return Ok(None);
        }
        out.append(sum?.view());
        if link.each_line {
            self.printer.print(out.view(), &limits)?;
            self.printer.print(View::Narrow(b"\n"), &limits)?;
        }
        if link.merge == Merge::Sum {
            self.elided = None;
        }
        Ok(Some(out.into()))
    }
}
