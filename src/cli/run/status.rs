//! The exit status. Any thread may have to end the process, and must know it.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::cli::failure::Failure;

static HAS_FAILED: AtomicBool = AtomicBool::new(false);
static HAS_MATCHED: AtomicBool = AtomicBool::new(false);

pub fn note_failure() {
    HAS_FAILED.store(true, Ordering::Relaxed);
}

pub fn note_match() {
    HAS_MATCHED.store(true, Ordering::Relaxed);
}

/// The status once all inputs are done.
pub fn at_end(requires_match: bool) -> u8 {
    match HAS_FAILED.load(Ordering::Relaxed) {
        true => 1,
        false if requires_match && !HAS_MATCHED.load(Ordering::Relaxed) => 3,
        false => 0,
    }
}

/// Reports that stdout takes no more, and gives the status to end with.
pub fn after_stdout_failed(error: io::Error) -> u8 {
    Failure::Output(error).report().max(at_end(false))
}
