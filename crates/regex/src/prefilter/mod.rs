//! Ways to rule out starts, or whole stretches of text, without backtracking.

pub mod automaton;
mod keywords;
mod lead;
mod needle;
mod pair;
mod pivot;
mod prefixes;
mod scan;
pub mod scan_plan;
mod screen;
mod starts;
mod windows;

pub use prefixes::Prefixes;
pub use scan::{Candidates, Scan};
pub use screen::Screen;
pub use starts::StartFilter;
pub use windows::Windows;

/// A quick test for the places in a text at which something may begin.
///
/// Whoever has a choice of them keeps it in an enum, so that no search goes through a pointer.
pub trait Prefilter<U> {
    /// The first place in `low..high` that it cannot rule out. It may read the text on either side.
    fn find(&self, text: &[U], low: usize, high: usize) -> Option<usize>;
}
