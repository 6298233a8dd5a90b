//! Limits, which pick items from a list by index.

/// Larger numbers mean the same as this one, and sums of two cannot overflow.
const SATURATED: i64 = 1 << 61;

/// `^first,step,last`. A negative bound counts from the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub negated: bool,
    pub first: i64,
    /// `None` picks just the two bounds. A negative step counts from `last`.
    pub step: Option<i64>,
    pub last: i64,
}

impl Limit {
    pub const ALL: Self = Self::range(0, -1);

    pub const fn range(first: i64, last: i64) -> Self {
        Self { negated: false, first, step: Some(1), last }
    }

    #[inline]
    pub fn picks(self, index: usize, count: usize) -> bool {
        let resolve = |bound: i64| if bound < 0 { bound + count as i64 } else { bound };
        let (first, last, index) = (resolve(self.first), resolve(self.last), index as i64);
        let is_listed = (first..=last).contains(&index)
            && match self.step {
                Some(1) => true,
                Some(step) if step > 0 => (index - first) % step == 0,
                Some(step) => (last - index) % step == 0,
                None => index == first || index == last,
            };
        is_listed != self.negated
    }

    /// The indices among which are all that it picks.
    pub fn reach(self, count: usize) -> std::ops::Range<usize> {
        let resolve = |bound: i64| if bound < 0 { bound + count as i64 } else { bound };
        let [first, end] = [resolve(self.first), resolve(self.last) + 1].map(|at| at.clamp(0, count as i64) as usize);
        if self.negated { 0..count } else { first..end }
    }

    /// How many items from the start are enough to know what is picked.
    pub fn items_needed(self) -> usize {
        if self.negated || self.first < 0 || self.last < 0 {
            usize::MAX
        } else {
            (self.last as usize).saturating_add(1)
        }
    }
}

/// A number in a configuration. `None` if a digit is not ASCII.
pub(super) fn number(written: &str) -> Option<i64> {
    let digits = written.strip_prefix('-').unwrap_or(written);
    let append = |value: i64, digit: char| Some(value.saturating_mul(10).saturating_add(digit.to_digit(10)?.into()));
    let magnitude = digits.chars().try_fold(0, append)?.min(SATURATED);
    Some(if digits.len() < written.len() { -magnitude } else { magnitude })
}
