//! Finds the registers on which success from each instruction may depend.

use std::ops::Range;

use foldhash::HashMap;

use crate::ir::{Register, Source};
use crate::syntax::{Assertion, UNBOUNDED};

use super::insn::{Address, Insn};

/// Bounds the analysis, which is quadratic in the depth of nested loops.
const MAX_VISITS: usize = 1 << 22;

/// A value that an instruction reads in order to decide something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Input {
    /// A loop's counter, and the value from which on the loop tells no difference.
    Counter(Register, u32),
    /// Where a loop's current iteration began.
    IterationStart(Register),
    /// A register of a group.
    Group(Register),
    SearchStart,
}

/// For each instruction, the inputs that are live before it. `None` if the program is too intricate.
///
/// `scope` gives the lookaround or atomic group around an address. To get to its end takes only what it reads itself.
pub fn live_inputs(
    insns: &[Insn],
    predecessors: &[Vec<Address>],
    scope: impl Fn(Address) -> Range<Address>,
) -> Option<Vec<Vec<Input>>> {
    let mut readers: HashMap<Input, Vec<Address>> = HashMap::default();
    for (address, insn) in (0..).zip(insns) {
        inputs(insn).into_iter().for_each(|input| readers.entry(input).or_default().push(address));
    }
    let mut readers = Vec::from_iter(readers);
    readers.sort_unstable();

    let (mut live, mut visited) = (vec![Vec::new(); insns.len()], vec![None; insns.len()]);
    let mut allowance = MAX_VISITS;
    for (input, readers) in readers {
        let mut pending = readers.clone();
        while let Some(address) = pending.pop() {
            allowance = allowance.checked_sub(1)?;
            if visited[address as usize].replace(input) != Some(input) {
                let scope = scope(address);
                let first_inside = readers.get(readers.partition_point(|&reader| reader < scope.start));
                live[address as usize].extend(first_inside.filter(|&&reader| reader < scope.end).map(|_| input));
                let earlier = predecessors[address as usize].iter();
                pending.extend(earlier.filter(|&&earlier| !defines(&insns[earlier as usize], input)));
            }
        }
    }
    Some(live)
}

/// What only goes into a capture is left out: if the capture decides anything, its group is live.
fn inputs(insn: &Insn) -> Vec<Input> {
    let group = |source| match source {
        Source::Stack(stack) => vec![Input::Group(stack)],
        Source::Pair(start) => vec![Input::Group(start), Input::Group(start + 1)],
    };
    match *insn {
        Insn::Assert(Assertion::SearchStart) => vec![Input::SearchStart],
        Insn::Backref(backref) | Insn::PlainBackref(backref) | Insn::NotBackref(backref) => group(backref.source),
        Insn::BackrefLoop(ref run) | Insn::GiveBackCopy(ref run) => group(run.source),
        Insn::Possessive(ref run) | Insn::Greedy(ref run) | Insn::Lazy(ref run) => {
            run.budget.into_iter().map(Input::Group).collect()
        }
        Insn::TableLoop(ref table) => table.tested_counters().map(Input::Group).collect(),
        Insn::Pop(pop) | Insn::Uncount(pop) | Insn::Transfer { pop, .. } => vec![Input::Group(pop)],
        Insn::JumpIfUnset { group, .. } => vec![Input::Group(group)],
        Insn::Bounds { counter, min, max, .. } => {
            vec![Input::Counter(counter, if max == UNBOUNDED { min } else { max })]
        }
        // Its counter is live anyway, since `Bounds` comes next if there is a minimum.
        Insn::ExitIfEmpty { save, .. } => vec![Input::IterationStart(save)],
        _ => Vec::new(),
    }
}

fn defines(insn: &Insn, input: Input) -> bool {
    let (Input::Counter(register, _) | Input::IterationStart(register) | Input::Group(register)) = input else {
        return false;
    };
    match *insn {
        Insn::Save(written) | Insn::SaveUndoably(written) | Insn::Zero(written) => written == register,
        Insn::CapturedSet(pair, _) | Insn::CapturedSetRun { pair, .. } => (pair..=pair + 1).contains(&register),
        _ => false,
    }
}
