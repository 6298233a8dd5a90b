//! Rules out single starts by the units around them, so that the interpreter makes no attempt there.

use crate::ir::{Block, CharSet, FirstSet, Ir, Step, Storage, Summary, Table, Update};
use crate::program::Scanner;
use crate::syntax::ast::{Direction, UNBOUNDED};
use crate::text::{Unit, scan};
use crate::tuning::Tuning;

use super::pair::Pair;
use super::prefixes::Prefixes;

/// How the next start is looked for.
#[derive(Debug)]
enum Scan {
    Tables,
    /// One of these units comes next, or before.
    Next([u8; 3]),
    Previous([u8; 3]),
    Pair(Pair),
    Prefixes(Prefixes),
}

#[derive(Debug)]
#[cfg_attr(not(all(feature = "jit", target_arch = "x86_64")), allow(dead_code))]
pub struct StartFilter {
    /// Bit 0 for what may come next, and bit 1 for what may come before.
    neighbours: Table,
    scan: Scan,
    /// If an attempt that starts with this run fails, so does every attempt from inside the run.
    leading_run: Option<Box<(CharSet, Scanner)>>,
    scans: bool,
    /// Every match takes at least this many units, all from this set.
    stretch: (usize, FirstSet),
}

impl StartFilter {
    pub fn new(ir: &Ir, is_anchored: bool) -> Self {
        let root = ir.root();
        let is_on = ir.tuning.contains(Tuning::PREFILTER);
        let next = if is_on { root.summary.before(FirstSet::ALL) } else { FirstSet::ALL };
        let previous = if is_on { behind(root, &ir.blocks) } else { FirstSet::ALL };
        let scans = is_on && !is_anchored && root.direction == Direction::Forward;
        let pair = scans.then(|| Pair::new(root, &ir.blocks)).flatten();
        let scan = match (pair, few_units(next), few_units(previous)) {
            (_, None, Some(units)) => Scan::Previous(units),
            (Some(pair), ..) => Scan::Pair(pair),
            (_, Some(units), _) => Scan::Next(units),
            _ => scans.then(|| Prefixes::new(ir)).flatten().map_or(Scan::Tables, Scan::Prefixes),
        };
        let leading_run =
            leading_run(ir).filter(|_| scans).map(|set| Box::new((set.clone(), Scanner::new(set, ir.wide))));
        let stretch = (root.summary.shortest, root.summary.uses);
        Self { neighbours: Table::pair(next, previous), scan, leading_run, scans, stretch }
    }

    #[inline(always)]
    fn admits<U: Unit>(&self, text: &[U], position: usize, direction: Direction) -> bool {
        self.neighbours.beside(text, position, direction) & 1
            | self.neighbours.beside(text, position, direction.opposite()) & 2
            == 3
    }

    /// The last start in `low..high` that is worth an attempt backward.
    #[inline(always)]
    pub fn last<U: Unit>(&self, text: &[U], low: usize, high: usize) -> Option<usize> {
        (low..high).rfind(|&at| self.admits(text, at, Direction::Backward))
    }

    /// The first start in `low..high` that is worth an attempt forward.
    #[inline(always)]
    pub fn first<U: Unit>(&self, text: &[U], low: usize, high: usize) -> Option<usize> {
        let mut at = low;
        while at < high {
            match &self.scan {
                Scan::Pair(pair) if at + 1 < high => at = pair.find(text, at, high)?,
                Scan::Prefixes(prefixes) => at = prefixes.find(text, at, high)?,
                _ => {}
            }
            if self.admits(text, at, Direction::Forward) {
                return Some(at);
            }
            let rest = &text[at..high.min(text.len())];
            at += self.skip(rest).map_or(rest.len().max(1), |skipped| skipped + 1);
        }
        None
    }

    /// How many positions after the first are not worth a look, unless that is all of them.
    #[inline(always)]
    fn skip<U: Unit>(&self, text: &[U]) -> Option<usize> {
        let find = |text, units: [u8; 3]| match units {
            [a, b, _] if a == b => scan::find(text, a.into()),
            _ => scan::find_any(text, units),
        };
        match self.scan {
            Scan::Pair(_) | Scan::Prefixes(_) => Some(0),
            Scan::Next(units) => find(text.get(1..)?, units),
            Scan::Previous(units) => find(text, units),
            Scan::Tables => {
                let table = &self.neighbours;
                text.windows(2).position(|pair| table.entry(pair[0]) >> 1 & table.entry(pair[1]) != 0)
            }
        }
    }

    /// The lowest start that an attempt which failed from this one leaves open.
    #[inline(always)]
    pub fn after_failure<U: Unit>(&self, text: &[U], start: usize) -> usize {
        self.leading_run.as_ref().map_or(0, |run| start + run.1.leading(&text[start..]) + 1)
    }
}

/// What native code builds its own scan from.
#[cfg(all(feature = "jit", target_arch = "x86_64"))]
impl StartFilter {
    /// Whether a search goes forward through many starts.
    pub fn scans(&self) -> bool {
        self.scans
    }

    pub fn stretch(&self) -> (usize, FirstSet) {
        self.stretch
    }

    pub fn next(&self) -> FirstSet {
        self.neighbours.first_set(1)
    }

    pub fn previous(&self) -> FirstSet {
        self.neighbours.first_set(2)
    }

    pub fn prefixes(&self) -> Option<&Prefixes> {
        if let Scan::Prefixes(prefixes) = &self.scan { Some(prefixes) } else { None }
    }

    pub fn leading_run(&self) -> Option<&CharSet> {
        self.leading_run.as_ref().map(|run| &run.0)
    }
}

/// The steps at the start of a block that consume nothing, and the rest.
pub fn split_prelude<'a>(block: &'a Block, blocks: &[Block]) -> (&'a [Step], &'a [Step]) {
    let is_test = |step: &&Step| Summary::of(step, block.direction, blocks).longest == 0;
    block.steps.split_at(block.steps.iter().take_while(is_test).count())
}

/// What may stand behind the position at which a block starts.
pub fn behind(block: &Block, blocks: &[Block]) -> FirstSet {
    behind_within(block, blocks, 4)
}

fn behind_within(block: &Block, blocks: &[Block], depth: usize) -> FirstSet {
    let (prelude, rest) = split_prelude(block, blocks);
    let constraint = |step: &Step| match step {
        Step::Assert(_) | Step::Peek { .. } | Step::Look { .. } => {
            Summary::of(step, block.direction.opposite(), blocks).passes
        }
        Step::Alternation(branches) if depth > 0 => {
            let mut sets = branches.iter().map(|&branch| behind_within(&blocks[branch], blocks, depth - 1));
            sets.try_fold(FirstSet::NONE, |all, set| (set != FirstSet::ALL).then_some(all | set))
                .unwrap_or(FirstSet::ALL)
        }
        _ => FirstSet::ALL,
    };
    prelude.iter().chain(rest.first()).fold(FirstSet::ALL, |all, step| all & constraint(step))
}

/// The members, padded by repetition, if there are few enough for `memchr`.
fn few_units(set: FirstSet) -> Option<[u8; 3]> {
    let mut units = set.low_units();
    let first = units.next().filter(|_| set.low_count() <= 3 && !set.meets(FirstSet::HIGH))?;
    Some([first, units.next().unwrap_or(first), units.next().unwrap_or(first)])
}

fn leading_run(ir: &Ir) -> Option<&CharSet> {
    let steps = &ir.root().steps;
    let saves = steps.iter().take_while(|step| matches!(step, Step::Update(Update::Save { .. }))).count();
    let Step::Run(run) = steps.get(saves)? else { return None };
    // Where the run began must make no difference to the rest of the pattern.
    let start_matters = || {
        let mut all_steps = ir.blocks.iter().flat_map(|block| &block.steps);
        all_steps.any(|step| matches!(step, Step::Backref { .. } | Step::NotBackref(_)))
            || ir.storage.iter().any(|storage| matches!(storage, Storage::Counter | Storage::Stack))
    };
    let is_open_ended = run.stride == 1 && run.quantifier.max == UNBOUNDED && run.budget.is_none();
    (is_open_ended && !(saves > 0 && start_matters())).then_some(&run.set)
}
