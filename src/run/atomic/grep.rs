//! The stages that keep or drop lines: `G` and `A`.

use crate::analysis::conduct::Twists;
use crate::diagnostic::Result;
use crate::limits::BudgetVec;
use crate::regex::Searcher;
use crate::run::FastPaths;
use crate::text::{Span, Unit, scan, with_units};

use super::list::List;
use super::{Job, Outcome};

impl Job<'_> {
    pub(super) fn grep(&mut self, keeps_touched: bool) -> Outcome {
        let (options, conduct) = (self.options, self.prepared.conduct);
        let allowed = Twists::EVERY_START | Twists::SWAPS | Twists::FORMATS | Twists::EACH_LINE;
        let is_plain_scan =
            conduct.is_plain_but(allowed) && self.prepared.stays_within_lines && !self.prepared.runs_backward();
        if is_plain_scan && self.may_skip_matches && self.state.take(FastPaths::GREP) {
            let mut list = self.begin_list();
            with_units!(self.text, |units| self.grep_by_first_matches(units, keeps_touched, &mut list))?;
            return self.end_list(list);
        }

        let mut lines = self.state.lines(self.text, self.matcher)?;
        let mut touched =
            if options.search_each_line { self.matching_lines(&lines)? } else { self.touched_lines(&lines)? };
        self.pick(&mut touched)?;
        let keeps_all = touched.len() == if keeps_touched { lines.len() } else { 0 };
        let allowed = Twists::OF_MATCHES | Twists::TRIMS | Twists::EACH_LINE;
        if keeps_all && conduct.is_plain_but(allowed) && self.state.take(FastPaths::GREP) {
            self.state.list_was_empty = false;
            return Ok(None);
        }
        let mut touched = touched.iter().peekable();
        lines.retain(|index| touched.next_if_eq(&&index).is_some() == keeps_touched, &self.state.limits)?;
        self.list_spans(lines)
    }

    /// One match settles a line, and lines between matches need not be found at all unless they are kept.
    fn grep_by_first_matches<U: Unit>(&mut self, text: &[U], keeps_touched: bool, list: &mut List<'_>) -> Result<()> {
        let (scratch, limits) = (&mut self.state.scratch, &self.state.limits);
        let searcher = Searcher::new(&self.prepared.rules[0].regex, text, scratch);
        let mut from = 0;
        while from <= text.len() {
            let line = searcher.find(from, from, scratch)?.map(|found| scan::line_around(text, found.start()));
            self.state.has_uncounted_match |= line.is_some();
            let next_start = line.map_or(text.len() + 1, Span::start);
            match line {
                Some(line) if keeps_touched => list.add(U::view(text), line, limits)?,
                _ if keeps_touched || next_start == from => {}
                _ if self.options.separator.is_none() => {
                    list.add(U::view(text), Span::new(from, next_start - 1), limits)?
                }
                _ => scan::lines(&text[from..next_start - 1])
                    .try_for_each(|line| list.add(U::view(text), line.shifted(from), limits))?,
            }
            from = line.map_or(next_start, |line| line.end() + 1);
        }
        Ok(())
    }

    /// The indices of the lines that a match touches, if only with one of its ends.
    fn touched_lines(&mut self, lines: &[Span]) -> Result<BudgetVec<usize>> {
        // For the first line that a match touches, the index after the last.
        let mut reach = BudgetVec::collect(std::iter::repeat_n(0, lines.len() + 1), &self.state.limits)?;
        self.matches(true, |scope, _| {
            for (index, span) in scope.matches.spans().enumerate() {
                scope.limits.check_clock_at(index)?;
                let first = lines.partition_point(|line| line.end < span.start);
                reach[first] = lines.partition_point(|line| line.start <= span.end).max(reach[first]);
            }
            Ok(())
        })?;
        let mut end = 0;
        let is_touched = |&index: &usize| {
            end = end.max(reach[index]);
            index < end
        };
        Ok(BudgetVec::collect((0..lines.len()).filter(is_touched), &self.state.limits)?)
    }

    /// The indices of the lines in which the regex matches when it sees nothing else.
    fn matching_lines(&mut self, lines: &[Span]) -> Result<BudgetVec<usize>> {
        let mut matching = BudgetVec::default();
        for (index, &line) in lines.iter().enumerate() {
            if self.state.occurs(&self.prepared.rules[0].regex, self.text.slice(line))? {
                matching.push(index, &self.state.limits)?;
            }
        }
        self.state.matches_found += matching.len() as u64;
        Ok(matching)
    }
}
