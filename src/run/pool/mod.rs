//! The threads of a run. Without the feature `threads` no [`Pool`] ever starts.

#[cfg(feature = "threads")]
mod relay;
#[cfg_attr(not(feature = "threads"), path = "absent.rs")]
mod threads;

use crate::diagnostic::Result;

pub use threads::{Pool, in_background, interruptibly};

use super::{FastPaths, Settings, State};

/// A text is worth threads once it makes this many pieces.
pub const PIECES_FOR_THREADS: usize = 2;

impl State {
    /// The threads, if a text of this length is worth them and there can be more than one.
    #[inline]
    pub(super) fn pool_for(&mut self, text_len: usize) -> Option<Pool> {
        if text_len / PIECES_FOR_THREADS < self.settings.thresholds.piece_len || !self.takes(FastPaths::THREADS) {
            return None;
        }
        self.pool.get_or_insert_with(|| Pool::start(self.settings.threads, &self.limits)).clone()
    }
}

/// Maps the pieces that `next` supplies, on the pool if there is one, and hands the results to `take` in order.
///
/// Only a few pieces are under way at a time, so memory does not grow with the input. Returns whether a regex matched.
pub fn map_in_order<Piece: Send, Done: Send>(
    pool: Option<&Pool>,
    settings: &Settings,
    mut next: impl FnMut() -> Result<Option<Piece>>,
    work: impl Fn(&mut State, Piece) -> Result<Done> + Sync,
    mut take: impl FnMut(Done) -> Result<()>,
) -> Result<bool> {
    let new_state = || State::new(Settings { threads: Some(1), ..settings.clone() });
    let work = |state: &mut State, piece| Ok((work(state, piece)?, state.has_matched()));
    let mut has_matched = false;
    let mut take = |(done, matched): (Done, bool)| {
        has_matched |= matched;
        take(done)
    };
    if let Some(pool) = pool {
        pool.map_in_order(new_state, next, work, take)?;
    } else {
        let mut state = new_state();
        while let Some(piece) = next()? {
            take(work(&mut state, piece)?)?;
        }
    }
    Ok(has_matched)
}
