//! The steps that blocks are made of.

use crate::syntax::ast::{Assertion, Direction, Quantifier};
use crate::syntax::class::Folding;

use super::char_set::CharSet;
use super::first_set::FirstSet;

pub type BlockId = usize;

/// An index into the matcher's registers. A group's counter or stack is the register numbered like its slot.
pub type Register = u32;

/// Where the text of a group's latest capture is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Stack(Register),
    /// The start is in this register and the end in the next.
    Pair(Register),
}

/// How to match what a group captured.
#[derive(Clone, Copy, Debug)]
pub struct Backref {
    pub source: Source,
    pub folding: Folding,
    pub unset_is_empty: bool,
    pub direction: Direction,
}

impl Backref {
    /// Forward, with case, and failing if the group has no capture.
    pub fn plain(source: Source) -> Self {
        Self { source, folding: Folding::None, unset_is_empty: false, direction: Direction::Forward }
    }

    /// Whether plain comparisons of slices, left to right, will do.
    pub fn is_verbatim(self) -> bool {
        self.folding == Folding::None && !self.unset_is_empty && self.direction == Direction::Forward
    }
}

/// What a group can capture.
#[derive(Clone, Copy, Debug)]
pub struct Contents {
    /// Every unit that a capture may hold.
    pub uses: FirstSet,
    pub shortest: usize,
    pub is_bounded: bool,
}

impl Contents {
    pub const ANYTHING: Self = Self { uses: FirstSet::UNITS, shortest: 0, is_bounded: false };
}

/// A loop over a set, which needs one backtrack entry however long it is.
#[derive(Clone, Debug)]
pub struct Run {
    pub set: CharSet,
    /// Units for each iteration.
    pub stride: u32,
    pub quantifier: Quantifier,
    /// A counter that each iteration pops, and which therefore bounds them.
    pub budget: Option<Register>,
    /// How many copies of the run must follow it, for which it has to leave room.
    pub copies: u32,
}

/// What each iteration of a run does to a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Count,
    Uncount,
    /// Pushes a capture, of which only the last is ever read.
    Push,
}

#[derive(Clone, Copy, Debug)]
pub enum Stride {
    Fixed(u32),
    LengthOf(Source),
}

/// Applies an effect for all the iterations of the run that began at the position in `from`.
#[derive(Clone, Copy, Debug)]
pub struct BulkUpdate {
    pub effect: Effect,
    pub group: Register,
    pub from: Register,
    pub stride: Stride,
}

/// A step that only changes registers.
#[derive(Clone, Copy, Debug)]
pub enum Update {
    /// Stores the position. Backtracking restores the old one only if `undo` is set.
    Save {
        register: Register,
        undo: bool,
    },
    /// Captures the text since the position in `from`.
    Push {
        stack: Register,
        from: Register,
    },
    /// Captures the units just passed.
    PushWidth {
        stack: Register,
        width: u32,
    },
    Pop(Register),
    /// `(?<push-pop>...)`
    Transfer {
        push: Register,
        pop: Register,
        from: Register,
    },
    /// A capture of a group whose text nobody reads.
    Count(Register),
    Uncount(Register),
    BulkUpdate(BulkUpdate),
}

#[derive(Clone, Debug)]
pub enum Step {
    Fail,
    /// Units in the order in which they are passed.
    Literal(Vec<u16>),
    Unit(CharSet),
    Run(Run),
    /// A backreference, repeated greedily. `group` describes what the group can hold.
    Backref {
        backref: Backref,
        min: u32,
        max: u32,
        group: Contents,
    },
    /// `(?!\1)`
    NotBackref(Backref),
    Assert(Assertion),
    /// A lookaround at one unit.
    Peek {
        set: CharSet,
        side: Direction,
        negated: bool,
    },
    Update(Update),
    Alternation(Vec<BlockId>),
    Loop(BlockId, Quantifier),
    Atomic(BlockId),
    Look {
        body: BlockId,
        negated: bool,
    },
    IfGroup {
        group: Register,
        is_stack: bool,
        yes: BlockId,
        no: BlockId,
    },
    IfMatch {
        test: BlockId,
        yes: BlockId,
        no: BlockId,
    },
}
