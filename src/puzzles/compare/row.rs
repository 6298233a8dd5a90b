//! One rival's answer to one input, judged against the native answer.

use std::time::{Duration, Instant};

use super::Solution;
use super::native::Solved;
use crate::puzzles::{Check, Error, Progress, lines};

pub struct Row {
    pub method: String,
    pub answer: String,
    pub time: Duration,
    pub verdict: Verdict,
}

/// Each but the first holds its reason.
pub enum Verdict {
    Agrees,
    Disagrees(String),
    Fails(String),
    TimesOut(String),
    /// A published program met an input that it is known to get wrong.
    DoesNotApply(String),
    /// The input is beyond the check's limit.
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

impl Row {
    pub(super) fn of_check(solved: Solved, progress: Progress) -> Self {
        let started = Instant::now();
        let checked: Result<Check, Error> = (solved.check)(progress);
        let time = started.elapsed();
        match checked {
            Ok(Check { method, answer, detail, agrees }) => {
                let verdict = if agrees { Verdict::Agrees } else { Verdict::Disagrees(detail) };
                Self { method: format!("check: {method}"), answer, time, verdict }
            }
            Err(limit) => {
                Self { method: "check".into(), answer: "-".into(), time, verdict: Verdict::Skipped(limit.to_string()) }
            }
        }
    }

    pub(super) fn of_solution(solution: &Solution, input: &str, solved: &Solved, timeout: Duration) -> Self {
        let (expected, in_short) = match solution.part {
            Some(part) => (solved.parts[part - 1].clone(), &solved.parts[part - 1]),
            None => (solved.parts.join("\n"), &solved.answer),
        };
        let started = Instant::now();
        let outcome = solution.run(input, timeout);
        let time = started.elapsed();
        let (answer, mut verdict) = match outcome {
            Ok(output) => match first_difference(&expected, &output) {
                None => (in_short.clone(), Verdict::Agrees),
                Some(difference) => (show(output.trim()), Verdict::Disagrees(difference)),
            },
            Err(error) if error.kind() == crate::ErrorKind::Timeout => {
                ("-".into(), Verdict::TimesOut(format!("{error}; --timeout allows more")))
            }
            Err(error) => ("-".into(), Verdict::Fails(error.to_string())),
        };
        if let Some(flaws) = solution.known_flaws.filter(|_| verdict.is_failure()) {
            let oddity = flaws.oddities.iter().find_map(|oddity| oddity.find(input));
            verdict = oddity.map_or(verdict, Verdict::DoesNotApply);
        }
        Self { method: format!("Retina: {}", solution.name), answer, time, verdict }
    }
}

/// Compares word by word, so that a list may be set out with spaces, commas or line breaks.
fn first_difference(expected: &str, output: &str) -> Option<String> {
    let words = |text| str::split(text, |c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let (mut expected, mut output) = (words(expected), words(output));
    let pairs = std::iter::from_fn(|| Some((expected.next(), output.next())).filter(|&pair| pair != (None, None)));
    let (number, (wanted, found)) = (1..).zip(pairs).find(|(_, (wanted, found))| wanted != found)?;
    let [wanted, found] = [wanted, found].map(|word| word.map_or("nothing".into(), show));
    let place = if number > 1 { format!("as word {number} ") } else { String::new() };
    Some(format!("{place}it prints {found} where the native solver has {wanted}"))
}

/// A short word as it is, and anything else quoted.
fn show(text: &str) -> String {
    let is_word = (1..=40).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic());
    if is_word { text.into() } else { lines::excerpt(text) }
}
