//! The steps that blocks are made of.

use crate::syntax::{Assertion, Direction, Folding, Quantifier};

use super::{CharSet, FirstSet};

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
    Save { register: Register, undo: bool },
    /// Captures the text since the position in `from`.
    Push { stack: Register, from: Register },
    /// Captures the units just passed.
    PushWidth { stack: Register, width: u32 },
    /// `(?<-pop>...)`
    Pop(Register),
    /// `(?<push-pop>...)`
    Transfer { push: Register, pop: Register, from: Register },
    /// A capture of a group whose text nobody reads.
    Count(Register),
    /// A pop of such a group.
    Uncount(Register),
    /// What the iterations of a run do.
    BulkUpdate(BulkUpdate),
}

#[derive(Clone, Debug)]
pub enum Step {
    /// `(?!)`, or a unit that no text of this width holds.
    Fail,
    /// Units in the order in which they are passed.
    Literal(Vec<u16>),
    /// `[a-z]`
    Unit(CharSet),
    /// `[a-z]*`
    Run(Run),
    /// A backreference, repeated greedily. `group` describes what the group can hold.
    Backref { backref: Backref, min: u32, max: u32, group: Contents },
    /// `(?!\1)`
    NotBackref(Backref),
    /// `^`, `\b`
    Assert(Assertion),
    /// A lookaround at one unit.
    Peek { set: CharSet, side: Direction, negated: bool },
    /// What a group does as it opens or closes.
    Update(Update),
    /// `a|bc`
    Alternation(Vec<BlockId>),
    /// `(?:ab)*`
    Loop(BlockId, Quantifier),
    /// `(?>a)`
    Atomic(BlockId),
    /// `(?=ab)`, `(?<!ab)`
    Look { body: BlockId, negated: bool },
    /// `(?(1)yes|no)`
    IfGroup { group: Register, is_stack: bool, yes: BlockId, no: BlockId },
    /// `(?(test)yes|no)`
    IfMatch { test: BlockId, yes: BlockId, no: BlockId },
}
