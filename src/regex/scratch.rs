//! The matcher's working memory. It lives on the heap and is reused from search to search.

use crate::limits::{Exceeded, Limits, Store, steps_between_checks};
use crate::text::Span;

use super::captures::{Detail, Records};
use super::code::{Address, Code, Readout};
use super::ir::{Register, Source};

/// A way to match that has not been tried yet.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub address: Address,
    pub position: u32,
    /// The length of the trail when the choice was made.
    pub trail: u32,
    /// For a greedy run, its nearest end; for a lazy one, how many more units it may take.
    pub bound: u32,
}

/// The old value of a register.
///
/// A group's stack is a linked list through these entries: its register holds one more than the index of the
/// entry that pushed its top. Backtracking therefore frees captures as it undoes them.
#[derive(Clone, Copy, Debug)]
struct Undo {
    register: Register,
    old: u32,
    /// A transfer can leave the end before the start.
    capture: Span,
}

#[derive(Debug)]
pub struct Scratch {
    pub(super) registers: Vec<u32>,
    pub(super) choices: Vec<Choice>,
    trail: Vec<Undo>,
    /// Steps left until the next look at the clock.
    pub(super) fuel: u32,
    /// How many start positions have been tried in vain, ever.
    pub(super) failed_attempts: u64,
    limits: Limits,
}

impl Scratch {
    pub fn new(limits: Limits) -> Self {
        Self { registers: Vec::new(), choices: Vec::new(), trail: Vec::new(), fuel: 1, failed_attempts: 0, limits }
    }

    /// Prepares for searches in a text of this length.
    #[inline]
    pub(super) fn adopt(&mut self, code: &Code, text_len: usize) {
        if self.registers.len() < code.registers {
            self.registers.resize(code.registers, 0);
        }
        self.fuel = self.fuel.min(steps_between_checks(text_len));
    }

    #[inline(always)]
    pub(super) fn reset(&mut self, code: &Code) {
        self.choices.clear();
        self.trail.clear();
        if code.group_registers > 0 {
            self.registers[..code.group_registers].fill(0);
        }
    }

    #[inline(always)]
    pub(super) fn tick(&mut self, text_len: usize) -> Result<(), Exceeded> {
        self.fuel -= 1;
        if self.fuel == 0 { self.refuel(text_len) } else { Ok(()) }
    }

    #[cold]
    fn refuel(&mut self, text_len: usize) -> Result<(), Exceeded> {
        self.fuel = steps_between_checks(text_len);
        self.limits.check_clock()
    }

    /// Doubles a stack, but never so that both together could pass the size limit unnoticed for long.
    #[cold]
    fn grow<T>(stack: &mut Vec<T>, other_len: usize, limits: &Limits) -> Result<(), Exceeded> {
        limits.check_size(Store::Stack, stack.len() + other_len + 1)?;
        let room = limits.max_size - stack.len() - other_len;
        stack.try_reserve_exact(stack.len().max(64).min(room)).map_err(|_| Exceeded::Memory(Store::Stack))
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, address: usize, position: usize, bound: usize) -> Result<(), Exceeded> {
        if self.choices.len() == self.choices.capacity() {
            Self::grow(&mut self.choices, self.trail.len(), &self.limits)?;
        }
        let trail = self.trail.len() as u32;
        self.choices.push(Choice { address: address as u32, position: position as u32, trail, bound: bound as u32 });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn get(&self, register: Register) -> usize {
        self.registers[register as usize] as usize
    }

    /// Sets a register whose old value backtracking will not need.
    #[inline(always)]
    pub(super) fn overwrite(&mut self, register: Register, value: usize) {
        self.registers[register as usize] = value as u32;
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, value: usize) -> Result<(), Exceeded> {
        self.log(register, value, Span::default())
    }

    #[inline(always)]
    fn log(&mut self, register: Register, value: usize, capture: Span) -> Result<(), Exceeded> {
        let old = std::mem::replace(&mut self.registers[register as usize], value as u32);
        if self.trail.len() == self.trail.capacity() {
            Self::grow(&mut self.trail, self.choices.len(), &self.limits)?;
        }
        self.trail.push(Undo { register, old, capture });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn undo_to(&mut self, trail_len: usize) {
        while self.trail.len() > trail_len
            && let Some(undo) = self.trail.pop()
        {
            self.registers[undo.register as usize] = undo.old;
        }
    }

    #[inline(always)]
    pub(super) fn push_capture(&mut self, stack: Register, capture: Span) -> Result<(), Exceeded> {
        self.log(stack, self.trail.len() + 1, capture)
    }

    #[inline(always)]
    fn entry(&self, link: usize) -> Option<Undo> {
        self.trail.get(link.wrapping_sub(1)).copied()
    }

    #[inline(always)]
    pub(super) fn pop_capture(&mut self, stack: Register) -> Result<Option<Span>, Exceeded> {
        let Some(top) = self.entry(self.get(stack)) else { return Ok(None) };
        self.set(stack, top.old as usize)?;
        Ok(Some(top.capture))
    }

    #[inline(always)]
    pub(super) fn latest(&self, source: Source) -> Option<Span> {
        match source {
            Source::Pair(start) => Some(Span::new(self.get(start), self.get(start + 1))),
            Source::Stack(stack) => self.entry(self.get(stack)).map(|top| top.capture),
        }
    }

    /// Appends the columns of the match just found.
    #[inline]
    pub(super) fn record(&self, code: &Code, records: &mut Records) {
        for readout in &code.readouts {
            match *readout {
                Readout::Absent => records.push_absent(),
                Readout::Pair(start) => records.push_last(self.latest(Source::Pair(start))),
                Readout::Counter(counter) => records.push_count(self.get(counter)),
                Readout::Stack(stack, detail) => {
                    let entries =
                        std::iter::successors(self.entry(self.get(stack)), |top| self.entry(top.old as usize));
                    let mut captures = entries.map(|entry| entry.capture).filter(|span| span.start <= span.end);
                    match detail {
                        Detail::Last => records.push_last(captures.next()),
                        Detail::Count => records.push_count(captures.count()),
                        Detail::Every => records.push_every(captures),
                    }
                }
            }
        }
    }
}
