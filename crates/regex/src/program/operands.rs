//! The operands that are too large to stand in an instruction.

use std::sync::{Arc, OnceLock};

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
    /// It has no maximum, no budget and no copies, so only the text ends it.
    pub is_open_ended: bool,
    /// It is open-ended, by single units, and what follows depends on nothing but the position.
    pub remembers_failures: bool,
    pub is_lazy: bool,
    /// What may follow the run.
    pub next: Table,
    pub backref: Option<FollowingBackref>,
    /// The run ends the group in this pair of registers, whose copies have to fill the rest of a run of one unit.
    pub filled: Option<(Register, Unary)>,
    /// See [`Repetition::hopeless`].
    pub hopeless: OnceLock<Scanner>,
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
            is_open_ended: true,
            remembers_failures: false,
            is_lazy: false,
            next: Table::new(FirstSet::ALL),
            backref: None,
            filled: None,
            hopeless: OnceLock::new(),
        }
    }

    /// Units before which the run is not worth ending. A greedy run knows them to be members, and a lazy one does not.
    #[inline]
    pub fn hopeless<U: Unit>(&self) -> &Scanner {
        self.hopeless.get_or_init(|| {
            let all = CharSet::covering(if U::WIDE { FirstSet::UNITS } else { FirstSet::LOW });
            Scanner::new(&if self.is_lazy { &self.set } else { &all }.without(self.next.first_set(1)), U::WIDE)
        })
    }
}

/// A backreference with case that comes a fixed number of units after a run.
#[derive(Clone, Copy, Debug)]
pub struct FollowingBackref {
    pub source: Source,
    pub gap: usize,
    /// The group ended before the run began. Otherwise only its start is known, and it is not empty.
    pub is_closed: bool,
    pub may_be_empty: bool,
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

    /// How many members, up to `limit`, stand on that side of the position.
    #[inline(always)]
    pub fn count<U: Unit>(&self, text: &[U], position: usize, side: Direction, limit: usize) -> usize {
        let is_forward = side == Direction::Forward;
        let units = match side {
            Direction::Forward => &text[position..text.len().min(position.saturating_add(limit))],
            Direction::Backward => &text[position.saturating_sub(limit)..position],
        };
        match *self {
            Self::Members(ref members) => members.count(text, position, side, limit),
            Self::Only(unit) if is_forward => scan::leading(units, U::truncate(unit)),
            Self::Only(unit) => scan::trailing(units, U::truncate(unit)),
            Self::AllBut(unit) if is_forward => scan::find(units, unit).unwrap_or(units.len()),
            Self::AllBut(unit) => units.len() - scan::rfind(units, unit).map_or(0, |index| index + 1),
            Self::Everything => units.len(),
        }
    }
}
