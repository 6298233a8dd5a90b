//! The compound stages that run their inner stage on parts of the text: `%` and `_`.

use std::sync::Arc;

use crate::compile::Compiled;
use crate::diagnostic::Result;
use crate::limits::{BudgetVec, Limits};
use crate::regex::Regex;
use crate::syntax::StageId;
use crate::text::{Buffer, Span, Text, View, scan, with_units};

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
    pub(super) fn lines(&mut self, text: View<'_>, delimiter: Option<&Regex>) -> Result<BudgetVec<Span>> {
        Ok(match delimiter {
            Some(regex) => BudgetVec::collect(between(&self.occurrences(regex, text)?, text.len()), &self.limits),
            None => with_units!(text, |units| BudgetVec::collect(scan::lines(units), &self.limits)),
        }?)
    }
}

impl Machine<'_> {
    pub(super) fn per_line(&mut self, program: &Arc<Compiled>, id: StageId, text: Text) -> Result<Text> {
        let options = &program.tree.stages[id].options;
        let mut parts = self
            .state
            .lines(text.view(), program.plans[id].matcher.as_deref())
            .map_err(|error| self.stopped_on(&text, error))?;
        if options.random_match
            && let Some(cut) = self.state.random.index(parts.len() - 1)
        {
            let delimiter = [Span { start: parts[cut].end, end: parts[cut + 1].start }];
            parts = BudgetVec::collect(between(&delimiter, text.len()), &self.state.limits)?;
        }
        self.on_picked_parts(program, id, text, parts, options.random)
    }

    pub(super) fn per_match(&mut self, program: &Arc<Compiled>, id: StageId, text: Text) -> Result<Text> {
        let parts = match &program.plans[id].matcher {
            Some(regex) => self.state.occurrences(regex, text.view()),
            None => self.state.lines(text.view(), None),
        };
        let parts = parts.map_err(|error| self.stopped_on(&text, error))?;
        self.on_picked_parts(program, id, text, parts, program.tree.stages[id].options.random_match)
    }

    fn on_picked_parts(
        &mut self,
        program: &Arc<Compiled>,
        id: StageId,
        text: Text,
        mut parts: BudgetVec<Span>,
        keeps_one: bool,
    ) -> Result<Text> {
        let options = &program.tree.stages[id].options;
        keep_picked(&mut parts, options.limit(0), &self.state.limits)?;
        if keeps_one {
            self.state.random.keep_one(&mut parts);
        }
        self.on_parts(program, program.tree.inner(id), text, &parts, options.reverse)
    }

    /// Replaces each part by what the stage makes of it.
    pub(super) fn on_parts(
        &mut self,
        program: &Arc<Compiled>,
        inner: StageId,
        text: Text,
        parts: &[Span],
        last_first: bool,
    ) -> Result<Text> {
        let out = self.with_parts_replaced(program, inner, &text, parts, last_first);
        let out = out.map_err(|error| self.stopped_on(&text, error))?;
        Ok(self.state.supersede(text, out))
    }

    fn with_parts_replaced(
        &mut self,
        program: &Arc<Compiled>,
        inner: StageId,
        text: &Text,
        parts: &[Span],
        last_first: bool,
    ) -> Result<Buffer> {
        // Running last to first builds the whole text backward.
        let append = |out: &mut Buffer, more: &Text, span: Span, limits: &Limits| {
            let start = out.len();
            out.try_append_part(more.view(), span, limits)?;
            if last_first { out.reverse_tail(start, limits) } else { Ok(()) }
        };
        let mut out = self.state.buffer();
        let mut rest = Span::new(0, text.len());
        for index in 0..parts.len() {
            let part = parts[if last_first { parts.len() - 1 - index } else { index }];
            let (before, after) = (Span { end: part.start, ..rest }, Span { start: part.end, ..rest });
            let passed;
            (passed, rest) = if last_first { (after, before) } else { (before, after) };
            append(&mut out, text, passed, &self.state.limits)?;

            let mut input = self.state.buffer();
            input.try_append_part(text.view(), part, &self.state.limits)?;
            let result = self.stage(program, inner, input.into())?;
            self.state.limits.check_text(out.len() + result.len())?;
            append(&mut out, &result, Span::new(0, result.len()), &self.state.limits)?;
            self.state.recycle(result);
            self.state.limits.check_clock_at(index)?;
        }
        append(&mut out, text, rest, &self.state.limits)?;
        self.state.limits.check_text(out.len())?;
        if last_first {
            out.reverse_tail(0, &self.state.limits)?;
        }
        Ok(out)
    }
}
