//! Finds the registers on which success from each instruction may depend.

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
pub fn live_inputs(insns: &[Insn], predecessors: &[Vec<Address>]) -> Option<Vec<Vec<Input>>> {
    let mut readers: HashMap<Input, Vec<Address>> = HashMap::default();
    for (address, insn) in (0..).zip(insns) {
        inputs(insn).into_iter().for_each(|input| readers.entry(input).or_default().push(address));
    }
    let mut readers = Vec::from_iter(readers);
    readers.sort_unstable();

    let mut live = vec![Vec::new(); insns.len()];
    let mut allowance = MAX_VISITS;
    for (input, mut pending) in readers {
        while let Some(address) = pending.pop() {
            allowance = allowance.checked_sub(1)?;
            let here = &mut live[address as usize];
            if here.last() != Some(&input) {
                here.push(input);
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
