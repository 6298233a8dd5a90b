//! Rewrites a program so that it never fails twice in the same way.
//!
//! Wherever two paths meet, and no group decides what follows, a [`Insn::Memo`] goes in front. A run with no maximum
//! is spelt out as a loop with such a meeting in each iteration, or else each entry into it would scan it again. Runs
//! in lookarounds and atomic groups stay whole: those often succeed, and a success is not remembered.

use std::sync::Arc;

use crate::ir::{CharSet, FirstSet, Register, SetMatcher, Table};
use crate::syntax::Direction;

use super::insn::{Address, Insn, Program, margin, unique_number};
use super::liveness::{Input, live_inputs};
use super::operands::{MemoPoint, Repetition};

/// The most states of its loops for which one place is remembered.
const MAX_ROWS_OF_POINT: u32 = 1 << 10;
const MAX_ROWS: u32 = 1 << 20;

/// `None` if there is nothing to remember.
pub fn memoise(program: &Program) -> Option<Program> {
    let insns = &program.insns;
    let mut predecessors = vec![Vec::new(); insns.len()];
    for (address, insn) in (0..).zip(insns) {
        insn.successors(address).into_iter().for_each(|next| predecessors[next as usize].push(address));
    }
    let live = live_inputs(insns, &predecessors)?;

    let mut rewriter = Rewriter { insns: Vec::new(), rows: 0 };
    let mut new_addresses = Vec::with_capacity(insns.len());
    let mut copied = Vec::new();
    let mut atomic_depth = 0;
    let mut is_replaced = false;
    for (address, insn) in insns.iter().enumerate() {
        new_addresses.push(rewriter.here());
        if std::mem::take(&mut is_replaced) && matches!(insn, Insn::GiveBack(_) | Insn::TakeMore(_)) {
            continue;
        }
        if predecessors[address].len() + usize::from(address == 0) > 1 && !matches!(insn, Insn::Match | Insn::Fail) {
            rewriter.memo(&live[address]);
        }
        is_replaced = atomic_depth == 0 && rewriter.spell_out(insn, live.get(address + 1).map_or(&[], |live| live));
        // What a table loop skips would not be remembered, and the loop around it does the same.
        let is_dropped = matches!(insn, Insn::TableLoop(_)) && point(&live[address], 0).is_some();
        if !is_replaced && !is_dropped {
            copied.push(rewriter.insns.len());
            rewriter.insns.push(insn.clone());
        }
        match insn {
            Insn::BeginAtomic(_) | Insn::Try { .. } => atomic_depth += 1,
            Insn::Cut(_) | Insn::CutAndReturn(_) | Insn::CutAndFail(_) => atomic_depth -= 1,
            _ => {}
        }
    }
    let Rewriter { mut insns, rows } = rewriter;
    for address in copied {
        insns[address].for_each_target(|target| *target = new_addresses[*target as usize]);
    }
    let (margin, readouts) = (margin(&insns), program.readouts.clone());
    (rows > 0).then(|| Program { id: unique_number(), insns, margin, memo_rows: rows as usize, readouts, ..*program })
}

/// The point for a place with these live inputs, and how many rows it needs, if it can be remembered.
fn point(live: &[Input], first_row: u32) -> Option<(MemoPoint, u32)> {
    let (mut point, mut rows) = (MemoPoint { first_row, counters: Vec::new(), iteration_starts: Vec::new() }, 1u32);
    for input in live {
        match *input {
            Input::Counter(counter, highest) => {
                rows = rows.checked_mul(highest + 1).filter(|&rows| rows <= MAX_ROWS_OF_POINT)?;
                point.counters.push((counter, highest));
            }
            Input::IterationStart(start) => point.iteration_starts.push(start),
            Input::Group(_) | Input::SearchStart => return None,
        }
    }
    Some((point, rows))
}

#[derive(Clone, Copy, PartialEq)]
enum Greed {
    Possessive,
    Greedy,
    Lazy,
}

struct Rewriter {
    insns: Vec<Insn>,
    rows: u32,
}

impl Rewriter {
    fn here(&self) -> Address {
        self.insns.len() as Address
    }

    fn memo(&mut self, live: &[Input]) {
        let Some((point, rows)) = point(live, self.rows).filter(|_| self.rows < MAX_ROWS) else { return };
        self.rows += rows;
        self.insns.extend([Insn::Memo(Arc::new(point)), Insn::Remember]);
    }

    /// Adds a loop that does what the instruction does, if that is a run with no maximum. `live` holds after it.
    fn spell_out(&mut self, insn: &Insn, live: &[Input]) -> bool {
        let table_run = |min: u32, members: &SetMatcher| Repetition::at_least(min as usize, &members.set);
        let (run, greed, pair): (Repetition, Greed, Option<Register>) = match insn {
            _ if point(live, 0).is_none() => return false,
            Insn::SetRun { min, members } => (table_run(*min, members), Greed::Possessive, None),
            Insn::CapturedSetRun { pair, min, members } => (table_run(*min, members), Greed::Possessive, Some(*pair)),
            Insn::Possessive(run) => (Repetition::clone(run), Greed::Possessive, None),
            Insn::Greedy(run) => (Repetition::clone(run), Greed::Greedy, None),
            Insn::Lazy(run) => (Repetition::clone(run), Greed::Lazy, None),
            _ => return false,
        };
        if run.max != usize::MAX || run.stride > 1 || run.budget.is_some() || run.copies > 0 {
            return false;
        }
        let (side, set, next) = (run.direction, run.set.clone(), run.next.first_set(1));
        self.insns.extend(pair.map(Insn::Save));
        self.insns.extend((run.min > 0).then(|| Insn::Possessive(Arc::new(Repetition { max: run.min, ..run }))));
        self.iterate(&set, side, greed, next, live);
        self.insns.extend(pair.map(|pair| Insn::Save(pair + 1)));
        true
    }

    fn iterate(&mut self, set: &CharSet, side: Direction, greed: Greed, next: FirstSet, live: &[Input]) {
        let members = Arc::new(SetMatcher::new(set));
        // The split stands at the end, since only a split may go backward.
        let entry = self.here();
        let (body, test) = (entry + 1, entry + 2);
        let pass = if side == Direction::Forward { Insn::Set } else { Insn::SetBehind };
        self.insns.extend([Insn::Jump(test), pass(members.clone())]);
        self.memo(live);
        let again = (body, set.possible());
        let leave = (self.here() + 1, if greed == Greed::Possessive { !set.certain() } else { next });
        let (first, second) = if greed == Greed::Lazy { (leave, again) } else { (again, leave) };
        let viable = Arc::new(Table::pair(first.1, second.1));
        self.insns.push(Insn::Split { side, first: first.0, second: second.0, viable });
        self.insns.extend((greed == Greed::Possessive).then_some(Insn::Peek { side, negated: true, members }));
    }
}
