//! The instructions that repeat a set or a backreference with one backtrack entry.
//!
//! Each returns the position at which matching goes on. `retry` is the address that backtracking leads to.

use crate::ir::SetMatcher;
use crate::program::{BackrefLoop, Repetition, Scanner, Unary};
use crate::syntax::Direction;
use crate::text::{LF, Span, Unit, scan};

use super::vm::Vm;

/// Set in the bound of a `GiveBack`'s choice if its run has been entered before. Its failures are then remembered.
const REMEMBERS: usize = 1 << 31;

impl SetMatcher {
    /// The first position from this one on at which no member stands.
    #[inline(always)]
    pub(super) fn run_end<U: Unit>(&self, text: &[U], mut position: usize, address: usize, vm: &mut Vm) -> usize {
        for _ in 0..Self::SHORT {
            if !text.get(position).is_some_and(|&unit| self.contains(unit)) {
                return position;
            }
            position += 1;
        }
        self.far_end(text, position, address, vm)
    }

    #[inline(never)]
    fn far_end<U: Unit>(&self, text: &[U], position: usize, address: usize, vm: &mut Vm) -> usize {
        let count = |limit: usize| self.count_by_vectors(text, position, Direction::Forward, limit);
        position + vm.measure(address, position, Direction::Forward, count).0
    }
}

impl Repetition {
    #[inline(never)]
    pub(super) fn possessive<U: Unit>(
        &self,
        text: &[U],
        position: usize,
        address: usize,
        vm: &mut Vm,
    ) -> Option<usize> {
        let (len, _) = self.longest(text, position, address, vm);
        (len >= self.min).then(|| self.direction.advance(position, len))
    }

    #[inline(never)]
    pub(super) fn greedy<U: Unit>(&self, text: &[U], position: usize, retry: usize, vm: &mut Vm) -> Option<usize> {
        let (len, was_known) = self.longest(text, position, retry - 1, vm);
        let nearest = (len >= self.min).then(|| self.direction.advance(position, self.min))?;
        let mut end = self.direction.advance(position, len);
        if was_known && self.remembers_failures {
            return self.end_before_failures(text, end, nearest, retry, vm);
        } else if !self.may_end_at(text, end, self.wanted(text, vm)) {
            end = self.shorter(text, end, nearest, vm)?;
        }
        Some(end_greedily(end, nearest, retry, vm))
    }

    #[inline(never)]
    pub(super) fn give_back<U: Unit>(&self, text: &[U], end: usize, retry: usize, vm: &mut Vm) -> Option<usize> {
        let nearest = vm.thread.bound & !REMEMBERS;
        if vm.thread.bound != nearest {
            return self.end_before_failures(text, self.direction.opposite().advance(end, 1), nearest, retry, vm);
        }
        let end = self.shorter(text, end, nearest, vm)?;
        Some(end_greedily(end, nearest, retry, vm))
    }

    /// Ends the run at `end` or before, since all longer ends have failed. So have those that the run remembers.
    #[inline(never)]
    fn end_before_failures<U: Unit>(
        &self,
        text: &[U],
        end: usize,
        nearest: usize,
        retry: usize,
        vm: &mut Vm,
    ) -> Option<usize> {
        let (side, address) = (self.direction, retry - 1);
        let run = vm.long_run_at(address, end, side);
        let failed = run.map_or(0, |run| run.failures.saturating_sub(run.end.abs_diff(end)));
        let untried = (failed <= end.abs_diff(nearest)).then(|| side.opposite().advance(end, failed))?;
        let found =
            if self.may_end_at(text, untried, None) { Some(untried) } else { self.shorter(text, untried, nearest, vm) };
        if let Some(run) = vm.long_run_at(address, end, side) {
            run.failures = found.map_or(run.end.abs_diff(nearest) + 1, |found| run.end.abs_diff(found));
        }
        found.inspect(|&found| {
            if found != nearest {
                vm.push_backtrack(retry, found, nearest | REMEMBERS);
            }
        })
    }

    #[inline(never)]
    pub(super) fn lazy<U: Unit>(&self, text: &[U], position: usize, retry: usize, vm: &mut Vm) -> Option<usize> {
        let mut allowance = self.allowance(vm).min(text.len());
        if self.copies > 0 {
            allowance = allowance.min((text.len() - position) / (self.copies + 1));
        }
        vm.burn_for_scan(self.min.min(allowance));
        let is_short = || self.scanner.count(text, position, self.direction, self.min) < self.min;
        if allowance < self.min || (self.min > 0 && is_short()) {
            return None;
        }
        let (end, room) = (self.direction.advance(position, self.min), allowance - self.min);
        if !self.may_end_at(text, end, self.wanted(text, vm)) {
            vm.thread.bound = room;
            return self.take_more(text, end, retry, vm);
        }
        vm.push_backtrack(retry, end, room);
        Some(end)
    }

    #[inline(never)]
    pub(super) fn take_more<U: Unit>(&self, text: &[U], end: usize, retry: usize, vm: &mut Vm) -> Option<usize> {
        let room = vm.thread.bound;
        let longer = self.longer(text, end, room, retry, vm)?;
        vm.push_backtrack(retry, longer, room - longer.abs_diff(end));
        Some(longer)
    }

    /// The most units that the run may take, whatever they are.
    #[inline(always)]
    fn allowance(&self, vm: &Vm) -> usize {
        self.budget.map_or(self.max, |counter| self.max.min(vm.get(counter).saturating_mul(self.stride)))
    }

    /// How many units of a scanner, up to `limit`, stand next to the position, and whether that was remembered.
    #[inline(always)]
    pub(super) fn measure<U: Unit>(
        &self,
        scanner: &Scanner,
        text: &[U],
        position: usize,
        limit: usize,
        address: usize,
        vm: &mut Vm,
    ) -> (usize, bool) {
        let count = |limit: usize| scanner.count(text, position, self.direction, limit);
        if self.is_open_ended {
            return vm.measure(address, position, self.direction, count);
        }
        let len = count(limit);
        vm.burn_for_scan(len);
        (len, false)
    }

    /// The most units that the run can take here, and whether that was remembered.
    #[inline(always)]
    fn longest<U: Unit>(&self, text: &[U], position: usize, address: usize, vm: &mut Vm) -> (usize, bool) {
        let limit = self.allowance(vm).saturating_mul(self.copies + 1);
        let (mut len, was_known) = self.measure(&self.scanner, text, position, limit, address, vm);
        if self.copies > 0 {
            len /= self.copies + 1;
        }
        if self.stride > 1 {
            len -= len % self.stride;
        }
        (len, was_known)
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
    pub(super) fn run_end<U: Unit>(self, text: &[U], position: usize, vm: &mut Vm) -> usize {
        if !(vm.get(self.cache)..vm.get(self.cache + 1)).contains(&position) {
            let (unit, (before, after)) = (U::truncate(self.unit.into()), text.split_at(position));
            let (behind, ahead) = (scan::trailing(before, unit), scan::leading(after, unit));
            vm.burn_for_scan(behind + ahead);
            vm.store_pair(self.cache, position - behind, position + ahead + 1);
        }
        vm.get(self.cache + 1) - 1
    }
}
