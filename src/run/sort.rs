//! Sorting that a timeout can interrupt.

use std::cmp::Ordering;

use crate::limits::{Exceeded, Limits};

use super::pool::Pool;

/// About how many units may be compared between two looks at the clock.
const WORK_PER_LOOK: usize = 1 << 23;
/// What any comparison costs, in units.
const COMPARISON: usize = 256;

/// Sorts items of which no two are equal. A comparison reads at most `longest` units.
pub fn sort<T: Send>(
    items: &mut [T],
    compare: impl Fn(&T, &T) -> Ordering + Sync,
    longest: usize,
    pool: Option<&Pool>,
    limits: &Limits,
) -> Result<(), Exceeded> {
    match pool {
        _ if limits.can_interrupt() => {
            return quicksort(items, &compare, (WORK_PER_LOOK / (COMPARISON + longest)).max(1), pool, limits);
        }
        Some(pool) => pool.sort_unstable_by(items, compare),
        // By reference, as below, so that the sort is compiled once.
        None => items.sort_unstable_by(&compare),
    }
    Ok(())
}

/// Partitions until the parts have at most `short` items. Random pivots keep the recursion shallow on any input.
fn quicksort<T: Send>(
    items: &mut [T],
    compare: &(impl Fn(&T, &T) -> Ordering + Sync),
    short: usize,
    pool: Option<&Pool>,
    limits: &Limits,
) -> Result<(), Exceeded> {
    if items.len() <= short {
        items.sort_unstable_by(compare);
        return limits.check_clock();
    }
    let [a, b, c] = [(); 3].map(|()| fastrand::usize(..items.len()));
    let is_below = |left: usize, right: usize| compare(&items[left], &items[right]).is_lt();
    let median = match is_below(a, b) {
        rises if rises == is_below(b, c) => b,
        rises if rises == is_below(a, c) => c,
        _ => a,
    };
    items.swap(0, median);
    let (pivot, others) = items.split_at_mut(1);
    let mut lower = 0;
    for start in (0..others.len()).step_by(short) {
        limits.check_clock()?;
        for index in start..others.len().min(start + short) {
            let is_lower = compare(&others[index], &pivot[0]).is_lt();
            others.swap(lower, index);
            lower += usize::from(is_lower);
        }
    }
    items.swap(0, lower);
    let (left, right) = items.split_at_mut(lower);
    let sort_part = |part| quicksort(part, compare, short, pool, limits);
    match pool {
        Some(pool) => pool.both(|| sort_part(left), || sort_part(&mut right[1..])),
        None => sort_part(left).and_then(|()| sort_part(&mut right[1..])),
    }
}
