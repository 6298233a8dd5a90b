//! Differential testing: programs against a reference, on inputs that are shrunk once they show a difference.

use std::mem::discriminant;
use std::time::Duration;

use super::{GenerateError, RunFailure, shrink};

/// Shrinking stops, with the smallest input so far, after the time of this many runs of the reference, but within
/// these bounds.
const SHRINKING_RUNS: u32 = 500;
const LEAST_SHRINKING_TIME: Duration = Duration::from_secs(10);
const MOST_SHRINKING_TIME: Duration = Duration::from_secs(60);

/// The time since some fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> Duration;

/// The result of some work, and how long it took.
pub fn timed<T>(clock: Clock, work: impl FnOnce() -> T) -> (T, Duration) {
    let started = clock();
    let result = work();
    (result, clock().saturating_sub(started))
}

/// Whether two outputs are the same but for one final newline.
pub fn agree(one: &str, other: &str) -> bool {
    matches!(one.strip_prefix(other).or_else(|| other.strip_prefix(one)), Some("" | "\n" | "\r\n"))
}

/// Holds programs to a reference on one input, and gives none of them longer than the timeout, whatever its own limit.
/// The error says why the reference has no answer.
pub type Compare<'a, E> = &'a dyn Fn(&str, Duration) -> Result<Comparison, E>;

/// The reference's answer to one input, and a row for each answer that is held to it.
#[derive(Debug)]
pub struct Comparison {
    /// Tells this input from others.
    pub question: String,
    pub answer: String,
    pub time: Duration,
    pub rows: Vec<Row>,
}

impl Comparison {
    pub fn first_failure(&self) -> Option<usize> {
        self.rows.iter().position(|row| row.verdict.is_failure())
    }
}

#[derive(Debug)]
pub struct Row {
    pub method: String,
    pub answer: String,
    pub time: Duration,
    pub verdict: Verdict,
}

/// Each but the first holds its reason.
#[derive(Debug)]
pub enum Verdict {
    Agrees,
    Disagrees(String),
    Fails(String),
    TimesOut(String),
    /// A published program met an input that it is known to get wrong.
    DoesNotApply(String),
    /// The input is beyond the method's limit.
    Skipped(String),
}

impl Verdict {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Disagrees(_) | Self::Fails(_) | Self::TimesOut(_))
    }

    pub fn name_and_reason(&self) -> (&'static str, Option<&str>) {
        match self {
            Self::Agrees => ("agrees", None),
            Self::Disagrees(reason) => ("disagrees", Some(reason)),
            Self::Fails(reason) => ("fails", Some(reason)),
            Self::TimesOut(reason) => ("times out", Some(reason)),
            Self::DoesNotApply(reason) => ("does not apply", Some(reason)),
            Self::Skipped(reason) => ("skipped", Some(reason)),
        }
    }
}

impl From<&RunFailure> for Verdict {
    fn from(failure: &RunFailure) -> Self {
        match failure {
            RunFailure::Timeout(_) => Self::TimesOut(failure.to_string()),
            _ => Self::Fails(failure.to_string()),
        }
    }
}

/// One input, and what came of it.
#[derive(Debug)]
pub struct Trial<E> {
    pub name: String,
    pub input: String,
    pub outcome: Result<Comparison, E>,
}

impl<E> Trial<E> {
    pub fn agrees(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|comparison| comparison.first_failure().is_none())
    }
}

/// Tries the inputs in turn, up to the first that gets no answer or on which a row fails. That comes back with its
/// number, from 1, and if it was answered it is shrunk to a small one that `is_valid`.
///
/// `observe` sees each comparison but those made in shrinking.
pub fn search<E>(
    compare: Compare<E>,
    inputs: impl Iterator<Item = Result<String, GenerateError>>,
    is_valid: &dyn Fn(&str) -> bool,
    clock: Clock,
    mut observe: impl FnMut(&Comparison),
) -> Result<Option<(u64, Trial<E>)>, GenerateError> {
    for (number, input) in (1..).zip(inputs) {
        let input = input?;
        let stop =
            |input, outcome| Ok(Some((number, Trial { name: format!("random input {number}"), input, outcome })));
        let comparison = match compare(&input, Duration::MAX) {
            Ok(comparison) => comparison,
            outcome => return stop(input, outcome),
        };
        observe(&comparison);
        if let Some(row) = comparison.first_failure() {
            let shrunk = smaller(compare, &input, (&comparison, row), is_valid, clock);
            let (input, comparison) = shrunk.unwrap_or((input, comparison));
            return stop(input, Ok(comparison));
        }
    }
    Ok(None)
}

/// The smallest input found on which the same row fails in the same way.
fn smaller<E>(
    compare: Compare<E>,
    input: &str,
    (found, row): (&Comparison, usize),
    is_valid: &dyn Fn(&str) -> bool,
    clock: Clock,
) -> Option<(String, Comparison)> {
    let failure = &found.rows[row];
    let allowed = found.time.saturating_mul(SHRINKING_RUNS).clamp(LEAST_SHRINKING_TIME, MOST_SHRINKING_TIME);
    let failing = |input: &str, timeout: Duration| {
        let comparison = compare(input, timeout).ok()?;
        (discriminant(&comparison.rows[row].verdict) == discriminant(&failure.verdict)).then_some(comparison)
    };
    // Waiting out the whole limit for each candidate would take too long. The result is confirmed under it instead.
    let timeout = if matches!(failure.verdict, Verdict::TimesOut(_)) { failure.time / 50 } else { allowed };
    let deadline = clock() + allowed;
    let shrunk = shrink::shrink(input, |candidate| {
        (clock() < deadline).then(|| is_valid(candidate) && failing(candidate, timeout).is_some())
    });
    let comparison = (shrunk != input).then(|| failing(&shrunk, Duration::MAX))??;
    Some((shrunk, comparison))
}
