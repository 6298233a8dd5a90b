//! The operands that are too large to stand in an instruction.

use std::sync::Arc;

use crate::ir::{CharSet, FirstSet, Register, SetMatcher, Source, Table};
use crate::syntax::Direction;
use crate::text::{Unit, scan};

/// A loop over a set. Its bounds count units.
#[derive(Clone, Debug)]
pub struct Repetition {
    pub set: CharSet,
    pub scanner: Scanner,
    pub direction: Direction,
    /// Units for each iteration.
    pub stride: usize,
    pub min: usize,
    /// `usize::MAX` if there is no bound.
    pub max: usize,
    /// A counter that bounds the iterations.
    pub budget: Option<Register>,
    /// How many copies of the run must follow it, for which it has to leave room.
    pub copies: usize,
    /// Forward, by single units, with no budget and no copies.
    pub is_simple: bool,
    /// What may follow the run.
    pub next: Table,
    pub only_next: Option<u8>,
    pub backref: Option<FollowingBackref>,
}

impl Repetition {
    /// A forward run with no maximum, which anything may follow.
    pub fn at_least(min: usize, set: &CharSet) -> Self {
        Self {
            set: set.clone(),
            scanner: Scanner::Members(Arc::new(SetMatcher::new(set))),
            direction: Direction::Forward,
            stride: 1,
            min,
            max: usize::MAX,
            budget: None,
            copies: 0,
            is_simple: true,
            next: Table::new(FirstSet::ALL),
            only_next: None,
            backref: None,
        }
    }
}

/// A plain backreference that comes right after a run, to a group that is not empty.
#[derive(Clone, Copy, Debug)]
pub struct FollowingBackref {
    /// The group's pair of registers.
    pub pair: Register,
    /// The group ended before the run began. Otherwise only its start is known.
    pub is_closed: bool,
}

/// A greedy loop over a plain backreference. Its bounds count copies.
#[derive(Debug)]
pub struct BackrefLoop {
    pub source: Source,
    pub min: usize,
    pub max: usize,
    /// Giving a copy back could not help.
    pub is_possessive: bool,
    pub unary: Option<Unary>,
    /// `$` or `\z` follows, so arithmetic can rule out most lengths.
    pub ends_text: bool,
    /// What may follow the loop.
    pub next: Table,
}

/// The group can hold nothing but one unit, so the length of the run of that unit tells how many copies there are.
#[derive(Clone, Copy, Debug)]
pub struct Unary {
    pub unit: u8,
    /// This register and the next remember the latest run: its start, and one more than its end.
    pub cache: Register,
}

/// A jump by the unit next to the position.
#[derive(Clone, Debug)]
pub struct Switch {
    pub side: Direction,
    /// For each entry of a [`Table`], an index into `targets`. One beyond them means failure.
    pub cases: [u16; Table::ENTRIES],
    pub targets: Vec<u32>,
}

impl Switch {
    pub fn new(side: Direction, by_entry: &[Option<u32>; Table::ENTRIES]) -> Self {
        let mut targets: Vec<u32> = by_entry.iter().flatten().copied().collect();
        targets.dedup();
        targets.sort_unstable();
        targets.dedup();
        let case =
            |target: Option<u32>| target.map_or(u16::MAX, |target| targets.partition_point(|&t| t < target) as u16);
        Self { side, cases: by_entry.map(case), targets }
    }

    #[inline(always)]
    pub fn target(&self, entry: usize) -> Option<u32> {
        self.targets.get(usize::from(self.cases[entry])).copied()
    }
}

/// Where the failures of one place in a program are remembered.
///
/// The memo table has a bit for each position and row. A place has a row for each state of the loops around it.
#[derive(Debug)]
pub struct MemoPoint {
    pub first_row: u32,
    /// Loop counters, each with the value from which on its loop tells no difference. They are the digits of the row.
    pub counters: Vec<(Register, u32)>,
    /// Where the current iterations of loops began. While one is empty its loop acts differently, so no memo applies.
    pub iteration_starts: Vec<Register>,
}

/// How to measure a run.
#[derive(Clone, Debug)]
pub enum Scanner {
    Everything,
    Only(u16),
    AllBut(u16),
    Members(Arc<SetMatcher>),
}

impl Scanner {
    pub fn new(set: &CharSet, wide: bool) -> Self {
        let exceptions = set.exceptions(wide);
        match (set.only(), exceptions.and_then(FirstSet::only)) {
            _ if exceptions == Some(FirstSet::NONE) => Self::Everything,
            (Some(unit), _) => Self::Only(unit),
            (_, Some(unit)) => Self::AllBut(unit.into()),
            _ => Self::Members(Arc::new(SetMatcher::new(set))),
        }
    }

    #[inline(always)]
    pub fn contains<U: Unit>(&self, unit: U) -> bool {
        match self {
            Self::Members(members) => members.contains(unit),
            Self::Only(only) => unit.code() == *only,
            Self::AllBut(exception) => unit.code() != *exception,
            Self::Everything => true,
        }
    }

    /// How many members the text starts with.
    #[inline(always)]
    pub fn leading<U: Unit>(&self, text: &[U]) -> usize {
        match self {
            Self::Members(members) => text.iter().position(|&unit| !members.contains(unit)).unwrap_or(text.len()),
            Self::Only(unit) => scan::leading(text, U::truncate(*unit)),
            Self::AllBut(unit) => scan::find(text, *unit).unwrap_or(text.len()),
            Self::Everything => text.len(),
        }
    }

    /// How many members the text ends with.
    #[inline]
    pub fn trailing<U: Unit>(&self, text: &[U]) -> usize {
        let last_stranger = match self {
            Self::Members(members) => text.iter().rposition(|&unit| !members.contains(unit)),
            Self::Only(unit) => return scan::trailing(text, U::truncate(*unit)),
            Self::AllBut(unit) => scan::rfind(text, *unit),
            Self::Everything => None,
        };
        text.len() - last_stranger.map_or(0, |index| index + 1)
    }
}
