//! The backtracking matcher, which defines what every pattern means.

use crate::limits::Exceeded;
use crate::text::{Span, Unit, scan};

use super::ast::Direction;
use super::code::{Code, Op};
use super::ir::{Effect, Source, Stride, Tally};
use super::prefilter::Starts;
use super::primitives::{between, passed, transferred};
use super::scratch::Scratch;

/// The parameters of one search.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub starts: Starts,
    /// Where `\G` holds.
    pub search_start: usize,
    /// Where the last match began, to backtrack into it for another way instead of starting afresh.
    pub resume: Option<usize>,
}

/// Finds a match. Its captures stay in the scratch until the next search.
pub fn search<U: Unit>(code: &Code, text: &[U], input: Input, scratch: &mut Scratch) -> Result<Option<Span>, Exceeded> {
    let Input { mut starts, search_start, resume } = input;
    let ops = &code.ops[..];
    let (mut start, mut address) = match resume {
        Some(start) => (start, ops.len() - 1),
        None => {
            code.prefilter.restrict(&mut starts, text.len(), search_start);
            let Some(start) = code.prefilter.take(text, &mut starts) else { return Ok(None) };
            scratch.reset(code);
            (start, 0)
        }
    };
    let mut position = start;
    // Set by backtracking, for the instructions that retry a run.
    let mut bound = 0;

    loop {
        macro_rules! go {
            ($target:expr) => {{
                address = $target as usize;
                continue;
            }};
        }
        // An arm that succeeds goes on by itself. One that falls out of the `match` has failed.
        match &ops[address] {
            Op::Accept => return Ok(Some(between(start, position))),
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
            Op::SetBehind(members) => {
                if Direction::Backward.neighbour(text, position).is_some_and(|unit| members.contains(unit)) {
                    position -= 1;
                    go!(address + 1);
                }
            }
            Op::Literal(direction, bytes) => {
                let len = bytes.len() / size_of::<U>();
                if passed(text, position, len, *direction)
                    .is_some_and(|units| scan::equal(bytemuck::cast_slice(units), bytes))
                {
                    position = direction.advance(position, len);
                    go!(address + 1);
                }
            }
            Op::Peek { side, negated, members } => {
                if side.neighbour(text, position).is_some_and(|unit| members.contains(unit)) != *negated {
                    go!(address + 1);
                }
            }
            Op::Assert(assertion) => {
                if assertion.holds(text, position, search_start) {
                    go!(address + 1);
                }
            }

            Op::Possessive(run) => {
                let len = run.longest(text, position, scratch);
                if len >= run.min {
                    position = run.direction.advance(position, len);
                    go!(address + 1);
                }
            }
            Op::Greedy(run) => {
                let len = run.longest(text, position, scratch);
                if len >= run.min {
                    bound = run.direction.advance(position, run.min);
                    position = run.direction.advance(position, len);
                    if !run.may_end_at(text, position) {
                        go!(address + 1);
                    }
                    if position != bound {
                        scratch.offer(address + 1, position, bound)?;
                    }
                    go!(address + 2);
                }
            }
            Op::GiveBack(run) => {
                if let Some(end) = run.shorter(text, position, bound) {
                    position = end;
                    if position != bound {
                        scratch.offer(address, position, bound)?;
                    }
                    go!(address + 1);
                }
            }
            Op::Lazy(run) => {
                let allowance = run.allowance(scratch).min(text.len() / (run.copies + 1));
                if allowance >= run.min && run.members(text, position, run.min) == run.min {
                    position = run.direction.advance(position, run.min);
                    bound = allowance - run.min;
                    if !run.may_end_at(text, position) {
                        go!(address + 1);
                    }
                    scratch.offer(address + 1, position, bound)?;
                    go!(address + 2);
                }
            }
            Op::TakeMore(run) => {
                if let Some(end) = run.longer(text, position, bound) {
                    scratch.offer(address, end, bound - end.abs_diff(position))?;
                    position = end;
                    go!(address + 1);
                }
            }

            Op::Echo(echo) => {
                if let Some(end) = echo.pass(text, position, scratch) {
                    position = end;
                    go!(address + 1);
                }
            }
            Op::NoEcho(echo) => {
                if echo.pass(text, position, scratch).is_none() {
                    go!(address + 1);
                }
            }
            Op::Echoes(run) => {
                if let Some((nearest, farthest)) = run.ends(text, position, scratch) {
                    position = farthest;
                    if nearest != farthest {
                        scratch.offer(address + 1, position, nearest)?;
                    }
                    go!(address + 2);
                }
            }
            Op::GiveBackEcho(run) => {
                let len = scratch.latest(run.echo.source).map_or(1, Span::len);
                let mut ends = std::iter::successors(Some(position), |&end| (end > bound).then(|| end - len)).skip(1);
                if let Some(end) = ends.find(|&end| run.next.beside(text, end, Direction::Forward) != 0) {
                    position = end;
                    scratch.offer(address, position, bound)?;
                    go!(address + 1);
                }
            }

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
                scratch
                    .push_capture(*stack, between(direction.opposite().advance(position, *width as usize), position))?;
                go!(address + 1);
            }
            Op::Pop(stack) => {
                if scratch.pop_capture(*stack)?.is_some() {
                    go!(address + 1);
                }
            }
            Op::Transfer { push, pop, from } => {
                if let Some(popped) = scratch.pop_capture(*pop)? {
                    scratch.push_capture(*push, transferred(popped, between(scratch.get(*from), position)))?;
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
                scratch.tick(text.len())?;
                match viable.beside(text, position, *side) {
                    0 => {}
                    1 => go!(*first),
                    2 => go!(*second),
                    _ => {
                        scratch.offer(*second as usize, position, 0)?;
                        go!(*first);
                    }
                }
            }
            Op::Bounds { counter, min, max, body, exit } => {
                scratch.tick(text.len())?;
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
                scratch.overwrite(*register, scratch.choices.len());
                scratch.overwrite(*register + 1, position);
                go!(address + 1);
            }
            Op::Try { register, otherwise } => {
                scratch.overwrite(*register, scratch.choices.len());
                scratch.overwrite(*register + 1, position);
                scratch.offer(*otherwise as usize, position, 0)?;
                go!(address + 1);
            }
            Op::Cut(register) => {
                scratch.choices.truncate(scratch.get(*register));
                go!(address + 1);
            }
            Op::CutAndReturn(register) => {
                scratch.choices.truncate(scratch.get(*register));
                position = scratch.get(*register + 1);
                go!(address + 1);
            }
            Op::CutAndFail(register) => scratch.choices.truncate(scratch.get(*register)),
        }

        scratch.tick(text.len())?;
        if let Some(choice) = scratch.choices.pop() {
            scratch.undo_to(choice.trail as usize);
            (position, bound) = (choice.position as usize, choice.bound as usize);
            go!(choice.address);
        }
        scratch.undo_to(0);
        scratch.failed_attempts += 1;
        code.prefilter.skip_after_failure(text, start, &mut starts);
        let Some(next) = code.prefilter.take(text, &mut starts) else { return Ok(None) };
        (start, position, address) = (next, next, 0);
    }
}

/// Applies at once what the iterations of a run would have done to a group one by one.
#[inline(always)]
fn settle(tally: &Tally, position: usize, direction: Direction, scratch: &mut Scratch) -> Result<(), Exceeded> {
    let distance = position.abs_diff(scratch.get(tally.from));
    let stride = match tally.stride {
        _ if distance == 0 => return Ok(()),
        Stride::Fixed(stride) => stride as usize,
        Stride::LengthOf(source) => scratch.latest(source).map_or(1, Span::len),
    };
    let iterations = if stride > 1 { distance / stride } else { distance };
    match tally.effect {
        Effect::Count => scratch.set(tally.group, scratch.get(tally.group) + iterations),
        Effect::Uncount => scratch.set(tally.group, scratch.get(tally.group) - iterations),
        Effect::Push => {
            scratch.push_capture(tally.group, between(direction.opposite().advance(position, stride), position))
        }
    }
}
