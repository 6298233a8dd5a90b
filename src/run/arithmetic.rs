//! Lengths, counts and `$.(...)` over small numbers, which is how golfers add and multiply. None of it can fail.

use crate::compile::Template;
use crate::regex::Detail;
use crate::syntax::{Aspect, Expr, ExprId, Part, Reference, Subject};
use crate::text::{Span, View};

use super::matches::Match;
use super::resolve::Scope;

/// Longer sums and products are left to the general way, which looks at the clock.
const MAX_TERMS: usize = 16;

/// The operand of a product or a sum.
#[derive(Clone, Copy)]
enum Operand<'a> {
    Text(View<'a>),
    Number(u64),
}

impl<'a> Scope<'a> {
    /// The value of an expression, if it is a number that is this simple.
    #[inline]
    pub(super) fn small_number(&self, template: &'a Template, id: ExprId, found: Match) -> Option<u64> {
        match &template.syntax.exprs[id] {
            Expr::Length(items) if items.len() <= MAX_TERMS => self.small_length(template, items, found),
            _ => match self.operand(template, id, found)? {
                Operand::Number(number) => Some(number),
                Operand::Text(_) => None,
            },
        }
    }

    /// `None` unless the expressions are operands and products of operands.
    fn small_length(&self, template: &'a Template, items: &[ExprId], found: Match) -> Option<u64> {
        let length = |id: ExprId| match self.operand(template, id, found)? {
            Operand::Text(text) => Some(text.len() as u64),
            Operand::Number(_) => None,
        };
        items.iter().try_fold(0u64, |sum, &item| match template.syntax.exprs[item] {
            Expr::Repeat { ref counts, body } if counts.len() <= MAX_TERMS => {
                let times = |product: u64, &count| product.checked_mul(self.operand(template, count, found)?.number()?);
                sum.checked_add(counts.iter().try_fold(length(body)?, times)?)
            }
            _ => sum.checked_add(length(item)?),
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
