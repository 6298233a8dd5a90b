//! The atomic stages and the conditions of an incremental loop.

use std::ops::ControlFlow::{Break, Continue};

use crate::compile::{Mapping, Prepared};
use crate::diagnostic::Result;
use crate::regex::Searcher;
use crate::run::State;
use crate::run::atomic::append_mapped;
use crate::run::matches::Match;
use crate::run::resolve::Scope;
use crate::syntax::Limit;
use crate::text::{Span, with_units};

use super::Incremental;
use super::plan::{Condition, SearchId};

impl Incremental<'_, '_, '_> {
    pub(super) fn holds(&mut self, condition: Condition<'_>) -> Result<bool> {
        let State { limits, scratch, has_uncounted_match, .. } = &mut *self.machine.state;
        let mut occurs = false;
        self.searches[condition.search].search(&mut self.text, &mut self.work, limits, |part, kept| {
            let (low, high) = (part.starts.start(), part.starts.end());
            let found = with_units!(part.text, |units| Searcher::new(condition.regex, units, scratch)
                .find_among(low, high, low, scratch))?;
            let Some(start) = found.map(|span| part.offset + span.start()) else { return Ok(Continue(0)) };
            occurs = true;
            kept.push(Span::new(start, start + 1), limits)?;
            Ok(Break(start + 1))
        })?;
        *has_uncounted_match |= occurs;
        self.account(condition.search);
        Ok(occurs != condition.is_negated)
    }

    /// Fills `edits`.
    pub(super) fn replace(&mut self, search: SearchId, prepared: &Prepared, limit: Limit) -> Result<()> {
        let State { limits, scratch, matches, random, matches_found, settings, .. } = &mut *self.machine.state;
        let (edits, history, rules, enough) =
            (&mut self.edits, &self.machine.history, &prepared.rules[..], limit.items_needed());
        let mut count = 0;
        self.searches[search].search(&mut self.text, &mut self.work, limits, |part, kept| {
            let (text, mut from) = (part.text, part.starts.start());
            with_units!(text, |units| {
                let searcher = Searcher::new(&rules[0].regex, units, scratch);
                while from < part.starts.end()
                    && let Some(span) = searcher.find_among(from, part.starts.end(), from, scratch)?
                {
                    from = span.end().max(span.start() + 1);
                    // The starts inside a match have not been tried, and it may match again itself.
                    kept.push(Span::new(span.start(), from).shifted(part.offset), limits)?;
                    if enough == usize::MAX || limit.picks(count, enough) {
                        let built = edits.inserted.len();
                        if let Some(mapping) = &prepared.mapping {
                            append_mapped(text, span, mapping, &mut edits.inserted, limits)?;
                        } else {
                            matches.reset(text.len(), false);
                            searcher.record(scratch, &mut matches.records);
                            matches.found.push(Match::new(span, 0, 0), limits)?;
                            let mut scope = Scope::new(text, matches, rules, history, random, limits, settings);
                            scope.append_value(0, &mut edits.inserted)?;
                        }
                        edits.push(part.offset + span.start(), text.slice(span), built, limits)?;
                    }
                    count += 1;
                    if count == enough {
                        return Ok(Break(part.offset + from));
                    }
                }
            });
            Ok(Continue(part.offset + from))
        })?;
        *matches_found += count as u64;
        Ok(())
    }

    /// Fills `edits`.
    pub(super) fn map(&mut self, search: SearchId, mapping: &Mapping) -> Result<()> {
        let (edits, limits) = (&mut self.edits, &self.machine.state.limits);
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
