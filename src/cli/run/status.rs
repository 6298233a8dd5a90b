//! The exit status. Any thread may have to end the process, and must know it.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::cli::failure::Failure;

static HAS_FAILED: AtomicBool = AtomicBool::new(false);
static WOULD_CHANGE: AtomicBool = AtomicBool::new(false);
static HAS_MATCHED: AtomicBool = AtomicBool::new(false);

pub fn note_failure() {
    HAS_FAILED.store(true, Ordering::Relaxed);
}

pub fn has_failed() -> bool {
    HAS_FAILED.load(Ordering::Relaxed)
}

pub fn note_match() {
    HAS_MATCHED.store(true, Ordering::Relaxed);
}

pub fn has_matched() -> bool {
    HAS_MATCHED.load(Ordering::Relaxed)
}

/// `--check` has found a file.
pub fn note_change() {
    WOULD_CHANGE.store(true, Ordering::Relaxed);
}

/// The status once all inputs are done.
pub fn at_end(requires_match: bool) -> u8 {
    match has_failed() {
        true => 1,
        false if requires_match && !has_matched() => 3,
        false if WOULD_CHANGE.load(Ordering::Relaxed) => 4,
        false => 0,
    }
}

/// Reports that stdout takes no more, and gives the status to end with.
pub fn after_stdout_failed(error: io::Error) -> u8 {
    Failure::Output(error).report().max(at_end(false))
}
