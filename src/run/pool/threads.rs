//! Work on other threads.

use std::cmp::Ordering;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use rayon::slice::ParallelSliceMut;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::limits::{Charge, Exceeded, Limits, Store};

const MOST_THREADS: usize = 256;
/// The part of its stack that a thread touches, and what the allocator keeps for it.
const THREAD_MEMORY: usize = 512 << 10;
/// With its pieces and their matches a thread needs about this much, so a small budget gets fewer threads.
const BUDGET_PER_THREAD: usize = 4 << 20;

/// Does work that cannot look at the clock. If the run is interrupted meanwhile, the work is left to end on its own.
pub fn interruptibly<T: Send + 'static>(
    limits: &Limits,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Exceeded> {
    if !limits.can_interrupt() {
        return Ok(work());
    }
    let (sender, receiver) = mpsc::channel();
    in_background(move || _ = sender.send(work()));
    loop {
        limits.check_clock()?;
        match receiver.recv_timeout(Duration::from_millis(10)) {
            Ok(done) => return Ok(done),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => return Err(Exceeded::Memory(Store::Code)),
        }
    }
}

/// Does the work on a thread of its own, or here if none is to be had.
pub fn in_background<Work: FnOnce() + Send + 'static>(work: Work) {
    let (sender, receiver) = mpsc::channel::<Work>();
    match thread::Builder::new().spawn(move || receiver.recv().map(|work| work())) {
        Ok(_) => _ = sender.send(work),
        Err(_) => work(),
    }
}

#[derive(Clone)]
pub struct Pool(Arc<(ThreadPool, Charge)>);

impl Pool {
    /// `None` if there is to be no other thread, or none is to be had.
    pub(crate) fn start(threads: Option<usize>, limits: &Limits) -> Option<Self> {
        let wanted = threads.or_else(|| thread::available_parallelism().ok().map(usize::from))?;
        let count = Some(wanted.min(MOST_THREADS).min(limits.memory_left() / BUDGET_PER_THREAD)).filter(|&n| n > 1)?;
        let charge = limits.charge(Store::Calls, count * THREAD_MEMORY).ok()?;
        Some(Self(Arc::new((ThreadPoolBuilder::new().num_threads(count).build().ok()?, charge))))
    }

    pub fn sort_unstable_by<T: Send>(&self, items: &mut [T], compare: impl Fn(&T, &T) -> Ordering + Sync) {
        self.0.0.install(|| items.par_sort_unstable_by(&compare));
    }

    pub fn both(
        &self,
        first: impl FnOnce() -> Result<(), Exceeded> + Send,
        second: impl FnOnce() -> Result<(), Exceeded> + Send,
    ) -> Result<(), Exceeded> {
        let (first, second) = self.0.0.join(first, second);
        first.and(second)
    }

    pub(super) fn threads(&self) -> &ThreadPool {
        &self.0.0
    }
}
