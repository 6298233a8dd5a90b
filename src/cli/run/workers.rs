//! Threads that work ahead on the small files of a walk, whose results are then taken in order.

use std::cell::RefCell;
use std::io;

use retina::harness::{map_in_order, pool};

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

/// Replacing a file is mostly waiting for the disk, during which another worker can have the core.
const EDITORS_PER_CORE: usize = 4;

pub struct Finished {
    pub output: Vec<u8>,
    pub notices: Vec<Notice>,
    pub outcome: Result<Outcome, Failure>,
}

/// Hands each target to `take` in order, with `None` for one that is left to the caller, which can stream it.
pub fn for_each(
    loaded: &Loaded,
    targets: &[Target],
    mut take: impl FnMut(&Target, Option<Finished>) -> io::Result<()>,
) -> io::Result<()> {
    let count = worker_count(&loaded.flags, targets.len());
    let Some(pool) = pool(count) else { return targets.iter().try_for_each(|target| take(target, None)) };
    let batches = targets.chunks((targets.len() / (4 * count)).clamp(1, MAX_BATCH_LEN)).map(Ok);
    let work = |(): &mut (), batch| Vec::from_iter(<[_]>::iter(batch).map(|target| (target, finish(loaded, target))));
    map_in_order(
        Some(&pool),
        || (),
        batches,
        work,
        |done| done.into_iter().try_for_each(|(target, it)| take(target, it)),
    )
}

fn worker_count(flags: &Flags, files: usize) -> usize {
    // A trace or a question has to appear as it goes, and a memory budget is for one run at a time.
    if !flags.recursive || flags.watch.is_on() || flags.confirm || flags.max_memory().is_some() {
        return 0;
    }
    // Workers that wait for a core would use up their timeouts.
    let may_crowd = flags.replaces() && flags.threads.is_none() && flags.timeout.is_none();
    (flags.thread_count() * if may_crowd { EDITORS_PER_CORE } else { 1 }).min(files)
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
