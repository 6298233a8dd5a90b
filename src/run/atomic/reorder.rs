//! The stages that compare the values of matches: `O`, `N` and `D`.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::iter::repeat_n;

use foldhash::HashMap;

use crate::diagnostic::Result;
use crate::limits::{BudgetVec, Charge, Limits, Store};
use crate::run::distinct::repeats;
use crate::run::natural::{first_digits, is_negative, saturated_value};
use crate::run::pool::Pool;
use crate::run::resolve::Scope;
use crate::run::sort::sort;
use crate::syntax::Keep;
use crate::text::{Buffer, Span, Unit, View, with_units};

use super::transliterate::coverage;
use super::values::Values;
use super::{Job, Outcome};

/// In a text this long, matches in sorted order lie scattered over memory that no cache holds.
const UNCACHED_TEXT: usize = 1 << 20;
const READ_AHEAD: usize = 32;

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
                    let mut order = BudgetVec::collect(0..values.spans.len() as u32, scope.limits)?;
                    scope.random.shuffle(order.len(), |left, right| order.swap(left, right), scope.limits)?;
                    order
                }
                text if numeric => order_by_number(text, &values.spans, pool.as_ref(), scope.limits)?,
                text => with_units!(text, |units| order_by_text(units, &values.spans, pool.as_ref(), scope.limits))?,
            };
            drop(values);
            if reverse {
                order.reverse();
            }
            scope.splice(true, &mut out, |scope, index, out| {
                if index % READ_AHEAD == 0 && scope.text.len() >= UNCACHED_TEXT {
                    touch(
                        scope.text,
                        order[index..].iter().take(READ_AHEAD).map(|&at| scope.matches.get(at as usize).span),
                    );
                }
                Ok(out.try_append_part(scope.text, scope.matches.get(order[index] as usize).span, scope.limits)?)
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
            let matches = scope.matches;
            let deleted =
                matches.spans().zip(is_repeat.iter()).filter_map(|(span, is_repeat)| is_repeat.then_some(span));
            let deletes_whole_matches = characters.is_none() && scope.matches.is_disjoint();
            if deletes_whole_matches && scope.replaced.is_some() {
                scope.splice(true, &mut out, |scope, index, out| {
                    let kept = if is_repeat[index] { Span::default() } else { scope.matches.get(index).span };
                    Ok(out.try_append_part(scope.text, kept, scope.limits)?)
                })?;
            } else if deletes_whole_matches {
                delete_spans(scope.text, deleted, &mut out, scope.limits)?;
            } else {
                let cover = coverage(deleted, scope.text.len(), characters, scope.limits)?;
                out.try_append(scope.text, scope.limits)?;
                out.retain_tail(0, |index| cover[index] == 0, scope.limits)?;
            }
            Ok(())
        })?;
        Ok(Some(out))
    }
}

/// Reads both ends of each span, so that the processor waits for all of them at once and not for each in turn.
fn touch(text: View<'_>, spans: impl Iterator<Item = Span>) {
    let ends = spans.filter(|span| !span.is_empty()).map(|span| text.at(span.start()) ^ text.at(span.end() - 1));
    std::hint::black_box(ends.fold(0, |all, ends| all | ends));
}

fn delete_spans(text: View<'_>, deleted: impl Iterator<Item = Span>, out: &mut Buffer, limits: &Limits) -> Result<()> {
    let mut start = 0;
    for (index, span) in deleted.chain([Span::new(text.len(), text.len())]).enumerate() {
        limits.check_clock_at(index)?;
        out.try_append_part(text, Span { start, end: span.start }, limits)?;
        start = span.end;
    }
    Ok(())
}

fn all_but_a_random_one<U: Unit>(text: &[U], values: &[Span], scope: &mut Scope<'_>) -> Result<BudgetVec<bool>> {
    /// An entry of a table that has just doubled.
    const ENTRY_BYTES: usize = 64;
    // For each value, how often it has occurred and which occurrence stays so far. One table could take long to grow.
    let mut tables: Vec<HashMap<&[U], (u32, u32)>> = vec![HashMap::default(); 1 + (values.len() >> 16)];
    let (dealer, count) = (foldhash::quality::RandomState::default(), tables.len());
    let mut is_repeat = BudgetVec::collect(repeat_n(true, values.len()), scope.limits)?;
    let mut charge = Charge::default();
    for (index, value) in values.iter().map(|span| &text[span.range()]).enumerate() {
        scope.limits.check_clock()?;
        let (seen, kept) = tables[dealer.hash_one(value) as usize % count].entry(value).or_insert((0, index as u32));
        *seen += 1;
        if *seen == 1 {
            charge.set(Store::Matches, charge.bytes() + ENTRY_BYTES, scope.limits)?;
        }
        if scope.random.index(*seen as usize) == Some(0) {
            is_repeat[std::mem::replace(kept, index as u32) as usize] = true;
            is_repeat[index] = false;
        }
    }
    Ok(is_repeat)
}

/// The indices in stable order. Most comparisons are settled by the keys, without a look at the text.
fn order_by<Key: Ord + Send>(
    keys: impl Iterator<Item = Key>,
    tie_break: impl Fn(&Key, usize, usize) -> Ordering + Sync,
    values: &[Span],
    pool: Option<&Pool>,
    limits: &Limits,
) -> Result<BudgetVec<u32>> {
    let mut entries = BudgetVec::collect(keys.zip(0u32..), limits)?;
    let compare = |(left, i): &(Key, u32), (right, j): &(Key, u32)| {
        left.cmp(right).then_with(|| tie_break(left, *i as usize, *j as usize).then(i.cmp(j)))
    };
    sort(&mut entries, compare, values.iter().map(|value| value.len()).max().unwrap_or(0), pool, limits)?;
    Ok(BudgetVec::collect(entries.iter().map(|&(_, index)| index), limits)?)
}

fn order_by_text<U: Unit>(text: &[U], values: &[Span], pool: Option<&Pool>, limits: &Limits) -> Result<BudgetVec<u32>> {
    // A key is the first units of its value, and then its length if those are all of it.
    let (bits, keyed) = (8 * size_of::<U>(), 16 / size_of::<U>() - 1);
    let value = |index: usize| &text[values[index].range()];
    let key = |span: &Span| {
        let units = &text[span.start()..];
        let padded = match bytemuck::cast_slice(units).first_chunk().filter(|_| !U::WIDE) {
            Some(bytes) => u128::from_be_bytes(*bytes),
            None => (0..=keyed)
                .fold(0, |key, index| key << bits | units.get(index).map_or(0, |unit| u128::from(unit.code()))),
        };
        let key = padded & !(u128::MAX >> (bits * span.len().min(keyed))) | span.len().min(keyed + 1) as u128;
        ((key >> 64) as u64, key as u64)
    };
    let tie_break = |&(_, low): &(u64, u64), left, right| {
        if usize::from(low as u8) <= keyed { Ordering::Equal } else { value(left).cmp(value(right)) }
    };
    order_by(values.iter().map(key), tie_break, values, pool, limits)
}

fn order_by_number(text: View<'_>, values: &[Span], pool: Option<&Pool>, limits: &Limits) -> Result<BudgetVec<u32>> {
    let (mut keys, mut magnitudes) = (BudgetVec::default(), BudgetVec::default());
    for &span in values {
        let value = text.slice(span);
        let digits = first_digits(value)?;
        let zeros = value.slice(digits).iter().take_while(|&digit| digit == u16::from(b'0')).count();
        let magnitude = Span::new(digits.start() + zeros, digits.end()).shifted(span.start());
        let key = if magnitude.len() < 19 { saturated_value(text.slice(magnitude)) as i64 } else { i64::MAX };
        keys.push(if is_negative(value, digits) { -key } else { key }, limits)?;
        magnitudes.push(magnitude, limits)?;
        if span.len() > 4096 {
            limits.check_clock()?;
        }
    }
    let compare_long = |&key: &i64, left: usize, right: usize| {
        let (left, right): (Span, Span) =
            if key < 0 { (magnitudes[right], magnitudes[left]) } else { (magnitudes[left], magnitudes[right]) };
        if key.abs() < i64::MAX {
            Ordering::Equal
        } else {
            left.len().cmp(&right.len()).then_with(|| text.slice(left).iter().cmp(text.slice(right).iter()))
        }
    };
    order_by(keys.iter().copied(), compare_long, values, pool, limits)
}

#[test]
fn keys_and_interruptible_sorting_give_the_plain_stable_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    // The longer list is partitioned between looks at the clock.
    for len in [80; 100].into_iter().chain([40_000]) {
        let narrow: Vec<u8> = (0..len).map(|_| if rng.u8(..12) == 0 { rng.u8(..) } else { 0 }).collect();
        let wide: Vec<u16> = narrow.iter().map(|&byte| 257 * u16::from(byte)).collect();
        let values: Vec<Span> = (21..=len).map(|end| Span::new(end - rng.usize(..20), end)).collect();
        let mut expected: Vec<u32> = (0..values.len() as u32).collect();
        expected.sort_by_key(|&index| &narrow[values[index as usize].range()]);
        for limits in [Limits::new(100), Limits::with_fuel(10_000, 100)] {
            assert_eq!(*order_by_text(&narrow, &values, None, &limits).unwrap(), expected);
            assert_eq!(*order_by_text(&wide, &values, None, &limits).unwrap(), expected);
        }
    }
}
