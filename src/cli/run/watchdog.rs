//! Keeps `--timeout` where the interpreter cannot look at its clock, as when it waits for a pipe.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{process, thread};

use crate::cli::message;

/// The interpreter gets this long to stop by itself, after which the other inputs can still have their turn.
const GRACE: Duration = Duration::from_millis(150);

/// How long the last message may take.
const LAST_WORDS: Duration = Duration::from_millis(80);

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

type Report = Box<dyn Fn() -> String + Send>;

/// Ends the process unless it is dropped by the timeout, or soon after.
pub struct Watchdog {
    pub timeout: Duration,
    report: Arc<Mutex<Option<Report>>>,
    /// Its channel closes when it is dropped.
    _sender: Sender<()>,
}

impl Watchdog {
    /// `None` if no thread is to be had, which leaves the interpreter's own clock.
    pub fn start(timeout: Duration) -> Option<Self> {
        let (sender, dropped) = mpsc::channel();
        let watchdog = Self { timeout, report: Arc::default(), _sender: sender };
        let report = Arc::clone(&watchdog.report);
        let watch = move || {
            if dropped.recv_timeout(timeout.saturating_add(GRACE)) != Err(RecvTimeoutError::Timeout) {
                return;
            }
            let wait = [&OUTPUT, &INPUT].into_iter().find(|wait| wait.is_on.load(Ordering::Relaxed));
            let report = report.lock().ok().and_then(|report| report.as_ref().map(|report| report()));
            // Stderr may be the very pipe that is full.
            _ = thread::Builder::new().spawn(|| {
                thread::sleep(LAST_WORDS);
                process::exit(1)
            });
            match (wait, report) {
                (Some(Wait { what, .. }), _) => {
                    message::error(&format!("timed out after {timeout:?}, while waiting for {what}"), None);
                }
                (None, Some(report)) => message::print(&report),
                (None, None) => message::error(&format!("timed out after {timeout:?}"), None),
            }
            process::exit(1)
        };
        thread::Builder::new().spawn(watch).ok().map(|_| watchdog)
    }

    /// From now on, this makes the message, which can then name the stage.
    pub fn report_with(&self, report: impl Fn() -> String + Send + 'static) {
        if let Ok(mut slot) = self.report.lock() {
            *slot = Some(Box::new(report));
        }
    }
}
