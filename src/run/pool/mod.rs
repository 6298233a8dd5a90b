//! The threads of a run, or of a walk over files. Without the feature `threads` no [`Pool`] ever starts.

#[cfg(feature = "threads")]
mod relay;
#[cfg_attr(not(feature = "threads"), path = "absent.rs")]
mod threads;

pub use threads::{Pool, in_background, interruptibly};

/// Works on the jobs, on the pool if there is one, and hands the results to `take` in order, up to the first failure.
///
/// Each thread has a worker of its own. Only a few jobs are under way at a time, so memory does not grow with their number.
pub fn map_in_order<Worker: Send, Job: Send, Done: Send, Error>(
    pool: Option<&Pool>,
    new_worker: impl Fn() -> Worker,
    mut jobs: impl Iterator<Item = Result<Job, Error>>,
    work: impl Fn(&mut Worker, Job) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<(), Error>,
) -> Result<(), Error> {
    if let Some(_pool) = pool {
        #[cfg(feature = "threads")]
        return relay::map_in_order(_pool.threads(), new_worker, jobs, work, take);
    }
    let mut worker = new_worker();
    jobs.try_for_each(|job| take(work(&mut worker, job?)))
}
