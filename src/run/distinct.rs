//! Which of a list of texts are repeats.

use foldhash::HashSet;

use crate::limits::{Exceeded, Limits};
use crate::syntax::Keep;
use crate::text::{Span, View, with_units};

/// For each span, whether its text also stands in an earlier one, or with [`Keep::Last`] in a later one.
pub fn repeats(
    text: View<'_>,
    spans: impl DoubleEndedIterator<Item = Span>,
    keep: Keep,
    limits: &Limits,
) -> Result<Vec<bool>, Exceeded> {
    with_units!(text, |units| {
        let mut seen = HashSet::default();
        let is_repeat = |span: Span| limits.check_clock().map(|()| !seen.insert(&units[span.range()]));
        match keep {
            Keep::First => spans.map(is_repeat).collect(),
            Keep::Last => {
                spans.rev().map(is_repeat).collect::<Result<Vec<_>, _>>().map(|flags| flags.into_iter().rev().collect())
            }
        }
    })
}

pub fn drop_repeats<T>(
    items: &mut Vec<T>,
    span: impl Fn(&T) -> Span,
    text: View<'_>,
    keep: Keep,
    limits: &Limits,
) -> Result<(), Exceeded> {
    let mut is_repeat = repeats(text, items.iter().map(span), keep, limits)?.into_iter();
    items.retain(|_| is_repeat.next() == Some(false));
    Ok(())
}
