//! Threads that work ahead on the small files of a walk, whose results are then taken in order.

use std::cell::RefCell;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, Scope};

use super::content::{Content, MAX_SMALL_LEN};
use super::failure::Failure;
use super::flags::Flags;
use super::job::{Job, Outcome};
use super::load::Loaded;
use super::notice::Notice;
use super::output::BoundedBuffer;
use super::targets::Target;

/// The workers take turns with this many files, which spares the main thread a wake-up for each.
const MAX_BATCH_LEN: usize = 32;

/// How far a worker that prints may run ahead of stdout.
const BATCHES_AHEAD: usize = 2;

/// Replacing a file is mostly waiting for the disk, during which another worker can have the core.
const EDITORS_PER_CORE: usize = 4;

pub struct Finished {
    pub output: Vec<u8>,
    pub notices: Vec<Notice>,
    pub outcome: Result<Outcome, Failure>,
}

/// Gives an item for each target: `None` for one that is left to the caller, which can stream it.
pub fn start<'scope>(
    scope: &'scope Scope<'scope, '_>,
    loaded: &'scope Loaded,
    targets: &'scope [Target],
) -> impl Iterator<Item = Option<Finished>> {
    let (flags, count) = (&loaded.flags, worker_count(&loaded.flags, targets.len()));
    let batch_len = (targets.len() / (4 * count).max(1)).clamp(1, MAX_BATCH_LEN);
    let start_worker = |first: usize| {
        let batches = targets.chunks(batch_len).skip(first).step_by(count);
        let (sender, receiver) = mpsc::sync_channel(if flags.replaces() { batches.len() } else { BATCHES_AHEAD });
        let work = move || {
            let finish = |batch: &[Target]| batch.iter().map(|target| finish(loaded, target)).collect();
            _ = batches.map(finish).try_for_each(|batch| sender.send(batch));
        };
        // Without the thread the channel is closed, and its files are left to the caller.
        _ = thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work);
        receiver
    };
    let workers: Vec<Receiver<Vec<_>>> = (0..count).map(start_worker).collect();
    targets.chunks(batch_len).enumerate().flat_map(move |(index, batch)| {
        let finished = workers.get(index % count.max(1)).and_then(|worker| worker.recv().ok());
        finished.unwrap_or_else(|| batch.iter().map(|_| None).collect())
    })
}

fn worker_count(flags: &Flags, files: usize) -> usize {
    // A trace or a question has to appear as it goes, and a memory budget is for one run at a time.
    if !flags.recursive || flags.watch.is_on() || flags.confirm || flags.max_memory().is_some() {
        return 0;
    }
    // Workers that wait for a core would use up their timeouts.
    let may_crowd = flags.replaces() && flags.threads.is_none() && flags.timeout.is_none();
    let count = (flags.thread_count() * if may_crowd { EDITORS_PER_CORE } else { 1 }).min(files);
    if count > 1 { count } else { 0 }
}

fn finish(loaded: &Loaded, target: &Target) -> Option<Finished> {
    let Target::Found(path) = target else { return None };
    let content = Content::of_regular(path).ok().filter(Content::is_small)?;
    let (mut output, notices) = (BoundedBuffer::new("the result", 2 * MAX_SMALL_LEN), RefCell::new(Vec::new()));
    let options = &loaded.flags.options().threads(1);
    let job = Job { loaded, options, target, warn: &|notice| notices.borrow_mut().push(notice) };
    let outcome = job.run_on_file(&content, &mut output);
    (!output.has_overflowed).then(|| Finished { output: output.bytes, notices: notices.into_inner(), outcome })
}
