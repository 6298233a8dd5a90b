//! Follows a pattern for as long as its steps lie at known offsets from where it began.

use std::mem::{replace, take};

use crate::ir::{Backref, Block, BlockId, Ir, Register, Source, Spellings, Step, Summary, Update};
use crate::syntax::{Direction, Folding, Quantifier};

use super::literal::literal;

const MAX_DEPTH: usize = 24;
const MAX_STEPS: usize = 128;
/// A run of variable length doubles the ways only while they stay this few.
const MAX_WAYS_FOR_RUNS: usize = 4;
/// A run tells no more by being longer than this.
pub(super) const TELLING_RUN: usize = 12;

/// How much to find out. With less, the ways say less, but what they say holds.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Branches are told apart while that makes no more ways than this.
    pub ways: usize,
    /// A way ends once it knows this many units.
    pub units: usize,
    /// It notes what assertions, lookarounds and backreferences see.
    pub follows_tests: bool,
    /// It goes into loops and conditionals.
    pub follows_loops: bool,
}

impl Effort {
    /// Enough for literals of this length.
    pub fn literals(ways: usize, units: usize) -> Self {
        Self { ways, units, follows_tests: false, follows_loops: false }
    }
}

/// A step that succeeds at an offset, and how many units it is known to pass from there.
#[derive(Clone, Copy)]
pub struct Fact<'a> {
    pub step: &'a Step,
    pub offset: i32,
    pub direction: Direction,
    pub units: usize,
}

/// Two offsets that hold the same unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Twins {
    pub offsets: [i32; 2],
    pub ignores_case: bool,
}

/// One way for a match to begin.
#[derive(Clone, Default)]
pub struct Way<'a> {
    pub facts: Vec<Fact<'a>>,
    pub twins: Vec<Twins>,
    saves: Vec<(Register, i32)>,
    offset: i32,
    steps: usize,
    known_units: usize,
}

/// Whatever gets through these steps of the pattern's top level takes one of the ways.
pub fn ways<'a>(ir: &'a Ir, steps: &'a [Step], effort: Effort) -> Vec<Way<'a>> {
    let mut walk = Walk { blocks: &ir.blocks, effort, ended: Vec::new(), count: 1, depth: 0, is_looking: false };
    let mut ways = walk.steps(vec![Way::default()], steps, ir.root().direction);
    ways.append(&mut walk.ended);
    ways
}

impl<'a> Way<'a> {
    /// What it begins with, if it was found for [`Effort::literals`].
    pub fn literal(&self) -> impl Iterator<Item = Spellings> {
        literal(self.facts.iter().map(|fact| fact.step))
    }

    /// Notes a step and goes past it. False if the offset would overflow.
    fn note(&mut self, step: &'a Step, direction: Direction, units: usize) -> bool {
        self.facts.push(Fact { step, offset: self.offset, direction, units });
        self.known_units += if let Step::Literal(_) = step { units } else { units.clamp(1, TELLING_RUN) };
        let distance = i32::try_from(units).ok().filter(|units| self.offset.abs().saturating_add(*units) < 1 << 30);
        distance.map(|units| self.offset += if direction == Direction::Forward { units } else { -units }).is_some()
    }

    /// Notes the twins that a copy of a capture makes, and returns its length, if the capture's place is known.
    fn copy(&mut self, backref: Backref) -> Option<usize> {
        let (Source::Pair(pair), Direction::Forward) = (backref.source, backref.direction) else { return None };
        let saved = |register| self.saves.iter().rfind(|save| save.0 == register).map(|save| save.1);
        let (start, end, ignores_case) = (saved(pair)?, saved(pair + 1)?, backref.folding != Folding::None);
        let twins = |index| Twins { offsets: [start + index, self.offset + index], ignores_case };
        self.twins.extend((0..(end - start).min(2)).map(twins));
        usize::try_from(end - start).ok()
    }
}

/// Its methods take the ways that are open before a piece of the pattern, and return those that are open after it.
struct Walk<'a> {
    blocks: &'a [Block],
    effort: Effort,
    /// The ways after which no offset is known, or which know enough.
    ended: Vec<Way<'a>>,
    count: usize,
    depth: usize,
    is_looking: bool,
}

type Ways<'a> = Vec<Way<'a>>;

impl<'a> Walk<'a> {
    fn block(&mut self, open: Ways<'a>, block: BlockId) -> Ways<'a> {
        let Block { steps, direction, .. } = &self.blocks[block];
        self.depth += 1;
        let open = self.steps(open, steps, *direction);
        self.depth -= 1;
        open
    }

    fn steps(&mut self, mut open: Ways<'a>, steps: &'a [Step], direction: Direction) -> Ways<'a> {
        let Effort { ways, units, follows_tests, follows_loops } = self.effort;
        for step in steps {
            open.iter_mut().for_each(|way| way.steps += 1);
            open = self.keep(open, |way| way.steps <= MAX_STEPS && way.known_units < units);
            open = match *step {
                _ if open.is_empty() => break,
                Step::Fail => Vec::new(),
                Step::Run(ref run) => {
                    let ways = if follows_loops && !self.is_looking { MAX_WAYS_FOR_RUNS } else { 0 };
                    self.repeat(open, run.quantifier, ways, |walk, open, rounds| {
                        walk.keep(open, |way| way.note(step, direction, rounds.saturating_mul(run.stride as usize)))
                    })
                }
                _ if self.depth == MAX_DEPTH => self.pass(open, step, direction),
                Step::Atomic(body) => self.block(open, body),
                // Such as the cases of a letter in UTF-8, which would use up all the ways within one word.
                Step::Alternation(ref branches) if follows_tests && self.is_short_choice(branches) => {
                    self.pass(open, step, direction)
                }
                Step::Alternation(ref branches) if self.forks(&open, branches.len(), ways) => {
                    branches.iter().flat_map(|&branch| self.block(open.clone(), branch)).collect()
                }
                Step::IfGroup { yes, no, .. } | Step::IfMatch { yes, no, .. }
                    if follows_loops && self.forks(&open, 2, ways) =>
                {
                    [yes, no].into_iter().flat_map(|branch| self.block(open.clone(), branch)).collect()
                }
                Step::Loop(body, times) if follows_loops => self.repeat(open, times, ways, |walk, open, rounds| {
                    let open = (0..rounds.min(MAX_STEPS)).fold(open, |open, _| walk.block(open, body));
                    walk.keep(open, |_| rounds <= MAX_STEPS)
                }),
                Step::Look { body, negated: false } if follows_tests => {
                    open.into_iter().flat_map(|way| self.look(way, body)).collect()
                }
                _ => self.pass(open, step, direction),
            };
        }
        open
    }

    fn is_short_choice(&self, branches: &[BlockId]) -> bool {
        let is_pair =
            |&branch: &BlockId| matches!(&self.blocks[branch].steps[..], [Step::Literal(units)] if units.len() == 2);
        branches.len() == 2 && branches.iter().all(is_pair)
    }

    /// Ends the ways that do not go on.
    fn keep(&mut self, mut open: Ways<'a>, mut goes_on: impl FnMut(&mut Way<'a>) -> bool) -> Ways<'a> {
        self.ended.extend(open.extract_if(.., |way| !goes_on(way)));
        open
    }

    /// Whether each open way may become this many, with at most `most` in all. If so, they are counted.
    fn forks(&mut self, open: &[Way<'a>], branches: usize, most: usize) -> bool {
        let count = self.count.saturating_add(open.len().saturating_mul(branches - 1));
        (count <= most).then(|| self.count = count).is_some()
    }

    /// Passes a step without going into it.
    fn pass(&mut self, open: Ways<'a>, step: &'a Step, direction: Direction) -> Ways<'a> {
        let (width, follows_tests) = (Summary::of(step, direction, self.blocks).width(), self.effort.follows_tests);
        self.keep(open, |way| {
            let width = match *step {
                _ if width == Some(0) && !follows_tests => return true,
                Step::Update(Update::Save { register, .. }) => {
                    way.saves.push((register, way.offset));
                    return true;
                }
                Step::Update(_) => return true,
                Step::Backref { backref, min: 1.., max, .. } => way.copy(backref).filter(|_| max == 1),
                _ => width,
            };
            way.note(step, direction, width.unwrap_or(0)) && width.is_some()
        })
    }

    /// A way goes on after the least number of rounds. Another takes one round more, which stands for any more.
    fn repeat(
        &mut self,
        open: Ways<'a>,
        Quantifier { min, max, .. }: Quantifier,
        most_ways: usize,
        rounds: impl Fn(&mut Self, Ways<'a>, usize) -> Ways<'a>,
    ) -> Ways<'a> {
        let mut open = rounds(self, open, min as usize);
        if min < max && self.forks(&open, 2, most_ways) {
            let longer = rounds(self, open.clone(), 1);
            open.extend(self.keep(longer, |_| max == min + 1));
        } else if min < max {
            self.ended.append(&mut open);
        }
        open
    }

    /// Wherever a way ends inside a lookaround, it goes on after it, but it no longer knows what has been saved.
    fn look(&mut self, way: Way<'a>, body: BlockId) -> Ways<'a> {
        let (offset, ended, was_looking) = (way.offset, take(&mut self.ended), replace(&mut self.is_looking, true));
        let through = self.block(vec![way], body);
        self.is_looking = was_looking;
        let cut_short = replace(&mut self.ended, ended).into_iter().map(|way| Way { saves: Vec::new(), ..way });
        through.into_iter().chain(cut_short).map(|way| Way { offset, ..way }).collect()
    }
}
