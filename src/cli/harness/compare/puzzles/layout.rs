//! The puzzles' comparisons as a table, or as JSON.

use retina::harness::{Comparison, Row, Verdict};
use retina::puzzles::Error;
use retina::puzzles::compare::{self, Lineup};
use serde_json::{Value, json};

use crate::cli::harness::compare::report::{Report, Totals};
use crate::cli::harness::output::{self, milliseconds};

pub fn text(report: &Report<Error>, lineups: &[Lineup]) -> String {
    if !report.given.is_empty() {
        let Totals { agreed, compared, .. } = report.totals;
        let mut lines = table(given(report));
        lines.extend(lineups.iter().flat_map(known_flaws));
        lines.push(format!("Agreement with the native solvers: {agreed} of {compared}."));
        return lines.join("\n");
    }
    let passed = |(lineup, inputs): (&Lineup, _)| format!("{}: all agree on {inputs}.", lineup.puzzle.name());
    let mut lines: Vec<_> = lineups.iter().zip(&report.passed).map(passed).collect();
    lines.extend(lineups[..report.passed.len()].iter().flat_map(known_flaws));
    if let Some((number, trial)) = &report.stop {
        let (puzzle, input) = (lineups[report.passed.len()].puzzle, &trial.input);
        lines.push(format!("{}: random input {number} shows a difference. It shrinks to:\n", puzzle.name()));
        lines.push(format!("    {input:?}\n"));
        lines.extend(compare::irregularities(puzzle, input).iter().map(|found| format!("Note that {found}.\n")));
        lines.extend(table(trial.outcome.iter().map(|comparison| (puzzle.name(), comparison))));
    }
    lines.join("\n")
}

pub fn json(report: &Report<Error>, lineups: &[Lineup]) -> Value {
    if !report.given.is_empty() {
        return json!({"agrees": report.agrees(), "comparisons": given(report).map(comparison_json).collect::<Value>()});
    }
    let found = report.stop.as_ref().and_then(|(number, trial)| {
        let comparison = comparison_json((lineups[report.passed.len()].puzzle.name(), trial.outcome.as_ref().ok()?));
        Some(json!({"number": number, "input": trial.input, "comparison": comparison}))
    });
    json!({"agrees": report.agrees(), "counterexample": found})
}

/// Each comparison, with the name of its puzzle.
fn given(report: &Report<Error>) -> impl Iterator<Item = (&str, &Comparison)> {
    report.given.iter().filter_map(|trial| Some((&*trial.name, trial.outcome.as_ref().ok()?)))
}

fn known_flaws(lineup: &Lineup) -> impl Iterator<Item = String> {
    lineup.solutions.iter().filter_map(|solution| {
        Some(format!("{}, as published, does not apply to {}.", solution.name, solution.known_flaws?.description))
    })
}

fn name_and_reason(verdict: &Verdict) -> (&'static str, Option<String>) {
    let (name, reason) = verdict.name_and_reason();
    let help = if matches!(verdict, Verdict::TimesOut(_)) { "; --timeout allows more" } else { "" };
    (name, reason.map(|reason| format!("{reason}{help}")))
}

/// The table, a blank line, and the reason for each verdict that has one.
fn table<'a>(comparisons: impl Iterator<Item = (&'a str, &'a Comparison)>) -> Vec<String> {
    let mut cells = vec![["puzzle", "method", "answer", "time", "verdict"].map(String::from)];
    let mut reasons = Vec::new();
    for (puzzle, Comparison { question, answer, time, rows }) in comparisons {
        cells.push([puzzle.into(), format!("native: {question}"), answer.clone(), milliseconds(*time), "".into()]);
        for Row { method, answer, time, verdict } in rows {
            let (verdict, reason) = name_and_reason(verdict);
            cells.push([puzzle.into(), method.clone(), answer.clone(), milliseconds(*time), verdict.into()]);
            reasons.extend(reason.map(|reason| format!("{method} {verdict}: {reason}")));
        }
    }
    [output::table(&cells, &[3]), vec![String::new()], reasons].concat()
}

fn comparison_json((puzzle, comparison): (&str, &Comparison)) -> Value {
    let row_json = |row: &Row| {
        let (verdict, reason) = name_and_reason(&row.verdict);
        json!({
            "method": row.method,
            "answer": row.answer,
            "seconds": row.time.as_secs_f64(),
            "verdict": verdict,
            "reason": reason,
        })
    };
    json!({
        "puzzle": puzzle,
        "question": comparison.question,
        "answer": comparison.answer,
        "seconds": comparison.time.as_secs_f64(),
        "rows": comparison.rows.iter().map(row_json).collect::<Value>(),
    })
}
