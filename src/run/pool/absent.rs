//! The pool of a build without threads: a type with no values.

use std::cmp::Ordering;

use crate::diagnostic::Result;
use crate::limits::Limits;

#[derive(Clone)]
pub enum Pool {}

impl Pool {
    pub(super) fn start(_: Option<usize>, _: &Limits) -> Option<Self> {
        None
    }

    pub fn sort_unstable_by<T>(&self, _: &mut [T], _: impl Fn(&T, &T) -> Ordering) {
        match *self {}
    }

    pub(super) fn map_in_order<Worker, Piece, Done>(
        &self,
        _: impl Fn() -> Worker,
        _: impl FnMut() -> Result<Option<Piece>>,
        _: impl Fn(&mut Worker, Piece) -> Result<Done>,
        _: impl FnMut(Done) -> Result<()>,
    ) -> Result<()> {
        match *self {}
    }
}
