//! Numbers in unary that are only counted need not be written out.
//!
//! If the stage after an `R` counts single characters, it cannot tell where in the text they stand. So the `R` writes
//! one copy of each long repetition and notes how many it left out, and the `C` multiplies.

use crate::analysis::conduct::Twists;
use crate::compile::Compiled;
use crate::limits::BudgetVec;
use crate::syntax::{Action, Compound, Kind, Print, StageId};
use crate::text::Span;

use super::{FastPaths, Machine};

/// Shorter repetitions are written sooner than noted.
pub const SHORTEST_ELIDED: usize = 1 << 10;
/// The matches in what is repeated are listed.
pub const LONGEST_BODY: usize = 64;

/// What has been left out of a text.
#[derive(Default)]
pub struct Elided {
    /// Parts of the text, and how many more copies of each there should be.
    pub copies: BudgetVec<(Span, usize)>,
    pub len: usize,
}

impl Machine<'_> {
    #[inline]
    pub(super) fn may_elide(&mut self, program: &Compiled, id: StageId, mut next: StageId) -> bool {
        let stages = &program.tree.stages;
        while let Kind::Compound(Compound::Output(Print::Result | Print::Line), inner) = stages[next].kind {
            next = inner;
        }
        let kinds = (&stages[id].kind, &stages[next].kind);
        matches!(kinds, (Kind::Atomic(Action::Replace, _), Kind::Atomic(Action::Count, _)))
            && self.state.allows(FastPaths::ELISION)
            && self.observer.is_none()
            && !program.history.reads_results()
            && program.plans[id].conduct.is_plain_but(Twists::OF_MATCHES | Twists::SWAPS)
            && program.plans[next].conduct.is_plain()
            && program
                .prepared(next, &mut self.state.cache)
                .is_ok_and(|count| count.rules[0].regex.pattern.is_one_unit())
    }
}
