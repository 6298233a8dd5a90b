//! The .NET regex dialect.
//!
//! A pattern goes through `parse`, `lower`, `optimise` and `emit`, and `backtrack` runs the result. `strategy`
//! decides when `fancy` scans ahead for it.

mod backtrack;
mod captures;
mod code;
mod emit;
mod fancy;
mod ir;
pub mod locality;
mod lower;
mod openings;
mod optimise;
mod pair;
mod prefilter;
mod primitives;
mod reach;
mod runs;
#[cfg(feature = "harness")]
pub mod sample;
mod scratch;
mod set;
mod storage;
mod strategy;
mod summary;
mod syntax;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::OnceLock;

pub use captures::{Column, Detail, Records};
pub use scratch::Scratch;
pub use strategy::Searcher;
pub use syntax::*;

use code::Code;
use fancy::Accelerator;
use lower::Lowered;

/// Whether fast paths are taken. The plain path is the reference that tests hold them to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(clippy::upper_case_acronyms)]
pub enum Tuning {
    #[default]
    TUNED,
    PLAIN,
}

/// A pattern and what to record about its matches. It is compiled for a width of text when it first meets one.
#[derive(Debug)]
pub struct Regex {
    pub pattern: Pattern,
    /// It neither touches an LF nor tells a line's ends from the text's.
    pub stays_within_lines: bool,
    columns: Vec<Column>,
    every_end: bool,
    tuning: Tuning,
    codes: [OnceLock<Code>; 2],
    locality: locality::Locality,
    accelerator: OnceLock<Option<Box<Accelerator>>>,
}

impl Regex {
    /// `every_end` makes [`Searcher::find_another`] reach every end that a match can have.
    pub fn new(pattern: Pattern, columns: Vec<Column>, every_end: bool, tuning: Tuning) -> Self {
        let stays_within_lines = pattern.stays_within_lines();
        Self {
            pattern,
            stays_within_lines,
            columns,
            every_end,
            tuning,
            codes: Default::default(),
            locality: Default::default(),
            accelerator: OnceLock::new(),
        }
    }

    #[inline]
    fn code(&self, wide: bool) -> &Code {
        self.codes[usize::from(wide)].get_or_init(|| {
            emit::emit(&Lowered::new(&self.pattern, &self.columns, wide, self.tuning), &self.columns, self.every_end)
        })
    }

    fn accelerator(&self) -> Option<&Accelerator> {
        self.accelerator.get_or_init(|| Accelerator::new(&self.pattern).map(Box::new)).as_deref()
    }
}
