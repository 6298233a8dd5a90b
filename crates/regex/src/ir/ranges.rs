//! Sets of units spelt out in full, as native code and automata need them.

use crate::syntax::{UnitRange, complement};

use super::first_set::FirstSet;

/// Inclusive ranges, ascending, with a gap between each two.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ranges(Vec<UnitRange>);

impl Ranges {
    pub fn new(ranges: impl IntoIterator<Item = UnitRange>) -> Self {
        let mut ranges: Vec<UnitRange> = ranges.into_iter().collect();
        ranges.sort();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self(ranges)
    }

    pub fn of_unit(unit: u16) -> Self {
        Self(vec![(unit, unit)])
    }

    /// Every unit that may be in the first set.
    pub fn covering(first: FirstSet, wide: bool) -> Self {
        let high = (wide && first.meets(FirstSet::HIGH)).then_some((0x100, u16::MAX));
        Self::new(first.low_ranges().chain(high))
    }

    /// Every unit that a text of this width can hold.
    pub fn everything(wide: bool) -> Self {
        Self(vec![(0, if wide { u16::MAX } else { 0xFF })])
    }

    pub fn as_slice(&self) -> &[UnitRange] {
        &self.0
    }

    pub fn units(&self) -> impl Iterator<Item = u16> {
        self.0.iter().flat_map(|&(low, high)| low..=high)
    }

    /// Sets a bit for each member, from the lowest bit of the first word on.
    pub fn bits<const WORDS: usize>(&self) -> [u64; WORDS] {
        let mut words = [0; WORDS];
        for (low, high) in self.0.iter().map(|&(low, high)| (usize::from(low), usize::from(high))) {
            for (index, word) in words.iter_mut().enumerate().take(high / 64 + 1).skip(low / 64) {
                *word |= !0 << low.saturating_sub(64 * index) & !0 >> (64 * index + 63).saturating_sub(high);
            }
        }
        words
    }

    pub fn contains(&self, unit: u16) -> bool {
        self.0.get(self.0.partition_point(|range| range.1 < unit)).is_some_and(|range| range.0 <= unit)
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::new(self.0.iter().chain(&other.0).copied())
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let mut shared = Vec::new();
        let (mut left, mut right) = (&self.0[..], &other.0[..]);
        while let ([a, later_left @ ..], [b, later_right @ ..]) = (left, right) {
            shared.extend(Some((a.0.max(b.0), a.1.min(b.1))).filter(|(low, high)| low <= high));
            if a.1 < b.1 { left = later_left } else { right = later_right }
        }
        Self(shared)
    }

    pub fn complement(&self, wide: bool) -> Self {
        let all = Self(complement(&self.0));
        if wide { all } else { all.intersection(&Self::everything(false)) }
    }
}
