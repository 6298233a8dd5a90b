//! A counted loop whose text comes round again need not go round again.
//!
//! This is Brent's method: the text is kept after each power of two of rounds, and later ones are compared with it.

use crate::compile::Compiled;
use crate::text::Text;

use super::{FastPaths, Machine};

/// Shorter loops would not repay the copies, and a copy of a longer text would matter to the memory budget.
const FEWEST_ROUNDS: u64 = 16;
pub const LONGEST_TEXT: usize = 64 << 10;

/// A loop as it stood after some round.
pub struct Checkpoint {
    pub rounds: u64,
    pub text: Text,
    pub effects: Effects,
}

/// How much has been printed, and where the random sequence stands.
type Effects = (u64, Option<u64>);

impl Machine<'_> {
    /// Whether nothing could miss the rounds that are left out, as long as they print and draw nothing.
    #[inline]
    pub(super) fn may_skip_cycles(&self, program: &Compiled, most_rounds: u64) -> bool {
        most_rounds >= FEWEST_ROUNDS
            && self.state.allows(FastPaths::CYCLES)
            && self.observer.is_none()
            && self.state.settings.max_steps.is_none()
            && program.history.is_empty()
    }

    #[inline]
    pub(super) fn effects(&self) -> Effects {
        (self.printer.prints, self.state.random.position())
    }

    /// How many rounds ago the loop was just as it is now, if the checkpoint shows that.
    #[inline]
    pub(super) fn period(&self, checkpoint: &mut Option<Checkpoint>, rounds: u64, text: &Text) -> Option<u64> {
        let effects = self.effects();
        if let Some(earlier) = checkpoint.as_ref().filter(|kept| kept.effects == effects && kept.text == *text) {
            return Some(rounds - earlier.rounds);
        }
        if rounds.is_power_of_two() {
            *checkpoint = (text.len() <= LONGEST_TEXT).then(|| Checkpoint { rounds, text: text.clone(), effects });
        }
        None
    }
}
