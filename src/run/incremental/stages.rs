//! The atomic stages and the conditions of an incremental loop.

use std::ops::ControlFlow::{Break, Continue};

use crate::compile::{Mapping, Prepared};
use crate::diagnostic::Result;
use crate::regex::Searcher;
use crate::run::atomic::append_mapped;
use crate::run::matches::Match;
use crate::run::resolve::Scope;
use crate::run::{Machine, State};
use crate::syntax::Limit;
use crate::text::{Span, Unit, with_units};

use super::Incremental;
use super::candidates::Part;
use super::edits::Edits;
use super::plan::{Condition, SearchId};

impl Machine<'_> {
    /// Adds the edit for the match that a searcher has just found in a part.
    #[inline(always)]
    pub(super) fn edit_match<U: Unit>(
        &mut self,
        (prepared, rule): (&Prepared, usize),
        (searcher, span): (&Searcher<'_, U>, Span),
        Part { text, offset, .. }: Part<'_>,
        edits: &mut Edits,
    ) -> Result<()> {
        let State { limits, scratch, matches, random, settings, .. } = &mut *self.state;
        let built = edits.inserted.len();
        if let Some(mapping) = &prepared.mapping {
            append_mapped(text, span, mapping, &mut edits.inserted, limits)?;
        } else {
            matches.reset(text.len(), false);
            searcher.record(scratch, &mut matches.records);
            matches.found.push(Match::new(span, 0, rule), limits)?;
            let mut scope = Scope::new(text, matches, &prepared.rules, &self.history, random, limits, settings);
            scope.append_value(0, &mut edits.inserted)?;
        }
        Ok(edits.push(offset + span.start(), text.slice(span), built, limits)?)
    }
}

impl Incremental<'_, '_, '_> {
    pub(super) fn occurs(&mut self, search: SearchId) -> Result<bool> {
        let (scratch, limits) = (&mut self.machine.state.scratch, &self.limits);
        let found = self.searches[search].next_match(0, &mut self.text, &mut self.work, scratch, limits)?;
        self.account(search);
        Ok(found.is_some())
    }

    pub(super) fn holds(&mut self, condition: Condition) -> Result<bool> {
        let occurs = self.occurs(condition.search)?;
        self.machine.state.has_uncounted_match |= occurs;
        Ok(occurs != condition.is_negated)
    }

    /// Fills `edits`.
    pub(super) fn replace(&mut self, search: SearchId, prepared: &Prepared, limit: Limit) -> Result<()> {
        let (machine, edits, limits, enough) =
            (&mut *self.machine, &mut self.edits, &self.limits, limit.items_needed());
        let mut count = 0;
        self.searches[search].search(&mut self.text, &mut self.work, limits, |part, kept| {
            let mut from = part.starts.start();
            with_units!(part.text, |units| {
                let searcher = Searcher::new(&prepared.rules[0].regex, units, &mut machine.state.scratch);
                while from < part.starts.end()
                    && let Some(span) =
                        searcher.find_among(from, part.starts.end(), from, &mut machine.state.scratch)?
                {
                    from = span.end().max(span.start() + 1);
                    // The starts inside a match have not been tried, and it may match again itself.
                    kept.push(Span::new(span.start(), from).shifted(part.offset), limits)?;
                    if enough == usize::MAX || limit.picks(count, enough) {
                        machine.edit_match((prepared, 0), (&searcher, span), part, edits)?;
                    }
                    count += 1;
                    if count == enough {
                        return Ok(Break(part.offset + from));
                    }
                }
            });
            Ok(Continue(part.offset + from))
        })?;
        machine.state.matches_found += count as u64;
        Ok(())
    }

    /// Fills `edits`.
    pub(super) fn map(&mut self, search: SearchId, mapping: &Mapping) -> Result<()> {
        let (edits, limits) = (&mut self.edits, &self.limits);
        self.searches[search].search(&mut self.text, &mut self.work, limits, |part, _| {
            for (index, unit) in part.text.iter().enumerate() {
                if let Some(target) = mapping.map(unit).filter(|&target| target != Some(unit)) {
                    let built = edits.inserted.len();
                    target.into_iter().try_for_each(|target| edits.inserted.try_push(target, limits))?;
                    edits.push(part.offset + index, part.text.slice(Span::new(index, index + 1)), built, limits)?;
                }
            }
            limits.check_clock()?;
            Ok(Continue(0))
        })?;
        self.machine.state.has_uncounted_match = true;
        Ok(())
    }
}
