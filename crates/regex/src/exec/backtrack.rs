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
use crate::prefilter::{Candidates, Prefilter, Scan, StartFilter};
use crate::program::{Insn, Program};
use crate::syntax::Direction::{self, Backward, Forward};
use crate::text::{Span, Unit, scan};

use super::primitives::{bulk_update, passed, transfer};
use super::vm::{Stop, Vm};

/// The most starts that are looked through between two checks of the fuel.
const STARTS_AT_A_TIME: usize = 16 << 10;

/// Goes on with the machine's search. It panics unless that is one of this program, in a text of this length.
#[inline(never)]
pub fn run<U: Unit>(program: &Program, filter: &StartFilter, scan: Option<&Scan>, text: &[U], vm: &mut Vm) -> Stop {
    assert!(vm.thread.search == (program.id, text.len()));
    let mut scan = scan.map(|scan| (scan, Candidates::default()));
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
        let start = next_start(program.direction, filter, &mut scan, text, vm);
        has_attempt = start.is_some();
        if let Some(start) = start {
            (vm.thread.address, vm.thread.start, vm.thread.position) = (0, start, start);
        }
    }
}

/// Uses up some starts, as far as the first that is worth an attempt.
#[inline(always)]
fn next_start<U: Unit>(
    direction: Direction,
    filter: &StartFilter,
    scan: &mut Option<(&Scan, Candidates)>,
    text: &[U],
    vm: &mut Vm,
) -> Option<usize> {
    let (low, high) = (vm.thread.low, vm.thread.high);
    let start;
    if direction == Forward {
        let end = high.min(low + STARTS_AT_A_TIME);
        start = match scan {
            // A scan takes for granted that the start before has been tried.
            Some(_) if low == vm.thread.first && filter.leading_run.is_some() && filter.admits(text, low, Forward) => {
                Some(low)
            }
            Some((scan, candidates)) => scan.resume(filter, text, low, end, candidates),
            None => filter.find(text, low, end),
        };
        vm.thread.low = start.map_or(end, |start| start + 1);
    } else {
        let end = low.max(high.saturating_sub(STARTS_AT_A_TIME));
        start = filter.last(text, end, high);
        vm.thread.high = start.unwrap_or(end);
    }
    let passed = high - low - (vm.thread.high - vm.thread.low);
    vm.burn_for_scan(if scan.is_some() { passed / 4 } else { 2 * passed });
    start
}

/// Runs the one instruction that native code has left to the interpreter. False if the fuel is used up after it.
#[cfg(all(feature = "jit", target_arch = "x86_64"))]
#[inline(never)]
pub(super) fn stand_in<U: Unit>(program: &Program, text: &[U], vm: &mut Vm) -> bool {
    assert!(vm.thread.search == (program.id, text.len()));
    let (address, position) = (vm.thread.address, vm.thread.position);
    let (end, skipped) = match &program.insns[address] {
        Insn::SetRun { min, members } | Insn::CapturedSetRun { min, members, .. } => {
            let end = members.run_end(text, position, address, vm);
            if let Insn::CapturedSetRun { pair, .. } = program.insns[address] {
                vm.store_pair(pair, position, end);
            }
            ((end - position >= *min as usize).then_some(end), 0)
        }
        Insn::Possessive(run) => (run.possessive(text, position, address, vm), 0),
        Insn::Greedy(run) => (run.greedy(text, position, address + 1, vm), 1),
        Insn::GiveBack(run) => (run.give_back(text, position, address, vm), 0),
        Insn::TakeMore(run) => (run.take_more(text, position, address, vm), 0),
        Insn::Succeed(register) => {
            vm.remember_successes(&program.insns, *register);
            (Some(position), 0)
        }
        insn => unreachable!("native code runs {insn:?} itself"),
    };
    (vm.thread.address, vm.thread.position) =
        end.map_or((program.fail_address(), position), |end| (address + 1 + skipped, end));
    vm.taken.0 |= crate::tuning::Tuning::NATIVE;
    vm.thread.fuel -= 1;
    vm.thread.fuel > 0
}

/// Runs instructions until the attempt has succeeded or must pause. `None` if it has failed.
#[inline(never)]
fn attempt<U: Unit>(insns: &[Insn], text: &[U], vm: &mut Vm) -> Option<Stop> {
    let (mut address, mut position) = (vm.thread.address, vm.thread.position);
    /// Pauses if the fuel is used up, to resume at this address.
    macro_rules! check_fuel {
        ($resume:expr) => {
            if !vm.tick() {
                (vm.thread.address, vm.thread.position) = ($resume, position);
                return Some(Stop::OutOfFuel);
            }
        };
    }
    loop {
        // Leaving this loop is failing. An arm that gets to its end goes on with the next instruction.
        'instruction: loop {
            macro_rules! go {
                ($target:expr) => {{
                    address = $target as usize;
                    continue 'instruction;
                }};
            }
            macro_rules! require {
                ($holds:expr) => {
                    if !$holds {
                        break 'instruction;
                    }
                };
            }
            /// Moves to the position, or fails if there is none. Then it skips so many instructions.
            macro_rules! move_to {
                ($end:expr $(, skip $skipped:literal)?) => {{
                    let Some(end) = $end else { break 'instruction };
                    position = end;
                    $(address += $skipped;)?
                }};
            }
            match &insns[address] {
                Insn::Match => {
                    (vm.thread.address, vm.thread.position) = (insns.len() - 1, position);
                    return Some(Stop::Matched);
                }
                Insn::Fail => break,
                Insn::Unit(wanted) => move_to!(pass(text, position, Forward, |unit| unit.code() == *wanted)),
                Insn::UnitBehind(wanted) => move_to!(pass(text, position, Backward, |unit| unit.code() == *wanted)),
                Insn::Set(members) => move_to!(pass(text, position, Forward, |unit| members.contains(unit))),
                Insn::SetBehind(members) => move_to!(pass(text, position, Backward, |unit| members.contains(unit))),
                Insn::CapturedSet(pair, members) => {
                    move_to!(pass(text, position, Forward, |unit| members.contains(unit)));
                    vm.store_pair(*pair, position - 1, position);
                }
                Insn::Literal(direction, bytes) => {
                    vm.burn_for_scan(bytes.len());
                    move_to!(literal(text, position, *direction, bytes));
                }
                Insn::Peek { side, negated, members } => {
                    require!(side.neighbour(text, position).is_some_and(|unit| members.contains(unit)) != *negated);
                }
                Insn::Assert(assertion) => require!(assertion.holds(text, position, vm.thread.search_start)),

                Insn::SetRun { min, members } => {
                    let end = members.run_end(text, position, address, vm);
                    move_to!((end - position >= *min as usize).then_some(end));
                }
                Insn::CapturedSetRun { pair, min, members } => {
                    let end = members.run_end(text, position, address, vm);
                    vm.store_pair(*pair, position, end);
                    move_to!((end - position >= *min as usize).then_some(end));
                }
                Insn::Possessive(run) => move_to!(run.possessive(text, position, address, vm)),
                Insn::Greedy(run) => move_to!(run.greedy(text, position, address + 1, vm), skip 1),
                Insn::GiveBack(run) => move_to!(run.give_back(text, position, address, vm)),
                Insn::Lazy(run) => move_to!(run.lazy(text, position, address + 1, vm), skip 1),
                Insn::TakeMore(run) => move_to!(run.take_more(text, position, address, vm)),
                Insn::TableLoop(table) if table.can_start(text, position) => position = table.run(text, position, vm),
                Insn::TableLoop(_) => {}

                Insn::Backref(backref) => move_to!(backref.pass(text, position, vm)),
                Insn::PlainBackref(backref) => {
                    let Some(original) = vm.latest(backref.source).and_then(|it| text.get(it.range())) else { break };
                    // Most backreferences fail at their first unit, and many have no other.
                    require!(original.first().is_none_or(|first| text.get(position) == Some(first)));
                    require!(original.len() <= 1 || starts_with(text, position, original, vm));
                    position += original.len();
                }
                Insn::NotBackref(backref) => require!(backref.pass(text, position, vm).is_none()),
                Insn::BackrefLoop(run) => move_to!(run.greedy(text, position, address + 1, vm), skip 1),
                Insn::GiveBackCopy(run) => move_to!(run.give_back(text, position, address, vm)),

                Insn::Save(register) => vm.store(*register, position),
                Insn::SaveUndoably(register) => vm.set(*register, position),
                Insn::Push { stack, from } => vm.push_capture(*stack, Span::between(vm.get(*from), position)),
                &Insn::PushWidth { direction, stack, width } => {
                    vm.push_passed(stack, position, width as usize, direction)
                }
                Insn::Pop(stack) => require!(vm.pop_capture(*stack).is_some()),
                Insn::Transfer { push, pop, from } => {
                    require!(transfer(*push, *pop, Span::between(vm.get(*from), position), vm));
                }
                Insn::Zero(counter) => vm.set(*counter, 0),
                Insn::Count(counter) => vm.set(*counter, vm.get(*counter) + 1),
                Insn::Uncount(counter) if vm.get(*counter) == 0 => break,
                Insn::Uncount(counter) => vm.set(*counter, vm.get(*counter) - 1),
                Insn::BulkUpdate(direction, bulk) => bulk_update(bulk, position, *direction, vm),

                Insn::Jump(target) => go!(*target),
                Insn::Split { side, first, second, viable } => {
                    check_fuel!(address);
                    let viable = viable.beside(text, position, *side);
                    if viable & 1 == 0 {
                        require!(viable != 0);
                        go!(*second);
                    } else if viable & 2 != 0 {
                        vm.push_backtrack(*second as usize, position, 0);
                    }
                    go!(*first);
                }
                Insn::Switch(switch) => {
                    let Some(target) = switch.target(Table::index(text, position, switch.side)) else { break };
                    check_fuel!(address);
                    go!(target);
                }
                Insn::Bounds { counter, min, max, body, exit } => {
                    check_fuel!(address);
                    match vm.get(*counter) as u32 {
                        count if count < *min => go!(*body),
                        count if count == *max => go!(*exit),
                        _ => {}
                    }
                }
                Insn::ExitIfEmpty { save, counter, min, exit } => {
                    if vm.get(*save) == position && vm.get(*counter) >= *min as usize {
                        go!(*exit);
                    }
                }
                Insn::JumpIfUnset { is_stack, group, target } => {
                    // .NET uses the length -2 to save a stack as empty, and a transfer can produce it.
                    let is_marker = || vm.latest(Source::Stack(*group)).is_some_and(|top| top.start == top.end + 2);
                    if vm.get(*group) == 0 || (*is_stack && is_marker()) {
                        go!(*target);
                    }
                }

                Insn::BeginAtomic(register) => vm.begin_atomic(*register, position),
                Insn::Try { register, otherwise } => {
                    vm.begin_atomic(*register, position);
                    vm.push_backtrack(*otherwise as usize, position, 0);
                }
                Insn::Cut(register) => vm.cut(*register),
                Insn::CutAndReturn(register) => {
                    vm.cut(*register);
                    check_fuel!(address);
                    position = vm.get(*register + 1);
                }
                Insn::CutAndFail(register) => break vm.cut(*register),

                Insn::Memo(point, on_success) => {
                    if let Some(row) = vm.memo_row(point, position) {
                        if let Some(target) = on_success
                            && let (word, bit) = vm.success_bit(position, row)
                            && *word & bit != 0
                        {
                            go!(*target);
                        }
                        let (word, bit) = vm.memo_bit(position, row);
                        require!(*word & bit == 0);
                        vm.push_backtrack(address + 1, position, row);
                    }
                    go!(address + 2);
                }
                Insn::Remember => {
                    let (word, bit) = vm.memo_bit(position, vm.thread.bound);
                    break *word |= bit;
                }
                Insn::Succeed(register) => vm.remember_successes(insns, *register),
            }
            address += 1;
        }
        if vm.thread.choices > 0 {
            check_fuel!(insns.len() - 1);
        }
        (address, position) = vm.backtrack()?;
    }
}

/// The position after the unit on that side, if it is wanted.
#[inline(always)]
fn pass<U: Unit>(text: &[U], position: usize, side: Direction, wanted: impl Fn(U) -> bool) -> Option<usize> {
    side.neighbour(text, position).is_some_and(wanted).then(|| side.advance(position, 1))
}

#[inline(never)]
fn starts_with<U: Unit>(text: &[U], position: usize, wanted: &[U], vm: &mut Vm) -> bool {
    vm.burn_for_scan(wanted.len());
    passed(text, position, wanted.len(), Forward).is_some_and(|units| scan::equal(units, wanted))
}

#[inline(never)]
fn literal<U: Unit>(text: &[U], position: usize, direction: Direction, bytes: &[u8]) -> Option<usize> {
    let units = passed(text, position, bytes.len() / size_of::<U>(), direction)?;
    scan::equal(bytemuck::cast_slice(units), bytes).then(|| direction.advance(position, units.len()))
}
