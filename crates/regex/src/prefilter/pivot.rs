//! Chooses the place in a pattern that is best looked for first, when that is not its start.
//!
//! Every word may begin a match of `\w+\s+(?:Tom|Finn)`, but few places can be its third step. So vectors look for those,
//! and only the starts shortly before them are tried. A pattern with many branches has [`Keywords`] instead.

use crate::ir::{FirstSet, Ir, Ranges, SetCache, Step, Summary};
use crate::literals::Fingerprint;
use crate::syntax::Direction;
use crate::text::Unit;
use crate::tuning::Tuning;

use super::keywords::{Choice, Keywords};
use super::lead::Lead;
use super::scan_plan::{Planner, ScanPlan};
use super::{Prefilter, Scan};

/// What it costs to leave the scan and to begin a search, in machine instructions.
const FIND_COST: f64 = 350.0;
/// Since that is so much, and since units go together, further tests are worth more than for starts.
const THOROUGHNESS: f64 = 16.0;
/// What testing for two single units costs at each position, and how much dearer other tests are than in native code.
const PROBES_COST: f64 = 0.3;
const PORTABLE_FACTOR: f64 = 2.0;
/// What hashing costs at each position, and what an automaton would, which limits what trying the starts can cost.
const KEYWORDS_COST: f64 = 6.0;
const AUTOMATON_COST: f64 = 30.0;
/// It has to promise this much less than trying the starts does.
const MARGIN: f64 = 0.7;
/// Bounds on the planning: the steps that are looked at in a row, and the branches that are gone into.
const MOST_STEPS: usize = 24;
const MOST_BRANCHES: usize = 8;
const DEEPEST: usize = 2;

#[derive(Debug)]
pub enum Pivot {
    Scan(Scan),
    Keywords(Keywords),
}

impl Pivot {
    /// The optimisations that it stands for.
    pub fn tuning(&self) -> Tuning {
        if let Self::Scan(_) = self { Tuning::PIVOT } else { Tuning::PIVOT | Tuning::KEYWORDS }
    }

    pub fn bytes(&self) -> usize {
        if let Self::Scan(_) = self { Scan::BYTES } else { Keywords::BYTES }
    }
}

impl<U: Unit> Prefilter<U> for Pivot {
    #[inline]
    fn find(&self, text: &[U], low: usize, high: usize) -> Option<usize> {
        match self {
            Self::Scan(scan) => scan.find(text, low, high),
            Self::Keywords(keywords) => keywords.find(text, low, high),
        }
    }
}

/// Every match passes a place with one of the fingerprints.
struct Place {
    ways: Vec<Fingerprint>,
    lead: Lead,
}

struct Chooser<'a> {
    ir: &'a Ir,
    planner: Planner,
    sets: &'a mut SetCache,
    /// What it costs to pass a position by trying the starts.
    base: f64,
}

/// The search for the best place, and what comes before that. `None` unless it beats `base`, or `is_forced`.
pub fn choose<U: Unit>(
    ir: &Ir,
    text: &[U],
    planner: Planner,
    sets: &mut SetCache,
    base: f64,
    is_forced: bool,
) -> Option<(Pivot, Lead)> {
    let mut chooser = Chooser { ir, planner: planner.with_cheaper_tests(THOROUGHNESS), sets, base };
    let most = |base: f64| if is_forced { f64::INFINITY } else { MARGIN * base };
    let place = chooser.best(&ir.root().steps, Lead::EMPTY, 0).filter(|(cost, _)| *cost < most(base));
    let to_beat = place.as_ref().map_or(f64::INFINITY, |(cost, _)| *cost).min(most(base.min(AUTOMATON_COST)));
    chooser.keywords(text, to_beat).or_else(|| chooser.scan(place?.1))
}

impl Chooser<'_> {
    fn scan(&self, Place { ways, lead }: Place) -> Option<(Pivot, Lead)> {
        let (_, tests) = self.planner.best(&ways, None)?;
        Some((Pivot::Scan(Scan::new(ScanPlan { tests, stretch: None, is_sparse: true })), lead))
    }

    fn keywords<U: Unit>(&self, text: &[U], most: f64) -> Option<(Pivot, Lead)> {
        let rarity = &self.planner.rarity;
        let choice = (KEYWORDS_COST < most && self.ir.tuning.contains(Tuning::KEYWORDS))
            .then(|| Choice::new(self.ir, rarity, text))??;
        let for_find = FIND_COST + choice.lead.starts(rarity, self.ir.wide) * self.base.min(AUTOMATON_COST);
        let keywords = (KEYWORDS_COST + choice.chance * for_find < most).then(|| Keywords::new::<U>(&choice))??;
        Some((Pivot::Keywords(keywords), choice.lead))
    }

    fn best(&mut self, steps: &[Step], mut lead: Lead, depth: usize) -> Option<(f64, Place)> {
        let (ir, mut places, mut is_new) = (self.ir, Vec::new(), depth > 0);
        for (index, step) in steps.iter().enumerate().take(MOST_STEPS) {
            // A place at a fixed distance from the one before is a part of that one's fingerprints.
            if is_new {
                let mut ways = Fingerprint::all(ir, &steps[index..], self.sets);
                let previous = Ranges::covering(last_units(ir, &steps[..index], depth), ir.wide);
                ways.iter_mut().for_each(|way| way.require(-1, previous.clone()));
                places.push(Place { ways, lead });
            }
            if let Step::Alternation(branches) = step
                && branches.len() <= MOST_BRANCHES
                && depth < DEEPEST
            {
                let each = branches.iter().map(|&branch| Some(self.best(&ir.blocks[branch].steps, lead, depth + 1)?.1));
                let any = each.collect::<Option<Vec<_>>>().into_iter().flatten().reduce(|mut all, place| {
                    all.ways.extend(place.ways);
                    Place { lead: all.lead.or(place.lead), ..all }
                });
                places.extend(any.filter(|place| place.lead.shortest < place.lead.longest()));
            }
            let summary = Summary::of(step, Direction::Forward, &ir.blocks);
            (lead, is_new) = (lead.then(summary), summary.width().is_none());
        }
        places.into_iter().filter_map(|place| Some((self.cost(&place)?, place))).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// For each position of the text.
    fn cost(&self, Place { ways, lead }: &Place) -> Option<f64> {
        let (scan, tests) = self.planner.best(ways, None)?;
        let scanning = if tests.probes().is_some() { PROBES_COST } else { PORTABLE_FACTOR * THOROUGHNESS * scan.cost };
        let starts = lead.starts(&self.planner.rarity, self.ir.wide);
        Some(scanning + scan.passing * FIND_COST + (scan.passing * starts).min(1.0) * self.base)
    }
}

/// What may stand before the position after these steps.
fn last_units(ir: &Ir, steps: &[Step], depth: usize) -> FirstSet {
    let mut units = FirstSet::NONE;
    for step in steps.iter().rev().take(MOST_STEPS) {
        let summary = Summary::of(step, Direction::Forward, &ir.blocks);
        let own = match *step {
            Step::Literal(ref units) => units.last().map_or(FirstSet::NONE, |&unit| FirstSet::of(unit)),
            Step::Loop(body, _) | Step::Atomic(body) if depth < DEEPEST => {
                last_units(ir, &ir.blocks[body].steps, depth + 1) & summary.uses
            }
            _ => summary.uses,
        };
        units = units | own;
        if summary.shortest > 0 {
            return units;
        }
    }
    FirstSet::ALL
}
