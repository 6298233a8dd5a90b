//! The stages that compare the values of matches: `O`, `N` and `D`.

use std::cmp::Ordering;

use foldhash::HashMap;

use crate::diagnostic::Result;
use crate::run::distinct::repeats;
use crate::run::natural::{Natural, first_digits, is_negative};
use crate::run::pool::Pool;
use crate::run::resolve::Scope;
use crate::syntax::Keep;
use crate::text::{Buffer, Span, Unit, View, with_units};

use super::transliterate::coverage;
use super::values::Values;
use super::{Job, Outcome};

impl Job<'_> {
    pub(super) fn sort(&mut self, numeric: bool) -> Outcome {
        let (reverse, shuffles) = (self.reverse, self.options.random);
        let pool = self.state.pool_for(self.text.len());
        let mut out = self.state.buffer();
        self.with_all_matches(|scope| {
            scope.limits.check_text(scope.matches.spans().map(Span::len).sum())?;
            let values = Values::new(scope, None)?;
            let mut order = match values.text() {
                _ if shuffles => {
                    let mut order: Vec<u32> = (0..values.spans.len() as u32).collect();
                    (0..order.len()).for_each(|index| order.swap(index, scope.random.index(index + 1).unwrap_or(0)));
                    order
                }
                text if numeric => order_by_number(text, &values.spans, pool.as_ref())?,
                text => with_units!(text, |units| order_by_text(units, &values.spans, pool.as_ref())),
            };
            if reverse {
                order.reverse();
            }
            scope.splice(true, &mut out, |scope, index, out| {
                out.append_part(scope.text, scope.matches.get(order[index] as usize).span);
                Ok(())
            })
        })?;
        Ok(Some(out))
    }

    pub(super) fn deduplicate(&mut self) -> Outcome {
        let (characters, at_random) = (self.options.limit(1), self.options.random);
        let keep = if self.reverse { Keep::Last } else { Keep::First };
        let mut out = self.state.buffer();
        self.with_all_matches(|scope| {
            let values = Values::new(scope, None)?;
            let is_repeat = match at_random {
                true => with_units!(values.text(), |units| all_but_a_random_one(units, &values.spans, scope))?,
                false => repeats(values.text(), &values.spans, keep, scope.limits)?,
            };
            drop(values);
            let deleted =
                scope.matches.spans().zip(is_repeat).filter_map(|(span, is_repeat)| is_repeat.then_some(span));
            if characters.is_none() && scope.matches.is_disjoint() {
                delete_spans(scope.text, deleted, &mut out);
            } else {
                let cover = coverage(deleted, scope.text.len(), characters, scope.limits)?;
                out.append(scope.text);
                out.retain_tail(0, |index| cover[index] == 0);
            }
            Ok(())
        })?;
        Ok(Some(out))
    }
}

fn delete_spans(text: View<'_>, deleted: impl Iterator<Item = Span>, out: &mut Buffer) {
    let mut start = 0;
    for span in deleted.chain([Span::new(text.len(), text.len())]) {
        out.append_part(text, Span { start, end: span.start });
        start = span.end;
    }
}

fn all_but_a_random_one<U: Unit>(text: &[U], values: &[Span], scope: &mut Scope<'_>) -> Result<Vec<bool>> {
    // For each value, how often it has occurred and which occurrence stays so far.
    let mut chosen: HashMap<&[U], (usize, usize)> = HashMap::default();
    for (index, value) in values.iter().enumerate() {
        scope.limits.check_clock()?;
        let (count, kept) = chosen.entry(&text[value.range()]).or_default();
        *count += 1;
        if scope.random.index(*count) == Some(0) {
            *kept = index;
        }
    }
    let mut is_repeat = vec![true; values.len()];
    chosen.into_values().for_each(|(_, kept)| is_repeat[kept] = false);
    Ok(is_repeat)
}

/// The indices in stable order. Most comparisons are settled by the keys, without a look at the text.
fn order_by<Key: Ord + Send>(
    keys: impl Iterator<Item = Key>,
    tie_break: impl Fn(&Key, usize, usize) -> Ordering + Sync,
    pool: Option<&Pool>,
) -> Vec<u32> {
    let mut entries: Vec<(Key, u32)> = keys.zip(0..).collect();
    let compare = |(left, i): &(Key, u32), (right, j): &(Key, u32)| {
        left.cmp(right).then_with(|| tie_break(left, *i as usize, *j as usize).then(i.cmp(j)))
    };
    match pool {
        Some(pool) => pool.sort_unstable_by(&mut entries, compare),
        None => entries.sort_unstable_by(compare),
    }
    entries.into_iter().map(|(_, index)| index).collect()
}

fn order_by_text<U: Unit>(text: &[U], values: &[Span], pool: Option<&Pool>) -> Vec<u32> {
    let per_word = 8 / size_of::<U>();
    let word = |value: &[U], first: usize| {
        let unit = |index| value.get(index).map_or(0, |unit: &U| u64::from(unit.code()));
        (first..first + per_word).fold(0, |word, index| word << (8 * size_of::<U>()) | unit(index))
    };
    let value = |index: usize| &text[values[index].range()];
    let keys = (0..values.len()).map(|index| (word(value(index), 0), word(value(index), per_word)));
    order_by(keys, |_, left, right| value(left).cmp(value(right)), pool)
}

fn order_by_number(text: View<'_>, values: &[Span], pool: Option<&Pool>) -> Result<Vec<u32>> {
    let mut keys = Vec::with_capacity(values.len());
    let mut magnitudes = Vec::with_capacity(values.len());
    for &span in values {
        let value = text.slice(span);
        let digits = first_digits(value)?;
        let zeros = value.slice(digits).iter().take_while(|&digit| digit == u16::from(b'0')).count();
        let magnitude = value.slice(Span::new(digits.start() + zeros, digits.end()));
        let key = if magnitude.len() < 19 { Natural::from_digits(magnitude).saturated() as i64 } else { i64::MAX };
        keys.push(if is_negative(value, digits) { -key } else { key });
        magnitudes.push(magnitude);
    }
    let compare_long = |&key: &i64, left: usize, right: usize| {
        let (left, right) =
            if key < 0 { (magnitudes[right], magnitudes[left]) } else { (magnitudes[left], magnitudes[right]) };
        if key.abs() < i64::MAX {
            Ordering::Equal
        } else {
            left.len().cmp(&right.len()).then_with(|| left.iter().cmp(right.iter()))
        }
    };
    Ok(order_by(keys.into_iter(), compare_long, pool))
}
