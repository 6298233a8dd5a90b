mod agreement;
mod conformance;
mod generate;
mod growth;
mod reference;
mod sets;

use crate::limits::{BudgetVec, Exceeded, Limits};
use crate::text::{self, Buffer, Span, View, with_units};

use super::{Cursor, Flags, Pattern, Records, Regex, Scratch, Searcher, Tuning};

const BASE: Tuning = Tuning::TUNED.difference(Tuning::AUTOMATON.union(Tuning::MEMO).union(Tuning::NATIVE));
const NATIVE: Tuning = BASE.union(Tuning::NATIVE).union(Tuning::EAGER_NATIVE);
const MEMO: Tuning = BASE.union(Tuning::MEMO).union(Tuning::EAGER_MEMO);
const AUTOMATON: Tuning = BASE.union(Tuning::AUTOMATON).union(Tuning::EAGER_AUTOMATON);

/// The plain backtracker, the optimised one, and each tier with its threshold at zero.
const TIERS: [Tuning; 7] = [Tuning::PLAIN, Tuning::TUNED, NATIVE, MEMO, MEMO.union(NATIVE), AUTOMATON, Tuning::EAGER];

fn parse(pattern: &str, flags: Flags) -> Option<Pattern> {
    Pattern::parse(&text::units(pattern), flags, None).ok()
}

/// The text in the width that a run would give it.
fn compact(units: &[u16]) -> Buffer {
    View::Wide(units).into()
}

/// Memory that lets searches look at the clock this often.
fn scratch(looks: u64) -> Scratch {
    Scratch::new(Limits::with_fuel(looks, 1 << 24))
}

/// The first matches, and their recorded columns.
fn matches(
    regex: &Regex,
    text: View<'_>,
    most: usize,
    scratch: &mut Scratch,
) -> Result<(Vec<Span>, Records), Exceeded> {
    let (mut spans, mut records) = (BudgetVec::default(), Records::default());
    let mut cursor = Cursor::new(text.len(), regex.pattern.direction, false, true);
    with_units!(text, |units| {
        let searcher = Searcher::new(regex, units, scratch);
        let mut goes_on = true;
        while goes_on && spans.len() < most {
            goes_on = searcher.find_batch(
                &mut cursor,
                most - spans.len(),
                &mut records,
                scratch,
                &mut spans,
                |span, _| span,
            )?;
        }
    });
    Ok((spans.to_vec(), records))
}
