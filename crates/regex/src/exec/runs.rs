//! The instructions that repeat a set or a backreference with one backtrack entry.
//!
//! Each returns the position at which matching goes on. `retry` is the address that backtracking leads to.

use crate::program::{BackrefLoop, Repetition, Scanner, Unary};
use crate::syntax::Direction;
use crate::text::{LF, Span, Unit, scan};

use super::primitives::passed;
use super::vm::Vm;

/// Up to this many units, a loop is quicker than a call to `memchr`.
const SHORT: usize = 3;

impl Repetition {
    #[inline(never)]
    pub(super) fn possessive<U: Unit>(&self, text: &[U], position: usize, vm: &mut Vm) -> Option<usize> {
        let len = self.longest(text, position, vm);
        vm.burn_for_scan(len);
        (len >= self.min).then(|| self.direction.advance(position, len))
    }

    #[inline(never)]
    pub(super) fn greedy<U: Unit>(&self, text: &[U], position: usize, retry: usize, vm: &mut Vm) -> Option<usize> {
        let len = self.longest(text, position, vm);
        vm.burn_for_scan(len);
        let nearest = (len >= self.min).then(|| self.direction.advance(position, self.min))?;
        let (end, wanted) = (self.direction.advance(position, len), self.backref_unit(text, vm));
        let end = if self.may_end_at(text, end, wanted) { end } else { self.shorter(text, end, nearest, wanted)? };
        Some(end_greedily(end, nearest, retry, vm))
    }

    #[inline(never)]
    pub(super) fn give_back<U: Unit>(&self, text: &[U], end: usize, retry: usize, vm: &mut Vm) -> Option<usize> {
        let nearest = vm.thread.bound;
        let end = self.shorter(text, end, nearest, self.backref_unit(text, vm))?;
        Some(end_greedily(end, nearest, retry, vm))
    }

    #[inline(never)]
    pub(super) fn lazy<U: Unit>(&self, text: &[U], position: usize, retry: usize, vm: &mut Vm) -> Option<usize> {
        let mut allowance = self.allowance(vm).min(text.len());
        if self.copies > 0 {
            allowance = allowance.min((text.len() - position) / (self.copies + 1));
        }
        vm.burn_for_scan(self.min.min(allowance));
        if allowance < self.min || (self.min > 0 && self.members(text, position, self.min) < self.min) {
            return None;
        }
        let (end, room) = (self.direction.advance(position, self.min), allowance - self.min);
        if !self.may_end_at(text, end, self.backref_unit(text, vm)) {
            vm.thread.bound = room;
            return self.take_more(text, end, retry, vm);
        }
        vm.push_backtrack(retry, end, room);
        Some(end)
    }

    #[inline(never)]
    pub(super) fn take_more<U: Unit>(&self, text: &[U], end: usize, retry: usize, vm: &mut Vm) -> Option<usize> {
        let room = vm.thread.bound;
        let outcome = self.longer(text, end, room, self.backref_unit(text, vm));
        let (Ok(reached) | Err(reached)) = outcome;
        vm.burn_for_scan(reached.abs_diff(end));
        outcome.ok().inspect(|&longer| vm.push_backtrack(retry, longer, room - longer.abs_diff(end)))
    }

    /// The most units that the run may take, whatever they are.
    #[inline(always)]
    fn allowance(&self, vm: &Vm) -> usize {
        self.budget.map_or(self.max, |counter| self.max.min(vm.get(counter).saturating_mul(self.stride)))
    }

    /// How many members, up to `limit`, stand next to the position.
    fn members<U: Unit>(&self, text: &[U], position: usize, limit: usize) -> usize {
        match self.direction {
            Direction::Forward => {
                let rest = &text[position..];
                self.scanner.leading(&rest[..rest.len().min(limit)])
            }
            Direction::Backward => self.scanner.trailing(&text[position.saturating_sub(limit)..position]),
        }
    }

    /// The most units that the run can take here.
    #[inline(always)]
    fn longest<U: Unit>(&self, text: &[U], position: usize, vm: &Vm) -> usize {
        if self.is_simple {
            let rest = &text[position..];
            return self.scanner.leading(&rest[..rest.len().min(self.max)]);
        }
        let mut len = self.members(text, position, self.allowance(vm).saturating_mul(self.copies + 1));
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
    fn backref_unit<U: Unit>(&self, text: &[U], vm: &Vm) -> Option<u16> {
        text.get(vm.get(self.backref?.pair)).map(|unit| unit.code())
    }

    #[inline(always)]
    fn may_end_at<U: Unit>(&self, text: &[U], position: usize, wanted: Option<u16>) -> bool {
        match wanted {
            Some(wanted) => text.get(position).is_some_and(|unit| unit.code() == wanted),
            None => self.next.beside(text, position, self.direction) != 0,
        }
    }

    /// The next shorter end, down to `nearest`, from which the rest of the pattern may match.
    #[inline(always)]
    fn shorter<U: Unit>(&self, text: &[U], mut end: usize, nearest: usize, wanted: Option<u16>) -> Option<usize> {
        while end != nearest {
            end = self.direction.opposite().advance(end, self.stride);
            if self.may_end_at(text, end, wanted) {
                return Some(end);
            } else if self.is_simple && end - nearest > SHORT {
                return self.last_candidate(&text[nearest..end], wanted).map(|index| nearest + index);
            }
        }
        None
    }

    #[inline(never)]
    fn last_candidate<U: Unit>(&self, given: &[U], wanted: Option<u16>) -> Option<usize> {
        match wanted.or(self.only_next.map(u16::from)) {
            Some(unit) => scan::rfind(given, unit),
            None => given.iter().rposition(|&unit| self.next.admits(unit)),
        }
    }

    /// The next longer end, at most `room` units on, from which the rest of the pattern may match.
    /// The error tells how far it looked in vain.
    #[inline(always)]
    fn longer<U: Unit>(
        &self,
        text: &[U],
        mut end: usize,
        mut room: usize,
        wanted: Option<u16>,
    ) -> Result<usize, usize> {
        let only_wanted = wanted.or(self.only_next.map(u16::from)).filter(|_| self.is_simple);
        loop {
            room = room.checked_sub(self.stride).ok_or(end)?;
            let is_member = |&unit: &U| self.scanner.contains(unit);
            if !match self.is_simple {
                true => text.get(end).is_some_and(is_member),
                false => {
                    passed(text, end, self.stride, self.direction).is_some_and(|units| units.iter().all(is_member))
                }
            } {
                return Err(end);
            }
            end = self.direction.advance(end, self.stride);
            if self.may_end_at(text, end, wanted) {
                return Ok(end);
            } else if let Some(unit) = only_wanted {
                return self.next_candidate(text, end, room, unit);
            }
        }
    }

    /// The next end at which `wanted` stands, or the end of the text if the run gets there and may.
    #[inline(never)]
    fn next_candidate<U: Unit>(&self, text: &[U], end: usize, room: usize, wanted: u16) -> Result<usize, usize> {
        let rest = &text[end..text.len().min(end + room + 1)];
        let stop = match self.scanner {
            Scanner::Everything => scan::find(rest, wanted),
            Scanner::AllBut(stranger @ ..256) if wanted < 256 => {
                scan::find_any(rest, [wanted as u8, stranger as u8, stranger as u8])
            }
            _ => rest.iter().position(|&unit| unit.code() == wanted || !self.scanner.contains(unit)),
        };
        match stop {
            Some(index) if rest[index].code() == wanted => Ok(end + index),
            None if rest.len() <= room && self.may_end_at(text, text.len(), None) => Ok(text.len()),
            _ => Err(end + stop.unwrap_or(rest.len())),
        }
    }
}

/// Ends a run here, with a choice to come back to unless it can get no shorter.
#[inline(always)]
fn end_greedily(end: usize, nearest: usize, retry: usize, vm: &mut Vm) -> usize {
    if end != nearest {
        vm.push_backtrack(retry, end, nearest);
    }
    end
}

impl BackrefLoop {
    #[inline(never)]
    pub(super) fn greedy<U: Unit>(&self, text: &[U], position: usize, retry: usize, vm: &mut Vm) -> Option<usize> {
        let Some(original) = vm.latest(self.source).and_then(|capture| text.get(capture.range())) else {
            return (self.min == 0).then_some(position);
        };
        let (len, rest) = (original.len(), &text[position..]);
        if len == 0 {
            return Some(position);
        }
        let final_lf = u32::from(self.ends_text && rest.last().is_some_and(|unit| unit.code() == LF));
        let covered = match self.unary {
            Some(unary) => unary.run_end(text, position, vm) - position,
            None if self.ends_text && rest.len() as u32 % len as u32 > final_lf => return None,
            None if rest.get(..len).is_some_and(|copy| scan::equal(original, copy)) => {
                // Each further copy equals the one before it.
                let rest = &rest[..rest.len().min(self.max.saturating_mul(len))];
                len + scan::common_prefix(&rest[len..], rest)
            }
            None => 0,
        };
        vm.burn_for_scan(if self.unary.is_some() { 0 } else { covered.max(len.min(rest.len())) });
        let count = self.max.min((covered as u32 / len as u32) as usize);
        let end = (count >= self.min).then(|| position + count * len)?;
        Some(if self.is_possessive { end } else { end_greedily(end, position + self.min * len, retry, vm) })
    }

    #[inline(never)]
    pub(super) fn give_back<U: Unit>(&self, text: &[U], mut end: usize, retry: usize, vm: &mut Vm) -> Option<usize> {
        let (nearest, len) = (vm.thread.bound, vm.latest(self.source).map_or(1, Span::len));
        while end > nearest {
            end -= len;
            if self.next.beside(text, end, Direction::Forward) != 0 {
                return Some(end_greedily(end, nearest, retry, vm));
            }
        }
        None
    }
}

impl Unary {
    /// Where the run of the unit ends that the position lies in.
    #[inline(always)]
    fn run_end<U: Unit>(self, text: &[U], position: usize, vm: &mut Vm) -> usize {
        if !(vm.get(self.cache)..vm.get(self.cache + 1)).contains(&position) {
            let (unit, (before, after)) = (U::truncate(self.unit.into()), text.split_at(position));
            let (behind, ahead) = (scan::trailing(before, unit), scan::leading(after, unit));
            vm.burn_for_scan(behind + ahead);
            vm.store_pair(self.cache, position - behind, position + ahead + 1);
        }
        vm.get(self.cache + 1) - 1
    }
}
