//! What `--against` found, as text or as JSON.

use retina::harness::{self, Comparison, Verdict};
use serde_json::{Value, json};

use super::reference::ReferenceFailure;
use crate::cli::harness::compare::report::{Report, Totals};
use crate::cli::harness::output::{self, BAD, milliseconds};
use crate::cli::message::printable;

type Trial = harness::Trial<ReferenceFailure>;

pub fn text(report: &Report<ReferenceFailure>, program: &str) -> String {
    let mut paragraphs = Vec::new();
    if !report.given.is_empty() {
        let mut rows = vec![["input", program, "reference", "verdict"].map(String::from)];
        rows.extend(report.given.iter().map(cells));
        paragraphs.push(output::table(&rows, &[1, 2]).join("\n"));
    }
    for trial in report.given.iter().filter(|trial| !trial.agrees()) {
        paragraphs.push([format!("On {}:", trial.name), output::input_line(&trial.input), details(trial)].join("\n"));
    }
    paragraphs.extend(report.passed.iter().map(|inputs| format!("No difference on {inputs}.")));
    if let Some((number, trial)) = &report.stop {
        let event = if trial.outcome.is_ok() { "shows a difference. It shrinks to" } else { "gets no answer" };
        paragraphs.extend([format!("Random input {number} {event}:\n\n    {:?}", trial.input), details(trial)]);
    }
    if let Totals { compared: compared @ 1.., agreed, time, reference_time } = report.totals {
        let [own, other] = [time, reference_time].map(milliseconds);
        paragraphs.push(format!(
            "Agreement with the reference: {agreed} of {compared}.\nTime: {own} for {program}, {other} for the reference."
        ));
    }
    paragraphs.join("\n\n")
}

pub fn json(report: &Report<ReferenceFailure>) -> Value {
    let stop = |is_answered: bool| {
        let (number, trial) = report.stop.as_ref().filter(|(_, trial)| trial.outcome.is_ok() == is_answered)?;
        let mut entry = trial_json(trial);
        entry["number"] = (*number).into();
        Some(entry)
    };
    let unanswered = report.given.iter().find(|trial| trial.outcome.is_err()).map(trial_json);
    json!({
        "agrees": report.agrees(),
        "compared": report.totals.compared,
        "tried_all": report.tried_all,
        "seconds": report.totals.time.as_secs_f64(),
        "reference_seconds": report.totals.reference_time.as_secs_f64(),
        "comparisons": report.given.iter().map(trial_json).collect::<Value>(),
        "counterexample": stop(true),
        "reference_failure": unanswered.or_else(|| stop(false)),
    })
}

fn verdict_and_reason(trial: &Trial) -> (&'static str, Option<String>) {
    match &trial.outcome {
        Ok(comparison) => {
            let (verdict, reason) = comparison.rows[0].verdict.name_and_reason();
            (verdict, reason.map(printable))
        }
        Err(failure) => (failure.verdict(), Some(failure.to_string())),
    }
}

fn cells(trial: &Trial) -> [String; 4] {
    let [own, other] = match &trial.outcome {
        Ok(comparison) => [comparison.rows[0].time, comparison.time].map(milliseconds),
        Err(_) => ["-", "-"].map(String::from),
    };
    [trial.name.clone(), own, other, verdict_and_reason(trial).0.into()]
}

fn details(trial: &Trial) -> String {
    let (verdict, reason) = verdict_and_reason(trial);
    let reason = reason.unwrap_or_default();
    match &trial.outcome {
        Ok(Comparison { answer, rows, .. }) if matches!(rows[0].verdict, Verdict::Disagrees(_)) => {
            // A final newline makes no difference, so it is not shown as one.
            let [expected, actual] = [answer, &rows[0].answer].map(|text| text.strip_suffix('\n').unwrap_or(text));
            output::diff_lines(("reference", expected), (&rows[0].method, actual)).join("\n")
        }
        Ok(comparison) => format!("  {BAD}{} {verdict}{BAD:#}: {reason}", comparison.rows[0].method),
        Err(_) => format!("  {BAD}{verdict}{BAD:#}: {reason}"),
    }
}

fn trial_json(trial: &Trial) -> Value {
    let ((verdict, reason), comparison) = (verdict_and_reason(trial), trial.outcome.as_ref().ok());
    let row = comparison.map(|comparison| &comparison.rows[0]);
    json!({
        "name": trial.name,
        "input": trial.input,
        "verdict": verdict,
        "reason": reason,
        "output": row.map(|row| &row.answer),
        "reference_output": comparison.map(|comparison| &comparison.answer),
        "seconds": row.map(|row| row.time.as_secs_f64()),
        "reference_seconds": comparison.map(|comparison| comparison.time.as_secs_f64()),
    })
}
