//! The results of earlier stages, as far as the program can read them.

use std::collections::VecDeque;

use crate::compile::HistoryReads;
use crate::limits::{Charge, Exceeded, Limits, Store};
use crate::syntax::Lookback;
use crate::text::{FREE_BYTES, Text};

/// What an entry costs beyond its text, in units, so that the size limit bounds the memory of many short texts too.
const ENTRY_OVERHEAD: usize = 16;

/// The memory of an entry whose text is too short to be charged itself.
const ENTRY_BYTES: usize = FREE_BYTES + 128;
const FREE_ENTRIES: usize = 4;

#[derive(Debug, Default)]
pub struct History {
    /// Newest first.
    recent: VecDeque<Text>,
    by_stage: Vec<Option<Text>>,
    size: usize,
    charge: Charge,
}

impl History {
    /// The input is recorded as the result of stage 0.
    #[inline]
    pub fn record(
        &mut self,
        reads: &HistoryReads,
        number: usize,
        text: &Text,
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        if reads.recent > 0 {
            if self.recent.len() == reads.recent {
                self.size -= self.recent.pop_back().map_or(0, |old| old.len());
            } else if self.recent.len() >= FREE_ENTRIES {
                self.charge.set(Store::History, ENTRY_BYTES * self.recent.len(), limits)?;
            }
            self.recent.push_front(text.clone());
            self.size += text.len();
        }
        if reads.reads_stage(number) {
            if self.by_stage.len() <= number {
                self.by_stage.resize(number + 1, None);
            }
            self.size -= self.by_stage[number].replace(text.clone()).map_or(0, |old| old.len());
            self.size += text.len();
        }
        limits.check_size(
            Store::History,
            self.size.max(ENTRY_OVERHEAD * self.recent.len().saturating_sub(ENTRY_OVERHEAD)),
        )
    }

    #[inline]
    pub fn get(&self, lookback: Lookback) -> Option<&Text> {
        match lookback {
            Lookback::Recent(back) => self.recent.get(back),
            Lookback::Stage(number) => self.by_stage.get(number)?.as_ref(),
        }
    }
}
