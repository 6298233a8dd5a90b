//! The puzzles' comparisons as a table, or as JSON.

use retina::harness::{Comparison, Counterexample, Row, Verdict};
use retina::puzzles::Puzzle;
use retina::puzzles::compare::{self, Lineup};
use serde_json::{Value, json};

use crate::cli::harness::output::{self, milliseconds};

pub fn text(comparisons: &[(Puzzle, Comparison)], lineups: &[Lineup]) -> String {
    let rows = || comparisons.iter().flat_map(|(_, comparison)| &comparison.rows);
    let agreeing = rows().filter(|row| matches!(row.verdict, Verdict::Agrees)).count();
    let mut lines = table(comparisons.iter().map(|(puzzle, comparison)| (*puzzle, comparison)));
    lines.extend(lineups.iter().flat_map(known_flaws));
    lines.push(format!("Agreement with the native solvers: {agreeing} of {}.", rows().count()));
    lines.join("\n")
}

pub fn json(comparisons: &[(Puzzle, Comparison)], agrees: bool) -> Value {
    let comparisons: Value =
        comparisons.iter().map(|(puzzle, comparison)| comparison_json(*puzzle, comparison)).collect();
    json!({"agrees": agrees, "comparisons": comparisons})
}

/// The outcome of `--random`.
pub struct Search<'a> {
    pub count: u64,
    pub passed: Vec<&'a Lineup<'a>>,
    pub found: Option<(Puzzle, Counterexample)>,
}

impl Search<'_> {
    pub fn text(&self) -> String {
        let passed = |lineup: &&Lineup| format!("{}: all agree on {} random inputs.", lineup.puzzle.name(), self.count);
        let mut lines: Vec<_> = self.passed.iter().map(passed).collect();
        lines.extend(self.passed.iter().copied().flat_map(known_flaws));
        if let Some((puzzle, Counterexample { number, input, comparison })) = &self.found {
            lines.push(format!("{}: random input {number} shows a difference. It shrinks to:\n", puzzle.name()));
            lines.push(format!("    {input:?}\n"));
            lines.extend(compare::irregularities(*puzzle, input).iter().map(|found| format!("Note that {found}.\n")));
            lines.extend(table([(*puzzle, comparison)]));
        }
        lines.join("\n")
    }

    pub fn json(&self) -> Value {
        let found = self.found.as_ref().map(|(puzzle, Counterexample { number, input, comparison })| {
            json!({"number": number, "input": input, "comparison": comparison_json(*puzzle, comparison)})
        });
        json!({"agrees": found.is_none(), "counterexample": found})
    }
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
fn table<'a>(comparisons: impl IntoIterator<Item = (Puzzle, &'a Comparison)>) -> Vec<String> {
    let mut cells = vec![["puzzle", "method", "answer", "time", "verdict"].map(String::from)];
    let mut reasons = Vec::new();
    for (puzzle, Comparison { question, answer, time, rows }) in comparisons {
        let puzzle = || puzzle.name().to_owned();
        cells.push([puzzle(), format!("native: {question}"), answer.clone(), milliseconds(*time), "".into()]);
        for Row { method, answer, time, verdict } in rows {
            let (verdict, reason) = name_and_reason(verdict);
            cells.push([puzzle(), method.clone(), answer.clone(), milliseconds(*time), verdict.into()]);
            reasons.extend(reason.map(|reason| format!("{method} {verdict}: {reason}")));
        }
    }
    [output::table(&cells, &[3]), vec![String::new()], reasons].concat()
}

fn comparison_json(puzzle: Puzzle, comparison: &Comparison) -> Value {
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
        "puzzle": puzzle.name(),
        "question": comparison.question,
        "answer": comparison.answer,
        "seconds": comparison.time.as_secs_f64(),
        "rows": comparison.rows.iter().map(row_json).collect::<Value>(),
    })
}
