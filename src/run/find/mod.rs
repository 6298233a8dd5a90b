//! How a stage finds its matches.

mod substrings;

use crate::analysis::conduct::{Effects, Twists};
use crate::compile::Prepared;
use crate::diagnostic::Result;
use crate::limits::{BudgetVec, Limits, Store};
use crate::regex::{Cursor, Direction, Regex, Scratch, Searcher};
use crate::syntax::{Options, Overlap};
use crate::text::{Span, Unit, View, with_units};

use super::State;
use super::distinct::drop_repeats;
use super::matches::{Match, MatchList, keep_picked};

/// Matches are handed on this many at a time where that is allowed, which keeps the list in the cache.
const BATCH: usize = 2048;

/// Takes a full batch of matches.
pub type Drain<'a> = &'a mut dyn FnMut(&MatchList) -> Result<()>;

impl State {
    /// Whether a regex option matches anywhere.
    pub(super) fn occurs(&mut self, regex: &Regex, text: View<'_>) -> Result<bool> {
        let Cursor { from, .. } = Cursor::new(text.len(), regex.pattern.direction, false, true);
        let scratch = &mut self.scratch;
        let occurs =
            with_units!(text, |units| Searcher::new(regex, units, scratch).find(from, from, scratch))?.is_some();
        self.has_uncounted_match |= occurs;
        Ok(occurs)
    }

    /// The matches of a regex option, from left to right.
    pub(super) fn occurrences(&mut self, regex: &Regex, text: View<'_>) -> Result<BudgetVec<Span>> {
        let mut spans = BudgetVec::default();
        let mut cursor = Cursor::new(text.len(), regex.pattern.direction, false, true);
        with_units!(text, |units| {
            let searcher = Searcher::new(regex, units, &mut self.scratch);
            while let Some(span) = searcher.find(cursor.from, cursor.search_start, &mut self.scratch)? {
                spans.push(span, &self.limits)?;
                if !cursor.pass(span, units.len()) {
                    break;
                }
            }
        });
        if cursor.direction == Direction::Backward {
            spans.reverse();
        }
        self.has_uncounted_match |= !spans.is_empty();
        Ok(spans)
    }
}

/// The search of an atomic stage.
pub struct Search<'a> {
    pub prepared: &'a Prepared,
    pub options: &'a Options,
    pub limits: &'a Limits,
    pub scratch: &'a mut Scratch,
    pub list: &'a mut MatchList,
    /// More matches than this would be dropped anyway.
    pub enough: usize,
}

impl Search<'_> {
    /// Whether matches are final as soon as they are found, so that they can be handed on in batches.
    pub fn can_batch(&self) -> bool {
        // What becomes of the matches is the caller's affair.
        let later =
            Twists::TRIMS | Twists::REVERSES | Twists::CHANCE | Twists::OPERAND | Twists::FORMATS | Twists::DROPS_EMPTY;
        self.prepared.conduct.is_plain_but(later | Twists::OVERLAPS | Twists::SWAPS)
            && !self.prepared.conduct.has(Effects::READS_SURROUNDINGS)
            && !self.prepared.runs_backward()
    }

    /// Fills the list in the order found, and returns how many matches there were.
    pub fn run(&mut self, text: View<'_>, drain: Option<Drain<'_>>) -> Result<usize> {
        self.list.reset(text.len(), self.options.invert);
        with_units!(text, |units| match (self.options.overlap, &self.prepared.rules[..]) {
            (Some(Overlap::EverySubstring), _) => self.every_substring(units, drain),
            (_, [only]) => self.one_pattern(&only.regex, units, drain),
            _ => self.several_patterns(units),
        })
    }

    fn cursor(&self, text_len: usize) -> Cursor {
        let direction = if self.prepared.runs_backward() { Direction::Backward } else { Direction::Forward };
        Cursor::new(text_len, direction, self.options.overlap.is_some(), self.options.dotnet_search_start)
    }

    #[inline(always)]
    fn keep<U: Unit>(&mut self, searcher: &Searcher<'_, U>, span: Span, rule: usize) -> Result<Match> {
        let found = Match::new(span, self.list.records.next_cell(), rule);
        searcher.record(self.scratch, &mut self.list.records);
        self.list.check_records(self.limits)?;
        Ok(found)
    }

    #[inline(always)]
    fn hand_on(&mut self, drain: &mut Option<Drain<'_>>) -> Result<()> {
        if self.list.found.len() >= BATCH
            && let Some(drain) = drain
        {
            drain(self.list)?;
            self.list.start_next_batch();
        }
        Ok(())
    }

    pub fn one_pattern<U: Unit>(&mut self, regex: &Regex, text: &[U], mut drain: Option<Drain<'_>>) -> Result<usize> {
        let searcher = Searcher::new(regex, text, self.scratch);
        let mut cursor = self.cursor(text.len());
        let (mut count, mut goes_on) = (0, true);
        while goes_on && count < self.enough {
            self.hand_on(&mut drain)?;
            let MatchList { found, records, .. } = &mut *self.list;
            let (earlier, item) = (found.len(), |span, first_cell| Match::new(span, first_cell, 0));
            goes_on = searcher.find_batch(&mut cursor, self.enough - count, records, self.scratch, found, item)?;
            count += found.len() - earlier;
            self.limits.check_size(Store::Matches, count)?;
            self.list.check_records(self.limits)?;
        }
        Ok(count)
    }

    fn several_patterns<U: Unit>(&mut self, text: &[U]) -> Result<usize> {
        let rules = &self.prepared.rules;
        let searchers: Vec<_> = rules.iter().map(|rule| Searcher::new(&rule.regex, text, self.scratch)).collect();
        let is_stable: Vec<bool> = rules.iter().map(|rule| !rule.regex.pattern.reads_search_start()).collect();
        // Each pattern's latest answer. It stands until the search passes it, so a pattern without a match scans once.
        let mut answers: Vec<Option<Option<Match>>> = vec![None; rules.len()];
        let mut cursor = self.cursor(text.len());
        let forward = cursor.direction == Direction::Forward;
        let lead = |span: Span, from: usize| {
            if forward { span.start().checked_sub(from) } else { from.checked_sub(span.end()) }
        };

        while self.list.found.len() < self.enough {
            let turn = self.list.found.len() % rules.len();
            let mut winner: Option<(Option<usize>, Match)> = None;
            for rule in if self.options.competing { 0..rules.len() } else { turn..turn + 1 } {
                let stands =
                    |answer: &Option<Match>| answer.is_none_or(|found| lead(found.span, cursor.from).is_some());
                let answer = match answers[rule].filter(|answer| is_stable[rule] && stands(answer)) {
                    Some(answer) => answer,
                    None => {
                        let span = searchers[rule].find(cursor.from, cursor.search_start, self.scratch)?;
                        span.map(|span| self.keep(&searchers[rule], span, rule)).transpose()?
                    }
                };
                answers[rule] = Some(answer);
                let candidate = answer.map(|found| (lead(found.span, cursor.from), found));
                winner = winner.into_iter().chain(candidate).min_by_key(|&(lead, _)| lead);
            }
            let Some((_, found)) = winner else { break };
            self.list.found.push(found, self.limits)?;
            self.limits.check_size(Store::Matches, self.list.found.len())?;
            if !cursor.pass(found.span, text.len()) {
                break;
            }
        }
        Ok(self.list.found.len())
    }

    /// Applies `q` or `p` and the first limit, and puts the matches in text order. `choose` gets its turn before that.
    pub fn select(&mut self, text: View<'_>, choose: impl FnOnce(&mut BudgetVec<Match>)) -> Result<()> {
        let backward = self.prepared.runs_backward();
        let found = &mut self.list.found;
        if backward && self.options.count_from_left {
            found.reverse();
        }
        if let Some(keep) = self.options.unique {
            drop_repeats(found, |found| found.span, text, keep, self.limits)?;
        }
        keep_picked(found, self.options.limit(0), self.limits)?;
        choose(found);
        if backward && !self.options.count_from_left {
            found.reverse();
        }
        Ok(())
    }
}
