//! Rewrites a program so that it never fails twice in the same way.
//!
//! Wherever two paths meet, and no group decides what follows, a [`Insn::Memo`] goes in front. A run with no maximum
//! is spelt out as a loop with such a meeting in each iteration, or else each entry into it would scan it again.
//!
//! A lookaround that leaves no capture behind only has to know whether it succeeds, so there successes are remembered
//! too. In any other, and in an atomic group, runs stay whole: they often succeed, and would be passed unit by unit each
//! time. So do those in a lookaround that remember their own ends and failures.

use std::sync::Arc;

use crate::ir::{Register, SetMatcher, Table};
use crate::syntax::Direction;

use super::insn::{Address, Insn, Program, margin, unique_number};
use super::liveness::{Input, live_inputs};
use super::operands::{MemoPoint, Repetition};
use super::scopes::Scopes;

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
    let scopes = Scopes::new(insns);
    let live = live_inputs(insns, &predecessors, |address| scopes.around(address as usize).addresses.clone())?;

    let mut rewriter = Rewriter { insns: Vec::new(), rows: 0, on_success: None };
    let mut new_addresses = Vec::with_capacity(insns.len());
    let mut copied = Vec::new();
    let mut is_replaced = false;
    for (address, insn) in insns.iter().enumerate() {
        new_addresses.push(rewriter.here());
        if std::mem::take(&mut is_replaced) && matches!(insn, Insn::GiveBack(_) | Insn::TakeMore(_)) {
            continue;
        }
        let scope = scopes.around(address);
        rewriter.on_success = scope.is_bare_test.then(|| scope.addresses.end - 1);
        let is_last = matches!(insn, Insn::Match | Insn::Fail) || address as Address + 1 == scope.addresses.end;
        if predecessors[address].len() + usize::from(address == 0) > 1 && !is_last {
            rewriter.memo(&live[address]);
        }
        let may_spell_out = match insn {
            _ if scopes.is_top_level(address) => true,
            Insn::Greedy(run) => scope.is_bare_test && !run.remembers_failures,
            _ => scope.is_bare_test && matches!(insn, Insn::Lazy(_)),
        };
        is_replaced = may_spell_out && rewriter.spell_out(insn, live.get(address + 1).map_or(&[], |live| live));
        if let (true, Insn::CutAndReturn(register) | Insn::CutAndFail(register)) = (scope.is_bare_test, insn) {
            rewriter.insns.push(Insn::Succeed(*register));
        }
        // What a table loop skips would not be remembered, and the loop around it does the same.
        let is_dropped = matches!(insn, Insn::TableLoop(_)) && point(&live[address], 0).is_some();
        if !is_replaced && !is_dropped {
            copied.push(rewriter.insns.len());
            rewriter.insns.push(insn.clone());
        }
    }
    let Rewriter { mut insns, mut rows, .. } = rewriter;
    let remembers_successes = insns.iter().any(|insn| matches!(insn, Insn::Memo(_, Some(_))));
    copied.extend((0..insns.len()).filter(|&address| matches!(insns[address], Insn::Memo(..))));
    for address in copied {
        insns[address].for_each_target(|target| *target = new_addresses[*target as usize]);
    }
    rows <<= u32::from(remembers_successes);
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

fn exactly(units: usize, run: &Repetition) -> Insn {
    Insn::Possessive(Arc::new(Repetition { min: units, max: units, is_open_ended: false, ..run.clone() }))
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
    /// The old address of the end of the lookaround, in one whose successes are remembered.
    on_success: Option<Address>,
}

impl Rewriter {
    fn here(&self) -> Address {
        self.insns.len() as Address
    }

    fn memo(&mut self, live: &[Input]) {
        let Some((point, rows)) = point(live, self.rows).filter(|_| self.rows < MAX_ROWS) else { return };
        self.rows += rows;
        self.insns.extend([Insn::Memo(Arc::new(point), self.on_success), Insn::Remember]);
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
        if !run.is_open_ended || (run.stride > 1 && greed == Greed::Possessive) {
            return false;
        }
        self.insns.extend(pair.map(Insn::Save));
        self.insns.extend((run.min > 0).then(|| exactly(run.min, &run)));
        self.iterate(&run, greed, live);
        self.insns.extend(pair.map(|pair| Insn::Save(pair + 1)));
        true
    }

    fn iterate(&mut self, run: &Repetition, greed: Greed, live: &[Input]) {
        let (side, set, next) = (run.direction, &run.set, run.next.first_set(1));
        let members = Arc::new(SetMatcher::new(set));
        // The split stands at the end, since only a split may go backward.
        let entry = self.here();
        let (body, test) = (entry + 1, entry + 2);
        let pass = if side == Direction::Forward { Insn::Set } else { Insn::SetBehind };
        self.insns
            .extend([Insn::Jump(test), if run.stride > 1 { exactly(run.stride, run) } else { pass(members.clone()) }]);
        self.memo(live);
        let again = (body, set.possible());
        let leave = (self.here() + 1, if greed == Greed::Possessive { !set.certain() } else { next });
        let (first, second) = if greed == Greed::Lazy { (leave, again) } else { (again, leave) };
        let viable = Arc::new(Table::pair(first.1, second.1));
        self.insns.push(Insn::Split { side, first: first.0, second: second.0, viable });
        self.insns.extend((greed == Greed::Possessive).then_some(Insn::Peek { side, negated: true, members }));
    }
}
