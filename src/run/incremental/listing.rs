//! Replacements that have to list their matches before they can pick any: those with several patterns, with `r`, or
//! with a limit that counts from the end.
//!
//! The list lasts from round to round. An edit only cuts it short, at the first match that may have seen it.

use crate::diagnostic::Result;
use crate::limits::{BudgetVec, Store};
use crate::regex::Searcher;
use crate::run::FastPaths;
use crate::text::{Span, with_units};

use super::Incremental;
use super::plan::Listed;

/// Listing may pass the units of runs this many times over, before the whole text is searched instead.
const MOST_PASSES: usize = 16;

#[derive(Default)]
pub struct Listing {
    /// Each match, in the order and with the positions of the scan, and the index of its pattern.
    matches: BudgetVec<(Span, u32)>,
    /// Each pattern's next match. It stands until the scan passes it.
    answers: Vec<Option<Option<Span>>>,
    has_run: bool,
}

/// Where the scan goes on.
fn after(span: Span) -> usize {
    span.end().max(span.start() + 1)
}

impl Incremental<'_, '_, '_> {
    /// Fills `edits`. False if the matches lie in such long runs that searching around each would cost too much.
    pub(super) fn replace_listed(&mut self, stage: &Listed<'_>) -> Result<bool> {
        let mut listing = std::mem::take(&mut self.listings[stage.searches.start]);
        let is_done = self.list(stage, &mut listing)? && self.edit_picked(stage, &listing.matches)?;
        self.machine.state.note_if(is_done && listing.has_run, FastPaths::LISTINGS);
        self.listings[stage.searches.start] = Listing { has_run: true, ..listing };
        Ok(is_done)
    }

    fn is_worn_out(&self) -> bool {
        self.work.entries / MOST_PASSES > self.text.len()
    }

    fn list(&mut self, stage: &Listed<'_>, Listing { matches, answers, has_run }: &mut Listing) -> Result<bool> {
        let searches = self.searches[stage.searches.clone()].iter_mut();
        let unchanged = searches.map(|it| std::mem::replace(&mut it.unchanged_before, usize::MAX)).min().unwrap_or(0);
        matches.truncate(matches.partition_point(|&(span, _)| after(span) <= unchanged));
        answers.clear();
        answers.resize(stage.searches.len(), None);
        let enough = if stage.counts_against_scan { usize::MAX } else { stage.limit.items_needed() };
        while matches.len() < enough {
            let (from, turn) = (matches.last().map_or(0, |&(span, _)| after(span)), matches.len() % answers.len());
            let mut winner: Option<(Span, u32)> = None;
            for rule in if stage.is_competing { 0..answers.len() } else { turn..turn + 1 } {
                if answers[rule].is_none_or(|answer| answer.is_some_and(|span| span.start() < from)) {
                    let (search, scratch) =
                        (&mut self.searches[stage.searches.start + rule], &mut self.machine.state.scratch);
                    answers[rule] =
                        Some(search.next_match(from, &mut self.text, &mut self.work, scratch, &self.limits)?);
                }
                let found = answers[rule].flatten().map(|span| (span, rule as u32));
                winner = winner.into_iter().chain(found).min_by_key(|(span, _)| span.start);
            }
            let Some(found) = winner else { break };
            matches.push(found, &self.limits)?;
            self.limits.check_size(Store::Matches, matches.len())?;
            if self.is_worn_out() {
                return Ok(false);
            }
        }
        // The first list is of the whole text, and tells nothing of what later rounds cost.
        if !*has_run {
            self.work = Default::default();
        }
        self.machine.state.has_uncounted_match |= !matches.is_empty();
        Ok(true)
    }

    /// The groups of a match have not been kept, so it is found again.
    fn edit_picked(&mut self, stage: &Listed<'_>, matches: &[(Span, u32)]) -> Result<bool> {
        let (count, prepared, mut reach) = (matches.len(), stage.prepared, stage.limit.reach(matches.len()));
        let is_in_text_order = prepared.runs_backward() == stage.counts_against_scan;
        self.work.units += reach.len();
        while let Some(index) = if is_in_text_order { reach.next() } else { reach.next_back() } {
            if !stage.limit.picks(index, count) {
                continue;
            } else if self.is_worn_out() {
                return Ok(false);
            }
            let (span, rule) = matches[if stage.counts_against_scan { count - 1 - index } else { index }];
            let (rule, start) = (rule as usize, Span::new(span.start(), span.start() + 1));
            let search = &self.searches[stage.searches.start + rule];
            let part = search.part(start, &mut self.text, &mut self.work, &self.limits)?;
            with_units!(part.text, |units| {
                let searcher = Searcher::new(&prepared.rules[rule].regex, units, &mut self.machine.state.scratch);
                if let Some(span) = searcher.find_at(part.starts.start(), &mut self.machine.state.scratch)? {
                    self.machine.edit_match((prepared, rule), (&searcher, span), part, &mut self.edits)?;
                }
            });
        }
        Ok(true)
    }
}
