//! What a run tells whoever watches it.

mod matches;
mod snapshot;

use crate::compile::Compiled;
use crate::regex::Tiers;
use crate::syntax::StageId;

pub use matches::{GroupPlaces, MatchPlace, Matches};
pub use snapshot::Snapshot;

/// It is given each event with its stage, and the program that this belongs to, which an eval may have generated.
pub type Observer<'a> = dyn FnMut(&Compiled, StageId, &Event) + Send + 'a;

/// Something that a stage does. The events of the stages inside it come between its `Enter` and its `Leave`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// It starts on this text.
    Enter(Snapshot),
    /// It is over.
    #[non_exhaustive]
    Leave {
        /// `None` if the stage failed.
        result: Option<Snapshot>,
        /// How many matches it found, with those of the stages inside.
        matches: u64,
        /// How its own regexes searched.
        #[doc(hidden)]
        tiers: Tiers,
    },
    /// A loop begins this round, counted from 1.
    Round(u64),
    /// A loop ends.
    #[non_exhaustive]
    LoopEnded {
        /// How many rounds it ran.
        rounds: u64,
        /// The most that it would have run, if it has a count and ended before that.
        allowed: Option<u64>,
        /// A fixed name for the cause: `unchanged`, `count`, `condition` or `chance`.
        reason: &'static str,
    },
    /// An eval has generated this source, and is about to run it.
    Generated(Snapshot),
    /// An atomic stage has used these matches. Only [`watch_matches`](crate::inspect::watch_matches) tells of them.
    Matched(Matches),
}
