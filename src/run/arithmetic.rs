//! Lengths, counts, `*` and `$.(...)` over small numbers, which is how golfers calculate.

use crate::compile::Template;
use crate::diagnostic::Result;
use crate::regex::Detail;
use crate::syntax::{Aspect, Expr, ExprId, Part, Reference, Subject};
use crate::text::{Buffer, Span, View};

use super::matches::Match;
use super::resolve::Scope;

/// Longer sums, products and repetitions are left to the general way, which looks at the clock.
const MAX_TERMS: usize = 16;
const MAX_REPEATED: u64 = 4096;

/// The operand of a product or a sum.
#[derive(Clone, Copy)]
enum Operand<'a> {
    Text(View<'a>),
    Number(u64),
}

impl<'a> Scope<'a> {
    /// Appends the value of an expression, if it is this simple. Otherwise false.
    pub(super) fn append_small(
        &self,
        template: &'a Template,
        id: ExprId,
        found: Match,
        out: &mut Buffer,
    ) -> Result<bool> {
        let number = match &template.syntax.exprs[id] {
            Expr::Length(items) if items.len() <= MAX_TERMS => self.small_length(template, items, found),
            Expr::Repeat { .. } => {
                let is_short =
                    |&(text, times): &(View<'_>, u64)| times.saturating_mul(text.len() as u64) <= MAX_REPEATED;
                let Some((text, times)) = self.small_repetition(template, id, found).filter(is_short) else {
                    return Ok(false);
                };
                let start = out.len();
                out.try_append(if times > 0 { text } else { View::EMPTY }, self.limits)?;
                out.repeat_tail(start, times as usize * text.len(), self.limits)?;
                return Ok(true);
            }
            _ => match self.operand(template, id, found) {
                Some(Operand::Number(number)) => Some(number),
                _ => None,
            },
        };
        number.map_or(Ok(false), |number| Ok(out.try_append_number(number, self.limits).map(|()| true)?))
    }

    /// The text that an expression repeats, and how often, if it is a product of operands or just one.
    #[inline]
    fn small_repetition(&self, template: &'a Template, id: ExprId, found: Match) -> Option<(View<'a>, u64)> {
        let (counts, body) = match template.syntax.exprs[id] {
            Expr::Repeat { ref counts, body } if counts.len() <= MAX_TERMS => (&counts[..], body),
            _ => (&[][..], id),
        };
        let Operand::Text(text) = self.operand(template, body, found)? else { return None };
        let times = |product: u64, &count| {
            let count = self.operand(template, count, found)?;
            if matches!(count, Operand::Text(digits) if digits.len() == 0) {
                self.settings.note_digitless_count();
            }
            product.checked_mul(count.number()?)
        };
        Some((text, counts.iter().try_fold(1, times)?))
    }

    fn small_length(&self, template: &'a Template, items: &[ExprId], found: Match) -> Option<u64> {
        items.iter().try_fold(0u64, |sum, &item| {
            let (text, times) = self.small_repetition(template, item, found)?;
            sum.checked_add(times.checked_mul(text.len() as u64)?)
        })
    }

    /// A literal, or the text, length or count of the match or of a group that it has.
    #[inline]
    fn operand(&self, template: &'a Template, id: ExprId, found: Match) -> Option<Operand<'a>> {
        let (length, part) = match &template.syntax.exprs[id] {
            Expr::Literal(text) => return Some(Operand::Text(text.view())),
            Expr::Reference { reference: Reference { length, subject: Subject::This, part }, .. } => (*length, part),
            _ => return None,
        };
        let of_span =
            |span: Span| if length { Operand::Number(span.len() as u64) } else { Operand::Text(self.text.slice(span)) };
        let cell = || found.rule().and(template.column_of[id]).map(|column| found.first_cell as usize + column);
        match part {
            Part::Match => Some(of_span(found.span)),
            Part::Group(_, Aspect::Text) => self.matches.records.last(cell()?, Detail::Last).map(of_span),
            Part::Group(_, Aspect::Count) if !length => {
                Some(Operand::Number(self.matches.records.count(cell()?)? as u64))
            }
            _ => None,
        }
    }
}

impl Operand<'_> {
    /// `None` for a text that is long, or holds anything but the digits 0 to 9.
    #[inline]
    fn number(self) -> Option<u64> {
        let append = |value: u64, &byte: &u8| byte.is_ascii_digit().then(|| 10 * value + u64::from(byte - b'0'));
        match self {
            Self::Number(number) => Some(number),
            Self::Text(View::Narrow(digits)) if digits.len() < 20 => digits.iter().try_fold(0, append),
            Self::Text(_) => None,
        }
    }
}
