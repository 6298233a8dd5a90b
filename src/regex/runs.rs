//! The instructions that repeat a set or a backreference with one backtrack entry.
//!
//! Each returns the position at which matching goes on. `retry` is the address that backtracking leads to.

use crate::text::{LF, Span, Unit, scan};

use super::code::{Echoes, Extent, Repetition};
use super::primitives::passed;
use super::scratch::{Halted, Scratch};
use super::syntax::ast::Direction;

/// Up to this many units, a loop is quicker than a call to `memchr`.
const SHORT: usize = 3;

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
        let echoed = self.echoed_unit(text, scratch);
        let end = if self.may_end_at(text, end, echoed) { Some(end) } else { self.shorter(text, end, nearest, echoed) };
        let Some(end) = end else { return Ok(None) };
        if end != nearest {
            scratch.offer(retry, end, nearest)?;
        }
        Ok(Some(end))
    }

    #[inline(never)]
    pub(super) fn give_back<U: Unit>(&self, text: &[U], end: usize, retry: usize, scratch: &mut Scratch) -> Outcome {
        let nearest = scratch.bound;
        let Some(end) = self.shorter(text, end, nearest, self.echoed_unit(text, scratch)) else { return Ok(None) };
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
        if !self.may_end_at(text, end, self.echoed_unit(text, scratch)) {
            scratch.bound = room;
            return self.take_more(text, end, retry, scratch);
        }
        scratch.offer(retry, end, room)?;
        Ok(Some(end))
    }

    #[inline(never)]
    pub(super) fn take_more<U: Unit>(&self, text: &[U], end: usize, retry: usize, scratch: &mut Scratch) -> Outcome {
        let room = scratch.bound;
        let Some(longer) = self.longer(text, end, room, self.echoed_unit(text, scratch)) else { return Ok(None) };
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

    /// The unit that has to follow the run because a backreference does.
    #[inline(always)]
    fn echoed_unit<U: Unit>(&self, text: &[U], scratch: &Scratch) -> Option<u16> {
        text.get(scratch.get(self.echoed?)).map(|unit| unit.code())
    }

    #[inline(always)]
    fn may_end_at<U: Unit>(&self, text: &[U], position: usize, echoed: Option<u16>) -> bool {
        match echoed {
            Some(wanted) => text.get(position).is_some_and(|unit| unit.code() == wanted),
            None => self.next.beside(text, position, self.direction) != 0,
        }
    }

    /// The next shorter end, down to `nearest`, from which the rest of the pattern may match.
    #[inline(always)]
    fn shorter<U: Unit>(&self, text: &[U], mut end: usize, nearest: usize, echoed: Option<u16>) -> Option<usize> {
        while end != nearest {
            end = self.direction.opposite().advance(end, self.stride);
            if self.may_end_at(text, end, echoed) {
                return Some(end);
            } else if self.is_simple && end - nearest > SHORT {
                return self.last_candidate(&text[nearest..end], echoed).map(|index| nearest + index);
            }
        }
        None
    }

    #[inline(never)]
    fn last_candidate<U: Unit>(&self, given: &[U], echoed: Option<u16>) -> Option<usize> {
        match echoed.or(self.only_next.map(u16::from)) {
            Some(unit) => scan::rfind(given, unit),
            None => given.iter().rposition(|&unit| self.next.admits(unit)),
        }
    }

    /// The next longer end, at most `room` units on, from which the rest of the pattern may match.
    #[inline(always)]
    fn longer<U: Unit>(&self, text: &[U], mut end: usize, mut room: usize, echoed: Option<u16>) -> Option<usize> {
        let wanted = echoed.or(self.only_next.map(u16::from)).filter(|_| self.is_simple);
        loop {
            room = room.checked_sub(self.stride)?;
            let is_member = |&unit: &U| self.extent.contains(unit);
            if !match self.is_simple {
                true => is_member(text.get(end)?),
                false => passed(text, end, self.stride, self.direction)?.iter().all(is_member),
            } {
                return None;
            }
            end = self.direction.advance(end, self.stride);
            if self.may_end_at(text, end, echoed) {
                return Some(end);
            } else if let Some(unit) = wanted {
                return self.next_candidate(text, end, room, unit);
            }
        }
    }

    /// The next end at which `wanted` stands, or the end of the text if the run gets there and may.
    #[inline(never)]
    fn next_candidate<U: Unit>(&self, text: &[U], end: usize, room: usize, wanted: u16) -> Option<usize> {
        let rest = &text[end..text.len().min(end + room + 1)];
        let stop = match self.extent {
            Extent::Everything => scan::find(rest, wanted),
            Extent::AllBut(stranger @ ..256) if wanted < 256 => {
                scan::find_any(rest, [wanted as u8, stranger as u8, stranger as u8])
            }
            _ => rest.iter().position(|&unit| unit.code() == wanted || !self.extent.contains(unit)),
        };
        match stop {
            Some(index) => (rest[index].code() == wanted).then_some(end + index),
            None => (rest.len() <= room && self.may_end_at(text, text.len(), None)).then_some(text.len()),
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
