//! What can be said about a piece of a pattern without running it.

use crate::syntax::{Assertion, Direction, Quantifier, UNBOUNDED};
use crate::text::LF;

use super::{Contents, FirstSet, Step, Update};

/// Steps in the order in which they run.
#[derive(Debug)]
pub struct Block {
    pub steps: Vec<Step>,
    pub direction: Direction,
    pub summary: Summary,
}

impl Block {
    /// The steps at its start that consume nothing.
    pub fn prelude(&self, blocks: &[Block]) -> &[Step] {
        let is_test = |step: &&Step| Summary::of(step, self.direction, blocks).longest == 0;
        &self.steps[..self.steps.iter().take_while(is_test).count()]
    }

    /// What may stand behind the position at which it starts.
    pub fn behind(&self, blocks: &[Block]) -> FirstSet {
        self.behind_within(blocks, 4)
    }

    fn behind_within(&self, blocks: &[Block], depth: usize) -> FirstSet {
        let constraint = |step: &Step| match step {
            Step::Assert(_) | Step::Peek { .. } | Step::Look { .. } => {
                Summary::of(step, self.direction.opposite(), blocks).passes
            }
            Step::Alternation(branches) if depth > 0 => {
                let mut sets = branches.iter().map(|&branch| blocks[branch].behind_within(blocks, depth - 1));
                let all = sets.try_fold(FirstSet::NONE, |all, set| (set != FirstSet::ALL).then_some(all | set));
                all.unwrap_or(FirstSet::ALL)
            }
            _ => FirstSet::ALL,
        };
        self.steps.iter().take(self.prelude(blocks).len() + 1).fold(FirstSet::ALL, |all, step| all & constraint(step))
    }
}

/// The sets describe the neighbour on the side towards which the piece runs, as it begins.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// With these it may succeed by consuming the neighbour.
    pub first: FirstSet,
    /// With these it may succeed and consume nothing.
    pub passes: FirstSet,
    /// With these it cannot fail.
    pub sure: FirstSet,
    /// Every unit that it may consume.
    pub uses: FirstSet,
    pub shortest: usize,
    /// `usize::MAX` if there is no bound.
    pub longest: usize,
    /// Whether it succeeds may depend on a group or on `\G`, and not just on the position.
    pub reads_state: bool,
}

impl Summary {
    pub const EMPTY: Self = Self::test(FirstSet::ALL, FirstSet::ALL);
    const FAILURE: Self = Self::test(FirstSet::NONE, FirstSet::NONE);

    const fn test(passes: FirstSet, sure: FirstSet) -> Self {
        Self { first: FirstSet::NONE, passes, sure, uses: FirstSet::NONE, shortest: 0, longest: 0, reads_state: false }
    }

    fn units(first: FirstSet, sure: FirstSet, uses: FirstSet, count: usize) -> Self {
        let sure = if count == 1 { sure } else { FirstSet::NONE };
        Self { first, passes: FirstSet::NONE, sure, uses, shortest: count, longest: count, reads_state: false }
    }

    /// The neighbours with which this and then something that needs `next` may succeed.
    pub fn before(&self, next: FirstSet) -> FirstSet {
        self.first | self.passes & next
    }

    pub fn is_infallible(&self) -> bool {
        self.sure == FirstSet::ALL
    }

    pub fn width(&self) -> Option<usize> {
        (self.shortest == self.longest).then_some(self.shortest)
    }

    pub fn then(self, next: Self) -> Self {
        let sure = match (next.is_infallible(), self.longest) {
            (true, _) => self.sure,
            (false, 0) => self.sure & next.sure,
            (false, _) => FirstSet::NONE,
        };
        Self {
            first: self.before(next.first),
            passes: self.passes & next.passes,
            sure,
            uses: self.uses | next.uses,
            shortest: self.shortest.saturating_add(next.shortest),
            longest: self.longest.saturating_add(next.longest),
            reads_state: self.reads_state || next.reads_state,
        }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            first: self.first | other.first,
            passes: self.passes | other.passes,
            sure: self.sure | other.sure,
            uses: self.uses | other.uses,
            shortest: self.shortest.min(other.shortest),
            longest: self.longest.max(other.longest),
            reads_state: self.reads_state || other.reads_state,
        }
    }

    fn repeated(self, min: u32, max: u32) -> Self {
        let sure = match min {
            0 => FirstSet::ALL,
            _ if min == 1 || self.is_infallible() => self.sure,
            _ => FirstSet::NONE,
        };
        Self {
            passes: if min == 0 { FirstSet::ALL } else { self.passes },
            sure,
            shortest: self.shortest.saturating_mul(min as usize),
            longest: self.longest.saturating_mul(if max == UNBOUNDED { usize::MAX } else { max as usize }),
            ..self
        }
    }

    fn negated_if(self, negated: bool) -> Self {
        if negated { Self::test(!self.sure, !self.passes) } else { self }
    }

    pub fn of_steps(steps: &[Step], side: Direction, blocks: &[Block]) -> Self {
        steps.iter().fold(Self::EMPTY, |sum, step| sum.then(Self::of(step, side, blocks)))
    }

    /// A step that consumes nothing may be asked about either side.
    pub fn of(step: &Step, side: Direction, blocks: &[Block]) -> Self {
        let mut summary = Self::of_text(step, side, blocks);
        summary.reads_state |= match *step {
            Step::Backref { .. } | Step::NotBackref(_) | Step::IfGroup { .. } => true,
            Step::Assert(assertion) => assertion == Assertion::SearchStart,
            Step::Update(update) => matches!(update, Update::Pop(_) | Update::Uncount(_) | Update::Transfer { .. }),
            Step::Run(ref run) => run.budget.is_some(),
            Step::Look { body, .. } | Step::IfMatch { test: body, .. } => blocks[body].summary.reads_state,
            Step::Fail | Step::Literal(_) | Step::Unit(_) | Step::Peek { .. } => false,
            Step::Alternation(_) | Step::Loop(..) | Step::Atomic(_) => false,
        };
        summary
    }

    /// All but what the step itself reads of the matcher's state.
    #[inline(always)]
    fn of_text(step: &Step, side: Direction, blocks: &[Block]) -> Self {
        let unknown = Self::test(FirstSet::ALL, FirstSet::NONE);
        let block = |id: &usize| blocks[*id].summary;
        match step {
            Step::Fail => Self::FAILURE,
            Step::Literal(units) => {
                let first = units.first().map_or(FirstSet::NONE, |&unit| FirstSet::of(unit));
                let uses = units.iter().fold(FirstSet::NONE, |all, &unit| all | FirstSet::of(unit));
                Self::units(first, first & FirstSet::LOW, uses, units.len())
            }
            Step::Unit(set) => Self::units(set.possible(), set.certain(), set.possible(), 1),
            Step::Run(run) => {
                let Quantifier { min, max, .. } = run.quantifier;
                let sure = if run.budget.is_some() || run.copies > 0 { FirstSet::NONE } else { run.set.certain() };
                Self::units(run.set.possible(), sure, run.set.possible(), run.stride as usize).repeated(min, max)
            }
            &Step::Backref { min, max, group: Contents { uses, shortest, .. }, .. } => {
                let passes = if shortest == 0 { FirstSet::ALL } else { FirstSet::NONE };
                Self { first: uses, passes, uses, shortest, longest: usize::MAX, ..Self::FAILURE }.repeated(min, max)
            }
            Step::Assert(assertion) => Self::of_assertion(*assertion, side),
            Step::Peek { set, side: peeked, negated } if *peeked == side => {
                Self::test(set.possible(), set.certain()).negated_if(*negated)
            }
            Step::Look { body, negated } if blocks[*body].direction == side => {
                Self::test(block(body).before(FirstSet::ALL), block(body).sure).negated_if(*negated)
            }
            Step::Look { body, negated: false } if block(body).is_infallible() => Self::EMPTY,
            Step::NotBackref(_) | Step::Peek { .. } | Step::Look { .. } => unknown,
            Step::Update(Update::Pop(_) | Update::Uncount(_) | Update::Transfer { .. }) => unknown,
            Step::Update(_) => Self::EMPTY,
            Step::Alternation(branches) => branches.iter().map(block).reduce(Self::or).unwrap_or(Self::FAILURE),
            Step::Loop(body, quantifier) => block(body).repeated(quantifier.min, quantifier.max),
            Step::Atomic(body) => block(body),
            Step::IfGroup { yes, no, .. } | Step::IfMatch { yes, no, .. } => {
                Self { sure: block(yes).sure & block(no).sure, ..block(yes).or(block(no)) }
            }
        }
    }

    fn of_assertion(assertion: Assertion, side: Direction) -> Self {
        let line_edge = FirstSet::EDGE | FirstSet::of(LF);
        match (assertion, side) {
            (Assertion::End, Direction::Forward) | (Assertion::Start, Direction::Backward) => {
                Self::test(FirstSet::EDGE, FirstSet::EDGE)
            }
            (Assertion::LineEnd, Direction::Forward) | (Assertion::LineStart, Direction::Backward) => {
                Self::test(line_edge, line_edge)
            }
            (Assertion::EndOrFinalLf, Direction::Forward) => Self::test(line_edge, FirstSet::EDGE),
            _ => Self::test(FirstSet::ALL, FirstSet::NONE),
        }
    }
}
