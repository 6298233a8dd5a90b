//! Finds the positions at which a match may start, so that the matcher tries no others.

use crate::text::scan::{self, Needle};
use crate::text::{Unit, as_char};

use super::Tuning;
use super::code::Extent;
use super::ir::{Block, Note, Step};
use super::lower::Lowered;
use super::openings::Openings;
use super::pair::Pair;
use super::reach::{Reach, Table};
use super::set::Set;
use super::storage::Storage;
use super::summary::Summary;
use super::syntax::ast::{Assertion, Direction, UNBOUNDED};

/// The positions that are still to be tried: `low..high`, from whichever end the pattern starts at.
#[derive(Clone, Copy, Debug)]
pub struct Starts {
    pub low: usize,
    pub high: usize,
    /// Below this position, a required literal is known to lie within reach.
    literal_reach: usize,
}

impl Starts {
    #[inline]
    pub fn new(low: usize, high: usize) -> Self {
        Self { low, high, literal_reach: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Anchor {
    Start,
    SearchStart,
    /// At most this far from the end of the text.
    NearEnd(usize),
}

/// A literal that every match contains.
#[derive(Debug)]
struct Required {
    needle: Needle,
    /// What a match consumes before the literal.
    lead: Extent,
    shortest_lead: usize,
    longest_lead: usize,
}

#[derive(Debug)]
enum Scan {
    Tables,
    Next([u8; 3]),
    Previous([u8; 3]),
    Pair(Pair),
    Openings(Box<Openings>),
}

#[derive(Debug)]
pub struct Prefilter {
    direction: Direction,
    anchor: Option<Anchor>,
    shortest: usize,
    /// Bit 0 for what may come next, and bit 1 for what may come before.
    neighbours: Table,
    scan: Scan,
    required: Option<Box<Required>>,
    /// If an attempt that starts with this run fails, so does every attempt from inside the run.
    leading_run: Option<Extent>,
    /// Whether the scan is as good as any that another engine could do.
    pub is_sharp: bool,
}

impl Prefilter {
    pub fn new(lowered: &Lowered) -> Self {
        let root = lowered.root();
        let direction = root.direction;
        let unfiltered = |anchor, shortest, neighbours| Self {
            direction,
            anchor,
            shortest,
            neighbours,
            scan: Scan::Tables,
            required: None,
            leading_run: None,
            is_sharp: true,
        };
        if lowered.tuning == Tuning::PLAIN {
            return unfiltered(None, 0, Table::pair(Reach::ALL, Reach::ALL));
        }
        let next = root.summary.before(Reach::ALL);
        let previous = behind(root, &lowered.blocks, 4);
        let anchor = anchor(root, previous, &lowered.blocks);
        let base = unfiltered(anchor, root.summary.shortest, Table::pair(next, previous));
        if direction == Direction::Backward || anchor.is_some() {
            return base;
        }

        let literal = required_literal(root, &lowered.blocks);
        let has_long_literal = literal.is_some_and(|(_, units)| units.len() > 1);
        let scan = match (
            Pair::new(root, &lowered.blocks).filter(|_| !has_long_literal),
            few_units(next),
            few_units(previous),
        ) {
            (_, None, Some(units)) => Scan::Previous(units),
            (Some(pair), ..) => Scan::Pair(pair),
            (_, units, _) => match Openings::new(split_prelude(root, &lowered.blocks).1, &lowered.blocks) {
                Some(openings) => Scan::Openings(Box::new(openings)),
                None => units.map_or(Scan::Tables, Scan::Next),
            },
        };
        let required = literal.filter(|_| has_long_literal || matches!(scan, Scan::Tables)).map(|(index, units)| {
            let Summary { uses, shortest, longest, .. } =
                Summary::of_steps(&root.steps[..index], direction, &lowered.blocks);
            let lead = Extent::new(&Set::covering(uses), lowered.wide);
            Box::new(Required { needle: Needle::new(units), lead, shortest_lead: shortest, longest_lead: longest })
        });
        Self { scan, required, leading_run: leading_run(lowered), is_sharp: has_long_literal, ..base }
    }

    /// Whether every match begins with one of several literals, which the accelerator finds with vector code.
    pub fn has_literal_openings(&self) -> bool {
        matches!(self.scan, Scan::Openings(_))
    }

    /// Drops the positions that an anchor or the length of the text rules out.
    #[inline(always)]
    pub fn restrict(&self, starts: &mut Starts, len: usize, search_start: usize) {
        let (low, high) = match self.anchor {
            None => (0, usize::MAX),
            Some(Anchor::Start) => (0, 1),
            Some(Anchor::SearchStart) => (search_start, search_start + 1),
            Some(Anchor::NearEnd(distance)) => (len.saturating_sub(distance), usize::MAX),
        };
        let (low, high) = match self.direction {
            Direction::Forward => (low, high.min((len + 1).saturating_sub(self.shortest))),
            Direction::Backward => (low.max(self.shortest), high.min(len + 1)),
        };
        starts.low = starts.low.max(low);
        starts.high = starts.high.min(high);
    }

    #[inline(always)]
    fn admits<U: Unit>(&self, text: &[U], position: usize, direction: Direction) -> bool {
        self.neighbours.beside(text, position, direction) & 1
            | self.neighbours.beside(text, position, direction.opposite()) & 2
            == 3
    }

    /// Takes the next position that is worth an attempt.
    #[inline(always)]
    pub fn take<U: Unit>(&self, text: &[U], starts: &mut Starts) -> Option<usize> {
        if self.direction == Direction::Backward {
            starts.high = (starts.low..starts.high).rfind(|&at| self.admits(text, at, Direction::Backward))?;
            return Some(starts.high);
        }
        let mut at = starts.low;
        while at < starts.high {
            let mut end = starts.high;
            if at + 1 < end {
                if let Some(required) = &self.required {
                    if at >= starts.literal_reach {
                        (at, starts.literal_reach) = required.window(text, at)?;
                        continue;
                    }
                    end = end.min(starts.literal_reach);
                } else if let Scan::Pair(pair) = &self.scan {
                    at = pair.find(text, at).filter(|&at| at < end)?;
                } else if let Scan::Openings(openings) = &self.scan {
                    at += openings.find(&text[at..text.len().min(end + 1)])?;
                }
            }
            if self.admits(text, at, Direction::Forward) {
                starts.low = at + 1;
                return Some(at);
            }
            let rest = &text[at..end.min(text.len())];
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
            Scan::Pair(_) | Scan::Openings(_) => Some(0),
            Scan::Next(units) => find(text.get(1..)?, units),
            Scan::Previous(units) => find(text, units),
            Scan::Tables => {
                let table = &self.neighbours;
                text.windows(2).position(|pair| table.entry(pair[0]) >> 1 & table.entry(pair[1]) != 0)
            }
        }
    }

    /// Learns from an attempt that failed.
    #[inline(always)]
    pub fn skip_after_failure<U: Unit>(&self, text: &[U], start: usize, starts: &mut Starts) {
        if let Some(run) = &self.leading_run
            && starts.low < starts.high
        {
            starts.low = start + run.leading(&text[start..]) + 1;
        }
    }
}

impl Required {
    /// The positions from `start` on whose matches could contain the next occurrence of the literal.
    #[inline]
    fn window<U: Unit>(&self, text: &[U], start: usize) -> Option<(usize, usize)> {
        let earliest = start.checked_add(self.shortest_lead)?;
        let found = earliest + self.needle.find(text.get(earliest..)?)?;
        let before = &text[start.max(found.saturating_sub(self.longest_lead))..found];
        let lead = if before.is_empty() { 0 } else { self.lead.trailing(before) };
        Some((found - lead, found - self.shortest_lead + 1))
    }
}

/// The steps at the start of a block that consume nothing, and the rest.
fn split_prelude<'a>(block: &'a Block, blocks: &[Block]) -> (&'a [Step], &'a [Step]) {
    let is_test = |step: &&Step| Summary::of(step, block.direction, blocks).longest == 0;
    block.steps.split_at(block.steps.iter().take_while(is_test).count())
}

/// What may stand behind the position at which a block starts.
fn behind(block: &Block, blocks: &[Block], depth: usize) -> Reach {
    let (prelude, rest) = split_prelude(block, blocks);
    let constraint = |step: &Step| match step {
        Step::Assert(_) | Step::Peek { .. } | Step::Look { .. } => {
            Summary::of(step, block.direction.opposite(), blocks).passes
        }
        Step::Choice(branches) if depth > 0 => {
            branches.iter().fold(Reach::NONE, |all, &branch| all | behind(&blocks[branch], blocks, depth - 1))
        }
        _ => Reach::ALL,
    };
    prelude.iter().chain(rest.first()).fold(Reach::ALL, |all, step| all & constraint(step))
}

fn anchor(root: &Block, previous: Reach, blocks: &[Block]) -> Option<Anchor> {
    let is_end = |step: &Step| matches!(step, Step::Assert(Assertion::End | Assertion::EndOrFinalLf));
    let (prelude, _) = split_prelude(root, blocks);
    let forward = root.direction == Direction::Forward;
    if prelude.iter().any(|step| matches!(step, Step::Assert(Assertion::SearchStart))) {
        Some(Anchor::SearchStart)
    } else if forward && previous.is_within(Reach::EDGE) {
        Some(Anchor::Start)
    } else if prelude.iter().any(is_end) {
        Some(Anchor::NearEnd(1))
    } else if forward && root.steps.iter().any(is_end) {
        root.summary.longest.checked_add(1).map(Anchor::NearEnd)
    } else {
        None
    }
}

/// The literal of the pattern's top level that is likely to be rarest, and its index.
fn required_literal<'a>(root: &'a Block, blocks: &[Block]) -> Option<(usize, &'a [u16])> {
    let first_consumer = split_prelude(root, blocks).0.len();
    let literals = root.steps.iter().enumerate().filter_map(|(index, step)| match step {
        Step::Literal(units) => Some((index, &units[..])),
        _ => None,
    });
    let is_common =
        |units: &[u16]| matches!(units, &[unit] if matches!(as_char(unit), ' ' | '_' | 'a'..='z' | '0'..='9'));
    // A literal at the start needs no look back, which is worth a few units of length.
    let merit = |&(index, units): &(usize, &[u16])| units.len() * if index == first_consumer { 3 } else { 1 };
    literals.filter(|(_, units)| !is_common(units)).rev().max_by_key(merit)
}

/// The members, padded by repetition, if there are few enough for `memchr`.
fn few_units(reach: Reach) -> Option<[u8; 3]> {
    let mut units = reach.low_units();
    let first = units.next().filter(|_| reach.low_count() <= 3 && !reach.meets(Reach::HIGH))?;
    Some([first, units.next().unwrap_or(first), units.next().unwrap_or(first)])
}

fn leading_run(lowered: &Lowered) -> Option<Extent> {
    let steps = &lowered.root().steps;
    let marks = steps.iter().take_while(|step| matches!(step, Step::Note(Note::Mark { .. }))).count();
    let Step::Run(run) = steps.get(marks)? else { return None };
    // Where the run began must make no difference to the rest of the pattern.
    let start_matters = || {
        let mut all_steps = lowered.blocks.iter().flat_map(|block| &block.steps);
        all_steps.any(|step| matches!(step, Step::Echo { .. } | Step::NoEcho(_)))
            || lowered.storage.iter().any(|storage| matches!(storage, Storage::Counter | Storage::Stack))
    };
    let is_open_ended = run.stride == 1 && run.quantifier.max == UNBOUNDED && run.budget.is_none();
    (is_open_ended && !(marks > 0 && start_matters())).then(|| Extent::new(&run.set, lowered.wide))
}
