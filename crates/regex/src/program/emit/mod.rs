//! From blocks of steps to instructions. What follows each step decides how much backtracking it needs.

mod branches;
mod jumps;
mod runs;

use std::sync::Arc;

use crate::captures::Column;
use crate::ir::{BlockId, FirstSet, Ir, Register, SetMatcher, Step, Storage, Summary, Update};
use crate::limits::recurse;
use crate::syntax::Direction;
use crate::tuning::Tuning;

use super::insn::{Address, Insn, Program, Readout, margin, unique_number};

/// Up to this length, an instruction for each unit is quicker than a call.
const SHORT_LITERAL: usize = 3;
/// Vectors measure a shorter run sooner than native code could leave it to the interpreter.
const LONG_RUN: usize = 1024;

/// What is known about the rest of the match, up to the end of the innermost atomic part.
#[derive(Clone, Copy)]
struct Follow {
    /// The neighbours with which it may succeed.
    first: FirstSet,
    /// It cannot fail, so nothing before it is ever retried.
    certain: bool,
    /// Whether it succeeds may depend on more than the position.
    reads_state: bool,
}

impl Follow {
    const SUCCESS: Self = Self { first: FirstSet::ALL, certain: true, reads_state: false };
    const UNKNOWN: Self = Self { first: FirstSet::ALL, certain: false, reads_state: true };

    fn preceded_by(self, summary: &Summary) -> Self {
        let reads_state = self.reads_state || summary.reads_state;
        Self { first: summary.before(self.first), certain: self.certain && summary.is_infallible(), reads_state }
    }
}

/// With `every_end` the caller asks for further ways to match, so reaching the end settles nothing.
pub fn emit(ir: &Ir, columns: &[Column], every_end: bool) -> Program {
    let mut emitter =
        Emitter { ir, insns: Vec::new(), registers: ir.registers, choice_makers: 0, caches_runs: false, depth: 0 };
    emitter.block(ir.blocks.len() - 1, if every_end { Follow::UNKNOWN } else { Follow::SUCCESS });
    emitter.insns.extend([Insn::Match, Insn::Fail]);
    let readouts = columns.iter().map(|&(slot, detail)| match slot.map(|slot| (slot as Register, ir.storage[slot])) {
        None | Some((_, Storage::Dropped)) => Readout::Absent,
        Some((_, Storage::Pair { start, .. })) => Readout::Pair(start),
        Some((counter, Storage::Counter)) => Readout::Counter(counter),
        Some((stack, Storage::Stack)) => Readout::Stack(stack, detail),
    });
    let last_stateful = ir.storage.iter().rposition(|kind| matches!(kind, Storage::Counter | Storage::Stack));
    let insns = jumps::straighten(emitter.insns);
    Program {
        id: unique_number(),
        caches_runs: emitter.caches_runs,
        long_run: match ir.tuning {
            tuning if !tuning.contains(Tuning::LONG_RUNS) => usize::MAX,
            tuning if tuning.contains(Tuning::EAGER_LONG_RUNS) => 2,
            _ => LONG_RUN,
        },
        margin: margin(&insns),
        insns,
        direction: ir.root().direction,
        memo_rows: 0,
        registers: emitter.registers as usize,
        group_registers: last_stateful.map_or(0, |slot| slot + 1),
        readouts: readouts.collect(),
    }
}

struct Emitter<'a> {
    ir: &'a Ir,
    insns: Vec<Insn>,
    registers: Register,
    /// How many of the instructions so far can leave a backtrack entry.
    choice_makers: usize,
    caches_runs: bool,
    depth: usize,
}

impl Emitter<'_> {
    fn here(&self) -> Address {
        self.insns.len() as Address
    }

    /// Reserves a place for an instruction whose targets are not known yet. Left alone, it does nothing.
    fn reserve(&mut self) -> usize {
        self.insns.push(Insn::Jump(self.here() + 1));
        self.insns.len() - 1
    }

    fn allocate_pair(&mut self) -> Register {
        self.registers += 2;
        self.registers - 2
    }

    fn summary(&self, block: BlockId) -> &Summary {
        &self.ir.blocks[block].summary
    }

    fn block(&mut self, id: BlockId, mut follow: Follow) {
        let ir = self.ir;
        let block = &ir.blocks[id];
        let mut follows = Vec::with_capacity(block.steps.len());
        for step in block.steps.iter().rev() {
            follows.push(if ir.tuning.contains(Tuning::FIRST_SETS) { follow } else { Follow::UNKNOWN });
            follow = follow.preceded_by(&Summary::of(step, block.direction, &ir.blocks));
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
        let [.., Step::Update(Update::Save { .. }), Step::Unit(_) | Step::Run(_), Step::Update(Update::Save { .. })] =
            emitted
        else {
            return;
        };
        let fused = match self.insns[..] {
            [.., Insn::Save(pair), ref body, Insn::Save(end)] if end == pair + 1 => match body.clone() {
                Insn::Set(members) => Insn::CapturedSet(pair, members),
                Insn::SetRun { min, members } => Insn::CapturedSetRun { pair, min, members },
                _ => return,
            },
            _ => return,
        };
        self.insns.truncate(self.insns.len() - 3);
        self.insns.push(fused);
    }

    fn step(&mut self, step: &Step, rest: &[Step], direction: Direction, follow: Follow) {
        let forward = direction == Direction::Forward;
        let insn = match *step {
            Step::Fail => Insn::Fail,
            Step::Literal(ref units) if units.len() <= SHORT_LITERAL => {
                let pass = if forward { Insn::Unit } else { Insn::UnitBehind };
                return self.insns.extend(units.iter().copied().map(pass));
            }
            Step::Literal(ref units) => self.literal(units, direction),
            Step::Unit(ref set) if forward => Insn::Set(Arc::new(SetMatcher::new(set))),
            Step::Unit(ref set) => Insn::SetBehind(Arc::new(SetMatcher::new(set))),
            Step::Run(ref run) => return self.run(run, rest, direction, follow),
            Step::Backref { backref, min, max, group } => return self.backref(backref, min..=max, group, rest, follow),
            Step::NotBackref(backref) => Insn::NotBackref(backref),
            Step::Assert(assertion) => Insn::Assert(assertion),
            Step::Peek { ref set, side, negated } => {
                Insn::Peek { side, negated, members: Arc::new(SetMatcher::new(set)) }
            }
            Step::Update(Update::Save { register, undo: false }) => Insn::Save(register),
            Step::Update(Update::Save { register, undo: true }) => Insn::SaveUndoably(register),
            Step::Update(Update::Push { stack, from }) => Insn::Push { stack, from },
            Step::Update(Update::PushWidth { stack, width }) => Insn::PushWidth { direction, stack, width },
            Step::Update(Update::Pop(stack)) => Insn::Pop(stack),
            Step::Update(Update::Transfer { push, pop, from }) => Insn::Transfer { push, pop, from },
            Step::Update(Update::Count(counter)) => Insn::Count(counter),
            Step::Update(Update::Uncount(counter)) => Insn::Uncount(counter),
            Step::Update(Update::BulkUpdate(bulk)) => Insn::BulkUpdate(direction, Arc::new(bulk)),
            Step::Alternation(ref branches) => return self.alternation(branches, direction, follow),
            Step::Loop(body, quantifier) => return self.repeat(body, quantifier, direction, follow),
            Step::Atomic(body) if follow.certain => return self.block(body, follow),
            Step::Atomic(body) => {
                let (enter, register) = (self.reserve(), self.allocate_pair());
                if !self.atomic_block(body) {
                    return;
                }
                self.insns[enter] = Insn::BeginAtomic(register);
                Insn::Cut(register)
            }
            Step::Look { body, negated: false } => {
                let register = self.allocate_pair();
                self.insns.push(Insn::BeginAtomic(register));
                self.atomic_block(body);
                Insn::CutAndReturn(register)
            }
            Step::Look { body, negated: true } => {
                let (attempt, register) = (self.reserve(), self.allocate_pair());
                self.atomic_block(body);
                self.insns[attempt] = Insn::Try { register, otherwise: self.here() + 1 };
                Insn::CutAndFail(register)
            }
            Step::IfGroup { group, is_stack, yes, no } => {
                let test = self.reserve();
                let target = self.either(yes, no, follow);
                return self.insns[test] = Insn::JumpIfUnset { is_stack, group, target };
            }
            Step::IfMatch { test, yes, no } => {
                let (attempt, register) = (self.reserve(), self.allocate_pair());
                self.atomic_block(test);
                self.insns.push(Insn::CutAndReturn(register));
                let otherwise = self.either(yes, no, follow);
                return self.insns[attempt] = Insn::Try { register, otherwise };
            }
        };
        self.insns.push(insn);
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
        self.insns[skip] = Insn::Jump(self.here());
        skip as Address + 1
    }

    fn literal(&self, units: &[u16], direction: Direction) -> Insn {
        let mut units = units.to_vec();
        if direction == Direction::Backward {
            units.reverse();
        }
        let narrow = || units.iter().map(|&unit| unit as u8).collect();
        Insn::Literal(direction, if self.ir.wide { bytemuck::cast_slice(&units).into() } else { narrow() })
    }
}
