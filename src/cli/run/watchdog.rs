//! Keeps `--timeout` where the interpreter cannot look at its clock, as when it waits for a pipe.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{process, thread};

use crate::cli::message;

/// The interpreter gets this many pauses to stop by itself, since it alone can name the stage.
const PAUSES: usize = 8;
const PAUSE: Duration = Duration::from_millis(250);

pub static INPUT: Wait = Wait { what: "input", is_on: AtomicBool::new(false) };
pub static OUTPUT: Wait = Wait { what: "the output to be read", is_on: AtomicBool::new(false) };

/// Something that the process may have to wait for.
pub struct Wait {
    what: &'static str,
    is_on: AtomicBool,
}

impl Wait {
    pub fn during<T>(&self, call: impl FnOnce() -> T) -> T {
        self.is_on.store(true, Ordering::Relaxed);
        let result = call();
        self.is_on.store(false, Ordering::Relaxed);
        result
    }
}

/// Ends the process unless it is dropped by the timeout, or soon after.
pub struct Watchdog {
    _leash: Sender<()>,
}

impl Watchdog {
    /// `None` if no thread is to be had, which leaves the interpreter's own clock.
    pub fn start(timeout: Duration) -> Option<Self> {
        let (leash, dropped) = mpsc::channel();
        let is_dropped_within = move |time| dropped.recv_timeout(time) != Err(RecvTimeoutError::Timeout);
        let watch = move || {
            if is_dropped_within(timeout) {
                return;
            }
            for _ in 0..PAUSES {
                if is_dropped_within(PAUSE) {
                    return;
                }
                if let Some(wait) = [&OUTPUT, &INPUT].into_iter().find(|wait| wait.is_on.load(Ordering::Relaxed)) {
                    give_up(format!("timed out after {timeout:?}, while waiting for {}", wait.what));
                }
            }
            give_up(format!("timed out after {timeout:?}"));
        };
        thread::Builder::new().spawn(watch).ok().map(|_| Self { _leash: leash })
    }
}

fn give_up(reason: String) -> ! {
    // Stderr may be the very pipe that is full.
    _ = thread::Builder::new().spawn(|| {
        thread::sleep(PAUSE);
        process::exit(1)
    });
    message::error(&reason, None);
    process::exit(1)
}
