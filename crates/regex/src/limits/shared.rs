//! What one run makes and others use too, such as a regex's further tiers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::{Budget, Exceeded, Limits, Result, Store};

/// It is made on first need, and counts against the budget of each run that asks for it.
#[derive(Debug)]
pub struct Shared<T> {
    /// `None` if no run could make it.
    made: OnceLock<Option<Box<(T, Bill)>>>,
    /// The most memory that a run had left when it could not afford to make it. A run with no more need not try.
    refused_with: AtomicUsize,
}

/// Bytes that count against each of some budgets until this is dropped.
#[derive(Debug)]
struct Bill(usize, Mutex<Vec<Weak<Budget>>>);

impl<T> Shared<T> {
    pub const fn new() -> Self {
        Self { made: OnceLock::new(), refused_with: AtomicUsize::new(0) }
    }

    #[inline(always)]
    pub fn get(&self) -> Option<&T> {
        Some(&self.made.get()?.as_ref()?.0)
    }

    pub fn is_impossible(&self) -> bool {
        matches!(self.made.get(), Some(None))
    }

    /// `None` if it is impossible, or if this run has no memory for it. `make` also tells how many bytes it takes.
    pub fn obtain(&self, limits: &Limits, make: impl FnOnce() -> Result<Option<(usize, T)>>) -> Result<Option<&T>> {
        if self.made.get().is_none() && limits.memory_left() > self.refused_with.load(Relaxed) {
            match make() {
                Ok(made) => _ = self.made.set(made.map(|(bytes, it)| Box::new((it, Bill(bytes, Mutex::default()))))),
                Err(Exceeded::Budget(..)) => _ = self.refused_with.fetch_max(limits.memory_left(), Relaxed),
                Err(Exceeded::Memory(_)) => {}
                Err(interruption) => return Err(interruption),
            }
        }
        let made = self.made.get().and_then(Option::as_deref);
        Ok(made.filter(|(_, bill)| bill.is_paid_by(&limits.budget)).map(|(it, _)| it))
    }
}

impl Bill {
    fn is_paid_by(&self, budget: &Arc<Budget>) -> bool {
        let Ok(mut payers) = self.1.lock() else { return false };
        payers.retain(|payer| payer.strong_count() > 0);
        payers.iter().any(|payer| payer.as_ptr() == Arc::as_ptr(budget))
            || budget.take(Store::Code, self.0).map(|()| payers.push(Arc::downgrade(budget))).is_ok()
    }
}

impl Drop for Bill {
    fn drop(&mut self) {
        self.1.get_mut().into_iter().flatten().filter_map(|payer| payer.upgrade()).for_each(|it| it.give_back(self.0));
    }
}
