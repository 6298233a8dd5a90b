//! The backtracker's working memory. It lives on the heap and is reused from search to search.
//!
//! # The two stacks
//!
//! - `choices` holds the ways to match that have not been tried yet. Each knows how long the trail was when it was made.
//! - `trail` holds the old value of each register that has been set. Failing pops the latest choice, and undoes the
//!   trail down to that choice's length. With no choice left the whole trail is undone, so every attempt begins with
//!   empty stacks and with its groups unset.
//! - A cut drops choices but leaves the trail, so what an atomic group captured is undone by an earlier choice.
//! - A group's captures are a linked list through the trail. Its register holds one more than the index of the entry
//!   that pushed the top, and that entry's old value links to the next. So undoing frees captures too.
//!
//! # Fuel
//!
//! Every push burns a unit of fuel, and so do loops, failures and long scans. Each cycle of instructions checks the
//! fuel, and pauses the search once it is used up. [`Vm::refuel`] leaves room on both stacks for all the fuel and for
//! one pass through the program, so a push never has to check.

use crate::captures::Records;
use crate::ir::{Register, Source};
use crate::limits::{Charge, Limits, Result, Store};
use crate::program::{Address, Insn, MemoPoint, Program, Readout};
use crate::syntax::Direction;
use crate::text::Span;
use crate::tuning::Tuning;

use super::long_runs::LongRun;

/// Why the machine stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The attempt from the thread's start has succeeded at its position.
    Matched,
    /// No start is left.
    Exhausted,
    /// The search can go on after [`Vm::refuel`].
    OutOfFuel,
}

/// A way to match that has not been tried yet.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Choice {
    pub address: Address,
    pub position: u32,
    /// The length of the trail when the choice was made.
    pub trail: u32,
    /// Its meaning is up to the instruction at `address`.
    pub bound: u32,
}

/// The old value of a register.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Undo {
    pub register: Register,
    pub old: u32,
    /// The start and end of what was pushed, if the register is a stack. A transfer can leave the end before the start.
    pub capture: [u32; 2],
}

/// Where a search stands.
#[derive(Debug, Default)]
#[repr(C)]
pub(super) struct Thread {
    /// The program's `id`, and the length of the text. What the stacks and registers hold means nothing to any other.
    pub search: (u64, usize),
    /// That of the last instruction, which backtracks, unless an attempt has paused.
    pub address: usize,
    pub position: usize,
    /// Where the current attempt began.
    pub start: usize,
    /// The starts that are still to be tried are `low..high`, from whichever end the pattern begins at.
    pub low: usize,
    pub high: usize,
    /// The first start of the search, or after the last match. Nothing is known about the one before it.
    pub first: usize,
    /// Where `\G` holds.
    pub search_start: usize,
    /// The bound of the choice that was popped last.
    pub bound: usize,
    /// How many entries of each stack are in use.
    pub choices: usize,
    pub trail: usize,
    pub fuel: isize,
    /// The machine may note a match in the batch, and search on without stopping.
    /// These are the spans in use there, and the most with which it may note one more.
    pub batched: usize,
    pub batch_limit: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Taken(pub Tuning);

impl Default for Taken {
    fn default() -> Self {
        Self(Tuning::empty())
    }
}

#[derive(Debug, Default)]
pub struct Vm {
    pub(super) thread: Thread,
    pub(super) registers: Vec<u32>,
    pub(super) choices: Vec<Choice>,
    pub(super) trail: Vec<Undo>,
    /// For each match its span, and then that of each column.
    pub(super) batch: Vec<Span>,
    /// A bit for each position and row of a memoised program.
    pub(super) memo: Box<[u64]>,
    memo_rows: usize,
    pub(super) long_runs: Vec<LongRun>,
    /// The program's [`Program::long_run`].
    pub(super) long_run: usize,
    /// How often a text has been forgotten.
    pub(super) texts: u64,
    /// Some of the optimisations that have been at work, for tests to check.
    pub taken: Taken,
    /// The most pushes between two checks of the fuel, in any program so far.
    margin: usize,
    /// All the fuel that has been put in.
    filled: u64,
    /// The work at the last refuelling.
    refuelled_at: u64,
    charges: [Charge; 3],
    /// It gets one unit of fuel at a time, so that it pauses wherever it can, and its stacks have no room to spare.
    pub is_starved: bool,
}

impl Vm {
    /// The most fuel at a time. It lasts for some tens of microseconds.
    const TANK: u64 = 4096;
    const BATCH: usize = 256;
    /// What the interpreter burns for a match, so that native code takes over where there are many.
    const MATCH_FUEL: isize = 3;
    /// Scanning this many units burns one unit of fuel, as a power of two.
    pub(super) const SCAN_SHIFT: u32 = 4;

    /// Makes room for a program, and forgets the text and the search.
    #[inline(always)]
    pub fn load(&mut self, program: &Program, limits: &Limits) -> Result<()> {
        (self.thread.search.0, self.texts, self.long_run) = (0, self.texts + 1, program.long_run);
        if self.registers.len() < program.registers || self.margin < program.margin {
            self.grow_for(program, limits)?;
        }
        if program.caches_runs {
            self.registers[..program.registers].fill(0);
        }
        Ok(())
    }

    #[cold]
    fn grow_for(&mut self, program: &Program, limits: &Limits) -> Result<()> {
        self.registers.resize(program.registers.max(self.registers.len()), 0);
        (self.thread.choices, self.thread.trail) = (0, 0);
        self.make_room(self.thread.fuel.max(0) as usize + program.margin, limits)?;
        self.margin = program.margin.max(self.margin);
        Ok(())
    }

    /// Prepares to try the starts in `low..high`.
    #[inline(always)]
    pub fn begin(&mut self, program: &Program, text_len: usize, low: usize, high: usize) {
        let thread = &mut self.thread;
        thread.search = (program.id, text_len);
        (thread.address, thread.low, thread.high) = (program.fail_address(), low, high);
        let first = if program.direction == Direction::Forward { low } else { high - 1 };
        (thread.first, thread.start, thread.position, thread.choices, thread.trail) = (first, first, first, 0, 0);
        if program.group_registers > 0 {
            self.registers[..program.group_registers].fill(0);
        }
    }

    /// Says where `\G` holds.
    #[inline(always)]
    pub fn set_search_start(&mut self, position: usize) {
        self.thread.search_start = position;
    }

    /// What the current attempt has passed.
    #[inline(always)]
    pub fn span(&self) -> Span {
        Span::between(self.thread.start, self.thread.position)
    }

    /// Lets the next search note this many matches before the one that it stops at.
    #[inline]
    pub fn allow_batch(&mut self, program: &Program, matches: usize) {
        let stride = 1 + program.readouts.len();
        let spans = (matches * stride).min(Self::BATCH);
        if self.batch.len() < spans + stride {
            self.batch.resize(spans + stride, Span::default());
        }
        self.thread.batch_limit = spans;
    }

    /// Notes the match just found and ends its attempt, unless the batch is full.
    #[inline(always)]
    pub(super) fn add_to_batch(&mut self, program: &Program) -> bool {
        let Thread { start, position, batched, batch_limit, .. } = self.thread;
        if batched >= batch_limit {
            return false;
        }
        self.batch[batched] = Span::new(start, position);
        for (index, readout) in program.readouts.iter().enumerate() {
            if let Readout::Pair(pair) = *readout {
                self.batch[batched + 1 + index] = Span::new(self.get(pair), self.get(pair + 1));
            }
        }
        self.thread.batched += 1 + program.readouts.len();
        let next = position.max(start + 1);
        (self.thread.first, self.thread.low, self.thread.choices) = (next, next, 0);
        self.backtrack();
        self.thread.fuel -= Self::MATCH_FUEL;
        true
    }

    /// Keeps the backtracker from adding to the batch, and returns the limit that it had.
    #[inline]
    pub fn close_batch(&mut self) -> usize {
        std::mem::take(&mut self.thread.batch_limit)
    }

    /// Notes a match without columns that was found by other means, unless the batch has reached that limit.
    #[inline(always)]
    pub fn note_in_batch(&mut self, span: Span, limit: usize) -> bool {
        let has_room = self.thread.batched < limit;
        if has_room {
            self.batch[self.thread.batched] = span;
            self.thread.batched += 1;
        }
        has_room
    }

    #[inline]
    pub fn has_batch(&self) -> bool {
        self.thread.batched > 0
    }

    pub fn batched_matches(&self, program: &Program) -> impl Iterator<Item = Span> {
        self.batch[..self.thread.batched].iter().step_by(1 + program.readouts.len()).copied()
    }

    /// Ends the batch, and returns each match in it, followed by its columns.
    #[inline]
    pub fn take_batch(&mut self) -> &[Span] {
        self.thread.batch_limit = 0;
        &self.batch[..std::mem::take(&mut self.thread.batched)]
    }

    /// Prepares to backtrack into the match just found, and to try no other start.
    pub fn reject_match(&mut self) {
        self.thread.high = self.thread.low;
    }

    /// Whether an attempt is under way, and not just a search for the next start.
    pub(super) fn is_mid_attempt(&self, program: &Program) -> bool {
        self.thread.address != program.fail_address() || self.thread.choices > 0
    }

    /// The starts that have not failed yet, with that of the attempt under way.
    #[inline]
    pub fn open_starts(&self, program: &Program) -> (usize, usize) {
        let Thread { start, low, high, .. } = self.thread;
        if self.is_mid_attempt(program) { (low.min(start), high.max(start + 1)) } else { (low, high) }
    }

    /// All the fuel that has been burnt.
    #[inline]
    pub fn work(&self) -> u64 {
        self.filled.wrapping_sub(self.thread.fuel as u64)
    }

    /// Checks the limits, and lets a search go on. Returns the work done since the last time.
    pub fn refuel(&mut self, limits: &Limits) -> Result<u64> {
        limits.check_clock()?;
        let used = self.thread.choices + self.thread.trail;
        limits.check_size(Store::Stack, used)?;
        // A short run should not pay for clearing long stacks, and a low size limit has to be noticed.
        let fuel = self.filled.clamp(128, Self::TANK).min((limits.max_size - used) as u64 + 16);
        let fuel = if self.is_starved { 1 } else { fuel };
        self.make_room(fuel as usize + self.margin, limits)?;
        let work = self.work();
        (self.filled, self.thread.fuel) = (work + fuel, fuel as isize);
        Ok(work - std::mem::replace(&mut self.refuelled_at, work))
    }

    fn make_room(&mut self, room: usize, limits: &Limits) -> Result<()> {
        fn lengthen<T: Copy + Default>(
            stack: &mut Vec<T>,
            len: usize,
            charge: &mut Charge,
            limits: &Limits,
        ) -> Result<()> {
            if stack.capacity() < len {
                charge.grow(stack, len - stack.len(), Store::Stack, limits)?;
            }
            stack.resize(len.max(stack.len()), T::default());
            Ok(())
        }
        let [choices, trail, _] = &mut self.charges;
        lengthen(&mut self.choices, self.thread.choices + room, choices, limits)?;
        lengthen(&mut self.trail, self.thread.trail + room, trail, limits)
    }

    /// Clears the memo table for a program and a text. False if there is no memory for it.
    pub fn start_memo(&mut self, program: &Program, text_len: usize, limits: &Limits) -> bool {
        self.drop_memo();
        let Some(bits) = (text_len + 1).checked_mul(program.memo_rows) else { return false };
        let words = bits.div_ceil(64);
        if 8 * words <= limits.memory_left() / 2
            && self.charges[2].set(Store::Stack, 8 * words, limits).is_ok()
            && let Ok(memo) = bytemuck::try_zeroed_slice_box(words)
        {
            (self.memo, self.memo_rows) = (memo, program.memo_rows);
        }
        self.memo_rows > 0
    }

    pub fn drop_memo(&mut self) {
        (self.memo, self.memo_rows, self.charges[2]) = Default::default();
    }

    /// Burns a unit of fuel, and tells whether there was any.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> bool {
        self.thread.fuel -= 1;
        self.thread.fuel >= 0
    }

    #[inline(always)]
    pub fn burn_for_scan(&mut self, units: usize) {
        self.thread.fuel -= (units >> Self::SCAN_SHIFT) as isize;
    }

    /// Notes another way to match, to be taken if this one fails.
    #[inline(always)]
    pub(super) fn push_backtrack(&mut self, address: usize, position: usize, bound: usize) {
        let thread = &mut self.thread;
        let trail = thread.trail as u32;
        self.choices[thread.choices] =
            Choice { address: address as u32, position: position as u32, trail, bound: bound as u32 };
        thread.choices += 1;
        thread.fuel -= 1;
    }

    /// Undoes all since the latest choice, and returns its address and position.
    #[inline(always)]
    pub(super) fn backtrack(&mut self) -> Option<(usize, usize)> {
        let thread = &mut self.thread;
        let choice = self.choices.get(thread.choices.wrapping_sub(1)).copied();
        while thread.trail > choice.map_or(0, |choice| choice.trail as usize) {
            thread.trail -= 1;
            let undo = self.trail[thread.trail];
            self.registers[undo.register as usize] = undo.old;
        }
        let choice = choice?;
        thread.choices -= 1;
        thread.bound = choice.bound as usize;
        Some((choice.address as usize, choice.position as usize))
    }

    /// Stores the number of choices in the register, and the position in the next.
    #[inline(always)]
    pub(super) fn begin_atomic(&mut self, register: Register, position: usize) {
        self.store_pair(register, self.thread.choices, position);
    }

    /// Drops the choices made since `begin_atomic`.
    #[inline(always)]
    pub(super) fn cut(&mut self, register: Register) {
        self.thread.choices = self.get(register);
    }

    #[inline(always)]
    pub(super) fn get(&self, register: Register) -> usize {
        self.registers[register as usize] as usize
    }

    /// Writes a register whose old value backtracking will not need.
    #[inline(always)]
    pub(super) fn store(&mut self, register: Register, value: usize) {
        self.registers[register as usize] = value as u32;
    }

    #[inline(always)]
    pub(super) fn store_pair(&mut self, register: Register, first: usize, second: usize) {
        self.registers[register as usize..register as usize + 2].copy_from_slice(&[first as u32, second as u32]);
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, value: usize) {
        self.log(register, value, Span::default());
    }

    #[inline(always)]
    fn log(&mut self, register: Register, value: usize, capture: Span) {
        let old = std::mem::replace(&mut self.registers[register as usize], value as u32);
        self.trail[self.thread.trail] = Undo { register, old, capture: [capture.start, capture.end] };
        self.thread.trail += 1;
        self.thread.fuel -= 1;
    }

    #[inline(always)]
    pub(super) fn push_capture(&mut self, stack: Register, capture: Span) {
        self.log(stack, self.thread.trail + 1, capture);
    }

    /// Pushes the units that were passed on the way to the position.
    #[inline(always)]
    pub(super) fn push_passed(&mut self, stack: Register, position: usize, units: usize, direction: Direction) {
        self.push_capture(stack, Span::between(direction.opposite().advance(position, units), position));
    }

    /// A capture, and the link to the one below it.
    #[inline(always)]
    fn entry(&self, link: usize) -> Option<(Span, usize)> {
        let &Undo { old, capture: [start, end], .. } = self.trail.get(link.wrapping_sub(1))?;
        Some((Span { start, end }, old as usize))
    }

    #[inline(always)]
    pub(super) fn pop_capture(&mut self, stack: Register) -> Option<Span> {
        let (capture, below) = self.entry(self.get(stack))?;
        self.set(stack, below);
        Some(capture)
    }

    #[inline(always)]
    pub(super) fn latest(&self, source: Source) -> Option<Span> {
        match source {
            Source::Pair(start) => Some(Span::new(self.get(start), self.get(start + 1))),
            Source::Stack(stack) => self.entry(self.get(stack)).map(|(capture, _)| capture),
        }
    }

    /// The row of the memo table for the state of the loops around a place, unless an iteration is still empty.
    #[inline]
    pub(super) fn memo_row(&self, point: &MemoPoint, position: usize) -> Option<usize> {
        let digit = |row: usize, &(counter, highest): &(Register, u32)| {
            row * (highest as usize + 1) + self.get(counter).min(highest as usize)
        };
        let applies = point.iteration_starts.iter().all(|&start| self.get(start) != position);
        applies.then(|| point.first_row as usize + point.counters.iter().fold(0, digit))
    }

    /// The word and the bit that tell whether matching has failed from there.
    #[inline]
    pub(super) fn memo_bit(&mut self, position: usize, row: usize) -> (&mut u64, u64) {
        let index = position * self.memo_rows + row;
        (&mut self.memo[index / 64], 1 << (index % 64))
    }

    /// Notes that each remembered place on the way since `begin_atomic` has led to the end of its lookaround.
    #[inline(never)]
    pub(super) fn remember_successes(&mut self, insns: &[Insn], register: Register) {
        for index in self.get(register)..self.thread.choices {
            let Choice { address, position, bound, .. } = self.choices[index];
            if let Insn::Remember = insns[address as usize] {
                let (word, bit) = self.success_bit(position as usize, bound as usize);
                *word |= bit;
                self.taken.0 |= Tuning::MEMO;
            }
        }
    }

    /// The same as [`Vm::memo_bit`] for successes, which take the later half of the rows.
    #[inline]
    pub(super) fn success_bit(&mut self, position: usize, row: usize) -> (&mut u64, u64) {
        self.memo_bit(position, row + self.memo_rows / 2)
    }

    /// Appends the columns of the match just found.
    #[inline]
    pub fn record(&self, program: &Program, records: &mut Records) {
        for readout in &program.readouts {
            match *readout {
                Readout::Absent => records.push_absent(),
                Readout::Pair(start) => records.push_last(self.latest(Source::Pair(start))),
                Readout::Counter(counter) => records.push_count(self.get(counter)),
                Readout::Stack(stack, detail) => {
                    let entries = std::iter::successors(self.entry(self.get(stack)), |&(_, below)| self.entry(below));
                    records.push(detail, entries.map(|(capture, _)| capture));
                }
            }
        }
    }
}
