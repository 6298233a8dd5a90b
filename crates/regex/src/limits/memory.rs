//! One budget for all the memory that a run holds.
//!
//! Whatever can grow large is charged before it is allocated. A charge also finds out whether the machine has that
//! much left, since an allocation that fails ends the process.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Exceeded, Limits, Result, Store};

/// The machine is trusted to have this much. Beyond it, it must have at least as much to spare for what is not charged.
const LEAST_MARGIN: usize = 4 << 20;
const LARGEST_MARGIN: usize = 64 << 20;

#[derive(Debug)]
pub(super) struct Budget {
    limit: usize,
    used: AtomicUsize,
    /// The use up to which the machine is known to have the memory.
    available: AtomicUsize,
}

impl Budget {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, used: AtomicUsize::new(0), available: AtomicUsize::new(LEAST_MARGIN) }
    }

    pub(super) fn take(&self, store: Store, bytes: usize) -> Result<()> {
        let add = |used: usize| used.checked_add(bytes).filter(|&total| total <= self.limit);
        let Ok(before) = self.used.fetch_update(Relaxed, Relaxed, add) else {
            let is_unlimited = self.limit == usize::MAX;
            return Err(if is_unlimited { Exceeded::Memory(store) } else { Exceeded::Budget(store, self.limit) });
        };
        let total = before + bytes;
        if total > self.available.load(Relaxed) {
            let margin = (total / 2).clamp(LEAST_MARGIN, LARGEST_MARGIN);
            if !machine_has(bytes.saturating_add(margin)) {
                self.give_back(bytes);
                return Err(Exceeded::Memory(store));
            }
            self.available.store(total.saturating_add(margin / 2), Relaxed);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn give_back(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
    }
}

/// The memory is never touched, so asking is cheap whatever the amount.
fn machine_has(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(&mut probe);
    is_granted
}

/// Bytes that count against a budget until this is dropped. The default is no bytes.
#[derive(Debug, Default)]
#[must_use]
pub struct Charge {
    budget: Option<Arc<Budget>>,
    bytes: usize,
}

impl Charge {
    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Raises or lowers the charge to this many bytes. If that is refused, it stays as it was.
    pub fn set(&mut self, store: Store, bytes: usize, limits: &Limits) -> Result<()> {
        let budget = self.budget.get_or_insert_with(|| limits.budget.clone());
        match bytes.checked_sub(self.bytes) {
            Some(more) => budget.take(store, more)?,
            None => budget.give_back(self.bytes - bytes),
        }
        self.bytes = bytes;
        Ok(())
    }

    /// Makes room for `additional` more items, and some to spare, in a vector that this charge alone pays for.
    #[cold]
    pub fn grow<T>(&mut self, items: &mut Vec<T>, additional: usize, store: Store, limits: &Limits) -> Result<()> {
        let needed = items.len().saturating_add(additional);
        // A long vector grows in smaller steps, since its spare room is charged too and moving it is cheap.
        let capacity = items.capacity();
        let is_long = size_of::<T>() * capacity > (limits.memory_left() / 32).min(16 << 20);
        let ample = capacity + if is_long { capacity / 4 } else { capacity.max(16) };
        let mut grow_to = |len: usize| {
            self.set(store, len.max(capacity).saturating_mul(size_of::<T>()), limits)?;
            items.try_reserve_exact(len - items.len()).map_err(|_| Exceeded::Memory(store))
        };
        grow_to(needed.max(ample)).or_else(|_| grow_to(needed.max(capacity + capacity / 64)))?;
        #[cfg(target_os = "linux")]
        super::huge_pages::advise(items);
        Ok(())
    }
}

impl Drop for Charge {
    #[inline]
    fn drop(&mut self) {
        if let Some(budget) = &self.budget {
            budget.give_back(self.bytes);
        }
    }
}

impl Limits {
    pub fn with_max_memory(self, bytes: usize) -> Self {
        Self { budget: Arc::new(Budget::new(bytes)), ..self }
    }

    /// Charges memory that is about to be allocated.
    pub fn charge(&self, store: Store, bytes: usize) -> Result<Charge> {
        let mut charge = Charge::default();
        charge.set(store, bytes, self).map(|()| charge)
    }

    /// How much more the budget allows.
    pub fn memory_left(&self) -> usize {
        self.budget.limit - self.memory_used()
    }

    pub fn memory_used(&self) -> usize {
        self.budget.used.load(Relaxed)
    }
}

/// A list with an item for each match, line or the like, whose memory is charged.
#[derive(Debug)]
pub struct BudgetVec<T> {
    items: Vec<T>,
    charge: Charge,
}

impl<T> Default for BudgetVec<T> {
    fn default() -> Self {
        Self { items: Vec::new(), charge: Charge::default() }
    }
}

impl<T> BudgetVec<T> {
    /// Short lists are made so often that charging them would show.
    const FREE_BYTES: usize = 256;

    pub fn collect(items: impl IntoIterator<Item = T>, limits: &Limits) -> Result<Self> {
        let mut list = Self::default();
        list.extend(items, limits).map(|()| list)
    }

    #[inline]
    pub fn extend(&mut self, items: impl IntoIterator<Item = T>, limits: &Limits) -> Result<()> {
        let mut items = items.into_iter();
        self.reserve(items.size_hint().0, limits)?;
        items.try_for_each(|item| self.push(item, limits))
    }

    /// The same for a batch, which is too short to need a look at the clock.
    #[inline(always)]
    pub fn push_batch(&mut self, items: impl ExactSizeIterator<Item = T>, limits: &Limits) -> Result<()> {
        self.reserve(items.len(), limits).map(|()| self.items.extend(items))
    }

    /// Also looks at the clock now and then.
    #[inline(always)]
    pub fn push(&mut self, item: T, limits: &Limits) -> Result<()> {
        limits.check_clock_at(self.items.len())?;
        self.reserve(1, limits)?;
        self.items.push(item);
        Ok(())
    }

    #[inline(always)]
    pub fn reserve(&mut self, additional: usize, limits: &Limits) -> Result<()> {
        if self.items.capacity() - self.items.len() < additional { self.grow(additional, limits) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, additional: usize, limits: &Limits) -> Result<()> {
        let free = Self::FREE_BYTES / size_of::<T>().max(1);
        if self.items.is_empty() && additional <= free {
            self.items.reserve_exact(free);
            return Ok(());
        }
        self.charge.grow(&mut self.items, additional, Store::Matches, limits)
    }

    /// Gives back the memory of a list that has been long.
    #[inline]
    pub fn release_if_long(&mut self) {
        if self.charge.bytes() > 256 << 10 {
            *self = Self::default();
        }
    }

    pub fn insert(&mut self, index: usize, item: T, limits: &Limits) -> Result<()> {
        self.reserve(1, limits).map(|()| self.items.insert(index, item))
    }

    pub fn remove(&mut self, index: usize) -> T {
        self.items.remove(index)
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// Keeps the items whose index is accepted.
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool, limits: &Limits) -> Result<()> {
        let mut kept = 0;
        for index in 0..self.items.len() {
            limits.check_clock_at(index)?;
            if keep(index) {
                self.items.swap(kept, index);
                kept += 1;
            }
        }
        self.items.truncate(kept);
        Ok(())
    }
}

impl<T> Deref for BudgetVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for BudgetVec<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

#[test]
fn charges_share_one_budget_until_they_are_dropped() {
    let limits = Limits::new(100).with_max_memory(1000);
    let mut first = limits.charge(Store::Text, 600).unwrap();
    assert_eq!(limits.clone().charge(Store::Stack, 401).unwrap_err(), Exceeded::Budget(Store::Stack, 1000));
    assert!(first.set(Store::Text, 1001, &limits).is_err());
    assert_eq!(limits.memory_left(), 400);
    first.set(Store::Text, 100, &limits).unwrap();
    assert_eq!(limits.memory_left(), 900);
    drop(first);
    assert_eq!(limits.memory_left(), 1000);
}

#[test]
fn more_than_the_machine_has_is_refused() {
    assert_eq!(Limits::new(100).charge(Store::Text, usize::MAX / 2).unwrap_err(), Exceeded::Memory(Store::Text));
}
