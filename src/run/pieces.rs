//! The compound stages that run their inner stage on pieces of the text: `%` and `_`.

use crate::compile::Compiled;
use crate::diagnostic::Result;
use crate::syntax::StageId;
use crate::text::{Buffer, Span, Text, scan, with_units};

use super::Machine;

/// The stretches before, between and after delimiters that are in order and do not overlap.
pub fn between(delimiters: &[Span], text_len: usize) -> Vec<Span> {
    let starts = std::iter::once(0).chain(delimiters.iter().map(|delimiter| delimiter.end()));
    let ends = delimiters.iter().map(|delimiter| delimiter.start()).chain([text_len]);
    starts.zip(ends).map(|(start, end)| Span::new(start, end)).collect()
}

pub fn lines(text: &Text) -> Vec<Span> {
    with_units!(text.view(), |units| scan::lines(units).collect())
}

impl Machine<'_> {
    pub(super) fn per_line(&mut self, program: &Compiled, id: StageId, inner: StageId, text: Text) -> Result<Text> {
        let options = &program.tree.stages[id].options;
        let mut pieces = match &program.plans[id].matcher {
            Some(regex) => between(&self.state.occurrences(regex, text.view())?, text.len()),
            None => lines(&text),
        };
        if options.random_match
            && let Some(cut) = self.state.random.index(pieces.len() - 1)
        {
            pieces = between(&[Span { start: pieces[cut].end, end: pieces[cut + 1].start }], text.len());
        }
        if let Some(limit) = options.limit(0) {
            limit.retain(&mut pieces);
        }
        if options.random {
            self.state.random.keep_one(&mut pieces);
        }
        self.on_pieces(program, inner, text, &pieces, options.reverse)
    }

    pub(super) fn per_match(&mut self, program: &Compiled, id: StageId, inner: StageId, text: Text) -> Result<Text> {
        let options = &program.tree.stages[id].options;
        let mut pieces = match &program.plans[id].matcher {
            Some(regex) => self.state.occurrences(regex, text.view())?,
            None => lines(&text),
        };
        if let Some(limit) = options.limit(0) {
            limit.retain(&mut pieces);
        }
        if options.random_match {
            self.state.random.keep_one(&mut pieces);
        }
        self.on_pieces(program, inner, text, &pieces, options.reverse)
    }

    /// Replaces each piece by what the stage makes of it.
    pub(super) fn on_pieces(
        &mut self,
        program: &Compiled,
        inner: StageId,
        text: Text,
        pieces: &[Span],
        last_first: bool,
    ) -> Result<Text> {
        // Running last to first builds the whole text backward.
        let append = |out: &mut Buffer, more: &Text, span: Span| {
            let start = out.len();
            out.append_part(more.view(), span);
            if last_first {
                out.reverse_tail(start);
            }
        };
        let mut out = self.state.buffer();
        let mut rest = Span::new(0, text.len());
        for index in 0..pieces.len() {
            let piece = pieces[if last_first { pieces.len() - 1 - index } else { index }];
            let (before, after) = (Span { end: piece.start, ..rest }, Span { start: piece.end, ..rest });
            let passed;
            (passed, rest) = if last_first { (after, before) } else { (before, after) };
            append(&mut out, &text, passed);

            let mut input = self.state.buffer();
            input.append_part(text.view(), piece);
            let result = self.stage(program, inner, input.into())?;
            self.state.limits.check_text(out.len() + result.len())?;
            append(&mut out, &result, Span::new(0, result.len()));
            self.state.recycle(result);
        }
        append(&mut out, &text, rest);
        self.state.limits.check_text(out.len())?;
        if last_first {
            out.reverse_tail(0);
        }
        self.state.recycle(text);
        Ok(out.into())
    }
}
