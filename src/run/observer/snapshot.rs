//! The texts that a watcher is shown.

use std::ops::Range;

use crate::diagnostic::printable_units;
use crate::text::{Span, Text, scan};

/// A text at one moment of a run. Cloning it is cheap. Lengths and places count UTF-16 units, as Retina does.
#[derive(Clone, Debug)]
pub struct Snapshot(Text);

impl Snapshot {
    pub(crate) fn of(text: &Text) -> Self {
        Self(text.clone())
    }

    /// The length.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the length is 0.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// As much of this range as the text has. Half a surrogate pair becomes U+FFFD.
    pub fn part(&self, range: Range<usize>) -> String {
        let end = range.end.min(self.len());
        self.0.view().slice(Span::new(range.start.min(end), end)).to_string_lossy()
    }

    /// The lines within the first `len` units, with their control characters escaped.
    pub fn printable_lines(&self, len: usize) -> Vec<String> {
        let units = self.0.view().slice(Span::new(0, len.min(self.len()))).to_vec();
        scan::lines(&units).map(|line| printable_units(&units[line.range()])).collect()
    }

    /// The first place where two texts differ, if they do.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let pairs = self.0.view().iter().zip(other.0.view().iter());
        (self.0 != other.0).then(|| pairs.take_while(|(own, other)| own == other).count())
    }
}
