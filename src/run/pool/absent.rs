//! What stands in for threads in a build without them.

use std::cmp::Ordering;

use crate::limits::{Exceeded, Limits};

pub fn interruptibly<T>(limits: &Limits, work: impl FnOnce() -> T) -> Result<T, Exceeded> {
    let done = work();
    limits.check_clock().map(|()| done)
}

pub fn in_background(work: impl FnOnce()) {
    work();
}

#[derive(Clone)]
pub enum Pool {}

impl Pool {
    pub(crate) fn start(_: Option<usize>, _: &Limits) -> Option<Self> {
        None
    }

    pub fn sort_unstable_by<T>(&self, _: &mut [T], _: impl Fn(&T, &T) -> Ordering) {
        match *self {}
    }

    pub fn both<T>(&self, _: impl FnOnce() -> T, _: impl FnOnce() -> T) -> T {
        match *self {}
    }
}
