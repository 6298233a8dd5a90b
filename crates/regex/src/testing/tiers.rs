//! Searches with each tier forced.

use crate::limits::{BudgetVec, Result};
use crate::text::{Span, View, with_units};
use crate::{Cursor, Records, Regex, Scratch, Searcher, Tuning};

use super::fence::lend;

pub const BASE: Tuning = Tuning::TUNED.difference(Tuning::AUTOMATON.union(Tuning::MEMO).union(Tuning::NATIVE));
/// The interpreter, with a scan from the start and every run remembered.
pub const SHORTCUTS: Tuning = BASE.union(Tuning::EAGER_VECTORS).union(Tuning::EAGER_LONG_RUNS);
pub const NATIVE: Tuning = BASE.union(Tuning::NATIVE).union(Tuning::EAGER_NATIVE);
pub const MEMO: Tuning = BASE.union(Tuning::MEMO).union(Tuning::EAGER_MEMO);
pub const PIVOT: Tuning = BASE.union(Tuning::EAGER_PIVOT);
pub const AUTOMATON: Tuning = BASE.union(Tuning::AUTOMATON).union(Tuning::EAGER_AUTOMATON);

/// The plain backtracker, the optimised one, and each tier with its threshold at zero.
pub const TIERS: [Tuning; 10] = [
    Tuning::PLAIN,
    Tuning::TUNED,
    SHORTCUTS,
    PIVOT,
    NATIVE,
    NATIVE.union(SHORTCUTS),
    MEMO,
    MEMO.union(NATIVE),
    AUTOMATON,
    Tuning::EAGER,
];

/// Matches, and their recorded columns.
pub type Found = (Vec<Span>, Records);

/// The first matches. The text lies against the fence, if there is one.
pub fn matches(regex: &Regex, text: View<'_>, most: usize, scratch: &mut Scratch) -> Result<Found> {
    let (mut spans, mut records) = (BudgetVec::default(), Records::default());
    let (mut cursor, mut left) = (Cursor::new(text.len(), regex.pattern.direction, false, true), most);
    with_units!(text, |units| {
        let units = &mut units.to_vec();
        let mut units = lend(units);
        let searcher = Searcher::new(regex, units.items(), scratch);
        while left > 0 && searcher.find_batch(&mut cursor, left, &mut records, scratch, &mut spans, |span, _| span)? {
            left = most - spans.len();
        }
    });
    Ok((spans.to_vec(), records))
}
