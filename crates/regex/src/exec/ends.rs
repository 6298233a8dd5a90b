//! Where a run is worth ending, by what has to follow it: a unit of a set, a copy of a capture, or copies of the run
//! itself that fill a unary number.

use crate::ir::Source;
use crate::program::{FollowingBackref, Repetition};
use crate::syntax::Direction::Forward;
use crate::text::Unit;
use crate::text::lanes::{Probe, find_probes};
use crate::tuning::Tuning;

use super::vm::Vm;

/// Up to this many ends, a loop is quicker than a call to vector code.
const SHORT: usize = 3;
/// So much of a copy is compared during the search for it, where no fuel is checked.
const CONFIRMED: usize = 8;

/// A text that has to stand at a distance from the run's end.
#[derive(Clone, Copy)]
pub struct Wanted<'a, U> {
    units: &'a [U],
    shift: isize,
}

impl<U: Unit> Wanted<'_, U> {
    /// The lowest or the highest of the ends in `low..=high` at which it may stand.
    #[inline(never)]
    fn seek(self, text: &[U], low: usize, high: usize, is_highest: bool, vm: &mut Vm) -> Option<usize> {
        let probe = |offset: usize| Probe { offset, ignored: 0, unit: self.units[offset].code() };
        let probes = [0, self.units.len() / 2, self.units.len() - 1].map(probe);
        let starts = low.saturating_add_signed(self.shift)..(high + 1).saturating_add_signed(self.shift);
        let confirms = |at: usize| self.units.iter().take(CONFIRMED).zip(&text[at..]).all(|(a, b)| a == b);
        let start = match is_highest {
            true => find_probes::<U, true>(text, starts, probes, confirms),
            false => find_probes::<U, false>(text, starts, probes, confirms),
        };
        let end = start.map(|start| start.wrapping_add_signed(-self.shift));
        vm.burn_for_scan(end.map_or(high - low, |end| end.abs_diff(if is_highest { high } else { low })));
        end
    }
}

impl Repetition {
    /// As much as is known of the copy that has to follow the run, unless that is nothing.
    #[inline(always)]
    pub(super) fn wanted<'a, U: Unit>(&self, text: &'a [U], vm: &Vm) -> Option<Wanted<'a, U>> {
        let FollowingBackref { source, gap, is_closed, .. } = self.backref?;
        let range = match source {
            Source::Pair(start) if !is_closed => vm.get(start)..vm.get(start) + 1,
            _ => vm.latest(source)?.range(),
        };
        let units = text.get(range).filter(|units| !units.is_empty())?;
        let shift = if self.direction == Forward { gap as isize } else { -((gap + units.len()) as isize) };
        Some(Wanted { units, shift })
    }

    #[inline(always)]
    pub(super) fn may_end_at<U: Unit>(&self, text: &[U], end: usize, wanted: Option<Wanted<'_, U>>) -> bool {
        match wanted {
            Some(Wanted { units, shift }) => text.get(end.wrapping_add_signed(shift)) == units.first(),
            None => self.next.beside(text, end, self.direction) != 0,
        }
    }

    /// The next shorter end, down to `nearest`, from which the rest of the pattern may match.
    #[inline(always)]
    pub(super) fn shorter<U: Unit>(&self, text: &[U], mut end: usize, nearest: usize, vm: &mut Vm) -> Option<usize> {
        if self.filled.is_some() {
            return self.next_divisor(text, end, nearest, vm);
        }
        let (back, wanted) = (self.direction.opposite(), self.wanted(text, vm));
        while end != nearest {
            end = back.advance(end, self.stride);
            if self.may_end_at(text, end, wanted) {
                return Some(end);
            }
            let left = end.abs_diff(nearest);
            if self.stride > 1 || left <= SHORT {
                continue;
            } else if let Some(wanted) = wanted {
                return wanted.seek(text, end.min(nearest), end.max(nearest), self.direction == Forward, vm);
            }
            let skipped = self.hopeless::<U>().count(text, end, back, left);
            vm.burn_for_scan(skipped);
            end = back.advance(end, skipped);
        }
        None
    }

    /// The next longer end, at most `room` units on, from which the rest of the pattern may match.
    #[inline(always)]
    pub(super) fn longer<U: Unit>(
        &self,
        text: &[U],
        from: usize,
        room: usize,
        address: usize,
        vm: &mut Vm,
    ) -> Option<usize> {
        let (side, wanted) = (self.direction, self.wanted(text, vm));
        if self.filled.is_some() {
            return self.next_divisor(text, from, from + room, vm);
        }
        let (mut taken, mut all_skipped) = (0, 0);
        let found = loop {
            let mut end = side.advance(from, taken);
            let are_members = match self.stride {
                1 => side.neighbour(text, end).is_some_and(|unit| self.scanner.contains(unit)),
                stride => self.scanner.count(text, end, side, stride) == stride,
            };
            taken += self.stride;
            if taken > room || !are_members {
                break None;
            }
            end = side.advance(end, self.stride);
            if self.may_end_at(text, end, wanted) {
                break Some(end);
            } else if self.stride > 1 || taken < SHORT {
                continue;
            }
            // An address remembers runs of one set, so the `Lazy` and its `TakeMore` each have their own.
            let (scanner, address) =
                if wanted.is_some() { (&self.scanner, address - 1) } else { (self.hopeless::<U>(), address) };
            let skipped = self.measure(scanner, text, end, room - taken, address, vm).0;
            let last = side.advance(end, skipped);
            if let Some(wanted) = wanted {
                return wanted.seek(text, end.min(last), end.max(last), side != Forward, vm);
            } else if self.may_end_at(text, last, None) {
                return Some(last);
            }
            (taken, all_skipped) = (taken + skipped, all_skipped + skipped);
        };
        vm.burn_for_scan(taken - all_skipped);
        found
    }

    /// The next end after `from`, as far as `to`, at which the group's length divides its unary number.
    #[inline(never)]
    fn next_divisor<U: Unit>(&self, text: &[U], from: usize, to: usize, vm: &mut Vm) -> Option<usize> {
        let (pair, unary) = self.filled?;
        let start = vm.get(pair);
        let (total, len) = ((unary.run_end(text, from, vm) - start) as u32, (from - start) as u32);
        // Of two factors one is at most the root, so no more numbers than that have to be tried.
        let (root, mut tried) = (total.isqrt(), 0);
        let mut divides = |factor: &u32| {
            tried += 1;
            total % factor == 0
        };
        let divisor = if to < from {
            let large = (total / len + 1..=root).find(&mut divides).map(|factor| total / factor);
            large.or_else(|| (1..len.min(root + 1)).rfind(&mut divides))
        } else {
            let small = (len + 1..=root).find(&mut divides);
            small.or_else(|| (1..=root.min(total / (len + 1))).rfind(&mut divides).map(|factor| total / factor))
        };
        vm.burn_for_scan(8 * tried);
        vm.taken.0 |= Tuning::UNARY;
        Some(start + divisor? as usize).filter(|end| (from.min(to)..=from.max(to)).contains(end))
    }
}
