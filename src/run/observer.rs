//! The hook through which a run can be watched.

use crate::compile::{Compiled, Rule};
use crate::regex::Tiers;
use crate::syntax::StageId;
use crate::text::{Span, Text};

use super::matches::MatchList;

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    Enter(&'a Text),
    /// The result is `None` if the stage failed. `matches` includes those of the stages inside.
    Leave {
        result: Option<&'a Text>,
        matches: u64,
        /// What its own regexes were searched with.
        tiers: Tiers,
    },
    /// A loop begins this round, counted from 1.
    Round(u64),
    LoopEnded {
        rounds: u64,
        reason: LoopEnd,
    },
    /// An eval is about to compile this source. The events of its stages follow, before the eval's `Leave`.
    Generated(&'a Text),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopEnd {
    /// A round changed nothing. A counted loop would have gone on to this many rounds.
    Unchanged {
        allowed: Option<u64>,
    },
    CountReached,
    /// The regex option stopped matching, or with `^` began to.
    Condition,
    Chance,
}

pub trait Observer {
    /// `program` is the one that the stage belongs to, which an eval may have generated.
    fn observe(&mut self, program: &Compiled, stage: StageId, event: Event<'_>);

    /// Whether [`Observer::matched`] is to be called.
    fn wants_matches(&self) -> bool {
        false
    }

    /// An atomic stage has used these matches.
    fn matched(&mut self, _program: &Compiled, _stage: StageId, _found: Found<'_>) {}
}

/// The matches that a stage's options have let through, in text order.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    /// What was searched, which under `:` is not the stage's input.
    pub text: &'a Text,
    pub matches: &'a MatchList,
    pub rules: &'a [Rule],
    /// For a stage that works in place, where in its result each of the first matches was replaced.
    pub replaced: &'a [Span],
}

impl Found<'_> {
    /// An observer looks at no more matches than these, so that a step costs little however long its text is.
    pub const MOST_SEEN: usize = 1000;
}
