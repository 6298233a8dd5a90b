//! The random choices of a run.
//!
//! A seed has to give the same choices in every release and on every platform, which no crate promises. So the
//! generator is spelled out: wyrand, with Lemire's method for ranges.

use crate::limits::{BudgetVec, Exceeded, Limits};

#[derive(Debug)]
pub struct Random {
    /// `None` until a run without a seed first draws.
    state: Option<u64>,
    was_used: bool,
}

impl Random {
    pub fn new(seed: Option<u64>) -> Self {
        Self { state: seed, was_used: false }
    }

    pub fn was_used(&self) -> bool {
        self.was_used
    }

    /// It changes with every draw.
    pub fn position(&self) -> Option<u64> {
        self.state
    }

    fn draw(&mut self) -> u64 {
        let state = self.state.unwrap_or_else(|| fastrand::u64(..)).wrapping_add(0x2d35_8dcc_aa6c_78a5);
        (self.state, self.was_used) = (Some(state), true);
        let product = u128::from(state) * u128::from(state ^ 0x8bb8_4b93_962e_acc9);
        product as u64 ^ (product >> 64) as u64
    }

    pub fn toss(&mut self) -> bool {
        self.draw() & 1 == 0
    }

    /// An index below `count`. `None` if there is none.
    pub fn index(&mut self, count: usize) -> Option<usize> {
        let count = Some(count as u64).filter(|&count| count > 0)?;
        loop {
            let product = u128::from(self.draw()) * u128::from(count);
            // Rejecting the few lowest remainders leaves each index equally many draws.
            if product as u64 >= count || product as u64 >= count.wrapping_neg() % count {
                return Some((product >> 64) as usize);
            }
        }
    }

    /// Calls `swap` as a shuffle of this many items requires.
    pub fn shuffle(
        &mut self,
        count: usize,
        mut swap: impl FnMut(usize, usize),
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        (0..count).try_for_each(|index| {
            swap(index, self.index(index + 1).unwrap_or(0));
            limits.check_clock_at(index)
        })
    }

    pub fn keep_one<T>(&mut self, items: &mut BudgetVec<T>) {
        if let Some(index) = self.index(items.len()) {
            items.swap(0, index);
            items.truncate(1);
        }
    }
}
