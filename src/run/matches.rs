//! A flat, reused list of matches. Separators are derived from it.

use crate::regex::Records;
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
    pub found: Vec<Match>,
    pub records: Records,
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
