//! A regex and all that has been compiled from it. Each form is made when it is first needed, and shared by all threads.

use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, OnceLock};

use crate::captures::Column;
use crate::exec::native::Native;
use crate::ir::lower;
use crate::limits::{Charge, Limits, Store};
use crate::locality::{FixedWidth, Locality, Window};
use crate::prefilter::automaton::Automaton;
use crate::prefilter::{Screen, StartFilter, Windows};
use crate::program::{Program, emit, memoise};
use crate::syntax::{Direction, Pattern};
use crate::tuning::Tuning;

/// Compiling for a further tier cannot be interrupted, so a pattern of more nodes stays with the backtracker.
const MAX_NODES: usize = 1 << 19;
const MAX_AUTOMATON_BYTES: usize = 64 << 20;
/// What lowering a pattern again, or memoising its program, may take for a while.
const BYTES_FOR_NODE: usize = 512;

/// A pattern and what to record about its matches.
#[derive(Debug)]
pub struct Regex {
    pub pattern: Pattern,
    /// It neither touches an LF nor tells a line's ends from the text's.
    pub stays_within_lines: bool,
    locality: Locality,
    pub(super) tuning: Tuning,
    columns: Vec<Column>,
    every_end: bool,
    by_width: [OnceLock<Box<Compiled>>; 2],
    screen: OnceLock<Option<Box<Screen>>>,
}

/// A regex for one width of text.
#[derive(Debug)]
pub(super) struct Compiled {
    pub windows: Windows,
    pub filter: StartFilter,
    pub plain: Executable,
    pub memoised: OnceLock<Option<Box<(Executable, Charge)>>>,
    pub automaton: OnceLock<Option<Box<(Automaton, Charge)>>>,
    pub pressure: Pressure,
    pub may_batch: bool,
}

#[derive(Debug)]
pub(super) struct Executable {
    pub program: Program,
    pub native: OnceLock<Option<Box<Native>>>,
    /// The work that the interpreter has done on it.
    pub heat: AtomicU64,
}

/// The backtracker's work since it last did better than an automaton would.
#[derive(Debug, Default)]
pub(super) struct Pressure(Mutex<Load>);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Load {
    pub work: f64,
    pub units: f64,
    /// How much less an automaton would have done.
    pub excess: f64,
}

impl Pressure {
    /// Returns the sums, and starts afresh, once the excess has reached the threshold.
    pub fn add(&self, more: Load, threshold: f64) -> Option<Load> {
        let mut sum = self.0.try_lock().ok()?;
        *sum = Load { work: sum.work + more.work, units: sum.units + more.units, excess: sum.excess + more.excess };
        (sum.excess < 0.0 || sum.excess >= threshold).then(|| std::mem::take(&mut *sum)).filter(|sum| sum.excess > 0.0)
    }
}

impl Executable {
    fn new(program: Program) -> Self {
        Self { program, native: OnceLock::new(), heat: AtomicU64::new(0) }
    }

    #[inline(always)]
    pub fn native(&self, is_allowed: bool) -> Option<&Native> {
        self.native.get().filter(|_| is_allowed)?.as_deref()
    }
}

impl Compiled {
    #[inline(always)]
    pub fn executable(&self, memoised: bool) -> &Executable {
        match memoised.then(|| self.memoised.get()) {
            Some(Some(Some(made))) => &made.0,
            _ => &self.plain,
        }
    }
}

impl Regex {
    /// `every_end` makes [`super::Searcher::find_another`] reach every end that a match can have.
    pub fn new(pattern: Pattern, columns: Vec<Column>, every_end: bool, mut tuning: Tuning) -> Self {
        // Those two tiers find one way to match, and forget the others.
        if every_end || pattern.nodes.len() > MAX_NODES {
            tuning -= Tuning::AUTOMATON | Tuning::MEMO;
        }
        if pattern.direction == Direction::Backward || pattern.reads_search_start() {
            tuning -= Tuning::AUTOMATON;
        }
        let stays_within_lines = pattern.stays_within_lines();
        Self {
            pattern,
            stays_within_lines,
            locality: Locality::default(),
            tuning,
            columns,
            every_end,
            by_width: Default::default(),
            screen: OnceLock::new(),
        }
    }

    /// How far an attempt to match reads, if there is a bound.
    pub fn window(&self) -> Option<&Window> {
        self.locality.window(&self.pattern)
    }

    /// The pattern as a row of sets of bytes, if it is one.
    #[inline]
    pub fn fixed_width(&self) -> Option<&FixedWidth> {
        self.locality.fixed_width(&self.pattern)
    }

    /// What finds the lines of undecoded text that may hold a match, if the pattern has literals to go by.
    pub fn screen(&self) -> Option<&Screen> {
        let make = || {
            let is_eligible = self.stays_within_lines
                && self.pattern.direction == Direction::Forward
                && self.pattern.nodes.len() <= MAX_NODES / 64
                && self.tuning.contains(Tuning::PREFILTER);
            is_eligible.then(|| Screen::new(&lower(&self.pattern, &[], true, Automaton::TUNING)))?.map(Box::new)
        };
        self.screen.get_or_init(make).as_deref()
    }

    #[inline]
    pub(super) fn compiled(&self, wide: bool) -> &Compiled {
        self.by_width[usize::from(wide)].get_or_init(|| {
            let ir = lower(&self.pattern, &self.columns, wide, self.tuning);
            let windows = Windows::new(&ir);
            let program = emit(&ir, &self.columns, self.every_end);
            Box::new(Compiled {
                may_batch: program.can_batch() && !self.pattern.reads_search_start(),
                filter: StartFilter::new(&ir, windows.is_anchored()),
                windows,
                plain: Executable::new(program),
                memoised: OnceLock::new(),
                automaton: OnceLock::new(),
                pressure: Pressure::default(),
            })
        })
    }

    pub(super) fn memoised(&self, wide: bool, limits: &Limits) -> Option<&Executable> {
        let compiled = self.compiled(wide);
        let make = || {
            let charge = limits.charge(Store::Code, 2 * BYTES_FOR_NODE * compiled.plain.program.insns.len()).ok()?;
            Some(Box::new((Executable::new(memoise(&compiled.plain.program)?), charge)))
        };
        compiled.memoised.get_or_init(make).as_ref().map(|made| &made.0)
    }

    pub(super) fn automaton(&self, wide: bool, limits: &Limits) -> Option<&Automaton> {
        let make = || {
            let _lowered = limits.charge(Store::Code, BYTES_FOR_NODE * self.pattern.nodes.len()).ok()?;
            let max_bytes = MAX_AUTOMATON_BYTES
                .min(limits.memory_left() / 4)
                .min(16 * BYTES_FOR_NODE * (self.pattern.nodes.len() + 256));
            let mut charge = limits.charge(Store::Code, max_bytes).ok()?;
            let automaton = Automaton::new(&lower(&self.pattern, &[], wide, Automaton::TUNING), max_bytes)?;
            charge.set(Store::Code, automaton.bytes(), limits).ok()?;
            Some(Box::new((automaton, charge)))
        };
        self.compiled(wide).automaton.get_or_init(make).as_ref().map(|made| &made.0)
    }
}
