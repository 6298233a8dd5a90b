//! Trial division, straight from the definition.

use super::{Tens, summary};
use crate::Check;

const MOST_TRIALS: u128 = 10_000_000;

/// Checks that `claimed` holds all the terms up to `last`, inclusive.
///
/// Beyond the reach of exhaustive trial it tries only the claimed terms, and `last` itself.
pub fn check(last: u128, tens: Tens, claimed: &[u128]) -> Check {
    let mut beyond: Vec<_> = claimed.iter().copied().chain([last]).filter(|&number| number >= MOST_TRIALS).collect();
    beyond.sort_unstable();
    beyond.dedup();
    let tried = 0..MOST_TRIALS.min(last.saturating_add(1));
    let detail = match beyond.len() {
        0 => format!("Every number below {} was tried.", tried.end),
        more => format!("Every number below {} was tried, and {more} above.", tried.end),
    };
    let found: Vec<_> = tried.chain(beyond).filter(|&number| number <= last && qualifies(number, tens)).collect();
    Check { method: "trial division", answer: summary(&found), detail, agrees: found == claimed }
}

fn qualifies(number: u128, tens: Tens) -> bool {
    let Some(places) = number.checked_ilog10() else { return false };
    let tail = number % 10u128.pow(places);
    tail != 0 && number.is_multiple_of(tail) && (tens == Tens::Included || !number.is_multiple_of(10))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rejects_a_missing_or_false_term() {
        assert!(check(21, Tens::Excluded, &[11, 12, 15, 21]).agrees);
        assert!(!check(21, Tens::Excluded, &[11, 12, 15]).agrees);
        assert!(!check(21, Tens::Excluded, &[11, 12, 15, 16, 21]).agrees);
    }
}
