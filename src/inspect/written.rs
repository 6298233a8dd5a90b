//! Substitutions together with where they are written.

use crate::diagnostic::Result;
use crate::syntax::{Compound, Expr, ExprId, Kind, Lookback, Part, Reference, StageId, Substitution};
use crate::text::Span;

use super::outline::Outline;
use super::words;

/// A stage's substitution, or a string option that is evaluated as one.
pub struct Written<'a> {
    pub stage: StageId,
    /// Which of the stage's patterns it goes with, if with just one.
    pub rule: Option<usize>,
    pub text: &'a [u16],
    pub place: Span,
    pub syntax: Substitution,
}

pub fn substitutions<'a>(outline: &Outline<'a>, id: StageId) -> Vec<Result<Written<'a>>> {
    let (stage, lines) = (&outline.tree.stages[id], outline.lines);
    let parse = |rule, text: &'a [u16], place| {
        let syntax = Substitution::parse(text, lines.dialect).map_err(|error| error.within(place, 0))?;
        Ok(Written { stage: id, rule, text, place, syntax })
    };
    let line = |rule, place: Option<Span>| place.map(|place| parse(rule, lines.text(place), place));
    match (&stage.kind, &stage.options.string) {
        (Kind::Atomic(_, rules), _) if stage.options.invert => line(None, rules[0].substitution).into_iter().collect(),
        (Kind::Atomic(_, rules), _) => {
            rules.iter().enumerate().filter_map(|(index, rule)| line(Some(index), rule.substitution)).collect()
        }
        (Kind::Compound(Compound::Loop | Compound::Eval, _), Some(string)) => {
            let after_quote = Span { start: string.span.start + 1, ..string.span };
            vec![parse(None, &string.text, after_quote.shifted(stage.line_start))]
        }
        _ => Vec::new(),
    }
}

impl Written<'_> {
    /// Where a part of the text is in the source.
    pub fn place(&self, part: Span) -> Span {
        let place = |offset: usize| (self.place.start() + offset).min(self.place.end());
        Span::new(place(part.start()), place(part.end()))
    }

    pub fn place_of(&self, expr: ExprId) -> Span {
        self.place(self.syntax.spans[expr])
    }

    pub fn text_of(&self, expr: ExprId) -> &[u16] {
        &self.text[self.syntax.spans[expr].range()]
    }

    /// An expression as it is written, in backticks.
    pub fn code(&self, expr: ExprId) -> String {
        words::code(self.text_of(expr))
    }

    pub fn references(&self) -> impl Iterator<Item = (ExprId, &Reference)> {
        self.syntax.exprs.iter().enumerate().filter_map(|(id, expr)| match expr {
            Expr::Reference { reference, .. } => Some((id, reference)),
            _ => None,
        })
    }

    pub fn lookbacks(&self) -> impl Iterator<Item = (ExprId, Lookback)> {
        self.references().filter_map(|(id, reference)| match reference.part {
            Part::History(lookback) => Some((id, lookback)),
            _ => None,
        })
    }
}
