//! Shares out a row of jobs between the caller and the other threads, and keeps the results in order.
//!
//! The caller reads and writes, and works on a job when the others have enough. So no more threads run than there are
//! cores.

use std::collections::VecDeque;
use std::iter::repeat_with;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::ThreadPool;

const UNDER_WAY_PER_THREAD: usize = 4;
const WAITING_PER_HELPER: usize = 2;

pub fn map_in_order<Worker: Send, Job: Send, Done: Send, Error>(
    pool: &ThreadPool,
    new_worker: impl Fn() -> Worker,
    jobs: impl Iterator<Item = Result<Job, Error>>,
    work: impl Fn(&mut Worker, Job) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<(), Error>,
) -> Result<(), Error> {
    let (threads, mut own) = (pool.current_num_threads(), new_worker());
    let backlog = &Backlog::new(repeat_with(new_worker).take(threads - 1).collect());
    // Nobody listens once an earlier job has failed.
    let finish = &|worker: &mut Worker, (job, sender): (Job, SyncSender<_>)| _ = sender.send(work(worker, job));
    pool.in_place_scope(|scope| {
        let (mut jobs, mut under_way) = (jobs.fuse(), VecDeque::<Receiver<Done>>::new());
        loop {
            if let Some(done) = under_way.front().and_then(|receiver| receiver.try_recv().ok()) {
                under_way.pop_front();
                take(done)?;
            } else if under_way.len() < UNDER_WAY_PER_THREAD * threads
                && let Some(job) = jobs.next().transpose()?
            {
                let (sender, receiver) = mpsc::sync_channel(1);
                under_way.push_back(receiver);
                if backlog.len() >= WAITING_PER_HELPER * (threads - 1) {
                    finish(&mut own, (job, sender));
                } else if let Some(helper) = backlog.push((job, sender)) {
                    scope.spawn(move |_| backlog.work_off(helper, finish));
                }
            } else if let Some(job) = backlog.pop() {
                finish(&mut own, job);
            } else if let Some(done) = under_way.pop_front().and_then(|receiver| receiver.recv().ok()) {
                take(done)?;
            } else {
                return Ok(());
            }
        }
    })
}

/// The jobs that nobody has begun, and the helpers that have none.
struct Backlog<Job, Worker>(Mutex<(VecDeque<Job>, Vec<Worker>)>);

impl<Job, Worker> Backlog<Job, Worker> {
    fn new(helpers: Vec<Worker>) -> Self {
        Self(Mutex::new((VecDeque::new(), helpers)))
    }

    fn lock(&self) -> MutexGuard<'_, (VecDeque<Job>, Vec<Worker>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn len(&self) -> usize {
        self.lock().0.len()
    }

    /// Returns a helper that has to be set to work, if one was idle.
    fn push(&self, job: Job) -> Option<Worker> {
        let (jobs, idle) = &mut *self.lock();
        jobs.push_back(job);
        idle.pop()
    }

    fn pop(&self) -> Option<Job> {
        self.lock().0.pop_front()
    }

    /// Does jobs until there is none, and then leaves the helper idle.
    fn work_off(&self, mut helper: Worker, finish: impl Fn(&mut Worker, Job)) {
        loop {
            let mut guard = self.lock();
            let (jobs, idle) = &mut *guard;
            let Some(job) = jobs.pop_front() else { return idle.push(helper) };
            drop(guard);
            finish(&mut helper, job);
        }
    }
}

#[test]
fn results_come_in_order_up_to_the_first_failure() {
    let mut rng = fastrand::Rng::with_seed(1);
    for threads in [2, 3, 8] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for _ in 0..30 {
            let pauses: Vec<u64> = (0..rng.u8(..60)).map(|_| rng.choice([0, 0, 0, 1, 200]).unwrap()).collect();
            let failing = rng.usize(..120);
            let work = |(): &mut (), index: usize| {
                std::thread::sleep(std::time::Duration::from_micros(pauses[index]));
                if index >= failing { Err(()) } else { Ok(index) }
            };
            let mut taken = Vec::new();
            let take = |done: Result<_, ()>| done.map(|index| taken.push(index));
            let outcome = map_in_order(&pool, || (), (0..pauses.len()).map(Ok), work, take);
            assert_eq!(
                (taken, outcome.is_ok()),
                (Vec::from_iter(0..failing.min(pauses.len())), failing >= pauses.len())
            );
        }
    }
}
