//! Searches in one text.

use crate::limits::Exceeded;
use crate::regex::captures::Records;
use crate::regex::exec::{Stop, backtrack};
use crate::regex::syntax::Direction;
use crate::text::{Span, Unit};

use super::compiled::{Compiled, Executable, Regex};
use super::cursor::Cursor;
use super::lease::Finding;
use super::policy::{self, Verdict};
use super::scratch::{Progress, Scratch, Tiers};

/// Native code scans for starts without burning fuel, so it is given no more than this between two looks at the clock.
const MOST_STARTS: usize = 16 << 20;

/// A regex at work on a text. Several may take turns with one [`Scratch`].
pub struct Searcher<'a, U> {
    regex: &'a Regex,
    compiled: &'a Compiled,
    text: &'a [U],
    number: u64,
}

/// How the backtracker's search ended.
enum Ending {
    Match(Span),
    Nothing,
    /// The automaton is to go on from this start.
    HandedOver(u32),
}

impl<'a, U: Unit> Searcher<'a, U> {
    #[inline]
    pub fn new(regex: &'a Regex, text: &'a [U], scratch: &mut Scratch) -> Self {
        scratch.searchers += 1;
        Self { regex, compiled: regex.compiled(U::WIDE), text, number: scratch.searchers }
    }

    /// The first match from `from` on, in the pattern's direction. `\G` holds at `search_start`.
    #[inline(always)]
    pub fn find(&self, from: usize, search_start: usize, scratch: &mut Scratch) -> Result<Option<Span>, Exceeded> {
        let forward = self.compiled.plain.program.direction == Direction::Forward;
        let (low, high) = if forward { (from, usize::MAX) } else { (0, from + 1) };
        self.find_among(low, high, search_start, scratch)
    }

    /// Finds the next matches, at most `most`, and moves the cursor past them. False if there can be no more.
    ///
    /// Each is given to `take` once its columns have been appended to the records, with the index of their first cell.
    /// Native code finds many in one go, which is several times as quick as a search for each.
    #[inline(always)]
    pub fn find_batch<E: From<Exceeded>>(
        &self,
        cursor: &mut Cursor,
        most: usize,
        records: &mut Records,
        scratch: &mut Scratch,
        mut take: impl FnMut(Span, usize) -> Result<(), E>,
    ) -> Result<bool, E> {
        let program = &self.compiled.plain.program;
        if self.compiled.may_batch && !cursor.overlaps && self.compiled.plain.native(scratch.allows_native).is_some() {
            scratch.vm.allow_batch(program, (most - 1).min(1 << 16));
        }
        let found = self.find(cursor.from, cursor.search_start, scratch);
        let has_batch = scratch.vm.has_batch();
        let mut batch = scratch.vm.take_batch();
        let found = found?;
        while let Some((spans, later)) = batch.split_at_checked(1 + program.readouts.len()) {
            let first_cell = records.next_cell();
            spans[1..].iter().for_each(|&column| records.push_last(Some(column)));
            take(spans[0], first_cell)?;
            batch = later;
        }
        let Some(span) = found else {
            cursor.from = scratch.resume_at;
            return Ok(has_batch && cursor.from <= self.text.len());
        };
        let first_cell = records.next_cell();
        self.record(scratch, records);
        take(span, first_cell)?;
        Ok(cursor.pass(span, self.text.len()))
    }

    /// A match that begins exactly here, where `\G` holds too.
    pub fn find_at(&self, start: usize, scratch: &mut Scratch) -> Result<Option<Span>, Exceeded> {
        self.find_among(start, start + 1, start, scratch)
    }

    /// The first match, in the pattern's direction, that begins in `low..high`.
    #[inline(always)]
    pub fn find_among(
        &self,
        low: usize,
        high: usize,
        search_start: usize,
        scratch: &mut Scratch,
    ) -> Result<Option<Span>, Exceeded> {
        if scratch.owner != self.number {
            self.take_over(low, scratch)?;
        }
        scratch.vm.thread.search_start = search_start;
        // An automaton cannot stop looking for starts short of the end.
        let is_open_ended = high > self.text.len();
        let (low, high) = self.compiled.windows.restrict(low, high, self.text.len(), search_start);
        if scratch.uses_automaton && is_open_ended {
            return self.find_by_automaton(low, high, scratch);
        }
        match self.backtrack(low, high, is_open_ended, scratch)? {
            Ending::Match(span) => Ok(Some(span)),
            Ending::Nothing => Ok(None),
            Ending::HandedOver(low) => self.find_by_automaton(low as usize, high, scratch),
        }
    }

    /// Another way to match from where the last match began, for a regex made to find every end.
    pub fn find_another(&self, start: usize, scratch: &mut Scratch) -> Result<Option<Span>, Exceeded> {
        scratch.vm.reject_match(&self.compiled.plain.program);
        loop {
            match self.run(&self.compiled.plain, scratch) {
                Stop::Matched => return Ok(Some(between(start, scratch.vm.thread.position))),
                Stop::Exhausted => return Ok(None),
                Stop::OutOfFuel => _ = policy::review(self.regex, self.text, false, scratch)?,
            }
        }
    }

    /// Appends the columns of the match just found.
    #[inline]
    pub fn record(&self, scratch: &Scratch, records: &mut Records) {
        scratch.vm.record(&self.compiled.plain.program, records);
    }

    /// Makes the scratch forget another searcher's text.
    #[inline]
    fn take_over(&self, low: usize, scratch: &mut Scratch) -> Result<(), Exceeded> {
        scratch.vm.load(&self.compiled.plain.program, &scratch.limits)?;
        scratch.progress = Progress { work: scratch.vm.work(), reached: low, ..Progress::default() };
        (scratch.owner, scratch.window) = (self.number, 0..0);
        policy::begin(self.regex, self.compiled, self.text, scratch)
    }

    #[inline(always)]
    fn run(&self, executable: &Executable, scratch: &mut Scratch) -> Stop {
        match executable.native(scratch.allows_native) {
            Some(native) => {
                scratch.tiers |= Tiers::NATIVE;
                native.run(self.text, &mut scratch.vm)
            }
            None => {
                scratch.tiers |= Tiers::INTERPRETER;
                backtrack::run(&executable.program, &self.compiled.filter, self.text, &mut scratch.vm)
            }
        }
    }

    /// Tries the starts in `low..high`, a window at a time.
    #[inline(never)]
    fn backtrack(
        &self,
        mut low: usize,
        mut high: usize,
        may_hand_over: bool,
        scratch: &mut Scratch,
    ) -> Result<Ending, Exceeded> {
        let forward = self.compiled.plain.program.direction == Direction::Forward;
        while low < high {
            let executable = self.compiled.executable(scratch.uses_memo);
            let Some((first, end)) = self.window(executable, low, high, scratch)? else { break };
            scratch.vm.begin(&executable.program, first, end);
            (low, high) = loop {
                match self.run(executable, scratch) {
                    Stop::Matched => {
                        let span = between(scratch.vm.thread.start, scratch.vm.thread.position);
                        scratch.count_match(span);
                        scratch.count_batch(&executable.program);
                        return Ok(Ending::Match(span));
                    }
                    Stop::Exhausted if scratch.vm.has_batch() => {
                        scratch.resume_at = end.max(scratch.vm.thread.low);
                        scratch.count_batch(&executable.program);
                        return Ok(Ending::Nothing);
                    }
                    Stop::Exhausted if forward => break (end.max(scratch.vm.thread.low), high),
                    Stop::Exhausted => break (low, first),
                    Stop::OutOfFuel => {
                        let (open_low, open_high) = scratch.vm.open_starts(&executable.program);
                        match policy::review(self.regex, self.text, may_hand_over, scratch)? {
                            // The batch is handed over first, so that a hard attempt cannot hold it back.
                            _ if scratch.vm.has_batch() => {
                                scratch.resume_at = open_low;
                                return Ok(Ending::Nothing);
                            }
                            Verdict::GoOn => {}
                            Verdict::Memoise => break if forward { (open_low, high) } else { (low, open_high) },
                            Verdict::HandOver => return Ok(Ending::HandedOver(open_low as u32)),
                        }
                    }
                }
            };
            if end - first == MOST_STARTS {
                scratch.limits.check_clock()?;
            }
        }
        Ok(Ending::Nothing)
    }

    /// The starts to try next. Native code finds a literal at a fixed offset by itself.
    #[inline(always)]
    fn window(
        &self,
        executable: &Executable,
        low: usize,
        high: usize,
        scratch: &mut Scratch,
    ) -> Result<Option<(usize, usize)>, Exceeded> {
        let is_scanned =
            !self.compiled.windows.has_floating_literal() && executable.native(scratch.allows_native).is_some();
        let starts = if is_scanned { Some((low, high)) } else { self.literal_window(low, high, scratch)? };
        Ok(starts.map(|(low, high)| match executable.program.direction {
            Direction::Forward => (low, high.min(low + MOST_STARTS)),
            Direction::Backward => (low.max(high.saturating_sub(MOST_STARTS)), high),
        }))
    }

    /// The first starts that the pattern's literal leaves open. They last for as many searches as begin among them.
    #[inline(always)]
    fn literal_window(
        &self,
        low: usize,
        high: usize,
        scratch: &mut Scratch,
    ) -> Result<Option<(usize, usize)>, Exceeded> {
        if !self.compiled.windows.has_literal() {
            return Ok(Some((low, high)));
        } else if !scratch.window.contains(&low) {
            scratch.tiers |= Tiers::LITERAL;
            let next = self.compiled.windows.next(self.text, low, high, &scratch.limits)?;
            scratch.vm.burn_for_scan((next.as_ref().map_or(high, |window| window.start) - low) / 4);
            let Some(window) = next else { return Ok(None) };
            scratch.window = window;
        }
        Ok(Some((low.max(scratch.window.start), high.min(scratch.window.end))))
    }

    /// Lets the automaton and the backtracker take turns, as the policy says, until one of them has the answer.
    #[inline(never)]
    fn find_by_automaton(&self, mut low: usize, high: usize, scratch: &mut Scratch) -> Result<Option<Span>, Exceeded> {
        _ = scratch.vm.take_batch();
        while low < high {
            let (first, end) = match self.regex.automaton(U::WIDE, &scratch.limits).filter(|_| scratch.uses_automaton) {
                None => (low, high),
                Some(automaton) => {
                    let Some((from, _)) = self.literal_window(low, high, scratch)? else { break };
                    let is_final = automaton.is_exact && self.compiled.plain.program.readouts.is_empty();
                    scratch.tiers |= Tiers::AUTOMATON;
                    let finding = scratch.leases[0].find(automaton, self.text, from, is_final, &scratch.limits)?;
                    scratch.uses_automaton = scratch.leases[0].is_running();
                    match finding {
                        Finding::Nothing => break,
                        Finding::GaveWay => (from, high),
                        Finding::Place(place) if !automaton.is_exact => (place.start(), high.min(place.end() + 1)),
                        Finding::Place(place) if is_final => {
                            scratch.progress.reached = place.end();
                            return Ok(Some(place));
                        }
                        Finding::Place(place) => (place.start(), place.start() + 1),
                    }
                }
            };
            low = match self.backtrack(first, end, !scratch.uses_automaton && end == high, scratch)? {
                Ending::Match(span) => return Ok(Some(span)),
                Ending::Nothing => end,
                Ending::HandedOver(low) => low as usize,
            };
        }
        Ok(None)
    }
}

fn between(a: usize, b: usize) -> Span {
    Span::new(a.min(b), a.max(b))
}
