//! How much of a long text a trace shows.

use std::ops::Range;

use retina::inspect::Snapshot;

/// How much is shown ahead of a change.
const LEAD: usize = 20;

/// The most characters that are shown of each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Window {
    pub text: usize,
    pub found: usize,
    pub source: usize,
}

impl Window {
    pub const SHORT: Self = Self { text: 100, found: 30, source: 4000 };
    /// No text is longer.
    pub const FULL: Self = Self { text: i32::MAX as usize, found: i32::MAX as usize, source: i32::MAX as usize };

    /// The start, unless the first change would then be out of sight.
    pub fn around_change(self, before: &Snapshot, after: Option<&Snapshot>) -> Range<usize> {
        let is_long = before.len().max(after.map_or(0, Snapshot::len)) > self.text;
        let change = after.and_then(|after| before.first_difference(after));
        let start = change.filter(|&change| is_long && change > self.text - LEAD).map_or(0, |change| change - LEAD);
        start..start + self.text
    }
}
