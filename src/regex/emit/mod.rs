//! From blocks of steps to instructions. What follows each step decides how much backtracking it needs.

mod branches;
mod jumps;

use std::sync::Arc;

use crate::limits::recurse;

use super::Tuning;
use super::captures::Column;
use super::code::{Address, Code, Echoes, Extent, Op, Readout, Repetition};
use super::ir::{BlockId, Note, Register, Run, Source, Step};
use super::lower::Lowered;
use super::prefilter::Prefilter;
use super::reach::{Reach, Table};
use super::set::Members;
use super::storage::Storage;
use super::summary::Summary;
use super::syntax::ast::{Assertion, Direction, Quantifier, UNBOUNDED};

/// Up to this length, an instruction for each unit is quicker than a call.
const SHORT_LITERAL: usize = 3;

/// What is known about the rest of the match, up to the end of the innermost atomic part.
#[derive(Clone, Copy)]
struct Follow {
    /// The neighbours with which it may succeed.
    reach: Reach,
    /// It cannot fail, so nothing before it is ever retried.
    certain: bool,
}

impl Follow {
    const SUCCESS: Self = Self { reach: Reach::ALL, certain: true };
    const UNKNOWN: Self = Self { reach: Reach::ALL, certain: false };

    fn preceded_by(self, summary: &Summary) -> Self {
        Self { reach: summary.before(self.reach), certain: self.certain && summary.is_infallible() }
    }
}

/// With `every_end` the caller asks for further ways to match, so reaching the end settles nothing.
pub fn emit(lowered: &Lowered, columns: &[Column], every_end: bool) -> Code {
    let mut emitter = Emitter { lowered, ops: Vec::new(), registers: lowered.registers, choice_makers: 0, depth: 0 };
    emitter.block(lowered.blocks.len() - 1, if every_end { Follow::UNKNOWN } else { Follow::SUCCESS });
    emitter.ops.extend([Op::Accept, Op::Fail]);
    let readouts =
        columns.iter().map(|&(slot, detail)| match slot.map(|slot| (slot as Register, lowered.storage[slot])) {
            None | Some((_, Storage::Dropped)) => Readout::Absent,
            Some((_, Storage::Pair { start, .. })) => Readout::Pair(start),
            Some((counter, Storage::Counter)) => Readout::Counter(counter),
            Some((stack, Storage::Stack)) => Readout::Stack(stack, detail),
        });
    let last_stateful = lowered.storage.iter().rposition(|kind| matches!(kind, Storage::Counter | Storage::Stack));
    Code {
        ops: jumps::straighten(emitter.ops),
        registers: emitter.registers as usize,
        group_registers: last_stateful.map_or(0, |slot| slot + 1),
        readouts: readouts.collect(),
        prefilter: Prefilter::new(lowered),
    }
}

/// Where the capture starts that these steps begin by matching, if that is already settled before them.
fn echoed_next(steps: &[Step]) -> Option<Register> {
    let (marks, rest) =
        steps.split_at(steps.iter().take_while(|step| matches!(step, Step::Note(Note::Mark { .. }))).count());
    let Step::Echo { echo, min: 1.., shortest: 1.., .. } = rest.first()? else { return None };
    let Source::Pair(start) = echo.source else { return None };
    let is_marked_later =
        marks.iter().any(|mark| matches!(*mark, Step::Note(Note::Mark { register, .. }) if register == start));
    (echo.is_verbatim() && !is_marked_later).then_some(start)
}

struct Emitter<'a> {
    lowered: &'a Lowered,
    ops: Vec<Op>,
    registers: Register,
    /// How many of the instructions so far can leave a backtrack entry.
    choice_makers: usize,
    depth: usize,
}

impl Emitter<'_> {
    fn here(&self) -> Address {
        self.ops.len() as Address
    }

    /// Reserves a place for an instruction whose targets are not known yet. Left alone, it does nothing.
    fn reserve(&mut self) -> usize {
        self.ops.push(Op::Jump(self.here() + 1));
        self.ops.len() - 1
    }

    fn allocate_pair(&mut self) -> Register {
        self.registers += 2;
        self.registers - 2
    }

    fn summary(&self, block: BlockId) -> &Summary {
        &self.lowered.blocks[block].summary
    }

    fn block(&mut self, id: BlockId, mut follow: Follow) {
        let lowered = self.lowered;
        let block = &lowered.blocks[id];
        let mut follows = Vec::with_capacity(block.steps.len());
        for step in block.steps.iter().rev() {
            follows.push(if lowered.tuning == Tuning::TUNED { follow } else { Follow::UNKNOWN });
            follow = follow.preceded_by(&Summary::of(step, block.direction, &lowered.blocks));
        }
        self.depth += 1;
        recurse(self.depth, || {
            for (index, follow) in follows.into_iter().rev().enumerate() {
                self.step(&block.steps[index], &block.steps[index + 1..], block.direction, follow);
                self.fuse_capture(&block.steps[..=index]);
            }
        });
        self.depth -= 1;
    }

    /// Makes one instruction of `(.)` or `(\w+)`, if that is what the steps just emitted end with.
    fn fuse_capture(&mut self, emitted: &[Step]) {
        let [.., Step::Note(Note::Mark { .. }), Step::Unit(_) | Step::Run(_), Step::Note(Note::Mark { .. })] = emitted
        else {
            return;
        };
        let fused = match self.ops[..] {
            [.., Op::Mark(pair), ref body, Op::Mark(end)] if end == pair + 1 => match body.clone() {
                Op::Set(members) => Op::CapturedSet(pair, members),
                Op::Span { min, members } => Op::CapturedSpan { pair, min, members },
                _ => return,
            },
            _ => return,
        };
        self.ops.truncate(self.ops.len() - 3);
        self.ops.push(fused);
    }

    fn step(&mut self, step: &Step, rest: &[Step], direction: Direction, follow: Follow) {
        let forward = direction == Direction::Forward;
        let op = match *step {
            Step::Fail => Op::Fail,
            Step::Literal(ref units) if units.len() <= SHORT_LITERAL => {
                return self.ops.extend(units.iter().copied().map(if forward { Op::Unit } else { Op::UnitBehind }));
            }
            Step::Literal(ref units) => self.literal(units, direction),
            Step::Unit(ref set) if forward => Op::Set(Arc::new(Members::new(set))),
            Step::Unit(ref set) => Op::SetBehind(Arc::new(Members::new(set))),
            Step::Run(ref run) => return self.run(run, rest, direction, follow),
            Step::Echo { echo, min: 1, max: 1, .. } if echo.is_verbatim() => Op::VerbatimEcho(echo.source),
            Step::Echo { echo, min: 1, max: 1, .. } => Op::Echo(echo),
            Step::Echo { echo, min, max, .. } => {
                let next = rest.iter().find(|step| !matches!(step, Step::Note(_)));
                let ends_text = matches!(next, Some(Step::Assert(Assertion::End | Assertion::EndOrFinalLf)));
                let (min, max, next) = (min as usize, max as usize, Table::new(follow.reach));
                let echoes = Arc::new(Echoes { echo, min, max, ends_text, next });
                self.choice_makers += 1;
                return self.ops.extend([Op::Echoes(echoes.clone()), Op::GiveBackEcho(echoes)]);
            }
            Step::NoEcho(echo) => Op::NoEcho(echo),
            Step::Assert(assertion) => Op::Assert(assertion),
            Step::Peek { ref set, side, negated } => Op::Peek { side, negated, members: Arc::new(Members::new(set)) },
            Step::Note(Note::Mark { register, undo: false }) => Op::Mark(register),
            Step::Note(Note::Mark { register, undo: true }) => Op::MarkUndoably(register),
            Step::Note(Note::Push { stack, from }) => Op::Push { stack, from },
            Step::Note(Note::PushWidth { stack, width }) => Op::PushWidth { direction, stack, width },
            Step::Note(Note::Pop(stack)) => Op::Pop(stack),
            Step::Note(Note::Transfer { push, pop, from }) => Op::Transfer { push, pop, from },
            Step::Note(Note::Count(counter)) => Op::Count(counter),
            Step::Note(Note::Uncount(counter)) => Op::Uncount(counter),
            Step::Note(Note::Tally(tally)) => Op::Tally(direction, Arc::new(tally)),
            Step::Choice(ref branches) => return self.choice(branches, direction, follow),
            Step::Loop(body, quantifier) => return self.repeat(body, quantifier, direction, follow),
            Step::Atomic(body) if follow.certain => return self.block(body, follow),
            Step::Atomic(body) => {
                let (enter, register) = (self.reserve(), self.allocate_pair());
                if !self.atomic_block(body) {
                    return;
                }
                self.ops[enter] = Op::Enter(register);
                Op::Cut(register)
            }
            Step::Look { body, negated: false } => {
                let register = self.allocate_pair();
                self.ops.push(Op::Enter(register));
                self.atomic_block(body);
                Op::CutAndReturn(register)
            }
            Step::Look { body, negated: true } => {
                let (attempt, register) = (self.reserve(), self.allocate_pair());
                self.atomic_block(body);
                self.ops[attempt] = Op::Try { register, otherwise: self.here() + 1 };
                Op::CutAndFail(register)
            }
            Step::IfGroup { group, is_stack, yes, no } => {
                let test = self.reserve();
                let target = self.either(yes, no, follow);
                return self.ops[test] = Op::JumpIfUnset { is_stack, group, target };
            }
            Step::IfMatch { test, yes, no } => {
                let (attempt, register) = (self.reserve(), self.allocate_pair());
                self.atomic_block(test);
                self.ops.push(Op::CutAndReturn(register));
                let otherwise = self.either(yes, no, follow);
                return self.ops[attempt] = Op::Try { register, otherwise };
            }
        };
        self.ops.push(op);
    }

    /// Emits a block whose backtrack entries are dropped at its end, and tells whether it can make any.
    fn atomic_block(&mut self, body: BlockId) -> bool {
        let before = self.choice_makers;
        self.block(body, Follow::SUCCESS);
        std::mem::replace(&mut self.choice_makers, before) > before
    }

    /// Emits the branches of a conditional, and returns where the second starts.
    fn either(&mut self, yes: BlockId, no: BlockId, follow: Follow) -> Address {
        self.block(yes, follow);
        let skip = self.reserve();
        self.block(no, follow);
        self.ops[skip] = Op::Jump(self.here());
        skip as Address + 1
    }

    fn literal(&self, units: &[u16], direction: Direction) -> Op {
        let mut units = units.to_vec();
        if direction == Direction::Backward {
            units.reverse();
        }
        let narrow = || units.iter().map(|&unit| unit as u8).collect();
        Op::Literal(direction, if self.lowered.wide { bytemuck::cast_slice(&units).into() } else { narrow() })
    }

    fn run(&mut self, run: &Run, rest: &[Step], direction: Direction, follow: Follow) {
        let Quantifier { min, max, lazy } = run.quantifier;
        let max = if lazy && follow.certain { min } else { max };
        let stride = run.stride as usize;
        let repetition = Arc::new(Repetition {
            extent: Extent::new(&run.set, self.lowered.wide),
            direction,
            stride,
            min: stride.saturating_mul(min as usize),
            max: stride.saturating_mul(max as usize),
            budget: run.budget,
            copies: run.copies as usize,
            is_simple: direction == Direction::Forward && stride == 1 && run.budget.is_none() && run.copies == 0,
            next: Table::new(follow.reach),
            only_next: (follow.reach & !Reach::EDGE).only(),
            echoed: echoed_next(rest),
        });
        // Stopping early leaves a member next, which is no use if what follows cannot start with one.
        if min == max || follow.certain || !run.set.possible().meets(follow.reach) {
            return self.ops.push(match &repetition.extent {
                Extent::Members(members) if repetition.is_simple && max == UNBOUNDED => {
                    Op::Span { min, members: members.clone() }
                }
                _ => Op::Possessive(repetition),
            });
        }
        self.choice_makers += 1;
        let retry = repetition.clone();
        self.ops.extend(if lazy {
            [Op::Lazy(repetition), Op::TakeMore(retry)]
        } else {
            [Op::Greedy(repetition), Op::GiveBack(retry)]
        });
    }
}
