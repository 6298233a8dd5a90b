//! What interrupts a run: a timeout by the caller's clock, or a flag that another thread sets.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Exceeded, Limits, Result};

/// Tells the time since some fixed moment.
#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> Duration + Send + Sync + RefUnwindSafe>);

impl Clock {
    pub fn new(now: impl Fn() -> Duration + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self(Arc::new(now))
    }

    /// `None` on bare WebAssembly, where asking for the time traps.
    fn system() -> Option<Self> {
        let origin = cfg!(not(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now)?;
        Some(Self::new(move || origin.elapsed()))
    }

    /// A clock that goes on by a nanosecond whenever it is looked at, so that a timeout is the same everywhere.
    pub fn counting() -> Self {
        let looks = std::sync::atomic::AtomicU64::new(0);
        Self::new(move || Duration::from_nanos(looks.fetch_add(1, Ordering::Relaxed)))
    }
}

impl fmt::Debug for Clock {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Clock")
    }
}

#[derive(Debug)]
struct Deadline {
    clock: Clock,
    started: Duration,
    timeout: Duration,
}

#[derive(Debug)]
pub(super) struct Timer {
    deadline: Option<Deadline>,
    cancelled: Option<Arc<AtomicBool>>,
    is_for_run: bool,
    /// That of the whole run, if this one is for a part of it.
    outer: Option<Arc<Timer>>,
}

impl Timer {
    #[inline(never)]
    fn check(&self) -> Result<()> {
        if self.cancelled.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Exceeded::Cancelled);
        }
        match &self.deadline {
            Some(Deadline { clock, started, timeout }) if clock.0().saturating_sub(*started) > *timeout => {
                Err(Exceeded::Time(*timeout))
            }
            _ => self.outer.as_deref().map_or(Ok(()), Self::check),
        }
    }
}

impl Limits {
    /// Starts the timeout, by the system's clock unless another is given.
    pub fn timed(self, timeout: Option<Duration>, clock: Option<Clock>, cancelled: Option<Arc<AtomicBool>>) -> Self {
        let deadline = timeout.and_then(|timeout| {
            let clock = clock.or_else(Clock::system)?;
            Some(Deadline { started: clock.0(), clock, timeout })
        });
        let is_timed = deadline.is_some() || cancelled.is_some();
        Self { timer: is_timed.then(|| Arc::new(Timer { deadline, cancelled, is_for_run: true, outer: None })), ..self }
    }

    /// The same limits, for work that is also cancelled by this flag.
    pub fn until(self, cancelled: Arc<AtomicBool>) -> Self {
        let timer = Timer { deadline: None, cancelled: Some(cancelled), is_for_run: false, outer: self.timer };
        Self { timer: Some(Arc::new(timer)), ..self }
    }

    /// Allows this many calls of [`Limits::check_clock`], and then gives [`Exceeded::Time`].
    pub fn with_fuel(looks: u64, max_size: usize) -> Self {
        Self::new(max_size).timed(Some(Duration::from_nanos(looks)), Some(Clock::counting()), None)
    }

    /// Whether the whole run can be interrupted. The flag of [`Limits::until`] can wait for work that ends by itself.
    #[inline]
    pub fn can_interrupt(&self) -> bool {
        self.timer.as_ref().is_some_and(|timer| timer.is_for_run || timer.outer.is_some())
    }

    /// Fails once the time is up or the run has been cancelled.
    #[inline]
    pub fn check_clock(&self) -> Result<()> {
        self.timer.as_deref().map_or(Ok(()), Timer::check)
    }

    /// The same for round `index` of a loop whose rounds are too cheap for a look in each.
    #[inline(always)]
    pub fn check_clock_at(&self, index: usize) -> Result<()> {
        if index % 4096 == 4095 { self.check_clock() } else { Ok(()) }
    }
}

#[test]
fn fuel_lasts_for_as_many_looks_as_asked() {
    let limits = Limits::with_fuel(5, 100);
    assert_eq!(std::iter::from_fn(|| limits.clone().check_clock().ok()).count(), 5);
}
