//! The search of a stage with `w`.

use std::iter::repeat_n;

use crate::diagnostic::Result;
use crate::limits::{BudgetVec, Store};
use crate::regex::Searcher;
use crate::run::matches::Match;
use crate::run::sort::sort;
use crate::text::Unit;

use super::{Drain, Search};

impl Search<'_> {
    /// For each start, one exhaustive backtracking run finds every length. The first way to each has its captures.
    pub(super) fn every_substring<U: Unit>(&mut self, text: &[U], mut drain: Option<Drain<'_>>) -> Result<usize> {
        let searchers: Vec<_> =
            self.prepared.rules.iter().map(|rule| Searcher::new(&rule.regex, text, self.scratch)).collect();
        let can_scan = matches!(&self.prepared.rules[..], [only] if !only.regex.pattern.reads_search_start());
        let forward = !self.prepared.runs_backward();
        let mut is_reached: BudgetVec<bool> = BudgetVec::default();
        let mut candidates: BudgetVec<Match> = BudgetVec::default();
        let mut count = 0;
        let mut start = if forward { 0 } else { text.len() };
        while start <= text.len() {
            let mut scanned = None;
            if can_scan {
                let Some(span) = searchers[0].find(start, start, self.scratch)? else { break };
                (start, scanned) = (if forward { span.start() } else { span.end() }, Some(span));
            }
            let room = if forward { text.len() - start } else { start };
            for (rule, searcher) in searchers.iter().enumerate() {
                let first = candidates.len();
                let mut next = if can_scan { scanned } else { searcher.find_at(start, self.scratch)? };
                while let Some(span) = next {
                    is_reached
                        .extend(repeat_n(false, (span.len() + 1).saturating_sub(is_reached.len())), self.limits)?;
                    if !std::mem::replace(&mut is_reached[span.len()], true) {
                        candidates.push(self.keep(searcher, span, rule)?, self.limits)?;
                    }
                    let has_every_length = candidates.len() - first > room;
                    next = if has_every_length { None } else { searcher.find_another(self.scratch)? };
                }
                candidates[first..].iter().for_each(|found| is_reached[found.span.len()] = false);
            }
            let key = |found: &Match| (found.span.len(), found.rule());
            sort(&mut candidates, |left, right| key(left).cmp(&key(right)), 0, None, self.limits)?;
            for alike in candidates.chunk_by(|left, right| left.span == right.span) {
                let turn = Some(count % searchers.len());
                if let Some(&found) = alike.iter().find(|found| self.options.competing || found.rule() == turn) {
                    self.list.found.push(found, self.limits)?;
                    count += 1;
                }
            }
            candidates.clear();
            self.limits.check_size(Store::Matches, count)?;
            if count >= self.enough {
                break;
            }
            start = start.wrapping_add_signed(if forward { 1 } else { -1 });
            self.hand_on(&mut drain)?;
        }
        Ok(count)
    }
}
