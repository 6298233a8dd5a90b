//! The interpreter: a backtracking matcher, which defines what every pattern means.
//!
//! It has an address in the program and a position in the text. An instruction succeeds and goes on, or fails. Where
//! there are two ways it takes one and pushes a *choice* for the other; failing pops the latest choice and goes on from
//! there. With no choice left the attempt has failed, and the next start is tried. [`super::vm`] has the stacks.
//!
//! `(?:ab|a)c` on `ac`:
//!
//! ```text
//! 0 Split 1, 4   both branches can begin with `a`: push a choice for 4 at position 0
//! 1 Unit a       position 1
//! 2 Unit b       fails: pop the choice, and go on at 4 with position 0
//! 3 Jump 5
//! 4 Unit a       position 1
//! 5 Unit c       position 2
//! 6 Match
//! ```
//!
//! A loop over a set is one instruction and one choice, however long it gets. `(a+)a` on `aaa`:
//!
//! ```text
//! 0 Save 2       register 2 holds 0, where the group starts
//! 1 Greedy a+    could take 3, but `a` has to follow: takes 2, pushes a choice for 2, and skips it
//! 2 GiveBack     only reached by failing: would end the run at 1
//! 3 Save 3       register 3 holds 2, where the group ends
//! 4 Unit a
//! 5 Match
//! ```
//!
//! A lookaround or atomic group is never backtracked into, so its end drops the choices made since its start. `(?!ab)`:
//!
//! ```text
//! 0 Try 4        store the number of choices, then push one for 4
//! 1 Unit a
//! 2 Unit b       if either fails, that choice leads to 4 at the old position
//! 3 CutAndFail   the body matched: drop that choice too, and fail
//! 4 Match
//! ```
//!
//! Only short instructions are inlined into the loop. With more, the compiler runs out of registers and every
//! instruction pays for it.

use crate::ir::{Source, Table};
use crate::prefilter::StartFilter;
use crate::program::{Insn, Program};
use crate::syntax::Direction;
use crate::text::{Unit, scan};

use super::primitives::{between, bulk_update, passed, transfer};
use super::vm::{Stop, Vm};

/// The most starts that are looked through between two checks of the fuel.
const STARTS_AT_A_TIME: usize = 16 << 10;

/// Goes on with the machine's search.
#[inline(never)]
pub fn run<U: Unit>(program: &Program, filter: &StartFilter, text: &[U], vm: &mut Vm) -> Stop {
    let mut has_attempt = vm.is_mid_attempt(program) || vm.thread.trail > 0;
    loop {
        if has_attempt {
            match attempt(&program.insns, text, vm) {
                Some(Stop::Matched) if vm.add_to_batch(program) => {}
                Some(stop) => return stop,
                None if vm.thread.low < vm.thread.high => {
                    vm.thread.low = vm.thread.low.max(filter.after_failure(text, vm.thread.start));
                }
                None => {}
            }
        }
        vm.thread.address = program.fail_address();
        if !vm.tick() {
            return Stop::OutOfFuel;
        }
        if vm.thread.low >= vm.thread.high {
            return Stop::Exhausted;
        }
        let start = next_start(program.direction, filter, text, vm);
        has_attempt = start.is_some();
        if let Some(start) = start {
            (vm.thread.address, vm.thread.start, vm.thread.position) = (0, start, start);
        }
    }
}

/// Uses up some starts, as far as the first that is worth an attempt.
#[inline(always)]
fn next_start<U: Unit>(direction: Direction, filter: &StartFilter, text: &[U], vm: &mut Vm) -> Option<usize> {
    let (low, high) = (vm.thread.low, vm.thread.high);
    let start;
    if direction == Direction::Forward {
        let end = high.min(low + STARTS_AT_A_TIME);
        start = filter.first(text, low, end);
        vm.thread.low = start.map_or(end, |start| start + 1);
    } else {
        let end = low.max(high.saturating_sub(STARTS_AT_A_TIME));
        start = filter.last(text, end, high);
        vm.thread.high = start.unwrap_or(end);
    }
    vm.burn_for_scan(2 * (high - low - (vm.thread.high - vm.thread.low)));
    start
}

/// Runs instructions until the attempt has succeeded or must pause. `None` if it has failed.
#[inline(never)]
fn attempt<U: Unit>(insns: &[Insn], text: &[U], vm: &mut Vm) -> Option<Stop> {
    let (mut address, mut position) = (vm.thread.address, vm.thread.position);
    loop {
        macro_rules! go {
            ($target:expr) => {{
                address = $target as usize;
                continue;
            }};
        }
        /// Pauses if the fuel is used up, to resume at this address.
        macro_rules! check_fuel {
            ($resume:expr) => {
                if !vm.tick() {
                    (vm.thread.address, vm.thread.position) = ($resume, position);
                    return Some(Stop::OutOfFuel);
                }
            };
        }
        /// Goes on at the given position, if there is one.
        macro_rules! go_from {
            ($end:expr, $target:expr) => {
                if let Some(end) = $end {
                    position = end;
                    go!($target);
                }
            };
        }
        // An arm that succeeds goes on by itself. One that falls out of the `match` has failed.
        match &insns[address] {
            Insn::Match => {
                vm.thread.position = position;
                return Some(Stop::Matched);
            }
            Insn::Fail => {}
            Insn::Unit(wanted) => {
                if text.get(position).is_some_and(|unit| unit.code() == *wanted) {
                    position += 1;
                    go!(address + 1);
                }
            }
            Insn::UnitBehind(wanted) => {
                if Direction::Backward.neighbour(text, position).is_some_and(|unit| unit.code() == *wanted) {
                    position -= 1;
                    go!(address + 1);
                }
            }
            Insn::Set(members) => {
                if text.get(position).is_some_and(|&unit| members.contains(unit)) {
                    position += 1;
                    go!(address + 1);
                }
            }
            Insn::CapturedSet(pair, members) => {
                if text.get(position).is_some_and(|&unit| members.contains(unit)) {
                    vm.store_pair(*pair, position, position + 1);
                    position += 1;
                    go!(address + 1);
                }
            }
            Insn::SetBehind(members) => {
                if Direction::Backward.neighbour(text, position).is_some_and(|unit| members.contains(unit)) {
                    position -= 1;
                    go!(address + 1);
                }
            }
            Insn::Literal(direction, bytes) => {
                vm.burn_for_scan(bytes.len());
                go_from!(literal(text, position, *direction, bytes), address + 1);
            }
            Insn::Peek { side, negated, members } => {
                if side.neighbour(text, position).is_some_and(|unit| members.contains(unit)) != *negated {
                    go!(address + 1);
                }
            }
            Insn::Assert(assertion) => {
                if assertion.holds(text, position, vm.thread.search_start) {
                    go!(address + 1);
                }
            }

            Insn::SetRun { min, members } => {
                let end = members.skip(text, position);
                vm.burn_for_scan(end - position);
                go_from!((end - position >= *min as usize).then_some(end), address + 1);
            }
            Insn::CapturedSetRun { pair, min, members } => {
                let end = members.skip(text, position);
                vm.burn_for_scan(end - position);
                vm.store_pair(*pair, position, end);
                go_from!((end - position >= *min as usize).then_some(end), address + 1);
            }
            Insn::Possessive(run) => go_from!(run.possessive(text, position, vm), address + 1),
            Insn::Greedy(run) => go_from!(run.greedy(text, position, address + 1, vm), address + 2),
            Insn::GiveBack(run) => go_from!(run.give_back(text, position, address, vm), address + 1),
            Insn::Lazy(run) => go_from!(run.lazy(text, position, address + 1, vm), address + 2),
            Insn::TakeMore(run) => go_from!(run.take_more(text, position, address, vm), address + 1),
            Insn::TableLoop(table) => {
                if table.can_start(text, position) {
                    position = table.run(text, position, vm);
                }
                go!(address + 1);
            }

            Insn::Backref(backref) => go_from!(backref.pass(text, position, vm), address + 1),
            Insn::PlainBackref(source) => {
                // Most backreferences fail at their first unit, and many have no other.
                if let Some(original) = vm.latest(*source).and_then(|capture| text.get(capture.range()))
                    && original.first().is_none_or(|first| text.get(position) == Some(first))
                    && (original.len() <= 1 || starts_with(text, position, original, vm))
                {
                    position += original.len();
                    go!(address + 1);
                }
            }
            Insn::NotBackref(backref) => {
                if backref.pass(text, position, vm).is_none() {
                    go!(address + 1);
                }
            }
            Insn::BackrefLoop(run) => go_from!(run.greedy(text, position, address + 1, vm), address + 2),
            Insn::GiveBackCopy(run) => go_from!(run.give_back(text, position, address, vm), address + 1),

            Insn::Save(register) => {
                vm.store(*register, position);
                go!(address + 1);
            }
            Insn::SaveUndoably(register) => {
                vm.set(*register, position);
                go!(address + 1);
            }
            Insn::Push { stack, from } => {
                vm.push_capture(*stack, between(vm.get(*from), position));
                go!(address + 1);
            }
            Insn::PushWidth { direction, stack, width } => {
                let start = direction.opposite().advance(position, *width as usize);
                vm.push_capture(*stack, between(start, position));
                go!(address + 1);
            }
            Insn::Pop(stack) => {
                if vm.pop_capture(*stack).is_some() {
                    go!(address + 1);
                }
            }
            Insn::Transfer { push, pop, from } => {
                if transfer(*push, *pop, between(vm.get(*from), position), vm) {
                    go!(address + 1);
                }
            }
            Insn::Zero(counter) => {
                vm.set(*counter, 0);
                go!(address + 1);
            }
            Insn::Count(counter) => {
                vm.set(*counter, vm.get(*counter) + 1);
                go!(address + 1);
            }
            Insn::Uncount(counter) => {
                if let Some(fewer) = vm.get(*counter).checked_sub(1) {
                    vm.set(*counter, fewer);
                    go!(address + 1);
                }
            }
            Insn::BulkUpdate(direction, bulk) => {
                bulk_update(bulk, position, *direction, vm);
                go!(address + 1);
            }

            Insn::Jump(target) => go!(*target),
            Insn::Split { side, first, second, viable } => {
                check_fuel!(address);
                let viable = viable.beside(text, position, *side);
                if viable & 1 != 0 {
                    if viable & 2 != 0 {
                        vm.push_backtrack(*second as usize, position, 0);
                    }
                    go!(*first);
                } else if viable != 0 {
                    go!(*second);
                }
            }
            Insn::Switch(switch) => {
                if let Some(target) = switch.target(Table::index(text, position, switch.side)) {
                    check_fuel!(address);
                    go!(target);
                }
            }
            Insn::Bounds { counter, min, max, body, exit } => {
                check_fuel!(address);
                match vm.get(*counter) as u32 {
                    count if count < *min => go!(*body),
                    count if count == *max => go!(*exit),
                    _ => go!(address + 1),
                }
            }
            Insn::ExitIfEmpty { save, counter, min, exit } => {
                if vm.get(*save) == position && vm.get(*counter) >= *min as usize {
                    go!(*exit);
                }
                go!(address + 1);
            }
            Insn::JumpIfUnset { is_stack, group, target } => {
                // .NET uses the length -2 to save a stack as empty, and a transfer can produce it.
                let is_marker = || vm.latest(Source::Stack(*group)).is_some_and(|top| top.start == top.end + 2);
                if vm.get(*group) == 0 || (*is_stack && is_marker()) {
                    go!(*target);
                }
                go!(address + 1);
            }

            Insn::BeginAtomic(register) => {
                vm.begin_atomic(*register, position);
                go!(address + 1);
            }
            Insn::Try { register, otherwise } => {
                vm.begin_atomic(*register, position);
                vm.push_backtrack(*otherwise as usize, position, 0);
                go!(address + 1);
            }
            Insn::Cut(register) => {
                vm.cut(*register);
                go!(address + 1);
            }
            Insn::CutAndReturn(register) => {
                vm.cut(*register);
                check_fuel!(address);
                position = vm.get(*register + 1);
                go!(address + 1);
            }
            Insn::CutAndFail(register) => vm.cut(*register),

            Insn::Memo(point) => {
                let Some(row) = vm.memo_row(point, position) else { go!(address + 2) };
                let (word, bit) = vm.memo_bit(position, row);
                if *word & bit == 0 {
                    vm.push_backtrack(address + 1, position, row);
                    go!(address + 2);
                }
            }
            Insn::Remember => {
                let (word, bit) = vm.memo_bit(position, vm.thread.bound);
                *word |= bit;
            }
        }

        if vm.thread.choices > 0 {
            check_fuel!(insns.len() - 1);
        }
        (address, position) = vm.backtrack()?;
    }
}

#[inline(never)]
fn starts_with<U: Unit>(text: &[U], position: usize, wanted: &[U], vm: &mut Vm) -> bool {
    vm.burn_for_scan(wanted.len());
    passed(text, position, wanted.len(), Direction::Forward).is_some_and(|units| scan::equal(units, wanted))
}

#[inline(never)]
fn literal<U: Unit>(text: &[U], position: usize, direction: Direction, bytes: &[u8]) -> Option<usize> {
    let units = passed(text, position, bytes.len() / size_of::<U>(), direction)?;
    scan::equal(bytemuck::cast_slice(units), bytes).then(|| direction.advance(position, units.len()))
}
