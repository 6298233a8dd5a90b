//! The instructions of the backtracking matcher.

use std::sync::Arc;

use crate::text::{Unit, scan};

use super::captures::Detail;
use super::ir::{Echo, Register, Source, Tally};
use super::prefilter::Prefilter;
use super::reach::{Reach, Table};
use super::set::{Members, Set};
use super::syntax::ast::{Assertion, Direction};
use super::walk::Walk;

/// The index of an instruction.
pub type Address = u32;

/// A pattern compiled for one width of text.
#[derive(Debug)]
pub struct Code {
    /// The last is [`Op::Fail`], where a search resumes to look for another way to match.
    pub ops: Vec<Op>,
    pub registers: usize,
    /// How many registers, from the first, must be zero when a search begins.
    pub group_registers: usize,
    pub readouts: Vec<Readout>,
    pub prefilter: Prefilter,
}

/// Where a recorded column comes from.
#[derive(Clone, Copy, Debug)]
pub enum Readout {
    Absent,
    Pair(Register),
    Counter(Register),
    Stack(Register, Detail),
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Op {
    Accept,
    Fail,
    Unit(u16),
    UnitBehind(u16),
    Set(Arc<Members>),
    /// `Set` between the two marks of a pair.
    CapturedSet(Register, Arc<Members>),
    SetBehind(Arc<Members>),
    /// The units in text order, as they lie in memory.
    Literal(Direction, Arc<[u8]>),
    Peek {
        side: Direction,
        negated: bool,
        members: Arc<Members>,
    },
    Assert(Assertion),

    /// The commonest `Possessive`: forward, by table, and with no maximum.
    Span {
        min: u32,
        members: Arc<Members>,
    },
    /// `Span` between the two marks of a pair.
    CapturedSpan {
        pair: Register,
        min: u32,
        members: Arc<Members>,
    },
    /// Takes as much as it can and keeps it.
    Possessive(Arc<Repetition>),
    /// The next instruction is its `GiveBack`, which only backtracking reaches.
    Greedy(Arc<Repetition>),
    GiveBack(Arc<Repetition>),
    /// The next instruction is its `TakeMore`.
    Lazy(Arc<Repetition>),
    TakeMore(Arc<Repetition>),
    Walk(Arc<Walk>),

    Echo(Echo),
    /// `Echo` forward, with case, and failing if the group has no capture.
    VerbatimEcho(Source),
    NoEcho(Echo),
    /// The next instruction is its `GiveBackEcho`.
    Echoes(Arc<Echoes>),
    GiveBackEcho(Arc<Echoes>),

    Mark(Register),
    MarkUndoably(Register),
    Push {
        stack: Register,
        from: Register,
    },
    PushWidth {
        direction: Direction,
        stack: Register,
        width: u32,
    },
    Pop(Register),
    Transfer {
        push: Register,
        pop: Register,
        from: Register,
    },
    Zero(Register),
    Count(Register),
    Uncount(Register),
    Tally(Direction, Arc<Tally>),

    Jump(Address),
    /// Tries `first` and then `second`, but only those that the table says can succeed.
    Fork {
        side: Direction,
        first: Address,
        second: Address,
        viable: Arc<Table>,
    },
    /// Iterates below the minimum and leaves at the maximum. In between it goes on to the loop's fork.
    Bounds {
        counter: Register,
        min: u32,
        max: u32,
        body: Address,
        exit: Address,
    },
    ExitIfEmpty {
        mark: Register,
        counter: Register,
        min: u32,
        exit: Address,
    },
    JumpIfUnset {
        is_stack: bool,
        group: Register,
        target: Address,
    },

    /// Stores the depth of the backtracking stack in the register, and the position in the next.
    Enter(Register),
    /// `Enter`, and then an entry that leads to `otherwise` if what follows fails.
    Try {
        register: Register,
        otherwise: Address,
    },
    /// Drops the entries made since `Enter`.
    Cut(Register),
    CutAndReturn(Register),
    CutAndFail(Register),
}

impl Op {
    pub fn for_each_target(&mut self, mut visit: impl FnMut(&mut Address)) {
        match self {
            Self::Fork { first, second, .. } | Self::Bounds { body: first, exit: second, .. } => {
                visit(first);
                visit(second);
            }
            Self::Jump(target)
            | Self::ExitIfEmpty { exit: target, .. }
            | Self::JumpIfUnset { target, .. }
            | Self::Try { otherwise: target, .. } => visit(target),
            _ => {}
        }
    }
}

/// A run of a backreference.
#[derive(Debug)]
pub struct Echoes {
    pub echo: Echo,
    pub min: usize,
    pub max: usize,
    /// `$` or `\z` follows, so arithmetic can rule out most lengths.
    pub ends_text: bool,
    pub next: Table,
}

/// A run of a set. Its bounds count units.
#[derive(Debug)]
pub struct Repetition {
    pub extent: Extent,
    pub direction: Direction,
    pub stride: usize,
    pub min: usize,
    pub max: usize,
    pub budget: Option<Register>,
    pub copies: usize,
    /// Forward, by single units, with no budget and no copies.
    pub is_simple: bool,
    /// What may follow the run.
    pub next: Table,
    pub only_next: Option<u8>,
    /// A backreference follows, to a group that starts at the position in this register.
    pub echoed: Option<Register>,
}

/// How to measure a run.
#[derive(Debug)]
pub enum Extent {
    Everything,
    Only(u16),
    AllBut(u16),
    Members(Arc<Members>),
}

impl Extent {
    pub fn new(set: &Set, wide: bool) -> Self {
        let exceptions = set.exceptions(wide);
        match (set.only(), exceptions.and_then(Reach::only)) {
            _ if exceptions == Some(Reach::NONE) => Self::Everything,
            (Some(unit), _) => Self::Only(unit),
            (_, Some(unit)) => Self::AllBut(unit.into()),
            _ => Self::Members(Arc::new(Members::new(set))),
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
