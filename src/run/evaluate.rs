//! Evaluates substitutions.

use crate::compile::{Piece, Template};
use crate::diagnostic::Result;
use crate::limits::{Store, recurse};
use crate::regex::Detail;
use crate::syntax::{Expr, ExprId, Part, Reference};
use crate::text::{Buffer, FREE_BYTES, LF, Span, View, category};

use super::elision::{Elided, LONGEST_BODY, SHORTEST_ELIDED};
use super::matches::Match;
use super::natural::Natural;
use super::operators::apply;
use super::resolve::{Scope, Value};

/// A template and the index of the match that it is evaluated for.
#[derive(Clone, Copy)]
struct Use<'t> {
    template: &'t Template,
    index: usize,
}

impl<'a> Scope<'a> {
    /// Appends the value of a match, by its own pattern's substitution.
    #[inline(always)]
    pub fn append_value(&mut self, index: usize, out: &mut Buffer) -> Result<()> {
        let rules = self.rules;
        self.evaluate(&rules[self.matches.get(index).rule().unwrap_or(0)].template, index, out)
    }

    /// The same, but of a long repetition at the top level it writes one copy and notes the others.
    pub fn append_eliding(&mut self, index: usize, out: &mut Buffer, elided: &mut Elided) -> Result<()> {
        let template = &*self.rules[self.matches.get(index).rule().unwrap_or(0)].template;
        for piece in &template.pieces {
            let expr = if let Piece::General(id) = *piece { Some(&template.syntax.exprs[id]) } else { None };
            let Some(&Expr::Repeat { ref counts, body }) = expr else {
                self.append_pieces(template, std::slice::from_ref(piece), index, out)?;
                continue;
            };
            let start = out.len();
            let total = self.begin_repetition(Use { template, index }, counts, body, out)?;
            self.limits.check_text(total.saturating_add(start + elided.len))?;
            let once = Span::new(start, out.len());
            if total < SHORTEST_ELIDED || once.len() > LONGEST_BODY {
                out.repeat_tail(start, total, self.limits)?;
            } else {
                elided.copies.push((once, total / once.len() - 1), self.limits)?;
                elided.len += total - once.len();
            }
            self.limits.check_clock()?;
        }
        Ok(())
    }

    /// Appends the body of a repetition once, or not at all, and returns how long the whole would be.
    fn begin_repetition(&mut self, at: Use<'a>, counts: &[ExprId], body: ExprId, out: &mut Buffer) -> Result<usize> {
        let (start, times) = (out.len(), self.product(at, counts, out)?.saturated());
        if times > 0 {
            self.append_all(at, &[body], out)?;
        }
        Ok(usize::try_from(times).unwrap_or(usize::MAX).saturating_mul(out.len() - start))
    }

    #[inline(always)]
    pub fn evaluate(&mut self, template: &'a Template, index: usize, out: &mut Buffer) -> Result<()> {
        self.append_pieces(template, &template.pieces, index, out)
    }

    #[inline(always)]
    fn append_pieces(
        &mut self,
        template: &'a Template,
        pieces: &[Piece],
        index: usize,
        out: &mut Buffer,
    ) -> Result<()> {
        let found = self.matches.get(index);
        for piece in pieces {
            match *piece {
                Piece::Literal(ref text) => out.try_append(text.view(), self.limits)?,
                Piece::Match => out.try_append_part(self.text, found.span, self.limits)?,
                Piece::Group { column, otherwise } => match (self.captured(found, column), otherwise) {
                    (Some(span), _) => out.try_append_part(self.text, span, self.limits)?,
                    (None, Some(id)) => self.append(Use { template, index }, id, out)?,
                    (None, None) => {}
                },
                Piece::General(id) if self.append_small(template, id, found, out)? => {}
                Piece::General(id) => {
                    self.limits.check_clock()?;
                    self.append(Use { template, index }, id, out)?;
                }
            }
            self.limits.check_text(out.len())?;
        }
        Ok(())
    }

    /// A length that the values of all the matches together are sure to reach.
    pub fn least_length_of_values(&self) -> usize {
        let least = |found: Match| {
            let length = |piece: &Piece| match *piece {
                Piece::Literal(ref text) => text.len(),
                Piece::Match => found.span.len(),
                Piece::Group { column, .. } => self.captured(found, column).map_or(0, Span::len),
                Piece::General(_) => 0,
            };
            self.rules[found.rule().unwrap_or(0)].template.pieces.iter().map(length).fold(0, usize::saturating_add)
        };
        (0..self.matches.len()).map(|index| least(self.matches.get(index))).fold(0, usize::saturating_add)
    }

    #[inline(always)]
    fn captured(&self, found: Match, column: usize) -> Option<Span> {
        found.rule().and_then(|_| self.matches.records.last(found.first_cell as usize + column, Detail::Last))
    }

    #[inline]
    fn deeper<T>(&mut self, level: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = recurse(self.depth, || level(self));
        self.depth -= 1;
        result
    }

    /// The value of an expression that needs no building: a literal or a reference. `spare` is left as it was.
    #[inline]
    fn direct(&mut self, at: Use<'a>, id: ExprId, spare: &mut Buffer) -> Result<Option<Value<'a>>> {
        Ok(Some(match &at.template.syntax.exprs[id] {
            Expr::Literal(text) => Value::Text(text.view()),
            Expr::Reference { reference, fallback } => {
                match (self.value(at, reference, at.template.column_of[id])?, fallback) {
                    (Value::Absent, Some(spelling)) => Value::Text(spelling.view()),
                    (value, _) => value,
                }
            }
            Expr::Dynamic(content) => {
                let limits = self.limits;
                let parse = |text: View<'_>| {
                    let copies = (text.len() > FREE_BYTES)
                        .then(|| limits.charge(Store::Text, text.len().saturating_mul(8)))
                        .transpose();
                    copies.map(|_charge| Reference::parse(&text.to_vec(), at.template.extensions))
                };
                match self.built(at, content, spare, parse)?? {
                    Some(reference) => self.value(at, &reference, None)?,
                    None => Value::Missing,
                }
            }
            _ => return Ok(None),
        }))
    }

    #[inline]
    fn value(&mut self, at: Use<'a>, reference: &Reference, column: Option<usize>) -> Result<Value<'a>> {
        if let Part::Group(name, _) = &reference.part
            && let Some(value) = at.template.arguments.get(name)
        {
            return self.argument(reference, value, at.index);
        }
        self.resolve(reference, column, at.index)
    }

    /// Builds expressions at the end of `spare`, looks at the text, and takes it away again.
    fn built<T>(
        &mut self,
        at: Use<'a>,
        items: &[ExprId],
        spare: &mut Buffer,
        read: impl FnOnce(View<'_>) -> T,
    ) -> Result<T> {
        let start = spare.len();
        self.append_all(at, items, spare)?;
        let result = read(spare.tail(start));
        spare.truncate(start);
        Ok(result)
    }

    fn append_all(&mut self, at: Use<'a>, items: &[ExprId], out: &mut Buffer) -> Result<()> {
        self.deeper(|scope| items.iter().try_for_each(|&item| scope.append(at, item, out)))
    }

    fn append(&mut self, at: Use<'a>, id: ExprId, out: &mut Buffer) -> Result<()> {
        let start = out.len();
        match (self.direct(at, id, out)?, &at.template.syntax.exprs[id]) {
            (Some(Value::Text(text)), _) => out.try_append(text, self.limits)?,
            (Some(Value::Number(number)), _) => out.try_append_number(number, self.limits)?,
            (Some(Value::Joined(first, second)), _) => {
                out.try_append(first, self.limits)?;
                out.try_push(LF, self.limits)?;
                out.try_append(second, self.limits)?;
            }
            (Some(Value::Parts(text, parts)), _) => {
                for &part in parts {
                    self.limits.check_text(out.len() + part.len())?;
                    out.try_append_part(text, part, self.limits)?;
                }
            }
            (_, Expr::Concatenation(items)) => self.append_all(at, items, out)?,
            (_, Expr::Length(items)) => self.total_length(at, items, out)?.write(out, self.limits)?,
            (_, &Expr::Unary(operator, operand)) => {
                self.append_all(at, &[operand], out)?;
                self.limits.check_clock()?;
                apply(operator, out, start, self.limits)?;
            }
            (_, &Expr::Repeat { ref counts, body }) => {
                let total = self.begin_repetition(at, counts, body, out)?;
                out.repeat_tail(start, total, self.limits)?;
            }
            _ => {}
        }
        Ok(self.limits.check_text(out.len())?)
    }

    /// The product of the first numbers in the values of the expressions.
    fn product(&mut self, at: Use<'a>, counts: &[ExprId], spare: &mut Buffer) -> Result<Natural> {
        let (limits, settings) = (self.limits, self.settings);
        let first_in = |text: View<'_>| {
            if !text.iter().any(category::is_digit) {
                settings.note_digitless_count();
            }
            Natural::first_in(text, limits)
        };
        counts.iter().try_fold(Natural::Small(1), |product, &id| {
            let _held = product.charge(self.limits)?;
            let number = match (self.direct(at, id, spare)?, &at.template.syntax.exprs[id]) {
                (Some(Value::Text(text)), _) => first_in(text)?,
                (Some(Value::Number(number)), _) => Natural::Small(number as u64),
                (Some(Value::Joined(first, second)), _) => {
                    let has_digit = first.iter().any(category::is_digit);
                    first_in(if has_digit { first } else { second })?
                }
                (Some(Value::Missing | Value::Absent), _) => first_in(View::EMPTY)?,
                (None, Expr::Length(items)) => self.total_length(at, items, spare)?,
                (None | Some(Value::Parts(..)), _) => self.built(at, &[id], spare, first_in)??,
            };
            product.times(number, self.limits)
        })
    }

    fn total_length(&mut self, at: Use<'a>, items: &[ExprId], spare: &mut Buffer) -> Result<Natural> {
        self.deeper(|scope| {
            items.iter().try_fold(Natural::Small(0), |sum, &item| {
                let _held = sum.charge(scope.limits)?;
                Ok(sum.plus(scope.length(at, item, spare)?))
            })
        })
    }

    /// The length of a value, which is not built unless it has to be.
    fn length(&mut self, at: Use<'a>, id: ExprId, spare: &mut Buffer) -> Result<Natural> {
        match (self.direct(at, id, spare)?, &at.template.syntax.exprs[id]) {
            (Some(value), _) => Ok(Natural::Small(value.len().unwrap_or(0) as u64)),
            (_, Expr::Concatenation(items)) => self.total_length(at, items, spare),
            (_, &Expr::Unary(operator, operand)) if operator.keeps_length() => self.total_length(at, &[operand], spare),
            (_, &Expr::Repeat { ref counts, body }) => {
                let times = self.product(at, counts, spare)?;
                let _held = times.charge(self.limits)?;
                times.times(self.total_length(at, &[body], spare)?, self.limits)
            }
            _ => self.built(at, &[id], spare, |text| Natural::Small(text.len() as u64)),
        }
    }
}
