//! The tests and measurements that instructions make on the text.

use crate::text::{LF, Span, Unit, category, scan};

use super::ast::{Assertion, Direction};
use super::class::{ECMASCRIPT_WORD, Folding};
use super::code::{Echoes, Repetition};
use super::ir::Echo;
use super::scratch::Scratch;

impl Assertion {
    #[inline(always)]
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

/// What `(?<y-x>body)` pushes on y. Right to left it usually has a negative length, as in .NET.
pub fn transferred(popped: Span, body: Span) -> Span {
    if body.start >= popped.end {
        Span { start: popped.end, end: body.start }
    } else if body.end <= popped.start {
        Span { start: popped.start, end: body.end }
    } else {
        Span { start: popped.start.max(body.start), end: popped.end.min(body.end) }
    }
}

impl Echo {
    /// The position after a copy of the capture, if one stands here.
    #[inline(always)]
    pub(super) fn pass<U: Unit>(self, text: &[U], position: usize, scratch: &Scratch) -> Option<usize> {
        let Some(capture) = scratch.latest(self.source) else { return self.unset_is_empty.then_some(position) };
        let original = text.get(capture.range())?;
        let copy = passed(text, position, original.len(), self.direction)?;
        let is_copy = match self.folding {
            Folding::None => scan::equal(original, copy),
            folding => original.iter().zip(copy).all(|(a, b)| folding.apply(a.code()) == folding.apply(b.code())),
        };
        is_copy.then(|| self.direction.advance(position, original.len()))
    }
}

impl Echoes {
    /// The nearest and the farthest position at which the run can end.
    #[inline(always)]
    pub(super) fn ends<U: Unit>(&self, text: &[U], position: usize, scratch: &Scratch) -> Option<(usize, usize)> {
        let original = scratch.latest(self.echo.source).and_then(|capture| text.get(capture.range()));
        let rest = &text[position..];
        let stays = (self.min == 0).then_some((position, position));
        let Some(original) = original else { return stays };
        let len = original.len();
        if len == 0 {
            return Some((position, position));
        }
        if self.ends_text {
            let spare = rest.len() as u32 % len as u32;
            if spare > u32::from(rest.last().is_some_and(|unit| unit.code() == LF)) {
                return None;
            }
        }
        if !rest.get(..len).is_some_and(|copy| scan::equal(original, copy)) {
            return stays;
        }
        // Each further copy equals the one before it.
        let rest = &rest[..rest.len().min(self.max.saturating_mul(len))];
        let count = 1 + (scan::common_prefix(&rest[len..], rest) as u32 / len as u32) as usize;
        (count >= self.min).then(|| (position + self.min * len, position + count * len))
    }
}

impl Repetition {
    /// The most units that the run may take, whatever they are.
    #[inline(always)]
    pub(super) fn allowance(&self, scratch: &Scratch) -> usize {
        self.budget.map_or(self.max, |counter| self.max.min(scratch.get(counter).saturating_mul(self.stride)))
    }

    /// How many members, up to `limit`, stand next to the position.
    #[inline(always)]
    pub(super) fn members<U: Unit>(&self, text: &[U], position: usize, limit: usize) -> usize {
        match self.direction {
            Direction::Forward => {
                let rest = &text[position..];
                self.extent.leading(&rest[..rest.len().min(limit)])
            }
            Direction::Backward => self.extent.trailing(&text[position.saturating_sub(limit)..position]),
        }
    }

    /// The most units that the run can take here.
    #[inline(always)]
    pub(super) fn longest<U: Unit>(&self, text: &[U], position: usize, scratch: &Scratch) -> usize {
        if self.is_simple {
            let rest = &text[position..];
            self.extent.leading(&rest[..rest.len().min(self.max)])
        } else {
            self.longest_in_general(text, position, self.allowance(scratch))
        }
    }

    fn longest_in_general<U: Unit>(&self, text: &[U], position: usize, allowance: usize) -> usize {
        let mut len = self.members(text, position, allowance.saturating_mul(self.copies + 1));
        if self.copies > 0 {
            len /= self.copies + 1;
        }
        if self.stride > 1 {
            len -= len % self.stride;
        }
        len
    }

    #[inline(always)]
    pub(super) fn may_end_at<U: Unit>(&self, text: &[U], position: usize) -> bool {
        self.next.beside(text, position, self.direction) != 0
    }

    /// The next shorter end, down to `bound`, from which the rest of the pattern may match.
    #[inline(always)]
    pub(super) fn shorter<U: Unit>(&self, text: &[U], mut end: usize, bound: usize) -> Option<usize> {
        if self.is_simple {
            let given = &text[bound..end];
            let kept = match self.only_next {
                Some(unit) if given.last()?.code() != unit.code() => scan::rfind(given, unit.into()),
                _ => given.iter().rposition(|&unit| self.next.admits(unit)),
            };
            return Some(bound + kept?);
        }
        while end != bound {
            end = self.direction.opposite().advance(end, self.stride);
            if self.may_end_at(text, end) {
                return Some(end);
            }
        }
        None
    }

    /// The next longer end, at most `room` units on, from which the rest of the pattern may match.
    #[inline(always)]
    pub(super) fn longer<U: Unit>(&self, text: &[U], mut end: usize, mut room: usize) -> Option<usize> {
        if let (true, Some(unit), false) = (self.is_simple, self.only_next, self.may_end_at(text, text.len())) {
            // Growing the window bounds the search for the unit by the length of the run.
            let mut window = 64;
            loop {
                let members = self.members(text, end, window.min(room));
                let candidates = text.get(end + 1..text.len().min(end + members + 1))?;
                if let Some(index) = scan::find(candidates, unit.into()) {
                    return Some(end + 1 + index);
                } else if members < window {
                    return None;
                }
                (end, room, window) = (end + members, room - members, 2 * window);
            }
        }
        loop {
            room = room.checked_sub(self.stride)?;
            if !passed(text, end, self.stride, self.direction)?.iter().all(|&unit| self.extent.contains(unit)) {
                return None;
            }
            end = self.direction.advance(end, self.stride);
            if self.may_end_at(text, end) {
                return Some(end);
            }
        }
    }
}
