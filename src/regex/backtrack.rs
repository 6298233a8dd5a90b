//! The backtracking matcher, which defines what every pattern means.
//!
//! Only short instructions are inlined into its loop. With more, the compiler runs out of registers and every
//! instruction pays for it.

use crate::text::{Span, Unit, scan};

use super::code::{Code, Op};
use super::ir::Source;
use super::prefilter::Starts;
use super::primitives::{between, passed, settle, transfer};
use super::scratch::{Halted, Scratch};
use super::syntax::ast::Direction;

/// Finds a match that begins at one of the starts. Its captures stay in the scratch until the next search.
#[inline(always)]
pub fn search<U: Unit>(
    code: &Code,
    text: &[U],
    mut starts: Starts,
    scratch: &mut Scratch,
) -> Result<Option<Span>, Halted> {
    code.prefilter.restrict(&mut starts, text.len(), scratch.search_start);
    scratch.reset(code);
    while let Some(start) = code.prefilter.take(text, &mut starts) {
        if let Some(end) = attempt(&code.ops, text, scratch, start, 0)? {
            return Ok(Some(between(start, end)));
        }
        scratch.failed_attempts += 1;
        code.prefilter.skip_after_failure(text, start, &mut starts);
    }
    Ok(None)
}

/// Backtracks into the last match, which began at `start`, for another way to match.
pub fn resume<U: Unit>(code: &Code, text: &[U], start: usize, scratch: &mut Scratch) -> Result<Option<Span>, Halted> {
    Ok(attempt(&code.ops, text, scratch, start, code.ops.len() - 1)?.map(|end| between(start, end)))
}

/// Runs the instructions from an address, and returns where the match ends.
#[inline(never)]
fn attempt<U: Unit>(
    ops: &[Op],
    text: &[U],
    scratch: &mut Scratch,
    mut position: usize,
    mut address: usize,
) -> Result<Option<usize>, Halted> {
    loop {
        macro_rules! go {
            ($target:expr) => {{
                address = $target as usize;
                continue;
            }};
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
        match &ops[address] {
            Op::Accept => return Ok(Some(position)),
            Op::Fail => {}
            Op::Unit(wanted) => {
                if text.get(position).is_some_and(|unit| unit.code() == *wanted) {
                    position += 1;
                    go!(address + 1);
                }
            }
            Op::UnitBehind(wanted) => {
                if Direction::Backward.neighbour(text, position).is_some_and(|unit| unit.code() == *wanted) {
                    position -= 1;
                    go!(address + 1);
                }
            }
            Op::Set(members) => {
                if text.get(position).is_some_and(|&unit| members.contains(unit)) {
                    position += 1;
                    go!(address + 1);
                }
            }
            Op::CapturedSet(pair, members) => {
                if text.get(position).is_some_and(|&unit| members.contains(unit)) {
                    scratch.overwrite_pair(*pair, position, position + 1);
                    position += 1;
                    go!(address + 1);
                }
            }
            Op::SetBehind(members) => {
                if Direction::Backward.neighbour(text, position).is_some_and(|unit| members.contains(unit)) {
                    position -= 1;
                    go!(address + 1);
                }
            }
            Op::Literal(direction, bytes) => go_from!(literal(text, position, *direction, bytes), address + 1),
            Op::Peek { side, negated, members } => {
                if side.neighbour(text, position).is_some_and(|unit| members.contains(unit)) != *negated {
                    go!(address + 1);
                }
            }
            Op::Assert(assertion) => {
                if assertion.holds(text, position, scratch.search_start) {
                    go!(address + 1);
                }
            }

            Op::Span { min, members } => {
                let end = members.skip(text, position);
                go_from!((end - position >= *min as usize).then_some(end), address + 1);
            }
            Op::CapturedSpan { pair, min, members } => {
                let end = members.skip(text, position);
                scratch.overwrite_pair(*pair, position, end);
                go_from!((end - position >= *min as usize).then_some(end), address + 1);
            }
            Op::Possessive(run) => go_from!(run.possessive(text, position, scratch), address + 1),
            Op::Greedy(run) => go_from!(run.greedy(text, position, address + 1, scratch)?, address + 2),
            Op::GiveBack(run) => go_from!(run.give_back(text, position, address, scratch)?, address + 1),
            Op::Lazy(run) => go_from!(run.lazy(text, position, address + 1, scratch)?, address + 2),
            Op::TakeMore(run) => go_from!(run.take_more(text, position, address, scratch)?, address + 1),
            Op::Walk(walk) => {
                if walk.can_start(text, position) {
                    position = walk.run(text, position, scratch)?;
                }
                go!(address + 1);
            }

            Op::Echo(echo) => go_from!(echo.pass(text, position, scratch), address + 1),
            Op::VerbatimEcho(source) => {
                // Most backreferences fail at their first unit, and many have no other.
                if let Some(original) = scratch.latest(*source).and_then(|capture| text.get(capture.range()))
                    && original.first().is_none_or(|first| text.get(position) == Some(first))
                    && (original.len() <= 1 || starts_with(text, position, original))
                {
                    position += original.len();
                    go!(address + 1);
                }
            }
            Op::NoEcho(echo) => {
                if echo.pass(text, position, scratch).is_none() {
                    go!(address + 1);
                }
            }
            Op::Echoes(run) => go_from!(run.greedy(text, position, address + 1, scratch)?, address + 2),
            Op::GiveBackEcho(run) => go_from!(run.give_back(text, position, address, scratch)?, address + 1),

            Op::Mark(register) => {
                scratch.overwrite(*register, position);
                go!(address + 1);
            }
            Op::MarkUndoably(register) => {
                scratch.set(*register, position)?;
                go!(address + 1);
            }
            Op::Push { stack, from } => {
                scratch.push_capture(*stack, between(scratch.get(*from), position))?;
                go!(address + 1);
            }
            Op::PushWidth { direction, stack, width } => {
                let start = direction.opposite().advance(position, *width as usize);
                scratch.push_capture(*stack, between(start, position))?;
                go!(address + 1);
            }
            Op::Pop(stack) => {
                if scratch.pop_capture(*stack)?.is_some() {
                    go!(address + 1);
                }
            }
            Op::Transfer { push, pop, from } => {
                if transfer(*push, *pop, between(scratch.get(*from), position), scratch)? {
                    go!(address + 1);
                }
            }
            Op::Zero(counter) => {
                scratch.set(*counter, 0)?;
                go!(address + 1);
            }
            Op::Count(counter) => {
                scratch.set(*counter, scratch.get(*counter) + 1)?;
                go!(address + 1);
            }
            Op::Uncount(counter) => {
                if let Some(fewer) = scratch.get(*counter).checked_sub(1) {
                    scratch.set(*counter, fewer)?;
                    go!(address + 1);
                }
            }
            Op::Tally(direction, tally) => {
                settle(tally, position, *direction, scratch)?;
                go!(address + 1);
            }

            Op::Jump(target) => go!(*target),
            Op::Fork { side, first, second, viable } => {
                scratch.tick()?;
                let viable = viable.beside(text, position, *side);
                if viable & 1 != 0 {
                    if viable & 2 != 0 {
                        scratch.offer(*second as usize, position, 0)?;
                    }
                    go!(*first);
                } else if viable != 0 {
                    go!(*second);
                }
            }
            Op::Bounds { counter, min, max, body, exit } => {
                scratch.tick()?;
                match scratch.get(*counter) as u32 {
                    count if count < *min => go!(*body),
                    count if count == *max => go!(*exit),
                    _ => go!(address + 1),
                }
            }
            Op::ExitIfEmpty { mark, counter, min, exit } => {
                if scratch.get(*mark) == position && scratch.get(*counter) >= *min as usize {
                    go!(*exit);
                }
                go!(address + 1);
            }
            Op::JumpIfUnset { is_stack, group, target } => {
                // .NET uses the length -2 to mark a stack as empty, and a transfer can produce it.
                let is_marker = || scratch.latest(Source::Stack(*group)).is_some_and(|top| top.start == top.end + 2);
                if scratch.get(*group) == 0 || (*is_stack && is_marker()) {
                    go!(*target);
                }
                go!(address + 1);
            }

            Op::Enter(register) => {
                scratch.enter(*register, position);
                go!(address + 1);
            }
            Op::Try { register, otherwise } => {
                scratch.enter(*register, position);
                scratch.offer(*otherwise as usize, position, 0)?;
                go!(address + 1);
            }
            Op::Cut(register) => {
                scratch.cut(*register);
                go!(address + 1);
            }
            Op::CutAndReturn(register) => {
                scratch.cut(*register);
                position = scratch.get(*register + 1);
                go!(address + 1);
            }
            Op::CutAndFail(register) => scratch.cut(*register),
        }

        scratch.tick()?;
        let Some(choice) = scratch.backtrack() else { return Ok(None) };
        (address, position) = choice;
    }
}

#[inline(never)]
fn starts_with<U: Unit>(text: &[U], position: usize, wanted: &[U]) -> bool {
    passed(text, position, wanted.len(), Direction::Forward).is_some_and(|units| scan::equal(units, wanted))
}

#[inline(never)]
fn literal<U: Unit>(text: &[U], position: usize, direction: Direction, bytes: &[u8]) -> Option<usize> {
    let units = passed(text, position, bytes.len() / size_of::<U>(), direction)?;
    scan::equal(bytemuck::cast_slice(units), bytes).then(|| direction.advance(position, units.len()))
}
