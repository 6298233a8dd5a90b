//! Searches in one text.

use crate::captures::Records;
use crate::exec::{Stop, backtrack};
use crate::limits::{BudgetVec, Limits, Result};
use crate::prefilter::Prefilter;
use crate::prefilter::automaton::Stopped;
use crate::syntax::Direction;
use crate::text::{Span, Unit};
use crate::tuning::Tuning;

use super::compiled::{Compiled, Executable, Regex};
use super::cursor::Cursor;
use super::lease::Search;
use super::policy::{self, Verdict};
use super::scratch::{Progress, Scratch, Tiers};

/// Native code scans for starts without burning fuel, so it is given no more than this between two looks at the clock.
const MOST_STARTS: usize = 16 << 20;

/// A regex at work on a text. Several may take turns with one [`Scratch`].
pub struct Searcher<'a, U> {
    regex: &'a Regex,
    compiled: &'a Compiled,
    text: &'a [U],
    number: u128,
}

/// The first of some starts, and the one after the last.
type Starts = (usize, usize);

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
    pub fn find(&self, from: usize, search_start: usize, scratch: &mut Scratch) -> Result<Option<Span>> {
        let forward = self.compiled.plain.program.direction == Direction::Forward;
        let (low, high) = if forward { (from, usize::MAX) } else { (0, from + 1) };
        self.find_among(low, high, search_start, scratch)
    }

    /// Finds the next matches, at most `most`, and moves the cursor past them. False if there can be no more.
    ///
    /// Their columns go to the records. An `item` for the list is made of each, and of the index of its first cell.
    /// Finding many in one go is several times as quick as a search for each.
    #[inline(always)]
    pub fn find_batch<T>(
        &self,
        cursor: &mut Cursor,
        most: usize,
        records: &mut Records,
        scratch: &mut Scratch,
        list: &mut BudgetVec<T>,
        item: impl Fn(Span, usize) -> T,
    ) -> Result<bool> {
        let program = &self.compiled.plain.program;
        if self.compiled.may_batch && !cursor.overlaps {
            scratch.vm.allow_batch(program, (most - 1).min(1 << 16));
        }
        let found = self.find(cursor.from, cursor.search_start, scratch);
        let (batch, resume_at) = (scratch.vm.take_batch(), scratch.resume_at.take());
        let found = found?;
        if !batch.is_empty() {
            let (first_cell, columns) = (records.next_cell(), program.readouts.len());
            let rows = batch.chunks_exact(1 + columns);
            let items = rows.clone().enumerate().map(|(index, row)| item(row[0], first_cell + index * columns));
            list.push_batch(items, &scratch.limits)?;
            if columns > 0 {
                rows.clone().for_each(|row| row[1..].iter().for_each(|&column| records.push_last(Some(column))));
            }
            // A review has counted the batch that it cut short.
            if resume_at.is_none() {
                rows.for_each(|row| scratch.progress.count_match(row[0]));
            }
        }
        let Some(span) = found else {
            cursor.from = resume_at.unwrap_or(usize::MAX);
            return Ok(cursor.from <= self.text.len());
        };
        let first_cell = records.next_cell();
        self.record(scratch, records);
        list.push(item(span, first_cell), &scratch.limits)?;
        Ok(cursor.pass(span, self.text.len()))
    }

    /// A match that begins exactly here, where `\G` holds too.
    pub fn find_at(&self, start: usize, scratch: &mut Scratch) -> Result<Option<Span>> {
        self.find_among(start, start + 1, start, scratch)
    }

    /// The first match, in the pattern's direction, that begins in `low..high`.
    ///
    /// An automaton reads on beyond those, so a caller that asks for few should pass no more text than they can see.
    #[inline(never)]
    pub fn find_among(
        &self,
        low: usize,
        high: usize,
        search_start: usize,
        scratch: &mut Scratch,
    ) -> Result<Option<Span>> {
        if scratch.owner != self.number {
            self.take_over(low, scratch)?;
        }
        scratch.vm.set_search_start(search_start);
        let (low, high) = self.compiled.windows.restrict(low, high, self.text.len(), search_start);
        if scratch.uses_automaton {
            return self.find_by_automaton(low, high, scratch);
        }
        match self.backtrack(low, high, true, scratch)? {
            Ending::Match(span) => Ok(Some(span)),
            Ending::Nothing => Ok(None),
            Ending::HandedOver(low) => self.find_by_automaton(low as usize, high, scratch),
        }
    }

    /// Another way to match from where the last match began, for a regex made to find every end.
    ///
    /// It panics unless the scratch's last search was this searcher's.
    pub fn find_another(&self, scratch: &mut Scratch) -> Result<Option<Span>> {
        assert!(scratch.owner == self.number, "the scratch holds another searcher's match");
        scratch.vm.reject_match();
        loop {
            match self.run(&self.compiled.plain, scratch) {
                Stop::Matched => return Ok(Some(scratch.vm.span())),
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
    #[inline(always)]
    fn take_over(&self, low: usize, scratch: &mut Scratch) -> Result<()> {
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
                native.run(&executable.program, self.text, &mut scratch.vm)
            }
            None => {
                scratch.tiers |= Tiers::INTERPRETER;
                let Compiled { filter, scan, .. } = self.compiled;
                backtrack::run(&executable.program, filter, scan.get(), self.text, &mut scratch.vm)
            }
        }
    }

    /// Tries the starts in `low..high`, a window at a time.
    #[inline(always)]
    fn backtrack(&self, mut low: usize, mut high: usize, may_hand_over: bool, scratch: &mut Scratch) -> Result<Ending> {
        while low < high {
            let executable = self.compiled.executable(scratch.uses_memo);
            let Some((first, end)) = self.window(executable, low, high, scratch)? else { break };
            scratch.vm.begin(&executable.program, self.text.len(), first, end);
            // The bounds of the starts that are left open: the lower for a search forward, the upper for one backward.
            let (open_low, open_high) = loop {
                let stop = self.run(executable, scratch);
                if stop == Stop::Matched {
                    scratch.progress.count_match(scratch.vm.span());
                    return Ok(Ending::Match(scratch.vm.span()));
                }
                let open = scratch.vm.open_starts(&executable.program);
                if stop == Stop::Exhausted {
                    break (end.max(open.0), first);
                }
                match policy::review(self.regex, self.text, may_hand_over, scratch)? {
                    // The batch is handed over first, so that a hard attempt cannot hold it back.
                    _ if scratch.vm.has_batch() => {
                        scratch.resume_at = Some(open.0);
                        return Ok(Ending::Nothing);
                    }
                    Verdict::GoOn => {}
                    Verdict::Restart => break open,
                    Verdict::HandOver => return Ok(Ending::HandedOver(open.0 as u32)),
                }
            };
            match executable.program.direction {
                Direction::Forward if open_low == end && !scratch.vm.has_batch() => {
                    low = self.after_failures(end, high)
                }
                Direction::Forward => low = open_low,
                Direction::Backward => high = open_high,
            }
            if end - first == MOST_STARTS {
                scratch.limits.check_clock()?;
            }
        }
        Ok(Ending::Nothing)
    }

    /// The next start below `high` that is worth a look, once those before `end` have failed.
    #[inline(always)]
    fn after_failures(&self, end: usize, high: usize) -> usize {
        if end < high { end.max(self.compiled.filter.after_failure(self.text, end - 1)) } else { end }
    }

    /// The starts to try next.
    #[inline(always)]
    fn window(&self, code: &Executable, low: usize, high: usize, scratch: &mut Scratch) -> Result<Option<Starts>> {
        let is_scanned = code.native(scratch.allows_native).is_some() || self.compiled.scan.get().is_some();
        let starts = self.literal_window(low, high, is_scanned, scratch)?;
        Ok(starts.map(|(low, high)| match code.program.direction {
            Direction::Forward => (low, high.min(low + MOST_STARTS)),
            Direction::Backward => (low.max(high.saturating_sub(MOST_STARTS)), high),
        }))
    }

    /// The first starts that the pattern's literal or pivot leaves open. They last for as many searches as begin among them.
    #[inline(always)]
    fn literal_window(
        &self,
        low: usize,
        high: usize,
        is_scanned: bool,
        scratch: &mut Scratch,
    ) -> Result<Option<Starts>> {
        if !self.compiled.windows.are_narrow(self.text.len(), is_scanned) {
            return Ok(Some((low, high)));
        }
        let forward = self.compiled.plain.program.direction == Direction::Forward;
        if !scratch.window.contains(&if forward { low } else { high - 1 }) {
            scratch.tiers |= Tiers::LITERAL;
            let next = self.compiled.windows.next(self.text, low..high, &mut scratch.crowding, &scratch.limits)?;
            let passed = next.as_ref().map_or(high - low, |window| if forward { window.start - low } else { 0 });
            scratch.vm.burn_for_scan(passed / 4);
            let Some(window) = next else { return Ok(None) };
            scratch.window = window;
        }
        Ok(Some((low.max(scratch.window.start), high.min(scratch.window.end))))
    }

    /// Gives the first start below `high`, from a position on, that the windows or the scan leave open.
    ///
    /// A relaxed automaton may look idle in the middle of an attempt, though not once it has read into a literal.
    /// So it skips by literals alone, and also stops for one that is too near for a new attempt.
    fn skipper(&self, high: usize, is_exact: bool, limits: &Limits) -> impl FnMut(usize) -> Option<usize> {
        let Compiled { windows, filter, scan, .. } = self.compiled;
        // A scan takes for granted that the start before has failed, which an automaton may not know yet.
        let scan = scan.get().filter(|_| is_exact && filter.leading_run.is_none());
        let overlap = match is_exact {
            true => windows.are_narrow(self.text.len(), scan.is_some()).then_some(0),
            false => windows.before_literal(self.text.len()),
        };
        let (mut open_until, mut crowding) = (0, 0);
        move |at| match (scan, overlap) {
            _ if at >= high || at < open_until => Some(at),
            (_, Some(overlap)) => {
                let starts = at.saturating_sub(overlap)..high;
                // If the time is up, the automaton's next report will notice.
                let window = windows.next(self.text, starts, &mut crowding, limits).unwrap_or(Some(at..high))?;
                open_until = window.end;
                Some(window.start.max(at))
            }
            (Some(scan), _) if high - at > MOST_STARTS => {
                scan.find(self.text, at, at + MOST_STARTS).or(Some(at + MOST_STARTS))
            }
            (Some(scan), _) => scan.find(self.text, at, high),
            (None, _) => Some(at),
        }
    }

    /// Lets the automaton and the backtracker take turns, as the policy says, until one of them has the answer.
    #[inline(never)]
    fn find_by_automaton(&self, mut low: usize, high: usize, scratch: &mut Scratch) -> Result<Option<Span>> {
        let batch_limit = scratch.vm.close_batch();
        while low < high {
            let (first, end) = match self.compiled.automaton.get().filter(|_| scratch.uses_automaton) {
                None => (low, high),
                Some(automaton) => {
                    let Some((from, _)) = self.literal_window(low, high, false, scratch)? else { break };
                    let is_final = automaton.is_exact && self.compiled.plain.program.readouts.is_empty();
                    scratch.tiers |= Tiers::AUTOMATON;
                    let Scratch { leases, vm, limits, progress, .. } = scratch;
                    let mut next = from;
                    let take = |place: Span| {
                        let after = place.end().max(place.start() + 1);
                        (is_final && after < high && vm.note_in_batch(place, batch_limit)).then(|| {
                            (next, progress.reached) = (after, after);
                            after
                        })
                    };
                    let (mut skipper, mut has_skipped) = (self.skipper(high, automaton.is_exact, limits), false);
                    let skip = &mut |at| skipper(at).inspect(|&start| has_skipped |= start > at);
                    let finding =
                        leases[0].find(automaton, Search { text: self.text, from, is_final, skip }, take, limits)?;
                    vm.taken.0.extend(has_skipped.then_some(Tuning::AUTOMATON));
                    drop(skipper);
                    scratch.uses_automaton = scratch.leases[0].account.is_running();
                    match finding {
                        Err(Stopped) if scratch.vm.has_batch() => {
                            scratch.resume_at = Some(next);
                            break;
                        }
                        Ok(None) => break,
                        Ok(Some(place)) if place.start() >= high => break,
                        Err(Stopped) => (from, high),
                        Ok(Some(place)) if !automaton.is_exact => (place.start(), high.min(place.end() + 1)),
                        Ok(Some(place)) if is_final => {
                            scratch.progress.reached = place.end();
                            return Ok(Some(place));
                        }
                        Ok(Some(place)) => (place.start(), place.start() + 1),
                    }
                }
            };
            let (is_leased, work) = (scratch.uses_automaton, scratch.vm.work());
            let ending = self.backtrack(first, end, !is_leased && end == high, scratch)?;
            if is_leased {
                let reached = if let Ending::Match(span) = ending { span.end() } else { end };
                scratch.leases[0].account.book_backtracking(reached.saturating_sub(first), scratch.vm.work() - work);
            }
            low = match ending {
                Ending::Match(span) => return Ok(Some(span)),
                Ending::Nothing => self.after_failures(end, high),
                Ending::HandedOver(low) => low as usize,
            };
        }
        Ok(None)
    }
}
