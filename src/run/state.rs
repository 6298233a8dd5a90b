//! What lasts from one run to the next: limits, caches and working memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::compile::Cache;
use crate::limits::{Charge, Exceeded, Limits};
use crate::regex::Scratch;
use crate::syntax::Stage;
use crate::text::{Buffer, Text};

use super::matches::MatchList;
use super::pool::Pool;
use super::random::Random;
use super::{FastPaths, Settings};

const SPARE_BUFFERS: usize = 4;
/// Buffers of more bytes go back to the system, so that a run holds no more than its texts need.
const LARGEST_SPARE: usize = 8 << 20;
/// The most working memory that is kept from one run for the next, if each starts afresh.
const LARGEST_KEPT: usize = 1 << 20;

pub struct State {
    pub(super) settings: Settings,
    pub(super) limits: Limits,
    pub steps: u64,
    pub(super) max_steps: u64,
    pub cache: Cache,
    pub(super) scratch: Scratch,
    pub(super) matches: MatchList,
    pub(super) random: Random,
    pub(super) matches_found: u64,
    /// How many of those a limit or the like has dropped.
    pub(super) matches_dropped: u64,
    /// A regex matched where `matches_found` does not count it: as an option, on a worker or on a fast path.
    pub(super) has_uncounted_match: bool,
    pub(super) printed_lone_surrogate: bool,
    /// The innermost running stage of the program itself, for another thread to read.
    pub(super) running_stage: Option<Arc<AtomicUsize>>,
    /// Whether the latest list had no items. Its text alone does not tell that from one empty item.
    pub(super) list_was_empty: bool,
    /// Started on first need. `Some(None)` if there is to be no other thread.
    pub(super) pool: Option<Option<Pool>>,
    pub(super) program_charges: Option<[Charge; 2]>,
    /// The fast paths that have run, on any thread.
    pub taken: FastPaths,
    largest_spare: usize,
    spare: Vec<Buffer>,
}

impl State {
    pub fn new(settings: Settings) -> Self {
        Self {
            limits: settings.limits.clone(),
            steps: 0,
            max_steps: settings.max_steps.unwrap_or(u64::MAX),
            cache: Cache::new(settings.tuning),
            scratch: Scratch::new(settings.limits.clone()).with_native_code(settings.jit),
            matches: MatchList::default(),
            random: Random::new(settings.seed),
            matches_found: 0,
            matches_dropped: 0,
            has_uncounted_match: false,
            printed_lone_surrogate: false,
            running_stage: None,
            list_was_empty: false,
            pool: None,
            program_charges: None,
            taken: FastPaths::empty(),
            largest_spare: LARGEST_SPARE.min(settings.limits.memory_left() / 64),
            spare: Vec::new(),
            settings,
        }
    }

    /// Starts the steps and the random sequence again, and the time by giving the limits a new timer.
    pub fn restart(&mut self, start_timer: impl FnOnce(Limits) -> Limits) {
        self.limits = start_timer(self.limits.clone());
        self.settings.limits = self.limits.clone();
        self.scratch.set_limits(self.limits.clone());
        (self.steps, self.random) = (0, Random::new(self.settings.seed));
    }

    /// Gives back the working memory, if it would take a noticeable part of the budget from the next run.
    pub fn release_if_large(&mut self) {
        let program: usize = self.program_charges.iter().flatten().map(Charge::bytes).sum();
        if self.limits.memory_used() > program + self.largest_spare.min(LARGEST_KEPT) {
            Self { scratch: self.scratch, matches: self.matches, spare: self.spare, pool: self.pool, .. } =
                Self::new(self.settings.clone());
        }
    }

    #[inline]
    pub(super) fn allows(&self, path: FastPaths) -> bool {
        self.settings.fast_paths.contains(path)
    }

    /// The same where the path is sure to run if it is allowed.
    #[inline]
    pub(super) fn take(&mut self, path: FastPaths) -> bool {
        self.taken |= path & self.settings.fast_paths;
        self.allows(path)
    }

    #[inline]
    pub(super) fn note_if(&mut self, has_run: bool, path: FastPaths) {
        self.taken.extend(has_run.then_some(path));
    }

    #[inline]
    pub(super) fn count_step(&mut self, stage: &Stage) -> Result<(), Exceeded> {
        self.steps += u64::from(!stage.is_implicit);
        if self.steps > self.max_steps { Err(Exceeded::Steps(self.max_steps)) } else { Ok(()) }
    }

    pub fn has_matched(&self) -> bool {
        self.matches_found > 0 || self.has_uncounted_match
    }

    pub fn printed_lone_surrogate(&self) -> bool {
        self.printed_lone_surrogate
    }

    pub fn had_digitless_count(&self) -> bool {
        self.settings.had_digitless_count.load(Ordering::Relaxed)
    }

    /// From now on this holds the index of the running stage. While none runs, it is no stage's index.
    pub fn publish_running_stage(&mut self) -> Arc<AtomicUsize> {
        self.running_stage.get_or_insert_with(|| Arc::new(AtomicUsize::new(usize::MAX))).clone()
    }

    /// An empty buffer.
    #[inline]
    pub fn buffer(&mut self) -> Buffer {
        self.spare.pop().unwrap_or_default()
    }

    /// A stage's result, in the place of its input.
    #[inline]
    pub(super) fn supersede(&mut self, mut input: Text, result: Buffer) -> Text {
        let Some(buffer) = input.buffer_mut() else { return result.into() };
        self.recycle_buffer(std::mem::replace(buffer, result));
        input
    }

    #[inline]
    pub(super) fn recycle(&mut self, text: Text) {
        if let Ok(buffer) = text.into_buffer() {
            self.recycle_buffer(buffer);
        }
    }

    #[inline]
    pub(super) fn recycle_buffer(&mut self, buffer: Buffer) {
        if self.spare.len() < SPARE_BUFFERS && buffer.charged_bytes() <= self.largest_spare {
            self.spare.push(buffer);
            self.spare.last_mut().into_iter().for_each(Buffer::clear);
        }
    }
}
