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
    pub fn find<U: Unit>(
        &self,
        text: &[U],
        from: usize,
        cache: &mut Cache,
        report: &mut dyn FnMut(Report) -> Result<(), Stopped>,
    ) -> Result<Option<Span>, Stopped> {
        let Some(end) = self.scan::<U, false>(text, from, text.len(), cache, report)? else { return Ok(None) };
        let start = match self.width {
            Some(width) => end - width,
            None => self.scan::<U, true>(text, end, from, cache, report)?.ok_or(Stopped)?,
        };
        Ok(Some(Span::new(start, end)))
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
        report: &mut dyn FnMut(Report) -> Result<(), Stopped>,
    ) -> Result<Option<usize>, Stopped> {
        let (dfa, side) = match BACKWARD {
            false => (&self.forward, Direction::Forward),
            true => (&self.backward, Direction::Backward),
        };
        let behind = self.alphabet.beside(text, at, side.opposite());
        let mut state = first_state(dfa, &mut cache.states[side as usize], side, behind).ok_or(Stopped)?;
        let (origin, mut found) = (at, None);
        while !state.is_dead() {
            let states = &mut cache.states[side as usize];
            let before = at;
            // The last unit is read on its own, since a final LF has a symbol of its own.
            let plain = match BACKWARD {
                false => text.get(at..text.len().saturating_sub(1).min(at + self.block)).unwrap_or_default(),
                true if at == text.len() => &[],
                true => &text[limit.max(at.saturating_sub(self.block))..at],
            };
            let mut read = |state: &mut LazyStateID, symbol: u8| {
                *state = dfa.next_state(states, *state, symbol).map_err(|_| Stopped)?;
                if state.is_match() {
                    found = Some(at);
                }
                at = side.advance(at, 1);
                Ok(!state.is_dead())
            };
            for index in 0..plain.len() {
                let unit = plain[if BACKWARD { plain.len() - 1 - index } else { index }];
                if !read(&mut state, self.alphabet.symbol(unit))? {
                    break;
                }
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
