//! The stages that put something in the place of each match: `R`, `V` and `P`.

use crate::compile::Rule;
use crate::diagnostic::Result;
use crate::limits::BudgetVec;
use crate::run::FastPaths;
use crate::run::elision::Elided;
use crate::run::matches::keep_picked;
use crate::run::resolve::Scope;
use crate::syntax::{Expr, Limit};
use crate::text::{Buffer, Span, View};

use super::values::Values;
use super::{Job, Outcome};

/// From this length on, it is worth finding out that a result is too long before building any of it.
const HUGE_TEXT: usize = 1 << 28;

impl Job<'_> {
    pub(super) fn replace(&mut self) -> Outcome {
        if let Some(result) = self.replace_by_vectors()? {
            return Ok(result);
        }
        let repeats = |rule: &Rule| rule.template.syntax.exprs.iter().any(|expr| matches!(expr, Expr::Repeat { .. }));
        if self.elided.is_some() && self.prepared.rules.iter().any(repeats) {
            return self.replace_eliding();
        }
        self.splice_values(self.options.limit(1), |_, _, _| Ok(()))
    }

    fn replace_eliding(&mut self) -> Outcome {
        let (mut out, mut elided) = (self.state.buffer(), Elided::default());
        self.matches(true, |scope, is_last| {
            scope.splice(is_last, &mut out, |scope, index, out| scope.append_eliding(index, out, &mut elided))
        })?;
        self.state.limits.check_text(out.len() + elided.len)?;
        self.state.note_if(elided.len > 0, FastPaths::ELISION);
        *self.elided = Some(elided);
        Ok(Some(out))
    }

    pub(super) fn reverse(&mut self) -> Outcome {
        let (characters, shuffles) = (self.options.limit(1), self.options.random);
        self.splice_values(None, |scope, out, start| {
            let (len, limits) = (out.len() - start, scope.limits);
            let Some(limit) = characters else {
                let swap = |left, right| out.swap(start + left, start + right);
                return Ok(if shuffles {
                    scope.random.shuffle(len, swap, limits)
                } else {
                    out.reverse_tail(start, limits)
                }?);
            };
            let mut places = BudgetVec::collect(start as u32..out.len() as u32, limits)?;
            keep_picked(&mut places, Some(limit), limits)?;
            let mut swap = |left: usize, right: usize| out.swap(places[left] as usize, places[right] as usize);
            if shuffles {
                return Ok(scope.random.shuffle(places.len(), swap, limits)?);
            }
            for index in 0..places.len() / 2 {
                limits.check_clock_at(index)?;
                swap(index, places.len() - 1 - index);
            }
            Ok(())
        })
    }

    /// `transform` gets the text with a value just appended, and where that starts.
    #[inline(always)]
    fn splice_values(
        &mut self,
        characters: Option<Limit>,
        transform: impl Fn(&mut Scope<'_>, &mut Buffer, usize) -> Result<()>,
    ) -> Outcome {
        let mut out = self.state.buffer();
        let mut has_matches = false;
        let reverse = self.reverse;
        self.matches(!reverse, |scope, is_last| {
            has_matches |= scope.matches.len() > 0;
            let reversed = if reverse { Some(Values::new(scope, characters)?) } else { None };
            if !has_matches {
                return Ok(());
            }
            if scope.text.len() >= HUGE_TEXT && characters.is_none() {
                scope.limits.check_text(out.len().saturating_add(scope.least_length_of_values()))?;
            }
            scope.splice(is_last, &mut out, |scope, index, out| {
                let start = out.len();
                match &reversed {
                    Some(values) => {
                        out.try_append_part(values.text(), values.spans[values.spans.len() - 1 - index], scope.limits)?
                    }
                    None => scope.append_picked(index, characters, out)?,
                }
                transform(scope, out, start)
            })
        })?;
        if has_matches {
            return Ok(Some(out));
        }
        self.state.recycle_buffer(out);
        Ok(None)
    }

    pub(super) fn pad(&mut self) -> Outcome {
        let filler = self.options.string.as_ref().map_or(&[b' ' as u16][..], |string| &string.text);
        let on_left = self.reverse;
        self.with_all_matches(|scope| {
            let Some(width) = Values::new(scope, None)?.spans.iter().map(|span| span.len()).max() else {
                return Ok(None);
            };
            // The filler repeats across the full width, and a match covers its part of that.
            let phase = if on_left { filler.len() - width % filler.len().max(1) } else { 0 };
            let mut full = Buffer::from(View::Wide(&[&filler[phase..], &filler[..phase]].concat()));
            full.repeat_tail(0, width, scope.limits)?;
            let mut out = Buffer::default();
            scope.splice(true, &mut out, |scope, index, out| {
                let (span, limits) = (scope.matches.get(index).span, scope.limits);
                let missing = full.len().saturating_sub(span.len());
                let (left, right) = if on_left { (missing, 0) } else { (0, missing) };
                out.try_append_part(full.view(), Span::new(0, left), limits)?;
                out.try_append_part(scope.text, span, limits)?;
                Ok(out.try_append_part(full.view(), Span::new(full.len() - right, full.len()), limits)?)
            })?;
            Ok(Some(out))
        })
    }
}
