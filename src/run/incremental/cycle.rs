//! Notices that a counted loop's text has come round again, as [`crate::run::cycle`] does, without reading all of it.

use crate::diagnostic::Result;
use crate::run::cycle::{Checkpoint, LONGEST_TEXT};
use crate::text::Span;

use super::Incremental;

/// A round takes as long as copying this many units.
const ROUND_COST: u64 = 64;
/// After this many comparisons in vain, it waits for the next checkpoint.
const MOST_DIFFERENCES: usize = 8;

#[derive(Default)]
pub struct Watch {
    checkpoint: Option<Checkpoint>,
    /// Where texts since have differed from it. Most later ones will differ there too.
    differences: Vec<Span>,
}

impl Incremental<'_, '_, '_> {
    /// How many rounds ago the loop was just as it is now, if the checkpoint shows that.
    #[inline]
    pub(super) fn period(&mut self, Watch { checkpoint, differences }: &mut Watch, rounds: u64) -> Result<Option<u64>> {
        let (len, effects, limits) = (self.text.len(), self.machine.effects(), &self.limits);
        if let Some(kept) = checkpoint.as_ref().filter(|kept| kept.effects == effects && kept.text.len() == len)
            && differences.len() < MOST_DIFFERENCES
            && differences.iter().all(|&at| self.text.part(at, limits).is_ok_and(|it| it == kept.text.view().slice(at)))
        {
            let now = self.text.part(Span::new(0, len), limits)?;
            match now.iter().zip(kept.text.view().iter()).position(|(now, then)| now != then) {
                Some(at) => differences.push(Span::new(at, at + 1)),
                None => return Ok(Some(rounds - kept.rounds)),
            }
        }
        if rounds.is_power_of_two() && len <= LONGEST_TEXT && rounds.saturating_mul(ROUND_COST) >= len as u64 {
            *checkpoint = Some(Checkpoint { rounds, text: self.text.to_buffer(limits)?.into(), effects });
            differences.clear();
        }
        Ok(None)
    }
}
