//! What lasts from one run to the next: limits, caches and working memory.

use std::sync::Arc;

use crate::compile::Cache;
use crate::limits::Limits;
use crate::regex::{Scratch, Tuning};
use crate::text::{Buffer, Text};

use super::matches::MatchList;

const SPARE_BUFFERS: usize = 4;
/// Larger buffers go back to the system, so that a run holds no more than its texts need.
const LARGEST_SPARE: usize = 8 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub limits: Limits,
    pub max_steps: Option<u64>,
    pub seed: Option<u64>,
    /// `None` for one thread for each core.
    pub threads: Option<usize>,
    pub tuning: Tuning,
    /// About how many units go into each piece when a text is cut for streaming or for threads.
    pub piece_len: usize,
}

/// A source of randomness that is seeded on first use, and so knows whether it has been used.
#[derive(Debug)]
pub struct Random {
    seed: Option<u64>,
    generator: Option<fastrand::Rng>,
}

impl Random {
    pub fn generator(&mut self) -> &mut fastrand::Rng {
        self.generator.get_or_insert_with(|| self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed))
    }

    pub fn was_used(&self) -> bool {
        self.generator.is_some()
    }

    /// An index below `count`, drawn alike on every platform. `None` if there is none.
    pub fn index(&mut self, count: usize) -> Option<usize> {
        (count > 0).then(|| self.generator().u64(..count as u64) as usize)
    }

    pub fn keep_one<T>(&mut self, items: &mut Vec<T>) {
        if let Some(index) = self.index(items.len()) {
            items.swap(0, index);
            items.truncate(1);
        }
    }
}

pub struct State {
    pub(super) settings: Settings,
    pub(super) limits: Limits,
    pub(super) steps: u64,
    pub(super) max_steps: u64,
    pub(super) cache: Cache,
    pub(super) scratch: Scratch,
    pub(super) matches: MatchList,
    pub(super) random: Random,
    pub(super) matches_found: u64,
    /// Whether the latest list had no items. Its text alone does not tell that from one empty item.
    pub(super) list_was_empty: bool,
    /// Started on first need. `Some(None)` if there is to be no other thread.
    pub(super) pool: Option<Option<Arc<rayon::ThreadPool>>>,
    spare: Vec<Buffer>,
}

impl State {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            limits: settings.limits,
            steps: 0,
            max_steps: settings.max_steps.unwrap_or(u64::MAX),
            cache: Cache::new(settings.tuning),
            scratch: Scratch::new(settings.limits),
            matches: MatchList::default(),
            random: Random { seed: settings.seed, generator: None },
            matches_found: 0,
            list_was_empty: false,
            pool: None,
            spare: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn is_tuned(&self) -> bool {
        self.settings.tuning == Tuning::TUNED
    }

    /// An empty buffer.
    #[inline]
    pub fn buffer(&mut self) -> Buffer {
        self.spare.pop().unwrap_or_default()
    }

    #[inline]
    pub(super) fn recycle(&mut self, text: Text) {
        if let Some(buffer) = text.into_buffer() {
            self.recycle_buffer(buffer);
        }
    }

    #[inline]
    pub(super) fn recycle_buffer(&mut self, mut buffer: Buffer) {
        if self.spare.len() < SPARE_BUFFERS && buffer.len() <= LARGEST_SPARE {
            buffer.clear();
            self.spare.push(buffer);
        }
    }
}
