//! What must stand at fixed offsets from the start of a match, as sets.

use std::collections::BTreeMap;

use crate::ir::{FirstSet, Ir, Ranges, SetCache, Step, Summary};
use crate::syntax::Direction;

use super::literal::literal;
use super::ways::{Effort, Fact, TELLING_RUN, Twins, ways};

const EFFORT: Effort = Effort { ways: 128, units: 25, follows_tests: true, follows_loops: true };
/// The rarest unit of a literal may come late in it.
const TELLING_LITERAL: usize = 64;

/// A scan cannot test starts that lie nearer to an edge of the text than its offsets reach.
fn is_near(offset: i32) -> bool {
    offset.abs() <= 1 << 12
}

/// One way for a match to begin. It says nothing of offsets that lie outside the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fingerprint {
    pub sets: BTreeMap<i32, Ranges>,
    /// Those that ignore case differ in one bit at most.
    pub twins: Vec<Twins>,
}

impl Fingerprint {
    /// Whatever gets through these steps has one of these where they begin.
    pub fn all(ir: &Ir, steps: &[Step], sets: &mut SetCache) -> Vec<Self> {
        let mut all = Vec::new();
        for mut way in ways(ir, steps, EFFORT) {
            way.twins.retain(|twins| !(twins.ignores_case && ir.wide) && twins.offsets.into_iter().all(is_near));
            let mut fingerprint = Self { sets: BTreeMap::new(), twins: way.twins };
            way.facts.into_iter().for_each(|fact| fingerprint.add(fact, ir, sets));
            if !all.contains(&fingerprint) {
                all.push(fingerprint);
            }
        }
        all
    }

    fn add(&mut self, Fact { step, offset, direction, units }: Fact<'_>, ir: &Ir, sets: &mut SetCache) {
        let beside = |side: Direction| offset - side as i32;
        let passed =
            (0..).map(|index| beside(direction) + if direction == Direction::Forward { index } else { -index });
        let mut require_neighbour = |side| {
            let first = Summary::of(step, side, &ir.blocks).before(FirstSet::ALL);
            if !FirstSet::UNITS.is_within(first) {
                self.require(beside(side), Ranges::covering(first, ir.wide));
            }
        };
        match step {
            Step::Literal(units) => {
                passed.zip(units).take(TELLING_LITERAL).for_each(|(at, &unit)| self.require(at, Ranges::of_unit(unit)));
            }
            Step::Unit(set) => self.require(beside(direction), sets.ranges(set)),
            Step::Run(run) => {
                passed.take(units.min(TELLING_RUN)).for_each(|at| self.require(at, sets.ranges(&run.set)))
            }
            Step::Peek { set, side, negated: false } => self.require(beside(*side), sets.ranges(set)),
            Step::Peek { set, side, negated: true } => {
                self.require(beside(*side), sets.ranges(set).complement(ir.wide))
            }
            Step::Assert(_) => [direction, direction.opposite()].into_iter().for_each(require_neighbour),
            Step::Alternation(branches) => {
                require_neighbour(direction);
                let branches = branches.iter().map(|&branch| literal(&ir.blocks[branch].steps));
                let mut literals = Vec::from_iter(branches.take(EFFORT.ways + 1).map(Iterator::fuse));
                for at in passed.take(if literals.len() <= EFFORT.ways { units.min(EFFORT.units) } else { 0 }) {
                    let Some(spellings) = literals.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>() else {
                        break;
                    };
                    self.require(at, Ranges::new(spellings.into_iter().flatten().map(|unit| (unit, unit))));
                }
            }
            _ => {}
        }
    }

    pub fn require(&mut self, offset: i32, set: Ranges) {
        if is_near(offset) {
            self.sets.entry(offset).and_modify(|known| *known = known.intersection(&set)).or_insert(set);
        }
    }

    /// What holds whichever of them a match has.
    pub fn common(all: &[Self]) -> Option<Self> {
        let mut common = all.first()?.clone();
        for other in &all[1..] {
            common.twins.retain(|twins| other.twins.contains(twins));
            common.sets.retain(|offset, set| other.sets.get(offset).map(|more| *set = set.union(more)).is_some());
        }
        Some(common)
    }
}
