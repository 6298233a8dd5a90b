//! Which of a list of texts are repeats.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashSet;

use crate::limits::{BudgetVec, Exceeded, Limits};
use crate::syntax::Keep;
use crate::text::{Span, View, with_units};

/// A table with more entries than this no longer fits a core's cache.
const CACHED_ENTRIES: usize = 32 << 10;

/// A short text is its own key, so that neither comparing nor growing the table has to fetch it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Key<'a> {
    Short(u64, u64),
    Long(&'a [u8]),
}

impl Hash for Key<'_> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match *self {
            Self::Short(low, high) => hasher.write_u128(u128::from(high) << 64 | u128::from(low)),
            Self::Long(bytes) => hasher.write(bytes),
        }
    }
}

impl<'a> Key<'a> {
    /// The key of the first `len` of these bytes.
    #[inline(always)]
    fn new(bytes: &'a [u8], len: usize) -> Self {
        if len >= size_of::<u128>() {
            return Self::Long(&bytes[..len]);
        }
        let padded = || std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0));
        // The bit above the text marks its length.
        let end = 1 << (8 * len);
        let word = u128::from_le_bytes(bytes.first_chunk().copied().unwrap_or_else(padded)) & (end - 1) | end;
        Self::Short(word as u64, (word >> 64) as u64)
    }
}

/// For each span, whether its text also stands in an earlier one, or with [`Keep::Last`] in a later one.
pub fn repeats(text: View<'_>, spans: &[Span], keep: Keep, limits: &Limits) -> Result<BudgetVec<bool>, Exceeded> {
    let key = |index: usize| {
        let span = spans[index];
        with_units!(text, |units| Key::new(
            bytemuck::cast_slice(&units[span.start()..]),
            size_of_val(&units[span.range()])
        ))
    };
    let mut order = (0..spans.len()).map(|step| if keep == Keep::Last { spans.len() - 1 - step } else { step });
    let mut is_repeat = BudgetVec::collect(std::iter::repeat_n(false, spans.len()), limits)?;
    let mut seen = HashSet::default();
    while seen.len() < CACHED_ENTRIES {
        let Some(index) = order.next() else { return Ok(is_repeat) };
        limits.check_clock()?;
        // Looking is quicker than an insertion that finds its key.
        let key = key(index);
        is_repeat[index] = seen.contains(&key) || !seen.insert(key);
    }

    // The rest are dealt into piles by hash. Equal texts land in one pile, and a pile's table is small again.
    let dealer = foldhash::quality::RandomState::default();
    let count = order.len().div_ceil(CACHED_ENTRIES / 4).clamp(1, 4096);
    let mut piles: Vec<BudgetVec<_>> = (0..count).map(|_| BudgetVec::default()).collect();
    piles.iter_mut().try_for_each(|pile| pile.reserve(order.len() / count * 9 / 8, limits))?;
    for (key, index) in seen.drain().map(|key| (key, None)).chain(order.map(|index| (key(index), Some(index as u32)))) {
        limits.check_clock()?;
        piles[dealer.hash_one(key) as usize % count].push((key, index), limits)?;
    }
    for pile in piles {
        seen.clear();
        for &(key, index) in pile.iter() {
            limits.check_clock()?;
            if let (false, Some(index)) = (seen.insert(key), index) {
                is_repeat[index as usize] = true;
            }
        }
    }
    Ok(is_repeat)
}

pub fn drop_repeats<T>(
    items: &mut BudgetVec<T>,
    span: impl Fn(&T) -> Span,
    text: View<'_>,
    keep: Keep,
    limits: &Limits,
) -> Result<(), Exceeded> {
    let is_repeat = repeats(text, &BudgetVec::collect(items.iter().map(span), limits)?, keep, limits)?;
    items.retain(|index| !is_repeat[index], limits)
}

#[test]
fn repeats_are_those_of_a_plain_search() {
    let mut rng = fastrand::Rng::with_seed(1);
    // The longer list has more distinct texts than one table takes.
    for (len, rarity) in [(60, 12); 50].into_iter().chain([(3 * CACHED_ENTRIES, 1)]) {
        let narrow: Vec<u8> = (0..len).map(|_| if rng.u8(..rarity) == 0 { rng.u8(..4) } else { 0 }).collect();
        let wide: Vec<u16> = narrow.iter().copied().map(u16::from).collect();
        let spans: Vec<Span> = (21..=len).map(|end| Span::new(end - rng.usize(..20), end)).collect();
        let mut seen = HashSet::default();
        let expected: Vec<bool> = spans.iter().map(|span| !seen.insert(&narrow[span.range()])).collect();
        assert_eq!(seen.len() > CACHED_ENTRIES, len > 60);
        for text in [View::Wide(&wide), View::Narrow(&narrow)] {
            assert_eq!(*repeats(text, &spans, Keep::First, &Limits::new(100)).unwrap(), expected);
        }
    }
}
