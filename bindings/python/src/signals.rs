//! Lets Python handle signals during a run, which looks at the clock all the time.
//!
//! Now and then the clock takes the GIL to run the handlers. If one raises, as that of Ctrl+C does, the clock jumps to
//! the end of time, and so the run stops.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use pyo3::{PyErr, PyResult, Python};

/// Taking the GIL from a busy thread costs 5 ms.
const HANDLER_INTERVAL: Duration = Duration::from_millis(100);
/// A run looks after each stage, and a small stage takes no longer than reading the system's clock.
const LOOKS_PER_READING: u8 = 16;

static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

thread_local! {
    static LOOKS: Cell<u8> = const { Cell::new(0) };
    static READING: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static HANDLED_AT: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Does a run that goes by [`clock`]. An exception from a handler takes the place of its outcome.
pub fn heeding<T>(run: impl FnOnce() -> T) -> PyResult<T> {
    LOOKS.set(0);
    READING.set(ORIGIN.elapsed());
    HANDLED_AT.set(READING.get());
    let outcome = run();
    RAISED.take().map_or(Ok(outcome), Err)
}

pub fn clock() -> Duration {
    LOOKS.set((LOOKS.get() + 1) % LOOKS_PER_READING);
    if LOOKS.get() == 0 && READING.get() < Duration::MAX {
        READING.set(ORIGIN.elapsed());
        if READING.get() > HANDLED_AT.get() + HANDLER_INTERVAL {
            run_handlers();
        }
    }
    READING.get()
}

fn run_handlers() {
    let raised = Python::try_attach(|py| py.check_signals().err()).flatten();
    HANDLED_AT.set(ORIGIN.elapsed());
    READING.set(if raised.is_some() { Duration::MAX } else { HANDLED_AT.get() });
    RAISED.set(raised);
}
