//! A regex and all that has been compiled from it. Each form is made when it is first needed, and shared by all threads.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, OnceLock};

use crate::captures::Column;
use crate::exec::native::Native;
use crate::ir::{Ir, SetCache, lower};
use crate::limits::{Exceeded, Limits, Result, Shared, Store};
use crate::locality::{FixedWidth, Window, landmarks};
use crate::prefilter::automaton::Automaton;
use crate::prefilter::scan_plan::ScanPlan;
use crate::prefilter::{Scan, Screen, StartFilter, Windows};
use crate::program::{Program, emit, memoise};
use crate::syntax::{Direction, Pattern};
use crate::text::{Storage, Unit};
use crate::tuning::Tuning;
use crate::utf8;

/// Compiling for a further tier cannot be interrupted, so a pattern of more nodes stays with the backtracker.
const MAX_NODES: usize = 1 << 19;
/// To plan a scan, the lowered pattern has to be kept.
const MAX_PLANNED_INSNS: usize = 1 << 16;
const MAX_AUTOMATON_BYTES: usize = 64 << 20;
/// What lowering a pattern again, or memoising its program, may take for a while.
const BYTES_FOR_NODE: usize = 512;

/// A pattern and what to record about its matches.
#[derive(Debug)]
pub struct Regex {
    pub pattern: Pattern,
    /// It neither touches an LF nor tells a line's ends from the text's.
    pub stays_within_lines: bool,
    pub(super) tuning: Tuning,
    columns: Vec<Column>,
    every_end: bool,
    by_width: [OnceLock<Box<Compiled>>; 2],
    window: OnceLock<Option<Box<Window>>>,
    fixed_width: OnceLock<Option<Box<FixedWidth>>>,
    landmarks: OnceLock<Box<[Regex]>>,
    screen: OnceLock<Option<Box<Screen>>>,
    for_utf8: OnceLock<Option<Arc<Regex>>>,
}

/// A regex for one width of text.
#[derive(Debug)]
pub(super) struct Compiled {
    pub windows: Windows,
    pub filter: StartFilter,
    /// The lowered pattern, if a scan can be planned from it.
    pub ir: Option<Ir>,
    /// The interpreter's. Native code has its own.
    pub scan: Shared<Scan>,
    pub plain: Executable,
    pub memoised: Shared<Executable>,
    pub automaton: Shared<Automaton>,
    /// The backtracker's work since it last did better than an automaton would.
    pub pressure: Mutex<Load>,
    pub may_batch: bool,
}

#[derive(Debug)]
pub(super) struct Executable {
    pub program: Program,
    pub native: Shared<Native>,
    /// The work that the interpreter has done on it.
    pub heat: AtomicU64,
}

#[derive(Debug, Default)]
pub(super) struct Load {
    pub work: f64,
    pub units: f64,
    /// How much less an automaton would have done.
    pub excess: f64,
}

impl Executable {
    fn new(program: Program) -> Self {
        Self { program, native: Shared::new(), heat: AtomicU64::new(0) }
    }

    #[inline(always)]
    pub fn native(&self, is_allowed: bool) -> Option<&Native> {
        self.native.get().filter(|_| is_allowed)
    }
}

impl Compiled {
    /// The scan serves any text of this width: `sample` only tells which units are likely to be rare.
    pub fn plan_scan<U: Unit>(&self, sample: &[U], limits: &Limits) -> Result<Option<&Scan>> {
        let plan = |ir| ScanPlan::new(ir, &self.filter, sample, &mut SetCache::default());
        self.scan.obtain(limits, || Ok(self.ir.as_ref().and_then(plan).map(|plan| (Scan::BYTES, Scan::new(plan)))))
    }

    #[inline(always)]
    pub fn executable(&self, memoised: bool) -> &Executable {
        if memoised { self.memoised.get().unwrap_or(&self.plain) } else { &self.plain }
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
        let (by_width, window, fixed_width, landmarks, screen, for_utf8) = Default::default();
        Self {
            pattern,
            stays_within_lines,
            tuning,
            columns,
            every_end,
            by_width,
            window,
            fixed_width,
            landmarks,
            screen,
            for_utf8,
        }
    }

    /// How far an attempt to match reads, if there is a bound.
    pub fn window(&self) -> Option<&Window> {
        self.window.get_or_init(|| Window::of(&self.pattern).map(Box::new)).as_deref()
    }

    /// The pattern as a row of sets of bytes, if it is one.
    #[inline]
    pub fn fixed_width(&self) -> Option<&FixedWidth> {
        self.fixed_width.get_or_init(|| FixedWidth::of(&self.pattern).map(Box::new)).as_deref()
    }

    /// Regexes for some literals without which a text holds no match.
    pub fn landmarks(&self) -> &[Self] {
        let as_regex = |pattern| Self::new(pattern, Vec::new(), false, self.tuning);
        self.landmarks.get_or_init(|| landmarks(&self.pattern).into_iter().map(as_regex).collect())
    }

    /// Whether a short text is sure to hold no match, by a test that takes less than setting up a search does.
    #[inline]
    pub fn rules_out<U: Unit>(&self, text: &[U]) -> bool {
        self.compiled(U::WIDE).windows.rules_out(text)
    }

    /// Whether the forms for undecoded text are allowed, and worth making.
    fn may_search_undecoded(&self) -> bool {
        self.pattern.nodes.len() <= MAX_NODES / 64 && self.tuning.contains(Tuning::PREFILTER)
    }

    /// A regex that finds the same matches in the bytes of a text's UTF-8, taken as a narrow text. None is empty.
    pub fn for_utf8(&self) -> Option<&Arc<Regex>> {
        let make = || {
            let pattern = self.may_search_undecoded().then(|| utf8::spell(&self.pattern))??;
            Some(Arc::new(Self::new(pattern, self.columns.clone(), self.every_end, self.tuning)))
        };
        self.for_utf8.get_or_init(make).as_ref()
    }

    /// The parts of a text's UTF-8 that may hold a match, with LFs between them. They hold the same matches as the
    /// whole, and are whole lines if the regex stays within lines. `None` if that would leave out too little.
    pub fn excerpt(&self, text: &[u8], limits: &Limits) -> Result<Option<Storage<u8>>> {
        // A page would have to load all of fancy-regex for this, and its inputs are seldom long.
        if cfg!(target_family = "wasm") {
            return Ok(None);
        }
        let make = || {
            let is_eligible = self.may_search_undecoded()
                && self.pattern.direction == Direction::Forward
                && (self.stays_within_lines || self.window().is_some());
            is_eligible.then(|| Screen::new(&lower(&self.pattern, &[], true, Automaton::TUNING)))?.map(Box::new)
        };
        let Some(screen) = self.screen.get_or_init(make) else { return Ok(None) };
        screen.excerpt(text, if self.stays_within_lines { None } else { self.window() }, limits)
    }

    #[inline]
    pub(super) fn compiled(&self, wide: bool) -> &Compiled {
        self.by_width[usize::from(wide)].get_or_init(|| {
            let ir = lower(&self.pattern, &self.columns, wide, self.tuning);
            let (windows, program) = (Windows::new(&ir), emit(&ir, &self.columns, self.every_end));
            let filter = StartFilter::new(&ir, windows.is_anchored());
            Box::new(Compiled {
                may_batch: program.can_batch() && !self.pattern.reads_search_start(),
                ir: (filter.scans && program.insns.len() <= MAX_PLANNED_INSNS).then_some(ir),
                scan: Shared::new(),
                filter,
                windows,
                plain: Executable::new(program),
                memoised: Shared::new(),
                automaton: Shared::new(),
                pressure: Mutex::default(),
            })
        })
    }

    pub(super) fn memoised(&self, wide: bool, limits: &Limits) -> Result<Option<&Executable>> {
        let Compiled { plain, memoised, .. } = self.compiled(wide);
        memoised.obtain(limits, || {
            let charge = limits.charge(Store::Code, 2 * BYTES_FOR_NODE * plain.program.insns.len())?;
            Ok(memoise(&plain.program).map(|program| (charge.bytes(), Executable::new(program))))
        })
    }

    pub(super) fn automaton(&self, wide: bool, limits: &Limits) -> Result<Option<&Automaton>> {
        self.compiled(wide).automaton.obtain(limits, || {
            let _lowered = limits.charge(Store::Code, BYTES_FOR_NODE * self.pattern.nodes.len())?;
            let most = MAX_AUTOMATON_BYTES.min(16 * BYTES_FOR_NODE * (self.pattern.nodes.len() + 256));
            let charge = limits.charge(Store::Code, most.min(limits.memory_left() / 4))?;
            match Automaton::new(&lower(&self.pattern, &[], wide, Automaton::TUNING), charge.bytes()) {
                None if charge.bytes() < most => Err(Exceeded::Budget(Store::Code, charge.bytes())),
                made => Ok(made.map(|automaton| (automaton.bytes(), automaton))),
            }
        })
    }
}
