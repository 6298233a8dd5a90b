//! Rules out single starts by the units around them, so that the interpreter makes no attempt there.

use crate::ir::{CharSet, FirstSet, Ir, Step, Storage, Table, Update};
use crate::program::Scanner;
use crate::syntax::{Direction, UNBOUNDED};
use crate::text::{Unit, scan};
use crate::tuning::Tuning;

use super::Prefilter;
use super::pair::Pair;
use super::prefixes::Prefixes;

/// How the next start is looked for.
#[derive(Debug)]
enum Skip {
    Tables,
    /// One of these units comes next, or before.
    Next([u8; 3]),
    Previous([u8; 3]),
    Pair(Pair),
    Prefixes(Prefixes),
}

#[derive(Debug)]
pub struct StartFilter {
    /// Bit 0 for what may come next, and bit 1 for what may come before.
    pub neighbours: Table,
    skip: Skip,
    /// If an attempt that starts with this run fails, so does every attempt from inside the run.
    pub leading_run: Option<Box<(CharSet, Scanner)>>,
    /// A search goes forward through many starts.
    pub scans: bool,
    /// Every match takes at least this many units, all from this set.
    pub stretch: (usize, FirstSet),
}

impl StartFilter {
    pub fn new(ir: &Ir, is_anchored: bool) -> Self {
        let root = ir.root();
        let is_on = ir.tuning.contains(Tuning::PREFILTER);
        let next = if is_on { root.summary.before(FirstSet::ALL) } else { FirstSet::ALL };
        let previous = if is_on { root.behind(&ir.blocks) } else { FirstSet::ALL };
        let scans = is_on && !is_anchored && root.direction == Direction::Forward;
        let pair = scans.then(|| Pair::of_pattern(ir)).flatten();
        let skip = match (pair, few_units(next), few_units(previous)) {
            (_, None, Some(units)) => Skip::Previous(units),
            (Some(pair), ..) => Skip::Pair(pair),
            (_, Some(units), _) => Skip::Next(units),
            _ => scans.then(|| Prefixes::new(ir)).flatten().map_or(Skip::Tables, Skip::Prefixes),
        };
        let leading_run =
            leading_run(ir).filter(|_| scans).map(|set| Box::new((set.clone(), Scanner::new(set, ir.wide))));
        let stretch = (root.summary.shortest, root.summary.uses);
        Self { neighbours: Table::pair(next, previous), skip, leading_run, scans, stretch }
    }

    #[inline(always)]
    pub fn admits<U: Unit>(&self, text: &[U], position: usize, direction: Direction) -> bool {
        self.neighbours.beside(text, position, direction) & 1
            | self.neighbours.beside(text, position, direction.opposite()) & 2
            == 3
    }

    /// The last start in `low..high` that is worth an attempt backward.
    #[inline(always)]
    pub fn last<U: Unit>(&self, text: &[U], low: usize, high: usize) -> Option<usize> {
        (low..high).rfind(|&at| self.admits(text, at, Direction::Backward))
    }

    /// How many positions after the first are not worth a look, unless that is all of them.
    #[inline(always)]
    fn skip<U: Unit>(&self, text: &[U]) -> Option<usize> {
        let find = |text, units: [u8; 3]| match units {
            [a, b, _] if a == b => scan::find(text, a.into()),
            _ => scan::find_any(text, units),
        };
        match self.skip {
            Skip::Pair(_) | Skip::Prefixes(_) => Some(0),
            Skip::Next(units) => find(text.get(1..)?, units),
            Skip::Previous(units) => find(text, units),
            Skip::Tables => {
                let table = &self.neighbours;
                text.windows(2).position(|pair| table.entry(pair[0]) >> 1 & table.entry(pair[1]) != 0)
            }
        }
    }

    /// The lowest start that an attempt which failed from this one leaves open.
    #[inline(always)]
    pub fn after_failure<U: Unit>(&self, text: &[U], start: usize) -> usize {
        self.leading_run.as_ref().map_or(0, |run| start + run.1.count(text, start, Direction::Forward, usize::MAX) + 1)
    }

    pub fn prefixes(&self) -> Option<&Prefixes> {
        if let Skip::Prefixes(prefixes) = &self.skip { Some(prefixes) } else { None }
    }
}

/// Its places are the starts that are worth an attempt forward.
impl<U: Unit> Prefilter<U> for StartFilter {
    #[inline(always)]
    fn find(&self, text: &[U], low: usize, high: usize) -> Option<usize> {
        let mut at = low;
        while at < high {
            match &self.skip {
                Skip::Pair(pair) if at + 1 < high => at = pair.find(text, at, high)?,
                Skip::Prefixes(prefixes) => at = prefixes.find(text, at, high)?,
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
}

/// The members, padded by repetition, if there are few enough for `memchr`.
fn few_units(set: FirstSet) -> Option<[u8; 3]> {
    let [a, b, c, last] = CharSet::covering(set).few()?;
    (c == last).then_some([a, b, c].map(|unit| unit as u8))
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
