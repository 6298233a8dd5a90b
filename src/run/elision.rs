//! Numbers in unary that are only counted need not be written out.
//!
//! If the stage after an `R` counts single characters, it cannot tell where in the text they stand. So the `R` writes
//! one copy of each long repetition and notes how many it left out, and the `C` multiplies.

use std::sync::Arc;

use crate::compile::Compiled;
use crate::diagnostic::Result;
use crate::limits::BudgetVec;
use crate::syntax::{Action, Compound, Kind, Print, StageId};
use crate::text::{Span, Text};

use super::{FastPaths, Machine};

/// Shorter repetitions are written sooner than noted.
pub const SHORTEST_ELIDED: usize = if cfg!(test) { 3 } else { 1 << 10 };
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
    /// Runs stages one after the other.
    #[inline]
    pub(super) fn sequence(&mut self, program: &Arc<Compiled>, stages: &[StageId], mut text: Text) -> Result<Text> {
        for (index, &id) in stages.iter().enumerate() {
            if stages.get(index + 1).is_some_and(|&next| self.may_elide(program, id, next)) {
                self.elided = Some(Elided::default());
            }
            text = self.stage(program, id, text)?;
        }
        Ok(text)
    }

    #[inline]
    fn may_elide(&mut self, program: &Compiled, id: StageId, mut next: StageId) -> bool {
        let stages = &program.tree.stages;
        while let Kind::Compound(Compound::Output(Print::Result | Print::Line), inner) = stages[next].kind {
            next = inner;
        }
        let (replace, count) = (&stages[id].options, &stages[next].options);
        matches!(
            (&stages[id].kind, &stages[next].kind),
            (Kind::Atomic(Action::Replace, _), Kind::Atomic(Action::Count, _))
        ) && self.state.takes(FastPaths::ELISION)
            && self.observer.is_none()
            && !program.history.reads_results()
            && replace.limit(1).is_none()
            && !replace.reverses(program.plans[id].flags)
            && count.takes_every_match()
            && count.overlap.is_none()
            && !count.swap
            && !count.distinct_values
            && program
                .prepared(next, &mut self.state.cache)
                .is_ok_and(|prepared| matches!(&prepared.rules[..], [only] if only.regex.pattern.is_one_unit()))
    }
}
