//! Comparisons as a table, or as JSON.

use std::time::Duration;

use serde_json::{Value, json};

use retina::puzzles::compare::{Comparison, Counterexample, Rivals, Row};

pub fn text(comparisons: &[Comparison], field: &[Rivals]) -> String {
    let rows = || comparisons.iter().flat_map(|comparison| &comparison.rows);
    let agreeing = rows().filter(|row| row.verdict.name_and_reason().1.is_none()).count();
    let mut lines = table(comparisons);
    lines.extend(field.iter().flat_map(known_flaws));
    lines.push(format!("Agreement with the native solvers: {agreeing} of {}.", rows().count()));
    lines.join("\n")
}

pub fn json(comparisons: &[Comparison], agrees: bool) -> String {
    json!({"agrees": agrees, "comparisons": comparisons.iter().map(comparison_json).collect::<Value>()}).to_string()
}

/// The outcome of `--random`.
pub struct Hunt<'a> {
    pub count: u64,
    pub passed: Vec<&'a Rivals>,
    pub found: Option<Counterexample>,
}

impl Hunt<'_> {
    pub fn text(&self) -> String {
        let passed = |rivals: &&Rivals| format!("{}: all agree on {} random inputs.", rivals.puzzle.name(), self.count);
        let mut lines: Vec<_> = self.passed.iter().map(passed).collect();
        lines.extend(self.passed.iter().copied().flat_map(known_flaws));
        if let Some(Counterexample { number, input, oddities, comparison }) = &self.found {
            lines.push(format!(
                "{}: random input {number} shows a difference. It shrinks to:\n",
                comparison.puzzle.name()
            ));
            lines.push(format!("    {input:?}\n"));
            lines.extend(oddities.iter().map(|oddity| format!("Note that {oddity}.\n")));
            lines.extend(table(std::slice::from_ref(comparison)));
        }
        lines.join("\n")
    }

    pub fn json(&self) -> String {
        let found = self.found.as_ref().map(|found| {
            json!({"number": found.number, "input": found.input, "comparison": comparison_json(&found.comparison)})
        });
        json!({"agrees": found.is_none(), "counterexample": found}).to_string()
    }
}

fn known_flaws(rivals: &Rivals) -> impl Iterator<Item = String> {
    rivals.solutions.iter().filter_map(|solution| {
        Some(format!("{}, as published, does not apply to {}.", solution.name, solution.known_flaws?.description))
    })
}

/// The table, a blank line, and the reason for each verdict that has one.
fn table(comparisons: &[Comparison]) -> Vec<String> {
    let milliseconds = |time: Duration| format!("{:.2} ms", time.as_secs_f64() * 1e3);
    let mut cells = vec![["puzzle", "method", "answer", "time", "verdict"].map(String::from)];
    let mut reasons = Vec::new();
    for Comparison { puzzle, question, answer, time, rows } in comparisons {
        cells.push([
            puzzle.name().into(),
            format!("native: {question}"),
            answer.clone(),
            milliseconds(*time),
            "".into(),
        ]);
        for Row { method, answer, time, verdict } in rows {
            let (verdict, reason) = verdict.name_and_reason();
            cells.push([puzzle.name().into(), method.clone(), answer.clone(), milliseconds(*time), verdict.into()]);
            reasons.extend(reason.map(|reason| format!("{method} {verdict}: {reason}")));
        }
    }
    let [puzzles, methods, answers, times] =
        [0, 1, 2, 3].map(|column| cells.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60));
    let aligned = cells.iter().map(|[puzzle, method, answer, time, verdict]| {
        format!("{puzzle:puzzles$}  {method:methods$}  {answer:answers$}  {time:>times$}  {verdict}")
            .trim_end()
            .to_owned()
    });
    aligned.chain([String::new()]).chain(reasons).collect()
}

fn comparison_json(comparison: &Comparison) -> Value {
    let row_json = |row: &Row| {
        let (verdict, reason) = row.verdict.name_and_reason();
        json!({
            "method": row.method,
            "answer": row.answer,
            "seconds": row.time.as_secs_f64(),
            "verdict": verdict,
            "reason": reason,
        })
    };
    json!({
        "puzzle": comparison.puzzle.name(),
        "question": comparison.question,
        "answer": comparison.answer,
        "seconds": comparison.time.as_secs_f64(),
        "rows": comparison.rows.iter().map(row_json).collect::<Value>(),
    })
}
