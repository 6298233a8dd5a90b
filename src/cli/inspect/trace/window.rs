//! The part of a long text that a trace shows.

use std::ops::Range;

use retina::inspect::Snapshot;

pub const LEN: usize = 100;
/// How much is shown ahead of a change.
const LEAD: usize = 20;

/// The start, unless the first change would then be out of sight.
pub fn around_change(before: &Snapshot, after: Option<&Snapshot>) -> Range<usize> {
    let is_long = before.len().max(after.map_or(0, Snapshot::len)) > LEN;
    let change =
        after.and_then(|after| before.first_difference(after)).filter(|&change| is_long && change > LEN - LEAD);
    let start = change.map_or(0, |change| change - LEAD);
    start..start + LEN
}
