//! A flat, reused list of matches. Separators are derived from it.

use crate::limits::{BudgetVec, Charge, Exceeded, Limits, Store};
use crate::regex::Records;
use crate::syntax::Limit;
use crate::text::Span;

#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub span: Span,
    /// Where its recorded columns start.
    pub first_cell: u32,
    rule: u32,
}

impl Match {
    #[inline]
    pub fn new(span: Span, first_cell: usize, rule: usize) -> Self {
        Self { span, first_cell: first_cell as u32, rule: rule as u32 }
    }

    /// A stretch of text that no pattern matched, and which so has no groups.
    #[inline]
    pub fn bare(span: Span) -> Self {
        Self { span, first_cell: 0, rule: u32::MAX }
    }

    /// The index of the pattern that matched.
    #[inline]
    pub fn rule(self) -> Option<usize> {
        (self.rule != u32::MAX).then_some(self.rule as usize)
    }
}

#[derive(Debug, Default)]
pub struct MatchList {
    pub found: BudgetVec<Match>,
    pub records: Records,
    records_charge: Charge,
    /// Where the match before the first ended, when the list is one batch of many.
    previous_end: u32,
    text_len: u32,
    /// `=`: what was found are the separators, and the stretches between them the matches.
    inverted: bool,
}

impl MatchList {
    #[inline]
    pub fn reset(&mut self, text_len: usize, inverted: bool) {
        self.found.clear();
        self.records.clear();
        (self.previous_end, self.text_len, self.inverted) = (0, text_len as u32, inverted);
    }

    /// Checks the records after each match. They are charged ahead, since their vectors double without asking.
    #[inline(always)]
    pub fn check_records(&mut self, limits: &Limits) -> Result<(), Exceeded> {
        let bytes = self.records.size().saturating_mul(2 * size_of::<Span>());
        if bytes > self.records_charge.bytes() {
            self.records_charge.set(Store::Matches, bytes.saturating_add(bytes / 2).max(4096), limits)?;
        }
        limits.check_size(Store::Matches, self.records.size())
    }

    /// Gives back the memory of a long list, once its stage is over.
    #[inline]
    pub fn release(&mut self) {
        self.found.release_if_long();
        if self.records_charge.bytes() > 256 << 10 {
            (self.records, self.records_charge) = Default::default();
        }
    }

    pub fn start_next_batch(&mut self) {
        self.previous_end = self.found.last().map_or(self.previous_end, |last| last.span.end);
        self.found.clear();
        self.records.clear();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.found.len() + usize::from(self.inverted)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Match {
        if self.inverted { Match::bare(self.gap(index)) } else { self.found[index] }
    }

    pub fn spans(&self) -> impl DoubleEndedIterator<Item = Span> + ExactSizeIterator {
        (0..self.len()).map(|index| self.get(index).span)
    }

    /// The separator before match `index`, or for the length of the list the one after the last.
    #[inline]
    pub fn separator(&self, index: usize) -> Match {
        match index.checked_sub(1) {
            _ if !self.inverted => Match::bare(self.gap(index)),
            None => Match::bare(Span::default()),
            Some(old) => {
                self.found.get(old).copied().unwrap_or(Match::bare(Span { start: self.text_len, end: self.text_len }))
            }
        }
    }

    #[inline]
    fn gap(&self, index: usize) -> Span {
        let start = self.found.get(index.wrapping_sub(1)).map_or(self.previous_end, |previous| previous.span.end);
        Span { start, end: self.found.get(index).map_or(self.text_len, |next| next.span.start.max(start)) }
    }

    /// Whether each match ends before the next starts.
    pub fn is_disjoint(&self) -> bool {
        self.spans().zip(self.spans().skip(1)).all(|(left, right)| left.end <= right.start)
    }
}

/// Keeps the items that a limit picks, if there is one.
#[inline]
pub fn keep_picked<T>(items: &mut BudgetVec<T>, limit: Option<Limit>, limits: &Limits) -> Result<(), Exceeded> {
    let count = items.len();
    limit.map_or(Ok(()), |limit| items.retain(|index| limit.picks(index, count), limits))
}
