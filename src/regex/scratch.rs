//! The matcher's working memory. It lives on the heap and is reused from search to search.

use crate::limits::{Exceeded, Limits, Store, steps_between_checks};
use crate::text::Span;

use super::captures::{Detail, Records};
use super::code::{Address, Code, Readout};
use super::ir::{Register, Source};

/// A limit stopped the search. The scratch knows which, so that the matcher's results fit in registers.
#[derive(Clone, Copy, Debug)]
pub struct Halted;

/// A way to match that has not been tried yet.
#[derive(Clone, Copy, Debug)]
struct Choice {
    address: Address,
    position: u32,
    /// The length of the trail when the choice was made.
    trail: u32,
    bound: u32,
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
    registers: Vec<u32>,
    choices: Vec<Choice>,
    trail: Vec<Undo>,
    /// For the run that is being retried: if greedy its nearest end, and if lazy how many more units it may take.
    pub(super) bound: usize,
    /// Where `\G` holds.
    pub(super) search_start: usize,
    /// Steps left until the next look at the clock, and how many there are between two looks.
    fuel: u32,
    full_tank: u32,
    /// How many start positions have been tried in vain, ever.
    pub(super) failed_attempts: u64,
    limits: Limits,
    /// Why the last search was halted.
    pub(super) exceeded: Exceeded,
}

impl Scratch {
    pub fn new(limits: Limits) -> Self {
        Self {
            registers: Vec::new(),
            choices: Vec::new(),
            trail: Vec::new(),
            bound: 0,
            search_start: 0,
            fuel: 1,
            full_tank: 1,
            failed_attempts: 0,
            limits,
            exceeded: Exceeded::Memory(Store::Stack),
        }
    }

    /// Prepares for searches in a text of this length.
    #[inline]
    pub(super) fn adopt(&mut self, code: &Code, text_len: usize) {
        if self.registers.len() < code.registers {
            self.registers.resize(code.registers, 0);
        }
        self.full_tank = steps_between_checks(text_len);
        self.fuel = self.fuel.min(self.full_tank);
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
    pub(super) fn tick(&mut self) -> Result<(), Halted> {
        self.fuel -= 1;
        if self.fuel == 0 { self.refuel() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn refuel(&mut self) -> Result<(), Halted> {
        self.fuel = self.full_tank;
        self.limits.check_clock().map_err(|exceeded| self.halt(exceeded))
    }

    fn halt(&mut self, exceeded: Exceeded) -> Halted {
        self.exceeded = exceeded;
        Halted
    }

    /// Doubles whichever stack is full, but not past the size limit, which the two share.
    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Result<(), Halted> {
        fn make_room<T>(stack: &mut Vec<T>, room: usize) -> bool {
            stack.len() < stack.capacity() || stack.try_reserve_exact(stack.len().max(64).min(room)).is_ok()
        }
        let used = self.choices.len() + self.trail.len();
        self.limits.check_size(Store::Stack, used + 1).map_err(|exceeded| self.halt(exceeded))?;
        let room = self.limits.max_size - used;
        let has_room = make_room(&mut self.choices, room) && make_room(&mut self.trail, room);
        if has_room { Ok(()) } else { Err(self.halt(Exceeded::Memory(Store::Stack))) }
    }

    /// Notes another way to match, to be taken if this one fails.
    #[inline(always)]
    pub(super) fn offer(&mut self, address: usize, position: usize, bound: usize) -> Result<(), Halted> {
        // A loop, so that the compiler knows that `push` will not have to grow the stack.
        while self.choices.len() == self.choices.capacity() {
            self.grow()?;
        }
        let trail = self.trail.len() as u32;
        self.choices.push(Choice { address: address as u32, position: position as u32, trail, bound: bound as u32 });
        Ok(())
    }

    /// Undoes all since the latest choice, and returns its address and position.
    #[inline(always)]
    pub(super) fn backtrack(&mut self) -> Option<(usize, usize)> {
        let choice = self.choices.pop();
        while self.trail.len() > choice.map_or(0, |choice| choice.trail as usize)
            && let Some(undo) = self.trail.pop()
        {
            self.registers[undo.register as usize] = undo.old;
        }
        let choice = choice?;
        self.bound = choice.bound as usize;
        Some((choice.address as usize, choice.position as usize))
    }

    /// Stores the number of choices in the register, and the position in the next.
    #[inline(always)]
    pub(super) fn enter(&mut self, register: Register, position: usize) {
        self.overwrite_pair(register, self.choices.len(), position);
    }

    /// Drops the choices made since `enter`.
    #[inline(always)]
    pub(super) fn cut(&mut self, register: Register) {
        self.choices.truncate(self.get(register));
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
    pub(super) fn overwrite_pair(&mut self, register: Register, first: usize, second: usize) {
        self.registers[register as usize..register as usize + 2].copy_from_slice(&[first as u32, second as u32]);
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, value: usize) -> Result<(), Halted> {
        self.log(register, value, Span::default())
    }

    #[inline(always)]
    fn log(&mut self, register: Register, value: usize, capture: Span) -> Result<(), Halted> {
        while self.trail.len() == self.trail.capacity() {
            self.grow()?;
        }
        let old = std::mem::replace(&mut self.registers[register as usize], value as u32);
        self.trail.push(Undo { register, old, capture });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push_capture(&mut self, stack: Register, capture: Span) -> Result<(), Halted> {
        self.log(stack, self.trail.len() + 1, capture)
    }

    #[inline(always)]
    fn entry(&self, link: usize) -> Option<Undo> {
        self.trail.get(link.wrapping_sub(1)).copied()
    }

    #[inline(always)]
    pub(super) fn pop_capture(&mut self, stack: Register) -> Result<Option<Span>, Halted> {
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
