//! The instructions, each with its meaning. The interpreter and native code both follow what is said here.
//!
//! An instruction either fails, which backtracks, or goes on to the next unless it names a target. "Sets" a register
//! means undoably, by the trail. "Stores" means for good, where backtracking cannot need the old value.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::captures::Detail;
use crate::ir::{Backref, BulkUpdate, Register, SetMatcher, Table};
use crate::syntax::{Assertion, Direction};

use super::operands::{BackrefLoop, MemoPoint, Repetition, Switch};
use super::table_loop::TableLoop;

/// The index of an instruction.
pub type Address = u32;

/// A number, above 0, that no other call returns.
pub fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

/// A pattern compiled for one width of text.
#[derive(Debug)]
pub struct Program {
    /// From [`unique_number`].
    pub id: u64,
    /// The last is [`Insn::Fail`], where every search begins and resumes.
    pub insns: Vec<Insn>,
    pub direction: Direction,
    pub registers: usize,
    /// How many registers, from the first, must be zero when a search begins.
    pub group_registers: usize,
    /// Some registers remember runs of the text, and must be zero when a new text is searched.
    pub caches_runs: bool,
    /// From this length on a run is remembered.
    pub long_run: usize,
    /// How many bits of the memo table each position has.
    pub memo_rows: usize,
    /// See [`margin`].
    pub margin: usize,
    pub readouts: Vec<Readout>,
}

impl Program {
    pub fn fail_address(&self) -> usize {
        self.insns.len() - 1
    }

    /// Whether a match is all in its span and in pairs of registers, and the next search goes forward from its end.
    pub fn can_batch(&self) -> bool {
        self.direction == Direction::Forward && self.readouts.iter().all(|readout| matches!(readout, Readout::Pair(_)))
    }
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
pub enum Insn {
    /// The attempt has succeeded.
    Match,
    /// Backtracks.
    Fail,
    /// Passes this unit, forward.
    Unit(u16),
    /// Passes this unit, backward.
    UnitBehind(u16),
    /// Passes a member of the set, forward.
    Set(Arc<SetMatcher>),
    /// `Set`, storing the positions before and after it in a pair of registers.
    CapturedSet(Register, Arc<SetMatcher>),
    /// Passes a member of the set, backward.
    SetBehind(Arc<SetMatcher>),
    /// Passes these units, which are given in text order, as they lie in memory.
    Literal(Direction, Arc<[u8]>),
    /// Tests whether a member stands on that side, without passing it.
    Peek { side: Direction, negated: bool, members: Arc<SetMatcher> },
    /// Tests an anchor or a word boundary.
    Assert(Assertion),

    /// The commonest `Possessive`: forward, by table, and with no maximum.
    SetRun { min: u32, members: Arc<SetMatcher> },
    /// `SetRun`, storing the positions before and after it in a pair of registers.
    CapturedSetRun { pair: Register, min: u32, members: Arc<SetMatcher> },
    /// Passes as much of a run as it may, and keeps it.
    Possessive(Arc<Repetition>),
    /// Passes as much of a run as it may, pushes a choice for the `GiveBack` that follows, and skips that.
    Greedy(Arc<Repetition>),
    /// Shortens the run, but not past the position in the choice's bound, and pushes a choice for itself.
    GiveBack(Arc<Repetition>),
    /// Passes as little of a run as it must, pushes a choice for the `TakeMore` that follows, and skips that.
    Lazy(Arc<Repetition>),
    /// Lengthens the run, by no more units than the choice's bound, and pushes a choice for itself.
    TakeMore(Arc<Repetition>),
    /// Does as many iterations of the loop around it as its table can. It never fails.
    TableLoop(Arc<TableLoop>),

    /// Passes a copy of a group's latest capture.
    Backref(Backref),
    /// `Backref` forward, with case, and failing if the group has no capture.
    PlainBackref(Backref),
    /// Fails if `Backref` would not, and passes nothing.
    NotBackref(Backref),
    /// Passes as many copies as it may, pushes a choice for the `GiveBackCopy` that follows, and skips that.
    BackrefLoop(Arc<BackrefLoop>),
    /// `GiveBack`, by whole copies.
    GiveBackCopy(Arc<BackrefLoop>),

    /// Stores the position.
    Save(Register),
    /// Sets the register to the position.
    SaveUndoably(Register),
    /// Pushes the text between the position and the one in `from` on a group's stack.
    Push { stack: Register, from: Register },
    /// Pushes the units just passed on a group's stack.
    PushWidth { direction: Direction, stack: Register, width: u32 },
    /// Pops a group's stack, and fails if it is empty.
    Pop(Register),
    /// `(?<push-pop>...)`: pops one stack, and pushes on the other what lies between that capture and the body.
    Transfer { push: Register, pop: Register, from: Register },
    /// Sets a counter to zero.
    Zero(Register),
    /// Adds one to a counter.
    Count(Register),
    /// Takes one from a counter, and fails if it is zero.
    Uncount(Register),
    /// Does to a group what the iterations of the run just passed would have done one by one.
    BulkUpdate(Direction, Arc<BulkUpdate>),

    /// Goes to an address, which lies ahead.
    Jump(Address),
    /// Goes to `first` with a choice for `second`. Bits 0 and 1 of the table say which of them can succeed at all.
    Split { side: Direction, first: Address, second: Address, viable: Arc<Table> },
    /// Goes to the first branch that can succeed, which lies ahead.
    Switch(Box<Switch>),
    /// Goes to `body` below the minimum, and to `exit` at the maximum. In between it goes on to the loop's split.
    Bounds { counter: Register, min: u32, max: u32, body: Address, exit: Address },
    /// Leaves a loop that has reached its minimum, if the iteration that began at the position in `save` was empty.
    ExitIfEmpty { save: Register, counter: Register, min: u32, exit: Address },
    /// Goes to `target` if the group has no capture.
    JumpIfUnset { is_stack: bool, group: Register, target: Address },

    /// Stores the number of choices in the register, and the position in the next.
    BeginAtomic(Register),
    /// `BeginAtomic`, and then a choice for `otherwise`.
    Try { register: Register, otherwise: Address },
    /// Drops the choices made since `BeginAtomic`.
    Cut(Register),
    /// `Cut`, and then back to the position of `BeginAtomic`.
    CutAndReturn(Register),
    /// `Cut`, and then `Fail`.
    CutAndFail(Register),

    /// Fails if matching has failed from here before. Otherwise it pushes a choice for the `Remember` that follows,
    /// with the row as its bound, and skips that. A cut drops that choice, so a success is not taken for a failure.
    ///
    /// With an address, it goes there if the lookaround around it has succeeded from here before.
    Memo(Arc<MemoPoint>, Option<Address>),
    /// Notes the failure in the memo table, and fails.
    Remember,
    /// Notes a success for each choice for a `Remember` that has been made since `BeginAtomic`.
    Succeed(Register),
}

impl Insn {
    pub fn for_each_target(&mut self, mut visit: impl FnMut(&mut Address)) {
        match self {
            Self::Split { first, second, .. } | Self::Bounds { body: first, exit: second, .. } => {
                visit(first);
                visit(second);
            }
            Self::Jump(target)
            | Self::Memo(_, Some(target))
            | Self::ExitIfEmpty { exit: target, .. }
            | Self::JumpIfUnset { target, .. }
            | Self::Try { otherwise: target, .. } => visit(target),
            Self::Switch(switch) => switch.targets.iter_mut().for_each(visit),
            _ => {}
        }
    }

    /// Where control can go from this instruction at this address, at once or by a choice that it pushes.
    pub fn successors(&self, address: Address) -> Vec<Address> {
        let mut successors = match self {
            Self::Match | Self::Fail | Self::CutAndFail(_) | Self::Remember => vec![],
            Self::Jump(_) | Self::Split { .. } | Self::Switch(_) => vec![],
            Self::Greedy(_) | Self::Lazy(_) | Self::BackrefLoop(_) | Self::Memo(..) => vec![address + 1, address + 2],
            _ => vec![address + 1],
        };
        self.clone().for_each_target(|target| successors.push(*target));
        successors
    }

    /// The most entries that one execution adds to the choices, and to the trail.
    pub fn most_pushes(&self) -> (usize, usize) {
        match self {
            Self::Greedy(_) | Self::GiveBack(_) | Self::Lazy(_) | Self::TakeMore(_) => (1, 0),
            Self::BackrefLoop(_) | Self::GiveBackCopy(_) | Self::Try { .. } | Self::Memo(..) => (1, 0),
            Self::Split { viable, .. } => (viable.has_both().into(), 0),
            Self::SaveUndoably(_) | Self::Push { .. } | Self::PushWidth { .. } | Self::Pop(_) => (0, 1),
            Self::Zero(_) | Self::Count(_) | Self::Uncount(_) | Self::BulkUpdate(..) => (0, 1),
            Self::Transfer { .. } | Self::TableLoop(_) => (0, 2),
            Self::Match | Self::Fail | Self::Unit(_) | Self::UnitBehind(_) | Self::Set(_) | Self::SetBehind(_) => {
                (0, 0)
            }
            Self::CapturedSet(..) | Self::Literal(..) | Self::Peek { .. } | Self::Assert(_) | Self::Save(_) => (0, 0),
            Self::SetRun { .. } | Self::CapturedSetRun { .. } | Self::Possessive(_) | Self::Remember => (0, 0),
            Self::Backref(_) | Self::PlainBackref(_) | Self::NotBackref(_) | Self::Jump(_) | Self::Switch(_) => (0, 0),
            Self::Bounds { .. } | Self::ExitIfEmpty { .. } | Self::JumpIfUnset { .. } => (0, 0),
            Self::BeginAtomic(_) | Self::Cut(_) | Self::CutAndReturn(_) | Self::CutAndFail(_) => (0, 0),
            Self::Succeed(_) => (0, 0),
        }
    }
}

/// The most entries that one pass through these instructions adds to either stack.
pub fn margin(insns: &[Insn]) -> usize {
    insns.iter().map(Insn::most_pushes).map(|(choices, trail)| choices + trail).sum()
}
