//! Follows a [`ScanPlan`] with portable vectors, where there is no native code to do so.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::syntax::UnitRange;
use crate::text::Unit;
use crate::text::lanes::{self, ByteSet, LANES, Probe, with_vectors};

use super::Prefilter;
use super::scan_plan::{BucketTest, ScanPlan, Test, Tests, VectorTest};

/// Each test is made on two vectors' worth of starts, so that finding out what to do next costs less.
const BLOCK: usize = 2 * LANES;

#[derive(Debug)]
enum Check {
    Unit(Probe),
    Range(UnitRange),
    Ranges(Vec<UnitRange>, bool),
    Bytes(ByteSet),
    /// The same unit stands at this other offset, but for these bits.
    Twin(usize, u8),
}

/// Its offsets count from `behind` units before a start.
#[derive(Debug)]
pub struct Scan {
    behind: usize,
    /// How many units it reads for a block.
    reach: usize,
    /// A start passes all the checks of one of these, or else the buckets.
    alternatives: Vec<Vec<(usize, Check)>>,
    buckets: Vec<BucketTest>,
    stretch: Option<(u32, Check)>,
    /// Two checks that every start passes, for which there is a loop of its own.
    probes: Option<[Probe; 2]>,
}

/// The block of starts that was tested last: where it ends, and a bit for each start that passed.
#[derive(Default)]
pub struct Candidates {
    end: usize,
    bits: u64,
}

impl Check {
    fn new(test: VectorTest) -> Self {
        match test {
            VectorTest::Unit { unit, ignored } => Self::Unit(Probe { offset: 0, ignored, unit }),
            VectorTest::Compare { ranges, inverted } => match (ranges.as_slice(), inverted) {
                (&[only], false) => Self::Range(only),
                (ranges, _) => Self::Ranges(ranges.to_vec(), inverted),
            },
            VectorTest::Table(set) => Self::Bytes(ByteSet::new(set.units().map_while(|unit| unit.try_into().ok()))),
        }
    }

    #[inline(always)]
    fn passing<S: Simd, U: Unit>(&self, simd: S, text: &[U], offset: usize) -> u64 {
        let (first, second) = text[offset..][..BLOCK].split_at(LANES);
        let join = |first: u32, second: u32| u64::from(first) | u64::from(second) << LANES;
        match *self {
            Self::Unit(probe) => join(probe.passing(simd, first), probe.passing(simd, second)),
            Self::Range(range) => join(lanes::within(simd, first, range), lanes::within(simd, second, range)),
            Self::Ranges(ref ranges, inverted) => {
                let mut bits = 0;
                for &range in ranges {
                    bits |= join(lanes::within(simd, first, range), lanes::within(simd, second, range));
                }
                if inverted { !bits } else { bits }
            }
            Self::Bytes(ref set) => join(set.members(simd, first), set.members(simd, second)),
            Self::Twin(other, ignored) => {
                let (third, fourth) = text[other..][..BLOCK].split_at(LANES);
                join(lanes::alike(simd, first, third, ignored), lanes::alike(simd, second, fourth, ignored))
            }
        }
    }
}

/// It rules out nothing.
struct Anywhere;

impl<U> Prefilter<U> for Anywhere {
    fn find(&self, _: &[U], low: usize, high: usize) -> Option<usize> {
        (low < high).then_some(low)
    }
}

/// The places too near an edge of the text all pass.
impl<U: Unit> Prefilter<U> for Scan {
    #[inline]
    fn find(&self, text: &[U], low: usize, high: usize) -> Option<usize> {
        self.resume(&Anywhere, text, low, high, &mut Candidates::default())
    }
}

impl Scan {
    /// It has few tests, whatever the pattern.
    pub const BYTES: usize = 2048;

    pub fn new(plan: ScanPlan) -> Self {
        let (lowest, highest) = plan.offsets(LANES as i32);
        let placed = |(offset, probe): (i32, Probe)| Probe { offset: (offset - lowest) as usize, ..probe };
        let probes = plan.tests.probes().filter(|_| plan.is_sparse).map(|probes| probes.map(placed));
        let check = |test| match test {
            Test::Set(offset, test) => ((offset - lowest) as usize, Check::new(test)),
            Test::Twins(twins) => {
                let [offset, other] = twins.offsets.map(|offset| (offset - lowest) as usize);
                (offset, Check::Twin(other, if twins.ignores_case { 0x20 } else { 0 }))
            }
        };
        let (alternatives, mut buckets) = match plan.tests {
            Tests::Alternatives(all) => {
                (all.into_iter().map(|it| it.into_iter().map(check).collect()).collect(), vec![])
            }
            Tests::Buckets(buckets) => (vec![], buckets),
        };
        buckets.iter_mut().for_each(|test| test.offset -= lowest);
        let stretch = plan.stretch.map(|stretch| (stretch.len as u32, Check::new(stretch.test)));
        let (behind, reach) = (-lowest as usize, (highest - lowest) as usize + BLOCK);
        Self { behind, reach, alternatives, buckets, stretch, probes }
    }

    /// The first start in `low..high` that passes. The filter takes those that lie too near an edge of the text.
    ///
    /// From one call to the next with the same candidates, `low` must not fall.
    #[inline(always)]
    pub fn resume<U: Unit>(
        &self,
        filter: &impl Prefilter<U>,
        text: &[U],
        mut low: usize,
        high: usize,
        candidates: &mut Candidates,
    ) -> Option<usize> {
        while low < high {
            if low < candidates.end {
                if let bits @ 1.. = candidates.bits >> (low + BLOCK - candidates.end) {
                    return Some(low + bits.trailing_zeros() as usize).filter(|&start| start < high);
                }
                low = candidates.end;
                continue;
            }
            let last_block = text.len().checked_sub(self.reach).map(|first_read| first_read + self.behind);
            match last_block.filter(|last| low < last + BLOCK) {
                Some(last) if low >= self.behind => {
                    *candidates = self.next_block(text, low, high, last);
                    low = low.max(candidates.end - BLOCK);
                }
                Some(_) => match filter.find(text, low, high.min(self.behind)) {
                    None => low = self.behind,
                    found => return found,
                },
                None => return filter.find(text, low, high),
            }
        }
        None
    }

    /// The first block from `low` on in which a start passes, or else the last before `high`. None begins after `last`.
    #[inline(never)]
    fn next_block<U: Unit>(&self, text: &[U], mut low: usize, high: usize, last: usize) -> Candidates {
        let end = high.min(last + BLOCK);
        with_vectors!(|simd| loop {
            let first = low.min(last);
            let bits = self.passing(simd, &text[first - self.behind..]);
            low = first + BLOCK;
            if bits != 0 || low >= end {
                break Candidates { end: low, bits };
            } else if let Some(probes) = &self.probes {
                low += lanes::blocks_without(simd, &text[low - self.behind..], end - low - 1, probes);
            }
        })
    }

    #[inline(always)]
    fn passing<S: Simd, U: Unit>(&self, simd: S, text: &[U]) -> u64 {
        let mut bits = 0;
        for checks in &self.alternatives {
            let mut all = !0;
            for (offset, check) in checks {
                all &= check.passing(simd, text, *offset);
            }
            bits |= all;
        }
        if !self.buckets.is_empty() {
            let mut open = [u8x32::splat(simd, !0); 2];
            for test in &self.buckets {
                let (first, second) = text[test.offset as usize..][..BLOCK].split_at(LANES);
                open[0] &= lanes::buckets(simd, first, &test.halves);
                open[1] &= lanes::buckets(simd, second, &test.halves);
            }
            bits = !(open[0].simd_eq(0).to_bitmask() | open[1].simd_eq(0).to_bitmask() << LANES);
        }
        if let Some((len, check)) = &self.stretch {
            let mut members = 0;
            for shift in [0, LANES] {
                members |= u128::from(check.passing(simd, text, self.behind + shift)) << shift;
            }
            // Each bit stands for `covered` units, which doubles until it is the length.
            let mut covered = 1;
            while covered < *len {
                let more = covered.min(len - covered);
                (members, covered) = (members & members >> more, covered + more);
            }
            bits &= members as u64;
        }
        bits
    }
}
