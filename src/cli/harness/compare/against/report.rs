//! What `--against` found, as text or as JSON.

use std::time::Duration;

use retina::harness::{Comparison, Verdict};
use serde_json::{Value, json};

use super::reference::ReferenceFailure;
use crate::cli::harness::output::{self, BAD, counted, milliseconds};
use crate::cli::message::printable;

/// One input, and what came of it.
pub struct Trial {
    pub name: String,
    pub input: String,
    pub outcome: Result<Comparison, ReferenceFailure>,
}

pub enum Random {
    AllAgree(u64),
    /// At the input of this number, from 1. Unless the reference failed, the trial is of what it shrank to.
    Stopped(u64, Box<Trial>),
}

impl Random {
    pub fn stopped(number: u64, input: String, outcome: Result<Comparison, ReferenceFailure>) -> Self {
        Self::Stopped(number, Box::new(Trial { name: format!("random input {number}"), input, outcome }))
    }
}

#[derive(Default)]
pub struct Report {
    program: String,
    pub given: Vec<Trial>,
    pub random: Option<Random>,
    /// The inputs that the reference answered. Neither they nor the times include shrinking.
    compared: usize,
    agreed: usize,
    program_time: Duration,
    reference_time: Duration,
}

impl Report {
    pub fn new(program: &str) -> Self {
        Self { program: program.into(), ..Self::default() }
    }

    pub fn count(&mut self, comparison: &Comparison) {
        self.compared += 1;
        self.agreed += usize::from(comparison.first_failure().is_none());
        self.program_time += comparison.rows[0].time;
        self.reference_time += comparison.time;
    }

    fn stop(&self) -> Option<(u64, &Trial)> {
        if let Some(Random::Stopped(number, trial)) = &self.random { Some((*number, trial)) } else { None }
    }

    pub fn agrees(&self) -> bool {
        self.stop().is_none() && self.given.iter().all(Trial::agrees)
    }

    pub fn text(&self) -> String {
        let mut paragraphs = Vec::new();
        if !self.given.is_empty() {
            let mut cells = vec![["input", &self.program, "reference", "verdict"].map(String::from)];
            cells.extend(self.given.iter().map(Trial::cells));
            paragraphs.push(output::table(&cells, &[1, 2]).join("\n"));
        }
        for trial in self.given.iter().filter(|trial| !trial.agrees()) {
            let heading = format!("On {}:", trial.name);
            paragraphs.push([heading, output::input_line(&trial.input), trial.details()].join("\n"));
        }
        match &self.random {
            Some(Random::AllAgree(count)) => {
                paragraphs.push(format!("No difference on {}.", counted(*count as usize, "random input")));
            }
            Some(Random::Stopped(number, trial)) => {
                let event = if trial.outcome.is_ok() { "shows a difference. It shrinks to" } else { "gets no answer" };
                paragraphs
                    .extend([format!("Random input {number} {event}:\n\n    {:?}", trial.input), trial.details()]);
            }
            None => {}
        }
        if self.compared > 0 {
            let Self { program, agreed, compared, .. } = self;
            let [own, other] = [self.program_time, self.reference_time].map(milliseconds);
            paragraphs.push(format!(
                "Agreement with the reference: {agreed} of {compared}.\nTime: {own} for {program}, {other} for the reference."
            ));
        }
        paragraphs.join("\n\n")
    }

    pub fn json(&self) -> Value {
        let stop = |is_answered: bool| {
            let (number, trial) = self.stop().filter(|(_, trial)| trial.outcome.is_ok() == is_answered)?;
            let mut entry = trial.json();
            entry["number"] = number.into();
            Some(entry)
        };
        let unanswered = self.given.iter().find(|trial| trial.outcome.is_err()).map(Trial::json);
        json!({
            "agrees": self.agrees(),
            "compared": self.compared,
            "seconds": self.program_time.as_secs_f64(),
            "reference_seconds": self.reference_time.as_secs_f64(),
            "comparisons": self.given.iter().map(Trial::json).collect::<Value>(),
            "counterexample": stop(true),
            "reference_failure": unanswered.or_else(|| stop(false)),
        })
    }
}

impl Trial {
    fn agrees(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|comparison| comparison.first_failure().is_none())
    }

    fn verdict_and_reason(&self) -> (&'static str, Option<String>) {
        match &self.outcome {
            Ok(comparison) => {
                let (verdict, reason) = comparison.rows[0].verdict.name_and_reason();
                (verdict, reason.map(printable))
            }
            Err(failure) => (failure.verdict(), Some(failure.to_string())),
        }
    }

    fn cells(&self) -> [String; 4] {
        let [own, other] = match &self.outcome {
            Ok(comparison) => [comparison.rows[0].time, comparison.time].map(milliseconds),
            Err(_) => ["-", "-"].map(String::from),
        };
        [self.name.clone(), own, other, self.verdict_and_reason().0.into()]
    }

    fn details(&self) -> String {
        let (verdict, reason) = self.verdict_and_reason();
        let reason = reason.unwrap_or_default();
        match &self.outcome {
            Ok(Comparison { answer, rows, .. }) if matches!(rows[0].verdict, Verdict::Disagrees(_)) => {
                // A final newline makes no difference, so it is not shown as one.
                let [expected, actual] = [answer, &rows[0].answer].map(|text| text.strip_suffix('\n').unwrap_or(text));
                output::diff_lines(("reference", expected), (&rows[0].method, actual)).join("\n")
            }
            Ok(comparison) => format!("  {BAD}{} {verdict}{BAD:#}: {reason}", comparison.rows[0].method),
            Err(_) => format!("  {BAD}{verdict}{BAD:#}: {reason}"),
        }
    }

    fn json(&self) -> Value {
        let ((verdict, reason), comparison) = (self.verdict_and_reason(), self.outcome.as_ref().ok());
        let row = comparison.map(|comparison| &comparison.rows[0]);
        json!({
            "name": self.name,
            "input": self.input,
            "verdict": verdict,
            "reason": reason,
            "output": row.map(|row| &row.answer),
            "reference_output": comparison.map(|comparison| &comparison.answer),
            "seconds": row.map(|row| row.time.as_secs_f64()),
            "reference_seconds": comparison.map(|comparison| comparison.time.as_secs_f64()),
        })
    }
}
