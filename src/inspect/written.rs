//! Substitutions together with where they are written.

use crate::analysis::options::{StringRole, string_role};
use crate::diagnostic::Result;
use crate::syntax::{Expr, ExprId, Kind, Reference, StageId, Substitution};
use crate::text::Span;

use super::diagnostic::Finding;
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
    /// The text stands in the source as it is, which a string with a doubled quote does not.
    is_verbatim: bool,
}

pub fn substitutions<'a>(outline: &Outline<'a>, id: StageId) -> Vec<Result<Written<'a>>> {
    let (stage, lines) = (&outline.tree.stages[id], outline.lines);
    let parse = |rule, text: &'a [u16], place| {
        let syntax = Substitution::parse(text, lines).map_err(|error| error.within(place, 0))?;
        Ok(Written { stage: id, rule, text, place, syntax, is_verbatim: lines.text(place).starts_with(text) })
    };
    let line = |rule, place: Option<Span>| place.map(|place| parse(rule, lines.text(place), place));
    match (&stage.kind, &stage.options.string) {
        (Kind::Atomic(_, rules), _) if stage.options.invert => line(None, rules[0].substitution).into_iter().collect(),
        (Kind::Atomic(_, rules), _) => {
            rules.iter().enumerate().filter_map(|(index, rule)| line(Some(index), rule.substitution)).collect()
        }
        (_, Some(string)) if string_role(stage) == StringRole::Evaluated => {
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

    /// Gives a finding the fix that replaces a part of the text.
    pub fn fix(&self, finding: Finding, part: Span, replacement: impl Into<String>) -> Finding {
        // A string option that is one character, as in `'*`, has no room for more.
        let has_room = self.rule.is_some() || self.text.len() > 1;
        if self.is_verbatim && has_room { finding.fix(self.place(part), replacement) } else { finding }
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

    /// Whether this ASCII text is written at this place.
    pub fn has_at(&self, at: usize, spelling: &str) -> bool {
        self.text[at..].iter().copied().take(spelling.len()).eq(spelling.encode_utf16())
    }

    /// Whether a literal is `$t` or `$r`.
    pub fn is_extended_escape(&self, expr: ExprId) -> bool {
        let span = self.syntax.spans[expr];
        span.len() == 2 && (self.has_at(span.start(), "$t") || self.has_at(span.start(), "$r"))
    }

    /// The places of the text that stands for itself, in order.
    pub fn plain_text(&self) -> impl Iterator<Item = Span> {
        let is_plain =
            |(expr, span): &(&Expr, &Span)| matches!(expr, Expr::Literal(value) if value.len() == span.len());
        self.syntax.exprs.iter().zip(&self.syntax.spans).filter(is_plain).map(|(_, &span)| span)
    }

    /// Where a `$` starts nothing.
    pub fn plain_dollars(&self) -> impl Iterator<Item = usize> {
        self.plain_text().filter(|span| span.len() == 1 && self.has_at(span.start(), "$")).map(Span::start)
    }

    pub fn references(&self) -> impl Iterator<Item = (ExprId, &Reference)> {
        self.syntax.exprs.iter().enumerate().filter_map(|(id, expr)| match expr {
            Expr::Reference { reference, .. } => Some((id, reference)),
            _ => None,
        })
    }
}
