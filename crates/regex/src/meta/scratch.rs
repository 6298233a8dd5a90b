//! All that one thread's searches change: the backtracker's memory, the automata's states, and what has been observed.

use std::fmt;
use std::ops::Range;

use crate::exec::Vm;
use crate::limits::Limits;
use crate::prefilter::automaton::Automaton;
use crate::program::unique_number;
use crate::text::Span;

use super::compiled::Compiled;
use super::lease::{Account, Lease};

/// How many automata keep their states.
const LEASES: usize = 16;

bitflags::bitflags! {
    /// The tiers that searches have used.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[doc(hidden)]
    pub struct Tiers: u8 {
        const LITERAL = 1;
        const AUTOMATON = 1 << 1;
        const INTERPRETER = 1 << 2;
        const NATIVE = 1 << 3;
        const MEMO = 1 << 4;
    }
}

impl fmt::Display for Tiers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.iter_names().map(|(name, _)| name.to_lowercase()).collect();
        formatter.write_str(&names.join(", "))
    }
}

/// How the searches in the current text are going.
#[derive(Debug, Default)]
pub(super) struct Progress {
    /// The machine's work at the last pause, and how far into the text the search had come.
    pub work: u64,
    pub reached: usize,
    /// The matches since then, and their total length.
    pub matches: usize,
    pub matched: usize,
    /// The work that has gone beyond what a memoised program could have needed.
    pub excess: u64,
}

impl Progress {
    #[inline(always)]
    pub fn count_match(&mut self, span: Span) {
        self.matches += 1;
        self.matched += span.len();
    }
}

#[derive(Debug)]
pub struct Scratch {
    pub(super) vm: Vm,
    pub(super) limits: Limits,
    pub(super) allows_native: bool,
    pub(super) tiers: Tiers,
    /// The number of the latest searcher made with it, and of the one that the fields below describe. No two are alike,
    /// since each scratch counts from a start of its own.
    pub(super) searchers: u128,
    pub(super) owner: u128,
    pub(super) progress: Progress,
    /// Starts that the latest search for a literal left open.
    pub(super) window: Range<usize>,
    pub(super) crowding: u32,
    /// Where to go on after a batch that was cut short.
    pub(super) resume_at: Option<usize>,
    pub(super) uses_memo: bool,
    /// If so, its lease is the first.
    pub(super) uses_automaton: bool,
    /// The latest first.
    #[expect(clippy::vec_box, reason = "a lease is large, and they change places")]
    pub(super) leases: Vec<Box<Lease>>,
}

impl Scratch {
    pub fn new(limits: Limits) -> Self {
        Self {
            vm: Vm::default(),
            limits,
            allows_native: true,
            tiers: Tiers::empty(),
            searchers: u128::from(unique_number()) << 64,
            owner: 0,
            progress: Progress::default(),
            window: 0..0,
            crowding: 0,
            resume_at: None,
            uses_memo: false,
            uses_automaton: false,
            leases: Vec::new(),
        }
    }

    /// For limits with the same memory budget, since what it holds stays charged to the old one.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    pub fn with_native_code(self, allows_native: bool) -> Self {
        Self { allows_native, ..self }
    }

    /// Makes searches pause wherever they can, with no room to spare on their stacks.
    pub fn starved(mut self, is_starved: bool) -> Self {
        self.vm.is_starved = is_starved;
        self
    }

    /// All the fuel that the backtracker has burnt.
    #[inline]
    pub fn work(&self) -> u64 {
        self.vm.work()
    }

    /// The tiers that have been used since the last call.
    pub fn take_tiers(&mut self) -> Tiers {
        std::mem::take(&mut self.tiers)
    }

    /// Some of the optimisations that have been at work.
    #[cfg(test)]
    pub(crate) fn taken(&self) -> crate::Tuning {
        self.vm.taken.0
    }

    /// Brings the lease of a regex's automaton to the front, if it has one.
    #[inline]
    pub(super) fn account(&mut self, compiled: &Compiled) -> Option<&mut Account> {
        compiled.automaton.get()?;
        let index = self.leases.iter().position(|lease| lease.program == compiled.plain.program.id)?;
        self.leases[..=index].rotate_right(1);
        Some(&mut self.leases[0].account)
    }

    pub(super) fn lease(&mut self, compiled: &Compiled, automaton: &Automaton) -> &mut Account {
        if self.account(compiled).is_none() {
            self.leases.truncate(LEASES - 1);
            self.leases.insert(0, Box::new(Lease::new(compiled.plain.program.id, automaton)));
        }
        &mut self.leases[0].account
    }
}
