//! The tests and measurements that instructions make on the text.

use std::hint::select_unpredictable;

use crate::ir::{Backref, BulkUpdate, Effect, Register, Stride};
use crate::program::TableLoop;
use crate::syntax::{Assertion, Direction, ECMASCRIPT_WORD, Folding};
use crate::text::{LF, Span, Unit, category, scan};

use super::vm::Vm;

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

/// `(?<push-pop>body)`; false if there is nothing to pop.
///
/// Right to left, what is pushed usually has a negative length, as in .NET.
#[inline(never)]
pub fn transfer(push: Register, pop: Register, body: Span, vm: &mut Vm) -> bool {
    let Some(popped) = vm.pop_capture(pop) else { return false };
    let capture = if body.start >= popped.end {
        Span { start: popped.end, end: body.start }
    } else if body.end <= popped.start {
        Span { start: popped.start, end: body.end }
    } else {
        Span { start: popped.start.max(body.start), end: popped.end.min(body.end) }
    };
    vm.push_capture(push, capture);
    true
}

impl Backref {
    /// The position after a copy of the capture, if one stands here.
    #[inline(never)]
    pub(super) fn pass<U: Unit>(&self, text: &[U], position: usize, vm: &mut Vm) -> Option<usize> {
        let Some(capture) = vm.latest(self.source) else { return self.unset_is_empty.then_some(position) };
        let original = text.get(capture.range())?;
        let copy = passed(text, position, original.len(), self.direction)?;
        vm.burn_for_scan(original.len());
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
pub fn bulk_update(bulk: &BulkUpdate, position: usize, direction: Direction, vm: &mut Vm) {
    let distance = position.abs_diff(vm.get(bulk.from));
    let stride = match bulk.stride {
        _ if distance == 0 => return,
        Stride::Fixed(stride) => stride as usize,
        Stride::LengthOf(source) => vm.latest(source).map_or(1, Span::len),
    };
    let iterations = if stride > 1 { distance / stride } else { distance };
    match bulk.effect {
        Effect::Count => vm.set(bulk.group, vm.get(bulk.group) + iterations),
        Effect::Uncount => vm.set(bulk.group, vm.get(bulk.group) - iterations),
        Effect::Push => vm.push_passed(bulk.group, position, stride, direction),
    }
}

impl TableLoop {
    /// Does as many iterations as the table can, and returns where they end.
    #[inline(never)]
    pub(super) fn run<U: Unit>(&self, text: &[U], position: usize, vm: &mut Vm) -> usize {
        let mut counts =
            self.lanes().fold(0, |counts: u64, (counter, shift)| counts | (vm.get(counter) as u64) << shift);
        let takes = |unit: &&U| {
            let step = self.move_for(**unit);
            let is_set = counts & step.tested != 0;
            counts = counts.wrapping_add(select_unpredictable(is_set, step.change[1], step.change[0]));
            step.goes_on[usize::from(is_set)]
        };
        let taken = match self.direction {
            Direction::Forward => text[position..].iter().take_while(takes).count(),
            Direction::Backward => text[..position].iter().rev().take_while(takes).count(),
        };
        for (counter, shift) in self.lanes() {
            let count = (counts >> shift) as u32 as usize;
            if count != vm.get(counter) {
                vm.set(counter, count);
            }
        }
        vm.burn_for_scan(4 * taken);
        self.direction.advance(position, taken)
    }
}
