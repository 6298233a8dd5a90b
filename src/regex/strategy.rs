//! Searches in one text, and every choice between the two engines.

use crate::limits::Exceeded;
use crate::text::{Span, Unit, View};

use super::Regex;
use super::backtrack;
use super::captures::Records;
use super::code::Code;
use super::fancy::{self, Accelerator};
use super::prefilter::Starts;
use super::scratch::{Halted, Scratch};
use super::syntax::ast::Direction;

/// The backtracker searches this much of a long text, and what it meets there decides about the rest.
const PROBE: usize = 16 << 10;
/// Below this the accelerator does not repay its compile time.
const LONG_TEXT: usize = 4 * PROBE;
/// What one call of the accelerator costs, in units that it could have scanned instead.
const CALL_COST: usize = 64;

enum Strategy<'a> {
    Backtracker,
    Probing {
        matches: usize,
        failures: u64,
    },
    /// `credit` is the text skipped less the costs; when it runs out, matches have become too dense.
    Accelerated {
        accelerator: &'a Accelerator,
        shadow: Vec<u8>,
        credit: usize,
    },
}

/// A regex at work on a text.
pub struct Searcher<'a, U> {
    regex: &'a Regex,
    code: &'a Code,
    text: &'a [U],
    strategy: Strategy<'a>,
}

impl<'a, U: Unit> Searcher<'a, U> {
    #[inline]
    pub fn new(regex: &'a Regex, text: &'a [U], scratch: &mut Scratch) -> Self {
        let code = regex.code(U::WIDE);
        scratch.adopt(code, text.len());
        let probes = text.len() >= LONG_TEXT && !code.prefilter.is_sharp;
        let strategy = if probes { Strategy::Probing { matches: 0, failures: 0 } } else { Strategy::Backtracker };
        Self { regex, code, text, strategy }
    }

    /// The first match from `from` on, in the pattern's direction. `\G` holds at `search_start`.
    #[inline(always)]
    pub fn find(&mut self, from: usize, search_start: usize, scratch: &mut Scratch) -> Result<Option<Span>, Exceeded> {
        if !matches!(self.strategy, Strategy::Backtracker) {
            return self.find_adaptively(from, search_start, scratch);
        }
        let (low, high) =
            if self.regex.pattern.direction == Direction::Forward { (from, usize::MAX) } else { (0, from + 1) };
        self.find_among(low, high, search_start, scratch)
    }

    /// Another way to match from where the last match began, for a regex made to find every end.
    pub fn find_another(&self, start: usize, scratch: &mut Scratch) -> Result<Option<Span>, Exceeded> {
        backtrack::resume(self.code, self.text, start, scratch).map_err(|Halted| scratch.exceeded)
    }

    /// A match that begins exactly here, where `\G` holds too.
    pub fn find_at(&self, start: usize, scratch: &mut Scratch) -> Result<Option<Span>, Exceeded> {
        self.find_among(start, start + 1, start, scratch)
    }

    /// Appends the columns of the match just found.
    #[inline]
    pub fn record(&self, scratch: &Scratch, records: &mut Records) {
        scratch.record(self.code, records);
    }

    #[inline(never)]
    pub fn find_among(
        &self,
        low: usize,
        high: usize,
        search_start: usize,
        scratch: &mut Scratch,
    ) -> Result<Option<Span>, Exceeded> {
        scratch.search_start = search_start;
        let found =
            scratch.tick().and_then(|()| backtrack::search(self.code, self.text, Starts::new(low, high), scratch));
        found.map_err(|Halted| scratch.exceeded)
    }

    fn find_adaptively(
        &mut self,
        mut from: usize,
        search_start: usize,
        scratch: &mut Scratch,
    ) -> Result<Option<Span>, Exceeded> {
        loop {
            let (low, high) = match &mut self.strategy {
                Strategy::Backtracker => return self.find_among(from, usize::MAX, search_start, scratch),
                Strategy::Probing { .. } if from < PROBE => (from, PROBE),
                &mut Strategy::Probing { matches, failures } => {
                    self.strategy = self.choose(matches, failures);
                    continue;
                }
                Strategy::Accelerated { accelerator, shadow, credit } => {
                    let bytes = if let View::Narrow(bytes) = U::view(self.text) { bytes } else { shadow };
                    let balance = match accelerator.find(bytes, from.min(bytes.len())) {
                        Ok(None) => return Ok(None),
                        Ok(Some(place)) => {
                            let skipped = place.start() - std::mem::replace(&mut from, place.start());
                            (*credit + skipped).min(LONG_TEXT).checked_sub(CALL_COST + place.len())
                        }
                        Err(_) => None,
                    };
                    match balance {
                        Some(balance) => *credit = balance,
                        None => self.strategy = Strategy::Backtracker,
                    }
                    (from, from + 1)
                }
            };
            let failures_before = scratch.failed_attempts;
            let found = self.find_among(low, high, search_start, scratch)?;
            if let Strategy::Probing { matches, failures } = &mut self.strategy {
                *matches += usize::from(found.is_some());
                *failures += scratch.failed_attempts - failures_before;
            }
            if found.is_some() {
                return Ok(found);
            }
            from = high;
        }
    }

    /// The accelerator wins where matches are sparse and the backtracker makes many attempts in vain or looks for several literals.
    fn choose(&self, matches: usize, failures: u64) -> Strategy<'a> {
        let is_worthwhile = matches <= PROBE / (2 * CALL_COST)
            && (failures >= PROBE as u64 / 16 || self.code.prefilter.has_literal_openings());
        match is_worthwhile.then(|| self.regex.accelerator()).flatten() {
            Some(accelerator) => {
                let shadow = if let View::Wide(units) = U::view(self.text) { fancy::shadow(units) } else { Vec::new() };
                Strategy::Accelerated { accelerator, shadow, credit: PROBE }
            }
            None => Strategy::Backtracker,
        }
    }
}
