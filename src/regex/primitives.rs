//! The tests and measurements that instructions make on the text.

use crate::text::{LF, Span, Unit, category, scan};

use super::ir::{Echo, Effect, Register, Stride, Tally};
use super::scratch::{Halted, Scratch};
use super::syntax::ast::{Assertion, Direction};
use super::syntax::class::{ECMASCRIPT_WORD, Folding};

impl Assertion {
    #[inline(never)]
    pub(super) fn holds<U: Unit>(self, text: &[U], position: usize, search_start: usize) -> bool {
        let beside = |side: Direction| side.neighbour(text, position).map(U::code);
        match self {
            Self::Start => position == 0,
            Self::End => position == text.len(),
            Self::EndOrFinalLf => position == text.len() || (position + 1 == text.len() && text[position].code() == LF),
            Self::LineStart => beside(Direction::Backward).is_none_or(|unit| unit == LF),
            Self::LineEnd => beside(Direction::Forward).is_none_or(|unit| unit == LF),
            Self::SearchStart => position == search_start,
            Self::Boundary { negated, ecmascript } => {
                let is_word = |unit| match ecmascript {
                    false => category::is_name(unit),
                    true => ECMASCRIPT_WORD.iter().any(|&(low, high)| (low..=high).contains(&unit)),
                };
                (beside(Direction::Backward).is_some_and(is_word) != beside(Direction::Forward).is_some_and(is_word))
                    != negated
            }
        }
    }
}

/// The `len` units that a step from the position would pass.
#[inline(always)]
pub fn passed<U>(text: &[U], position: usize, len: usize, direction: Direction) -> Option<&[U]> {
    match direction {
        Direction::Forward => text.get(position..position + len),
        Direction::Backward => text.get(position.checked_sub(len)?..position),
    }
}

/// The span between two positions, whichever comes first.
#[inline(always)]
pub fn between(a: usize, b: usize) -> Span {
    Span::new(a.min(b), a.max(b))
}

/// `(?<push-pop>body)`; false if there is nothing to pop.
///
/// Right to left, what is pushed usually has a negative length, as in .NET.
#[inline(never)]
pub fn transfer(push: Register, pop: Register, body: Span, scratch: &mut Scratch) -> Result<bool, Halted> {
    let Some(popped) = scratch.pop_capture(pop)? else { return Ok(false) };
    let capture = if body.start >= popped.end {
        Span { start: popped.end, end: body.start }
    } else if body.end <= popped.start {
        Span { start: popped.start, end: body.end }
    } else {
        Span { start: popped.start.max(body.start), end: popped.end.min(body.end) }
    };
    scratch.push_capture(push, capture).map(|()| true)
}

impl Echo {
    /// The position after a copy of the capture, if one stands here.
    #[inline(never)]
    pub(super) fn pass<U: Unit>(&self, text: &[U], position: usize, scratch: &Scratch) -> Option<usize> {
        let Some(capture) = scratch.latest(self.source) else { return self.unset_is_empty.then_some(position) };
        let original = text.get(capture.range())?;
        let copy = passed(text, position, original.len(), self.direction)?;
        let is_copy = match (original, copy) {
            _ if self.folding != Folding::None => equal_when_folded(original, copy, self.folding),
            ([only], [other]) => only == other,
            _ => scan::equal(original, copy),
        };
        is_copy.then(|| self.direction.advance(position, original.len()))
    }
}

#[inline(never)]
fn equal_when_folded<U: Unit>(left: &[U], right: &[U], folding: Folding) -> bool {
    left.iter().zip(right).all(|(a, b)| a == b || folding.apply(a.code()) == folding.apply(b.code()))
}

/// Applies at once what the iterations of a run would have done to a group one by one.
#[inline(never)]
pub fn settle(tally: &Tally, position: usize, direction: Direction, scratch: &mut Scratch) -> Result<(), Halted> {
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
