//! The form that the optimiser works on: blocks of steps, in the order in which they run.

use super::reach::Reach;
use super::set::Set;
use super::summary::Summary;
use super::syntax::ast::{Assertion, Direction, Quantifier};
use super::syntax::class::Folding;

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
pub struct Echo {
    pub source: Source,
    pub folding: Folding,
    pub unset_is_empty: bool,
    pub direction: Direction,
}

impl Echo {
    /// Whether plain comparisons of slices, left to right, will do.
    pub fn is_verbatim(self) -> bool {
        self.folding == Folding::None && !self.unset_is_empty && self.direction == Direction::Forward
    }
}

/// A loop over a set, which needs one backtrack entry however long it is.
#[derive(Clone, Debug)]
pub struct Run {
    pub set: Set,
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
pub struct Tally {
    pub effect: Effect,
    pub group: Register,
    pub from: Register,
    pub stride: Stride,
}

/// A step that only changes registers.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    /// Stores the position. Backtracking restores the old one only if `undo` is set.
    Mark {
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
    Tally(Tally),
}

#[derive(Clone, Debug)]
pub enum Step {
    Fail,
    /// Units in the order in which they are passed.
    Literal(Vec<u16>),
    Unit(Set),
    Run(Run),
    /// A backreference, repeated greedily. `uses` and `shortest` describe what the group can hold.
    Echo {
        echo: Echo,
        min: u32,
        max: u32,
        uses: Reach,
        shortest: usize,
    },
    /// `(?!\1)`
    NoEcho(Echo),
    Assert(Assertion),
    /// A lookaround at one unit.
    Peek {
        set: Set,
        side: Direction,
        negated: bool,
    },
    Note(Note),
    Choice(Vec<BlockId>),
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

#[derive(Debug)]
pub struct Block {
    pub steps: Vec<Step>,
    pub direction: Direction,
    pub summary: Summary,
}
