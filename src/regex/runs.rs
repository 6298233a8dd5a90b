//! The instructions that repeat a set or a backreference with one backtrack entry.
//!
//! Each returns the position at which matching goes on. `retry` is the address that backtracking leads to.

use crate::text::{LF, Span, Unit, scan};

use super::ast::Direction;
use super::code::{Echoes, Repetition};
use super::primitives::passed;
use super::scratch::{Halted, Scratch};

type Outcome = Result<Option<usize>, Halted>;

impl Repetition {
    #[inline(never)]
    pub(super) fn possessive<U: Unit>(&self, text: &[U], position: usize, scratch: &Scratch) -> Option<usize> {
        let len = self.longest(text, position, scratch);
        (len >= self.min).then(|| self.direction.advance(position, len))
    }

    #[inline(never)]
    pub(super) fn greedy<U: Unit>(&self, text: &[U], position: usize, retry: usize, scratch: &mut Scratch) -> Outcome {
        let len = self.longest(text, position, scratch);
        if len < self.min {
            return Ok(None);
        }
        let (nearest, end) = (self.direction.advance(position, self.min), self.direction.advance(position, len));
        if !self.may_end_at(text, end) {
            scratch.bound = nearest;
            return self.give_back(text, end, retry, scratch);
        }
        if end != nearest {
            scratch.offer(retry, end, nearest)?;
        }
        Ok(Some(end))
    }

    #[inline(never)]
    pub(super) fn give_back<U: Unit>(&self, text: &[U], end: usize, retry: usize, scratch: &mut Scratch) -> Outcome {
        let nearest = scratch.bound;
        let Some(end) = self.shorter(text, end, nearest) else { return Ok(None) };
        if end != nearest {
            scratch.offer(retry, end, nearest)?;
        }
        Ok(Some(end))
    }

    #[inline(never)]
    pub(super) fn lazy<U: Unit>(&self, text: &[U], position: usize, retry: usize, scratch: &mut Scratch) -> Outcome {
        let mut allowance = self.allowance(scratch).min(text.len());
        if self.copies > 0 {
            allowance = allowance.min((text.len() - position) / (self.copies + 1));
        }
        if allowance < self.min || (self.min > 0 && self.members(text, position, self.min) < self.min) {
            return Ok(None);
        }
        let (end, room) = (self.direction.advance(position, self.min), allowance - self.min);
        if !self.may_end_at(text, end) {
            scratch.bound = room;
            return self.take_more(text, end, retry, scratch);
        }
        scratch.offer(retry, end, room)?;
        Ok(Some(end))
    }

    #[inline(never)]
    pub(super) fn take_more<U: Unit>(&self, text: &[U], end: usize, retry: usize, scratch: &mut Scratch) -> Outcome {
        let room = scratch.bound;
        let Some(longer) = self.longer(text, end, room) else { return Ok(None) };
        scratch.offer(retry, longer, room - longer.abs_diff(end))?;
        Ok(Some(longer))
    }

    /// The most units that the run may take, whatever they are.
    #[inline(always)]
    fn allowance(&self, scratch: &Scratch) -> usize {
        self.budget.map_or(self.max, |counter| self.max.min(scratch.get(counter).saturating_mul(self.stride)))
    }

    /// How many members, up to `limit`, stand next to the position.
    fn members<U: Unit>(&self, text: &[U], position: usize, limit: usize) -> usize {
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
    fn longest<U: Unit>(&self, text: &[U], position: usize, scratch: &Scratch) -> usize {
        if self.is_simple {
            let rest = &text[position..];
            return self.extent.leading(&rest[..rest.len().min(self.max)]);
        }
        let mut len = self.members(text, position, self.allowance(scratch).saturating_mul(self.copies + 1));
        if self.copies > 0 {
            len /= self.copies + 1;
        }
        if self.stride > 1 {
            len -= len % self.stride;
        }
        len
    }

    #[inline(always)]
    fn may_end_at<U: Unit>(&self, text: &[U], position: usize) -> bool {
        self.next.beside(text, position, self.direction) != 0
    }

    /// The next shorter end, down to `nearest`, from which the rest of the pattern may match.
    #[inline(always)]
    fn shorter<U: Unit>(&self, text: &[U], mut end: usize, nearest: usize) -> Option<usize> {
        while end != nearest {
            end = self.direction.opposite().advance(end, self.stride);
            if self.may_end_at(text, end) {
                return Some(end);
            } else if self.is_simple {
                return self.last_candidate(&text[nearest..end]).map(|index| nearest + index);
            }
        }
        None
    }

    #[inline(never)]
    fn last_candidate<U: Unit>(&self, given: &[U]) -> Option<usize> {
        match self.only_next {
            Some(unit) => scan::rfind(given, unit.into()),
            None => given.iter().rposition(|&unit| self.next.admits(unit)),
        }
    }

    /// The next longer end, at most `room` units on, from which the rest of the pattern may match.
    #[inline(always)]
    fn longer<U: Unit>(&self, text: &[U], mut end: usize, mut room: usize) -> Option<usize> {
        loop {
            room = room.checked_sub(self.stride)?;
            if !passed(text, end, self.stride, self.direction)?.iter().all(|&unit| self.extent.contains(unit)) {
                return None;
            }
            end = self.direction.advance(end, self.stride);
            if self.may_end_at(text, end) {
                return Some(end);
            } else if let (true, Some(unit)) = (self.is_simple, self.only_next) {
                return self.next_candidate(text, end, room, unit);
            }
        }
    }

    /// Growing the window bounds the search for the unit by the length of the run, and the other way round.
    #[inline(never)]
    fn next_candidate<U: Unit>(&self, text: &[U], mut end: usize, mut room: usize, unit: u8) -> Option<usize> {
        let mut window = 32;
        loop {
            let members = self.members(text, end, window.min(room));
            let candidates = text.get(end + 1..text.len().min(end + members + 1))?;
            if let Some(index) = scan::find(candidates, unit.into()) {
                return Some(end + 1 + index);
            }
            (end, room) = (end + members, room - members);
            if members < window || end == text.len() {
                return (end == text.len() && self.may_end_at(text, end)).then_some(end);
            }
            window *= 2;
        }
    }
}

impl Echoes {
    #[inline(never)]
    pub(super) fn greedy<U: Unit>(&self, text: &[U], position: usize, retry: usize, scratch: &mut Scratch) -> Outcome {
        let original = scratch.latest(self.echo.source).and_then(|capture| text.get(capture.range()));
        let rest = &text[position..];
        let stays = Ok((self.min == 0).then_some(position));
        let Some(original) = original else { return stays };
        let len = original.len();
        if len == 0 {
            return Ok(Some(position));
        }
        if self.ends_text
            && rest.len() as u32 % len as u32 > u32::from(rest.last().is_some_and(|unit| unit.code() == LF))
        {
            return Ok(None);
        }
        if !rest.get(..len).is_some_and(|copy| scan::equal(original, copy)) {
            return stays;
        }
        // Each further copy equals the one before it.
        let rest = &rest[..rest.len().min(self.max.saturating_mul(len))];
        let count = 1 + (scan::common_prefix(&rest[len..], rest) as u32 / len as u32) as usize;
        if count > self.min {
            scratch.offer(retry, position + count * len, position + self.min * len)?;
        }
        Ok((count >= self.min).then_some(position + count * len))
    }

    #[inline(never)]
    pub(super) fn give_back<U: Unit>(
        &self,
        text: &[U],
        mut end: usize,
        retry: usize,
        scratch: &mut Scratch,
    ) -> Outcome {
        let (nearest, len) = (scratch.bound, scratch.latest(self.echo.source).map_or(1, Span::len));
        while end > nearest {
            end -= len;
            if self.next.beside(text, end, Direction::Forward) != 0 {
                scratch.offer(retry, end, nearest)?;
                return Ok(Some(end));
            }
        }
        Ok(None)
    }
}
