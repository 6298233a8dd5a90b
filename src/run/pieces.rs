//! The compound stages that run their inner stage on pieces of the text: `%` and `_`.

use std::sync::Arc;

use crate::compile::Compiled;
use crate::diagnostic::Result;
use crate::limits::{BudgetVec, Limits};
use crate::regex::Regex;
use crate::syntax::StageId;
use crate::text::{Buffer, Span, Text, scan, with_units};

use super::matches::keep_picked;
use super::{Machine, State};

/// The stretches before, between and after delimiters that are in order and do not overlap.
fn between(delimiters: &[Span], text_len: usize) -> impl Iterator<Item = Span> {
    let starts = std::iter::once(0).chain(delimiters.iter().map(|delimiter| delimiter.end()));
    let ends = delimiters.iter().map(|delimiter| delimiter.start()).chain([text_len]);
    starts.zip(ends).map(|(start, end)| Span::new(start, end))
}

impl State {
    /// The lines of a text, which end at LFs unless a regex says where.
    pub(super) fn lines(&mut self, text: &Text, delimiter: Option<&Regex>) -> Result<BudgetVec<Span>> {
        Ok(match delimiter {
            Some(regex) => {
                BudgetVec::collect(between(&self.occurrences(regex, text.view())?, text.len()), &self.limits)
            }
            None => with_units!(text.view(), |units| BudgetVec::collect(scan::lines(units), &self.limits)),
        }?)
    }
}

impl Machine<'_> {
    pub(super) fn per_line(
        &mut self,
        program: &Arc<Compiled>,
        id: StageId,
        inner: StageId,
        text: Text,
    ) -> Result<Text> {
        let options = &program.tree.stages[id].options;
        let mut pieces = self.state.lines(&text, program.plans[id].matcher.as_deref())?;
        if options.random_match
            && let Some(cut) = self.state.random.index(pieces.len() - 1)
        {
            let delimiter = [Span { start: pieces[cut].end, end: pieces[cut + 1].start }];
            pieces = BudgetVec::collect(between(&delimiter, text.len()), &self.state.limits)?;
        }
        keep_picked(&mut pieces, options.limit(0), &self.state.limits)?;
        if options.random {
            self.state.random.keep_one(&mut pieces);
        }
        self.on_pieces(program, inner, text, &pieces, options.reverse)
    }

    pub(super) fn per_match(
        &mut self,
        program: &Arc<Compiled>,
        id: StageId,
        inner: StageId,
        text: Text,
    ) -> Result<Text> {
        let options = &program.tree.stages[id].options;
        let mut pieces = match &program.plans[id].matcher {
            Some(regex) => self.state.occurrences(regex, text.view())?,
            None => self.state.lines(&text, None)?,
        };
        keep_picked(&mut pieces, options.limit(0), &self.state.limits)?;
        if options.random_match {
            self.state.random.keep_one(&mut pieces);
        }
        self.on_pieces(program, inner, text, &pieces, options.reverse)
    }

    /// Replaces each piece by what the stage makes of it.
    pub(super) fn on_pieces(
        &mut self,
        program: &Arc<Compiled>,
        inner: StageId,
        text: Text,
        pieces: &[Span],
        last_first: bool,
    ) -> Result<Text> {
        // Running last to first builds the whole text backward.
        let append = |out: &mut Buffer, more: &Text, span: Span, limits: &Limits| {
            let start = out.len();
            out.try_append_part(more.view(), span, limits)?;
            if last_first { out.reverse_tail(start, limits) } else { Ok(()) }
        };
        let mut out = self.state.buffer();
        let mut rest = Span::new(0, text.len());
        for index in 0..pieces.len() {
            let piece = pieces[if last_first { pieces.len() - 1 - index } else { index }];
            let (before, after) = (Span { end: piece.start, ..rest }, Span { start: piece.end, ..rest });
            let passed;
            (passed, rest) = if last_first { (after, before) } else { (before, after) };
            append(&mut out, &text, passed, &self.state.limits)?;

            let mut input = self.state.buffer();
            input.try_append_part(text.view(), piece, &self.state.limits)?;
            let result = self.stage(program, inner, input.into())?;
            self.state.limits.check_text(out.len() + result.len())?;
            append(&mut out, &result, Span::new(0, result.len()), &self.state.limits)?;
            self.state.recycle(result);
            self.state.limits.check_clock_at(index)?;
        }
        append(&mut out, &text, rest, &self.state.limits)?;
        self.state.limits.check_text(out.len())?;
        if last_first {
            out.reverse_tail(0, &self.state.limits)?;
        }
        Ok(self.state.supersede(text, out))
    }
}
