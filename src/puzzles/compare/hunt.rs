//! Looks for an input on which a rival and the native solver differ.

use std::mem::discriminant;
use std::time::{Duration, Instant};

use super::oddity::Oddity;
use super::{Comparison, Puzzle, Rivals, Verdict, generate, shrink};
use crate::puzzles::{Error, Progress, UNWATCHED};

/// Shrinking stops after this long, with the smallest input so far.
const SHRINKING_TIME: Duration = Duration::from_secs(10);

pub struct Counterexample {
    /// Which of the generated inputs it came from, counted from 1.
    pub number: u64,
    pub input: String,
    /// What sets the input apart from a regular one.
    pub oddities: Vec<String>,
    pub comparison: Comparison,
}

/// Tries `count` generated inputs, and shrinks the first that a rival gets wrong.
pub fn hunt(rivals: &Rivals, count: u64, seed: u64, progress: Progress) -> Result<Option<Counterexample>, Error> {
    let mut random = fastrand::Rng::with_seed(seed);
    for done in 0..count {
        progress(done, count);
        let input = generate::input(rivals.puzzle, done, &mut random);
        let comparison = rivals.compare(&input, UNWATCHED)?;
        if let Some(row) = comparison.first_failure() {
            let (input, comparison) = smallest(rivals, input, comparison, row)?;
            let oddities = match rivals.puzzle {
                Puzzle::Passwords => Oddity::ALL.iter().filter_map(|oddity| oddity.find(&input)).collect(),
                _ => Vec::new(),
            };
            return Ok(Some(Counterexample { number: done + 1, input, oddities, comparison }));
        }
    }
    Ok(None)
}

/// The smallest input found on which the same row fails in the same way.
fn smallest(rivals: &Rivals, input: String, found: Comparison, row: usize) -> Result<(String, Comparison), Error> {
    let failure = &found.rows[row];
    let fails_alike = |other: &Comparison| discriminant(&other.rows[row].verdict) == discriminant(&failure.verdict);
    // Waiting out the whole limit for each candidate would take too long. The result is confirmed under it instead.
    let timeout = if matches!(failure.verdict, Verdict::TimesOut(_)) { failure.time / 50 } else { SHRINKING_TIME };
    let deadline = Instant::now() + SHRINKING_TIME;
    let shrunk = shrink::shrink(&input, |candidate| {
        Instant::now() < deadline
            && rivals.compare_within(candidate, timeout, UNWATCHED).is_ok_and(|other| fails_alike(&other))
    });
    if shrunk != input {
        let confirmed = rivals.compare(&shrunk, UNWATCHED)?;
        if fails_alike(&confirmed) {
            return Ok((shrunk, confirmed));
        }
    }
    Ok((input, found))
}
