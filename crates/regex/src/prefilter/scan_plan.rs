//! Chooses the tests with which vectors look for starts: those that rule out most for their cost, in a sample of the text.
//!
//! Native code assembles the plan, and the interpreter follows it as a [`super::Scan`].

use crate::ir::{Ir, Ranges, SetCache};
use crate::literals::{Fingerprint, Rarity, Twins};
use crate::text::Unit;
use crate::text::lanes::Probe;

use super::StartFilter;

/// What an attempt that fails costs, in machine instructions.
const ATTEMPT_COST: f64 = 90.0;
/// What it costs to pass a position without vectors.
const SCALAR_COST: f64 = 8.0;
/// What it costs to look up a position's prefix, for each length.
const PREFIX_COST: f64 = 6.0;
const MAX_ALTERNATIVES: usize = 4;
const MAX_TESTS: usize = 5;
const CORRELATION: f64 = 0.7;
const SPARSE: f64 = 0.001;
const BUCKETS: usize = 8;
const BUCKET_TEST_COST: f64 = 10.0;

/// How a vector is tested for a set.
pub enum VectorTest {
    /// By comparing with one unit, but for a bit that is set in it. That serves both cases of most letters.
    Unit { unit: u16, ignored: u16 },
    /// By comparing with each range, of the set or of its complement.
    Compare { ranges: Ranges, inverted: bool },
    /// By tables over the two halves of a byte. In a wide text, U+00FF stands for all higher units too.
    Table(Ranges),
}

impl VectorTest {
    pub fn new(set: &Ranges, wide: bool) -> Self {
        if let (Some(first), second, None) = (set.units().next(), set.units().nth(1), set.units().nth(2))
            && let ignored = first ^ second.unwrap_or(first)
            && ignored.count_ones() <= 1
        {
            return Self::Unit { unit: first | ignored, ignored };
        }
        let complement = set.complement(wide);
        let inverted = comparisons(&complement) < comparisons(set);
        let ranges = if inverted { complement } else { set.clone() };
        let high = Ranges::new([(0xFF, if wide { u16::MAX } else { 0xFF })]);
        let table = if set.as_slice().last().is_none_or(|last| last.1 < 0xFF) { set.clone() } else { set.union(&high) };
        // A table that cannot tell the units apart is worth less.
        let most = if table == *set { Self::TABLE_COST } else { 2 * Self::TABLE_COST };
        if comparisons(&ranges) <= most { Self::Compare { ranges, inverted } } else { Self::Table(table) }
    }

    const TABLE_COST: usize = 8;

    /// In machine instructions, roughly.
    pub fn cost(&self) -> usize {
        2 + match self {
            Self::Unit { ignored, .. } => 2 + usize::from(*ignored != 0),
            Self::Compare { ranges, .. } => comparisons(ranges),
            Self::Table(_) => Self::TABLE_COST,
        }
    }

    /// The units that pass: all of the set, and perhaps more.
    pub fn accepted(&self, wide: bool) -> Ranges {
        match self {
            &Self::Unit { unit, ignored } => Ranges::new([unit & !ignored, unit].map(|unit| (unit, unit))),
            Self::Compare { ranges, inverted: true } => ranges.complement(wide),
            Self::Compare { ranges, .. } | Self::Table(ranges) => ranges.clone(),
        }
    }
}

fn comparisons(set: &Ranges) -> usize {
    set.as_slice().iter().map(|(low, high)| if low == high { 2 } else { 4 }).sum()
}

pub enum Test {
    Set(i32, VectorTest),
    Twins(Twins),
}

/// For one offset, the buckets that each low and each high half of a byte allows, as bits.
#[derive(Debug)]
pub struct BucketTest {
    pub offset: i32,
    pub halves: [[u8; 16]; 2],
}

/// A test that many units in a row, from the start on, are members. It costs as much as a few single tests.
pub struct Stretch {
    pub len: i32,
    pub test: VectorTest,
}

pub struct ScanPlan {
    pub tests: Tests,
    pub stretch: Option<Stretch>,
    /// So few starts pass that it pays to rule out several vectors at a time, by [`Tests::probes`].
    pub is_sparse: bool,
}

pub enum Tests {
    /// A start passes all the tests of some alternative.
    Alternatives(Vec<Vec<Test>>),
    /// Many alternatives share eight buckets, as in the Teddy algorithm. Of a wide unit only the low byte counts.
    Buckets(Vec<BucketTest>),
}

impl Tests {
    /// The two best tests that every start passes, if the best is for a single unit. They may be the same.
    pub fn probes(&self) -> Option<[(i32, Probe); 2]> {
        let probe = |test: &Test| match *test {
            Test::Set(offset, VectorTest::Unit { unit, ignored }) => Some((offset, Probe { offset: 0, ignored, unit })),
            _ => None,
        };
        let Self::Alternatives(alternatives) = self else { return None };
        let [tests] = &alternatives[..] else { return None };
        tests.first().and_then(probe).map(|best| [best, tests[1..].iter().find_map(probe).unwrap_or(best)])
    }
}

impl ScanPlan {
    /// `None` if vectors would not help.
    pub fn new<U: Unit>(ir: &Ir, filter: &StartFilter, text: &[U], sets: &mut SetCache) -> Option<Self> {
        Planner::new(text).for_starts(ir, filter, text, sets).1
    }

    /// The lowest and the highest offset that it reads.
    pub fn offsets(&self, lanes: i32) -> (i32, i32) {
        let offsets: Vec<i32> = match &self.tests {
            Tests::Buckets(tests) => tests.iter().map(|test| test.offset).collect(),
            Tests::Alternatives(alternatives) => {
                let of_test = |test: &Test| match *test {
                    Test::Set(offset, _) => [offset; 2],
                    Test::Twins(twins) => twins.offsets,
                };
                alternatives.iter().flatten().flat_map(of_test).collect()
            }
        };
        let offsets = offsets.into_iter().chain(self.stretch.as_ref().map(|_| lanes));
        offsets.fold((0, 0), |(low, high), offset| (low.min(offset), high.max(offset)))
    }
}

/// For each position: what the tests cost, and the chance that they let it through.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub cost: f64,
    pub passing: f64,
}

impl Estimate {
    fn total(self) -> f64 {
        self.cost + self.passing * ATTEMPT_COST
    }

    /// The total with or without a further test, whichever is lower.
    fn least(self, further: Option<Self>) -> f64 {
        further.map_or(f64::INFINITY, |further| self.and(further).total()).min(self.total())
    }

    /// Neighbouring units go together, so each further test rules out less than its share says.
    fn and(self, other: Self) -> Self {
        let (lower, higher) = (self.passing.min(other.passing), self.passing.max(other.passing));
        Self { cost: self.cost + other.cost, passing: lower * higher.powf(CORRELATION) }
    }
}

pub(super) struct Planner {
    pub rarity: Rarity,
    wide: bool,
    lanes: f64,
}

impl Planner {
    pub fn new<U: Unit>(sample: &[U]) -> Self {
        Self { rarity: Rarity::of(sample), wide: U::WIDE, lanes: (32 / size_of::<U>()) as f64 }
    }

    /// Plans as if tests cost this many times less, against what it costs to stop at a place.
    pub fn with_cheaper_tests(self, factor: f64) -> Self {
        Self { lanes: self.lanes * factor, ..self }
    }

    /// What it costs to pass a position in the search for starts, and the plan for that if vectors help.
    pub fn for_starts<U: Unit>(
        &self,
        ir: &Ir,
        filter: &StartFilter,
        text: &[U],
        sets: &mut SetCache,
    ) -> (f64, Option<ScanPlan>) {
        let mut ways = Fingerprint::all(ir, &ir.root().steps, sets);
        let [next, previous] = [1, 2].map(|bit| Ranges::covering(filter.neighbours.first_set(bit), U::WIDE));
        for way in &mut ways {
            way.require(0, next.clone());
            way.require(-1, previous.clone());
            if let Some(run) = &filter.leading_run {
                way.require(-1, sets.ranges(&run.0).complement(U::WIDE));
            }
        }
        let scalar = match filter.prefixes() {
            Some(prefixes) => {
                let places = || Rarity::places(text.len());
                let passing = places().filter(|&start| prefixes.admits(&text[start..])).count() as f64;
                PREFIX_COST * prefixes.masks.len() as f64 + ATTEMPT_COST * passing / places().count().max(1) as f64
            }
            None => SCALAR_COST + ATTEMPT_COST * self.rarity.share(&next),
        };
        let stretch = Fingerprint::common(&ways).and_then(|common| self.stretch(&common, filter));
        let of_stretch = stretch.as_ref().map(|(estimate, _)| *estimate);
        match self.best(&ways, of_stretch).map(|(estimate, tests)| (estimate.least(of_stretch), estimate, tests)) {
            Some((cost, estimate, tests)) if cost < scalar.min(ATTEMPT_COST) => {
                let stretch = stretch.filter(|_| cost < estimate.total()).map(|(_, stretch)| stretch);
                (cost, Some(ScanPlan { tests, stretch, is_sparse: estimate.passing < SPARSE }))
            }
            _ => (scalar, None),
        }
    }

    /// The best tests for a place that has one of these fingerprints, if a stretch may be tested beside them.
    pub fn best(&self, ways: &[Fingerprint], stretch: Option<Estimate>) -> Option<(Estimate, Tests)> {
        let plans = [
            self.alternatives(&[Fingerprint::default()]),
            self.alternatives(&[Fingerprint::common(ways)?]),
            (2..=MAX_ALTERNATIVES).contains(&ways.len()).then(|| self.alternatives(ways)).flatten(),
            (ways.len() > 1).then(|| self.buckets(ways)).flatten(),
        ];
        plans.into_iter().flatten().min_by(|a, b| a.0.least(stretch).total_cmp(&b.0.least(stretch)))
    }

    /// The best stretch: of the units that every match begins with, or of all that it may take.
    fn stretch(&self, common: &Fingerprint, filter: &StartFilter) -> Option<(Estimate, Stretch)> {
        let known = (0..).map_while(|offset| common.sets.get(&offset));
        let unions = known.scan(Ranges::default(), |all, set| {
            *all = all.union(set);
            Some(all.clone())
        });
        let (shortest, uses) = filter.stretch;
        let stretches = (1..).zip(unions).last().into_iter().chain([(shortest, Ranges::covering(uses, self.wide))]);
        let estimates = stretches.filter(|(len, _)| *len > 3).map(|(len, set)| {
            let (len, test) = (len.min(self.lanes as usize), VectorTest::new(&set, self.wide));
            let cost = (2 * test.cost() + 3 * len.ilog2() as usize + 6) as f64 / self.lanes;
            let passing = self.rarity.share(&test.accepted(self.wide)).powi(len as i32);
            (Estimate { cost, passing }, Stretch { len: len as i32, test })
        });
        estimates.min_by(|a, b| a.0.total().total_cmp(&b.0.total()))
    }

    fn alternatives(&self, ways: &[Fingerprint]) -> Option<(Estimate, Tests)> {
        let (estimates, tests): (Vec<Estimate>, Vec<Vec<Test>>) = ways.iter().map(|way| self.tests(way)).unzip();
        let add = |a: Estimate, b: Estimate| Estimate { cost: a.cost + b.cost, passing: a.passing + b.passing };
        Some((estimates.into_iter().reduce(add)?, Tests::Alternatives(tests)))
    }

    fn tests(&self, way: &Fingerprint) -> (Estimate, Vec<Test>) {
        let sets = way.sets.iter().map(|(&offset, set)| {
            let test = VectorTest::new(set, self.wide);
            (self.rarity.share(&test.accepted(self.wide)), test.cost() as f64, Test::Set(offset, test))
        });
        let twins = way.twins.iter().map(|&twins| (self.rarity.share_of_twins(), 4.0, Test::Twins(twins)));
        let mut candidates: Vec<(f64, f64, Test)> = sets.chain(twins).collect();
        candidates.sort_by_cached_key(|(share, ..)| share.to_bits());
        let (mut estimate, mut tests) = (Estimate { cost: 0.0, passing: 1.0 }, Vec::new());
        for (passing, cost, test) in candidates {
            let with_it = estimate.and(Estimate { cost: cost / self.lanes, passing });
            if tests.len() < MAX_TESTS && with_it.total() < estimate.total() {
                estimate = with_it;
                tests.push(test);
            }
        }
        (estimate, tests)
    }

    fn buckets(&self, ways: &[Fingerprint]) -> Option<(Estimate, Tests)> {
        // Ways that begin alike share a bucket, which then lets fewer strangers through.
        let mut ways: Vec<&Fingerprint> = ways.iter().collect();
        ways.sort_by_cached_key(|way| {
            Vec::from_iter(way.sets.range(0..3).map(|(_, set)| set.as_slice().last().copied()))
        });
        let mut candidates: Vec<(BucketTest, [f64; BUCKETS])> = (-1..8)
            .map(|offset| {
                let test = BucketTest::new(&ways, offset);
                let shares = std::array::from_fn(|bucket| {
                    let allowed = self.rarity.counts.iter().filter(|(unit, _)| test.allows(*unit) >> bucket & 1 != 0);
                    let halves = test.halves.map(|half| half.iter().filter(|&&bits| bits >> bucket & 1 != 0).count());
                    self.rarity.estimate(allowed.map(|(_, count)| count).sum(), halves[0] * halves[1])
                });
                (test, shares)
            })
            .collect();

        let (mut passing, mut tests) = ([1.0; BUCKETS], Vec::new());
        let mut best = f64::INFINITY;
        while tests.len() < MAX_TESTS {
            let power = if tests.is_empty() { 1.0 } else { CORRELATION };
            let after = |shares: &[f64; BUCKETS]| std::array::from_fn(|at| passing[at] * shares[at].powf(power));
            let cost = |shares: &[f64; BUCKETS]| {
                let passing: [f64; BUCKETS] = after(shares);
                (tests.len() + 1) as f64 * BUCKET_TEST_COST / self.lanes + passing.iter().sum::<f64>() * ATTEMPT_COST
            };
            let costs = candidates.iter().map(|(_, shares)| cost(shares)).enumerate();
            let Some((index, cost)) = costs.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, cost)| cost < best) else {
                break;
            };
            let (test, shares) = candidates.swap_remove(index);
            (passing, best) = (after(&shares), cost);
            tests.push(test);
        }
        let cost = tests.len() as f64 * BUCKET_TEST_COST / self.lanes;
        (!tests.is_empty()).then_some((Estimate { cost, passing: passing.iter().sum() }, Tests::Buckets(tests)))
    }
}

impl BucketTest {
    fn new(ways: &[&Fingerprint], offset: i32) -> Self {
        let mut halves = [[0; 16]; 2];
        for (index, way) in ways.iter().enumerate() {
            let bucket = 1 << (index * BUCKETS / ways.len());
            match way.sets.get(&offset).filter(|set| set.units().nth(128).is_none()) {
                Some(set) => set.units().map(usize::from).for_each(|unit| {
                    halves[0][unit & 15] |= bucket;
                    halves[1][unit >> 4 & 15] |= bucket;
                }),
                None => halves.as_flattened_mut().iter_mut().for_each(|buckets| *buckets |= bucket),
            }
        }
        Self { offset, halves }
    }

    fn allows(&self, unit: u16) -> u8 {
        self.halves[0][usize::from(unit & 15)] & self.halves[1][usize::from(unit >> 4 & 15)]
    }
}
