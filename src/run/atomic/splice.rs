//! The stages that put something in the place of each match: `R`, `V` and `P`.

use crate::diagnostic::Result;
use crate::run::resolve::Scope;
use crate::syntax::Limit;
use crate::text::{Buffer, Span};

use super::values::Values;
use super::{Job, Outcome};

/// From this length on, it is worth finding out that a result is too long before building any of it.
const HUGE_TEXT: usize = 1 << 28;

impl Job<'_> {
    pub(super) fn replace(&mut self) -> Outcome {
        let characters = self.options.limit(1);
        self.splice_values(characters, |_, _, _| Ok(()))
    }

    pub(super) fn reverse(&mut self) -> Outcome {
        let (characters, shuffles) = (self.options.limit(1), self.options.random);
        self.splice_values(None, |scope, out, start| {
            if characters.is_none() && !shuffles {
                out.reverse_tail(start);
                return Ok(());
            }
            let len = out.len() - start;
            let is_picked = |&index: &usize| characters.unwrap_or(Limit::ALL).picks(index - start, len);
            let places: Vec<usize> = (start..out.len()).filter(is_picked).collect();
            for index in 0..if shuffles { places.len() } else { places.len() / 2 } {
                let other =
                    if shuffles { scope.random.index(index + 1).unwrap_or(0) } else { places.len() - 1 - index };
                out.swap(places[index], places[other]);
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
                    Some(values) => out.append_part(values.text(), values.spans[values.spans.len() - 1 - index]),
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
            let Some(width) = Values::new(scope, None)?.spans.into_iter().map(Span::len).max() else { return Ok(None) };
            // The filler repeats across the full width, and a match covers its part of that.
            let phase = if on_left { filler.len() - width % filler.len().max(1) } else { 0 };
            let full: Vec<u16> = filler.iter().copied().cycle().skip(phase).take(width).collect();
            let full = Buffer::from(crate::text::View::Wide(&full));
            let mut out = Buffer::default();
            scope.splice(true, &mut out, |scope, index, out| {
                let span = scope.matches.get(index).span;
                let missing = full.len().saturating_sub(span.len());
                out.append_part(full.view(), Span::new(0, if on_left { missing } else { 0 }));
                out.append_part(scope.text, span);
                out.append_part(full.view(), Span::new(full.len() - if on_left { 0 } else { missing }, full.len()));
                Ok(())
            })?;
            Ok(Some(out))
        })
    }
}
