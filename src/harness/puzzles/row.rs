//! One answer to one input, judged against the native answer.

use retina_puzzles::{Check, Progress, Solved, lines};

use super::Solution;
use crate::Options;
use crate::harness::{Clock, Row, Run, Verdict, timed};

pub fn of_check(solved: &dyn Solved, progress: Progress, clock: Clock) -> Row {
    match timed(clock, || solved.check(progress)) {
        (Ok(Check { method, answer, detail, agrees }), time) => {
            let verdict = if agrees { Verdict::Agrees } else { Verdict::Disagrees(detail) };
            Row { method: format!("check: {method}"), answer, time, verdict }
        }
        (Err(limit), time) => {
            Row { method: "check".into(), answer: "-".into(), time, verdict: Verdict::Skipped(limit.to_string()) }
        }
    }
}

pub fn of_solution(solution: &Solution, input: &str, solved: &dyn Solved, options: &Options, clock: Clock) -> Row {
    let parts = solved.parts();
    let (expected, in_short) = match solution.part {
        Some(part) => (parts[part - 1].clone(), parts[part - 1].clone()),
        None => (parts.join("\n"), solved.summary()),
    };
    let (run, time) = timed(clock, || Run::of(&solution.program, options, input));
    let (answer, mut verdict) = match (&run.failure, first_difference(&expected, &run.output)) {
        (Some(failure), _) => ("-".into(), failure.into()),
        (None, Some(difference)) => (show(run.output.trim()), Verdict::Disagrees(difference)),
        (None, None) => (in_short, Verdict::Agrees),
    };
    if let Some(flaws) = solution.known_flaws.filter(|_| verdict.is_failure()) {
        let excuse = flaws.irregularities.iter().find_map(|irregularity| irregularity.find(input));
        verdict = excuse.map_or(verdict, Verdict::DoesNotApply);
    }
    Row { method: format!("Retina: {}", solution.name), answer, time, verdict }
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
