//! Two places at fixed distances from a start that vector code can test together. It needs no planning, and so
//! serves a regex from its first search on.

use crate::ir::{Ir, Step};
use crate::literals::{Effort, Twins, ways};
use crate::text::{Unit, scan};

use super::Prefilter;

#[derive(Clone, Copy, Debug)]
enum Test {
    /// As in `a.b` or `(?<=a.{9})b`.
    Are([u16; 2]),
    /// As in `(.)\1`.
    Same,
    SameIgnoringCase,
}

#[derive(Debug)]
pub struct Pair {
    /// How far before the start the earlier place may lie. The offsets count from there.
    behind: usize,
    offsets: [usize; 2],
    test: Test,
}

impl Pair {
    /// The first and the last literal at a fixed offset, or else twins. `None` for one literal, which has its needle.
    pub fn of_pattern(ir: &Ir) -> Option<Self> {
        let effort = Effort { follows_tests: true, ..Effort::literals(1, usize::MAX) };
        let way = ways(ir, &ir.root().steps, effort).pop()?;
        let facts = way.facts.iter().take_while(|fact| !matches!(fact.step, Step::Backref { .. }));
        let mut units = facts.filter_map(|fact| match fact.step {
            Step::Literal(units) => Some((fact.offset - fact.direction as i32, units[0])),
            Step::Peek { set, side, negated: false } => Some((fact.offset - *side as i32, set.only()?)),
            _ => None,
        });
        if let Some(first) = units.next() {
            let last = units.last()?;
            return Some(Self::new([first.0, last.0], Test::Are([first.1, last.1])));
        }
        let &Twins { offsets, ignores_case } = way.twins.first()?;
        Some(Self::new(offsets, if ignores_case { Test::SameIgnoringCase } else { Test::Same }))
    }

    fn new(offsets: [i32; 2], test: Test) -> Self {
        let earliest = offsets[0].min(offsets[1]).min(0);
        let distance = |offset: i32| offset.abs_diff(earliest) as usize;
        Self { behind: distance(0), offsets: offsets.map(distance), test }
    }
}

impl<U: Unit> Prefilter<U> for Pair {
    #[inline(never)]
    fn find(&self, text: &[U], low: usize, high: usize) -> Option<usize> {
        let low = low.max(self.behind);
        let [left, right] = self.offsets.map(|offset| text.get(low - self.behind + offset..).unwrap_or_default());
        let left = &left[..left.len().min(high.checked_sub(low)?)];
        let skipped = match self.test {
            Test::Are([first, second]) => {
                scan::find_pair(left, right, |a, b| (a == U::truncate(first)) & (b == U::truncate(second)))
            }
            Test::Same => scan::find_pair(left, right, |a, b| a == b),
            // Below 256, the two cases of a letter differ in one bit.
            Test::SameIgnoringCase => {
                scan::find_pair(left, right, |a, b| ((a.code() ^ b.code()) & !0x20 == 0) | (a.code() | b.code() > 0xFF))
            }
        };
        Some(low + skipped?)
    }
}
