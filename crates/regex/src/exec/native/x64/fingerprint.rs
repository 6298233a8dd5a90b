//! Finds what must stand at fixed offsets from the start of a match, by following the program's first instructions.

use std::collections::{BTreeMap, VecDeque};

use crate::ir::{FirstSet, Ranges, Register, SetCache, Source};
use crate::program::{Insn, Program, Repetition};
use crate::syntax::ast::{Assertion, Direction};
use crate::syntax::class::Folding;
use crate::text::LF;

const MAX_PATHS: usize = 128;
/// A run of variable length doubles a path only while there are fewer than this.
const MAX_PATHS_FOR_RUNS: usize = 4;
const MAX_FACTS: usize = 24;
const MAX_STEPS: usize = 128;
const MAX_OFFSET: i32 = 1 << 12;

/// One way for a match to begin. It says nothing of offsets that lie outside the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fingerprint {
    pub sets: BTreeMap<i32, Ranges>,
    pub twins: Vec<Twins>,
}

/// Two offsets that hold the same unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Twins {
    pub offsets: [i32; 2],
    pub ignores_case: bool,
}

impl Fingerprint {
    pub fn require(&mut self, offset: i32, set: Ranges) {
        let known = self.sets.get(&offset).map(|known| known.intersection(&set));
        self.sets.insert(offset, known.unwrap_or(set));
    }
}

#[derive(Clone, Default, PartialEq)]
struct Path {
    address: usize,
    offset: i32,
    facts: Fingerprint,
    saves: Vec<(Register, i32)>,
    /// For each lookaround that the path is in, the address after it and the offset that it returns to.
    returns: Vec<(usize, i32)>,
}

/// Every match begins in one of these ways.
pub fn fingerprints(program: &Program, wide: bool, sets: &mut SetCache) -> Vec<Fingerprint> {
    let pending = VecDeque::from([Path::default()]);
    let mut explorer = Explorer { insns: &program.insns, wide, sets, pending, finished: Vec::new(), forks: 0 };
    while let Some(mut path) = explorer.pending.pop_front() {
        let mut steps = 0;
        let outcome = loop {
            steps += 1;
            let is_spent = steps > MAX_STEPS || path.facts.sets.len() > MAX_FACTS || path.offset.abs() > MAX_OFFSET;
            match if is_spent { Outcome::Unknown } else { explorer.step(&mut path) } {
                Outcome::Next => {}
                Outcome::Unknown if !is_spent && !path.returns.is_empty() => path.leave_lookaround(),
                outcome => break outcome,
            }
        };
        if outcome == Outcome::Unknown && !explorer.finished.contains(&path.facts) {
            explorer.finished.push(path.facts);
        }
    }
    explorer.finished
}

#[derive(PartialEq)]
enum Outcome {
    Next,
    /// The path has failed, or has been replaced by others.
    Gone,
    /// What follows lies at no fixed offset.
    Unknown,
}

impl Path {
    /// The offset of the unit on that side.
    fn beside(&self, side: Direction) -> i32 {
        self.offset - side as i32
    }

    fn pass(&mut self, set: &Ranges, direction: Direction, count: usize) {
        let (count, sign) = (count.min(2 * MAX_OFFSET as usize + 1) as i32, 1 - 2 * direction as i32);
        for index in 0..count.min(MAX_FACTS as i32 / 2) {
            self.facts.require(self.beside(direction) + sign * index, set.clone());
        }
        self.offset += sign * count;
    }

    fn saved(&self, register: Register) -> Option<i32> {
        self.saves.iter().rfind(|save| save.0 == register).map(|save| save.1)
    }

    /// What was saved inside it is not known any more, nor is what it may have saved later.
    fn leave_lookaround(&mut self) {
        (self.address, self.offset) = self.returns.pop().unwrap_or_default();
        self.saves.clear();
    }
}

struct Explorer<'a> {
    insns: &'a [Insn],
    wide: bool,
    sets: &'a mut SetCache,
    pending: VecDeque<Path>,
    finished: Vec<Fingerprint>,
    forks: usize,
}

impl Explorer<'_> {
    fn paths(&self) -> usize {
        self.pending.len() + self.finished.len() + 1
    }

    fn step(&mut self, path: &mut Path) -> Outcome {
        let (insns, address) = (self.insns, path.address);
        path.address += 1;
        match insns[address] {
            Insn::Fail | Insn::CutAndFail(_) => return Outcome::Gone,
            Insn::Unit(unit) => path.pass(&Ranges::of_unit(unit), Direction::Forward, 1),
            Insn::UnitBehind(unit) => path.pass(&Ranges::of_unit(unit), Direction::Backward, 1),
            Insn::Set(ref members) => path.pass(&self.sets.ranges(&members.set), Direction::Forward, 1),
            Insn::SetBehind(ref members) => path.pass(&self.sets.ranges(&members.set), Direction::Backward, 1),
            Insn::CapturedSet(pair, ref members) => {
                path.saves.extend([(pair, path.offset), (pair + 1, path.offset + 1)]);
                path.pass(&self.sets.ranges(&members.set), Direction::Forward, 1);
            }
            Insn::Literal(direction, ref bytes) => return self.literal(path, direction, bytes),
            Insn::Peek { side, negated, ref members } => {
                let set = self.sets.ranges(&members.set);
                path.facts.require(path.beside(side), if negated { set.complement(self.wide) } else { set });
            }
            Insn::Assert(assertion) => match assertion {
                Assertion::Start => path.facts.require(path.offset - 1, Ranges::default()),
                Assertion::End => path.facts.require(path.offset, Ranges::default()),
                Assertion::LineStart => path.facts.require(path.offset - 1, Ranges::of_unit(LF)),
                Assertion::LineEnd | Assertion::EndOrFinalLf => path.facts.require(path.offset, Ranges::of_unit(LF)),
                Assertion::SearchStart | Assertion::Boundary { .. } => {}
            },
            Insn::SetRun { min, ref members } => {
                return self.run(path, &Repetition::at_least(min as usize, &members.set));
            }
            Insn::CapturedSetRun { pair, min, ref members } => {
                path.saves.retain(|save| save.0 != pair);
                return self.run(path, &Repetition::at_least(min as usize, &members.set));
            }
            Insn::Possessive(ref run) => return self.run(path, run),
            Insn::Greedy(ref run) | Insn::Lazy(ref run) => {
                path.address += 1;
                return self.run(path, run);
            }
            Insn::PlainBackref(source) => return copy(path, source, false),
            // Below 256, the two cases of a letter differ in one bit.
            Insn::Backref(backref) if !self.wide && backref.direction == Direction::Forward => {
                return copy(path, backref.source, backref.folding != Folding::None);
            }
            Insn::BackrefLoop(ref run) if run.min > 0 => {
                copy(path, run.source, false);
                return Outcome::Unknown;
            }
            Insn::Save(register) | Insn::SaveUndoably(register) => path.saves.push((register, path.offset)),
            Insn::Jump(target) => path.address = target as usize,
            Insn::Split { side, first, second, ref viable } => {
                let ways = viable.first_set(1) | viable.first_set(2);
                return self.fork(path, &[first, second], side, ways);
            }
            Insn::Switch(ref switch) => {
                let mut ways = FirstSet::NONE;
                (0..=0x100).filter(|&unit| switch.target(unit.into()).is_some()).for_each(|unit| ways.insert(unit));
                return self.fork(path, &switch.targets, switch.side, ways);
            }
            Insn::Bounds { .. } | Insn::ExitIfEmpty { .. } | Insn::JumpIfUnset { .. } => {
                return self.fork(path, &insns[address].successors(address as u32), Direction::Forward, FirstSet::ALL);
            }
            Insn::BeginAtomic(register) => {
                let end = self.end_of(address, register);
                path.returns.extend(matches!(insns[end], Insn::CutAndReturn(_)).then_some((end + 1, path.offset)));
            }
            // Its test is passed over.
            Insn::Try { register, otherwise } => {
                let end = self.end_of(address, register) as u32;
                let ways =
                    [otherwise, if matches!(insns[end as usize], Insn::CutAndFail(_)) { otherwise } else { end + 1 }];
                path.saves.clear();
                return self.fork(path, &ways, Direction::Forward, FirstSet::ALL);
            }
            Insn::CutAndReturn(_) => (_, path.offset) = path.returns.pop().unwrap_or_default(),
            Insn::Memo(_) => path.address += 1,
            Insn::Cut(_) | Insn::NotBackref(_) | Insn::Push { .. } | Insn::PushWidth { .. } | Insn::Pop(_) => {}
            Insn::Transfer { .. } | Insn::Zero(_) | Insn::Count(_) | Insn::Uncount(_) | Insn::BulkUpdate(..) => {}
            _ => return Outcome::Unknown,
        }
        Outcome::Next
    }

    fn end_of(&self, address: usize, register: Register) -> usize {
        let is_end = |insn: &Insn| matches!(*insn, Insn::Cut(cut) | Insn::CutAndReturn(cut) | Insn::CutAndFail(cut) if cut == register);
        address + self.insns[address..].iter().position(is_end).unwrap_or_default()
    }

    fn literal(&self, path: &mut Path, direction: Direction, bytes: &[u8]) -> Outcome {
        let units = bytes
            .chunks(1 + usize::from(self.wide))
            .map(|unit| u16::from_le_bytes([unit[0], *unit.get(1).unwrap_or(&0)]));
        let units: Vec<u16> = match direction {
            Direction::Forward => units.take(MAX_FACTS + 1).collect(),
            Direction::Backward => units.rev().take(MAX_FACTS + 1).collect(),
        };
        units.iter().for_each(|&unit| path.pass(&Ranges::of_unit(unit), direction, 1));
        if units.len() > MAX_FACTS { Outcome::Unknown } else { Outcome::Next }
    }

    /// The path goes on after the minimum. Another takes one iteration more.
    fn run(&mut self, path: &mut Path, run: &Repetition) -> Outcome {
        let set = self.sets.ranges(&run.set);
        path.pass(&set, run.direction, run.min);
        if run.min < run.max {
            if self.paths() >= MAX_PATHS_FOR_RUNS || !path.returns.is_empty() {
                return Outcome::Unknown;
            }
            let mut longer = path.clone();
            longer.pass(&set, run.direction, run.stride);
            if run.max - run.min == run.stride {
                self.pending.push_back(longer)
            } else {
                self.finished.push(longer.facts)
            }
        }
        Outcome::Next
    }

    /// `ways` is what may lie on that side if any of the targets is to succeed.
    fn fork(&mut self, path: &mut Path, targets: &[u32], side: Direction, ways: FirstSet) -> Outcome {
        self.forks += 1;
        if self.paths() + targets.len() > MAX_PATHS || self.forks > 2 * MAX_PATHS {
            path.facts.require(path.beside(side), Ranges::covering(ways, self.wide));
            return Outcome::Unknown;
        }
        for &target in targets {
            let way = Path { address: target as usize, ..path.clone() };
            if !self.pending.contains(&way) {
                self.pending.push_back(way);
            }
        }
        Outcome::Gone
    }
}

/// A backreference, to a group whose place may be known.
fn copy(path: &mut Path, source: Source, ignores_case: bool) -> Outcome {
    let Source::Pair(pair) = source else { return Outcome::Unknown };
    let Some((start, end)) = path.saved(pair).zip(path.saved(pair + 1)) else { return Outcome::Unknown };
    for index in 0..(end - start).min(2) {
        path.facts.twins.push(Twins { offsets: [start + index, path.offset + index], ignores_case });
    }
    path.offset += end - start;
    Outcome::Next
}
