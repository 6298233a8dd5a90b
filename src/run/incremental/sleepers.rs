//! Stages that do not work by edits. They sleep while they are sure to change nothing, and otherwise get the lines
//! that have changed, if they treat each on its own, or else the whole text.

use std::sync::Arc;

use crate::compile::Compiled;
use crate::diagnostic::{Error, Result};
use crate::limits::BudgetVec;
use crate::run::{FastPaths, Machine};
use crate::syntax::{Action, Kind, StageId};
use crate::text::{Span, Text};

use super::Incremental;
use super::plan::{SearchId, Sleep, Sleeper};

/// Running a stage costs as much as this many searches.
const STAGE_COST: usize = 4;
/// A piece in which the stage changes something is run again in the next round, so pieces are about this short.
const PIECE_LEN: usize = 256;

impl Incremental<'_, '_, '_> {
    pub(super) fn wake(&mut self, id: StageId, Sleeper { sleep, lines }: &Sleeper) -> Result<()> {
        if sleep.as_ref().map_or(Ok(false), |sleep| self.is_asleep(sleep))? {
            self.machine.state.taken |= FastPaths::SLEEP;
            lines.iter().for_each(|&search| _ = self.searches[search].take());
            return Ok(());
        }
        match *lines {
            Some(search) => self.edit(search, |run| run.run_on_lines(id, search)),
            None => self.run_on_whole_text(id),
        }
    }

    /// For a stage whose step has been counted.
    pub(super) fn run_on_whole_text(&mut self, id: StageId) -> Result<()> {
        let program = self.program;
        self.on_whole_text(|machine, text| machine.uncounted(program, id, text))
    }

    fn is_asleep(&mut self, sleep: &Sleep) -> Result<bool> {
        match *sleep {
            Sleep::WithoutMatch(ref searches) => {
                searches.clone().try_fold(true, |is_asleep, search| Ok(is_asleep && !self.occurs(search)?))
            }
            Sleep::WithMatchInOnlyLine(search) => {
                let is_asleep = self.line_feeds == Some(0) && self.occurs(search)?;
                self.machine.state.has_uncounted_match |= is_asleep;
                Ok(is_asleep)
            }
        }
    }

    /// Fills `edits`. A line that the stage has left as it was, and that no edit has touched since, is left again.
    fn run_on_lines(&mut self, id: StageId, search: SearchId) -> Result<()> {
        let len = self.text.len();
        // What a filter leaves, it would leave again. Its pieces need a line between them, or two might drop one LF.
        let is_filter = matches!(self.program.tree.stages[id].kind, Kind::Atomic(Action::Grep | Action::AntiGrep, _));
        let piece_len = if is_filter { len } else { PIECE_LEN.min(self.machine.state.settings.thresholds.piece_len) };
        let mut pieces: BudgetVec<Span> = BudgetVec::default();
        for stretch in self.searches[search].take() {
            let (first, last) = (stretch.start().min(len), (stretch.end() - 1).min(len));
            while let start = pieces.last().map_or(first, |piece| first.max(piece.end() + 1))
                && start <= last
            {
                let lines = self.text.lines_around(Span::new(start, last.min(start + piece_len)));
                match pieces.last_mut().filter(|piece| is_filter && lines.start == piece.end + 1) {
                    Some(piece) => piece.end = lines.end,
                    None => pieces.push(lines, &self.limits)?,
                }
            }
        }
        for mut piece in pieces.iter().copied() {
            self.limits.check_clock()?;
            self.work.searches += STAGE_COST;
            self.work.units += 2 * piece.len();
            self.machine.state.note_if(piece.len() < len, FastPaths::LINES);
            let mut lines = self.machine.state.buffer();
            lines.try_append(self.text.part(piece, &self.limits)?, &self.limits)?;
            let result = self.machine.uncounted(self.program, id, lines.into()).map_err(Error::without_text)?;
            let (built, edits) = (self.edits.inserted.len(), self.edits.list().len());
            if is_filter && self.machine.state.list_was_empty {
                if piece.end() < len { piece.end += 1 } else { piece.start = piece.start.saturating_sub(1) }
            }
            self.edits.inserted.try_append(result.view(), &self.limits)?;
            self.edits.push(piece.start(), self.text.part(piece, &self.limits)?, built, &self.limits)?;
            self.machine.state.recycle(result);
            // An edit leaves out what the old and the new text share, though the stage may have changed those lines.
            if !is_filter && self.edits.list().len() > edits {
                self.searches[search].keep(Span::new(piece.start(), piece.end() + 1), &self.limits)?;
            }
        }
        Ok(())
    }
}

impl Machine<'_> {
    /// Runs a stage on one thread, and does not count it as a step.
    fn uncounted(&mut self, program: &Arc<Compiled>, id: StageId, text: Text) -> Result<Text> {
        match program.tree.stages[id].kind {
            Kind::Atomic(action, _) => self.atomic(program, id, action, text),
            Kind::Compound(compound, _) => self.compound(program, id, compound, text),
            Kind::Group { .. } => self.group(program, id, text),
        }
    }
}
