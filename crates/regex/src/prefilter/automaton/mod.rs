//! Lazy DFAs from regex-automata, which search in linear time whatever the pattern.
//!
//! A regular pattern gets an exact automaton. Any other is relaxed into one that matches wherever it does, and the
//! backtracker confirms what that finds. The automata read symbols, one byte for each unit, so both widths of text
//! and any script cost the same.

mod alphabet;
mod nfa;

use std::mem::take;

use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{self, DFA};
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};

use crate::ir::{Ir, SetCache};
use crate::syntax::Direction;
use crate::text::{Span, Unit};
use crate::tuning::Tuning;

use alphabet::Alphabet;

/// When the states of one direction take more bytes than this, they are dropped and built again as needed.
const CACHE_CAPACITY: usize = 16 << 20;
/// After so many units it looks whether any attempt is under way, and if none is it skips to the next possible start.
/// Each time that this gains less, it waits twice as long.
const FIRST_LOOK: usize = 16;
/// While attempts are under way, it waits no longer than this.
const LONGEST_BUSY: usize = 128;
/// Skipping this many units takes as long as reading one.
const SKIPPED_FOR_READ: usize = 32;

#[derive(Debug)]
pub struct Automaton {
    /// What it finds are the pattern's matches. Otherwise none starts before what it finds.
    pub is_exact: bool,
    alphabet: Alphabet,
    forward: DFA,
    backward: DFA,
    /// The length of all that it finds, if that is fixed.
    width: Option<usize>,
    /// So many units are read between two reports, even if each makes a new state.
    block: usize,
}

/// The states that have been built so far.
#[derive(Debug)]
pub struct Cache {
    /// Those forward, and those backward.
    states: [dfa::Cache; 2],
    /// Units read since the last report.
    read: usize,
}

/// What an automaton has done since it last reported.
pub struct Report {
    pub read: usize,
    /// The bytes of all the states ever built, as a measure of the work that took, and of those that it holds.
    pub built: usize,
    pub bytes: usize,
    /// No match starts before here, or none that ends before here.
    pub reached: usize,
}

/// A search was ended by the one that it reports to.
pub struct Stopped;

/// Gives the first position from one on at which a match may start, if there is any.
pub type Skip<'a> = &'a mut dyn FnMut(usize) -> Option<usize>;

impl Automaton {
    /// The optimisations that the pattern must be lowered with. The others would hide its assertions.
    pub const TUNING: Tuning = Tuning::GROUP_STORAGE.union(Tuning::MERGE).union(Tuning::RUNS).union(Tuning::TRIE);

    /// `None` if it would take more than `max_bytes`. The pattern must run forward.
    pub fn new(ir: &Ir, max_bytes: usize) -> Option<Self> {
        let mut sets = SetCache::default();
        let alphabet = Alphabet::new(ir, &mut sets)?;
        let (forward, backward, is_exact) = nfa::build(ir, &alphabet, &mut sets, max_bytes)?;
        let block = ((1 << 22) / forward.states().len()).clamp(16, 4096);
        let determinise = |nfa, kind| {
            let config = DFA::config().match_kind(kind).cache_capacity(CACHE_CAPACITY).skip_cache_capacity_check(true);
            DFA::builder().configure(config).build_from_nfa(nfa).ok()
        };
        Some(Self {
            is_exact,
            alphabet,
            forward: determinise(forward, MatchKind::LeftmostFirst)?,
            backward: determinise(backward, MatchKind::All)?,
            width: ir.root().summary.width().filter(|_| is_exact),
            block,
        })
    }

    pub fn bytes(&self) -> usize {
        self.alphabet.bytes() + self.forward.get_nfa().memory_usage() + self.backward.get_nfa().memory_usage()
    }

    pub fn new_cache(&self) -> Cache {
        Cache { states: [&self.forward, &self.backward].map(DFA::create_cache), read: 0 }
    }

    /// The leftmost match from `from` on. It reports now and then, and stops if told to.
    #[inline(always)]
    pub fn find<U: Unit>(
        &self,
        text: &[U],
        from: usize,
        cache: &mut Cache,
        skip: Skip<'_>,
        report: &mut dyn FnMut(Report) -> Result<(), Stopped>,
    ) -> Result<Option<Span>, Stopped> {
        let Some(end) = self.scan::<U, false>(text, from, text.len(), cache, skip, report)? else { return Ok(None) };
        let start = match self.width {
            Some(width) => end - width,
            None => self.scan::<U, true>(text, end, from, cache, skip, report)?.ok_or(Stopped)?,
        };
        Ok(Some(Span::new(start, end)))
    }

    /// Whether a forward scan is in the state in which it would begin here.
    #[inline(never)]
    fn is_idle<U: Unit>(
        &self,
        text: &[U],
        at: usize,
        state: LazyStateID,
        states: &mut dfa::Cache,
    ) -> Result<bool, Stopped> {
        let (behind, clearings) = (self.alphabet.beside(text, at, Direction::Backward), states.clear_count());
        let first = first_state(&self.forward, states, Direction::Forward, behind);
        // Making room for a state forgets the current one.
        first.filter(|_| states.clear_count() == clearings).map(|first| first == state).ok_or(Stopped)
    }

    /// Reads from `at` towards `limit` while a match is possible, and returns where the last one was complete.
    ///
    /// A DFA knows of a match one symbol late, since assertions look at that symbol.
    #[inline(always)]
    fn scan<U: Unit, const BACKWARD: bool>(
        &self,
        text: &[U],
        mut at: usize,
        limit: usize,
        cache: &mut Cache,
        skip: Skip<'_>,
        report: &mut dyn FnMut(Report) -> Result<(), Stopped>,
    ) -> Result<Option<usize>, Stopped> {
        let (dfa, side) = match BACKWARD {
            false => (&self.forward, Direction::Forward),
            true => (&self.backward, Direction::Backward),
        };
        let behind = self.alphabet.beside(text, at, side.opposite());
        let mut state = first_state(dfa, &mut cache.states[side as usize], side, behind).ok_or(Stopped)?;
        let (origin, mut found) = (at, None);
        let mut block = FIRST_LOOK;
        while !state.is_dead() {
            let states = &mut cache.states[side as usize];
            if !BACKWARD && at > origin {
                let is_idle = self.is_idle(text, at, state, states)?;
                let Some(start) = (if is_idle { skip(at) } else { Some(at) }) else { return Ok(found) };
                let longest = if is_idle { self.block } else { LONGEST_BUSY.max(block) };
                block = if start - at >= FIRST_LOOK { FIRST_LOOK } else { longest.min(2 * block).min(self.block) };
                if start > at {
                    let behind = self.alphabet.beside(text, start, Direction::Backward);
                    cache.read += (start - at) / SKIPPED_FOR_READ;
                    (at, state) = (start, first_state(dfa, states, side, behind).ok_or(Stopped)?);
                }
            }
            let before = at;
            // The last unit is read on its own, since a final LF has a symbol of its own.
            let plain = match BACKWARD {
                false => text.get(at..text.len().saturating_sub(1).min(at + block)).unwrap_or_default(),
                true if at == text.len() => &[],
                true => &text[limit.max(at.saturating_sub(self.block))..at],
            };
            let (mut units, alphabet) = (plain.iter(), &self.alphabet);
            let mut next_symbol =
                || if BACKWARD { units.next_back() } else { units.next() }.map(|&it| alphabet.symbol(it));
            'reading: while let Some(mut symbol) = next_symbol() {
                // Most states are known, and neither match nor are dead.
                while !state.is_tagged()
                    && let next = dfa.next_state_untagged(states, state, symbol)
                    && !next.is_tagged()
                {
                    (state, at) = (next, side.advance(at, 1));
                    let Some(following) = next_symbol() else { break 'reading };
                    symbol = following;
                }
                state = dfa.next_state(states, state, symbol).map_err(|_| Stopped)?;
                if state.is_match() {
                    found = Some(at);
                } else if state.is_dead() {
                    break;
                }
                at = side.advance(at, 1);
            }
            if plain.is_empty() {
                let next = match self.alphabet.beside(text, at, side) {
                    Some(symbol) => dfa.next_state(states, state, symbol),
                    None => dfa.next_eoi_state(states, state),
                };
                state = next.map_err(|_| Stopped)?;
                found = if state.is_match() { Some(at) } else { found };
                if at == limit {
                    break;
                }
                at = side.advance(at, 1);
            }
            cache.read += at.abs_diff(before);
            if cache.read >= self.block {
                let reached = if BACKWARD { origin } else { found.unwrap_or(at) };
                let bytes: usize = cache.states.iter().map(dfa::Cache::memory_usage).sum();
                let dropped = CACHE_CAPACITY.wrapping_mul(cache.states.iter().map(dfa::Cache::clear_count).sum());
                report(Report { read: take(&mut cache.read), built: bytes.wrapping_add(dropped), bytes, reached })?;
            }
        }
        Ok(found)
    }
}

/// The state in which a scan begins, with this symbol behind it.
#[inline(always)]
fn first_state(dfa: &DFA, states: &mut dfa::Cache, side: Direction, behind: Option<u8>) -> Option<LazyStateID> {
    let config = start::Config::new().anchored(Anchored::No);
    match (side, behind) {
        (Direction::Forward, _) => dfa.start_state(states, &config.look_behind(behind)).ok(),
        // A backward start state of regex-automata takes `\n` for the line terminator, whichever is set.
        // A step over it does not.
        (Direction::Backward, Some(b'\n')) => {
            let state = dfa.start_state(states, &config).ok()?;
            dfa.next_state(states, state, b'\n').ok()
        }
        (Direction::Backward, _) => dfa.start_state(states, &config.anchored(Anchored::Yes).look_behind(behind)).ok(),
    }
}
