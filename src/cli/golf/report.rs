//! The outcome of a golf, as text or as JSON.

use retina::golf::{Evidence, Outcome, Remark, Step, Task};
use serde_json::{Value, json};

use crate::cli::harness::output::{BAD, GOOD};
use crate::cli::message::{self, counted, printable};

pub fn warn(outcome: &Outcome) {
    const HELP: &str = "say what an input looks like, with --generate REGEX or `generate` in the case file";
    for Remark { text, is_warning, wants_regex } in outcome.remarks() {
        match (is_warning, wants_regex.then_some(HELP)) {
            (true, help) => message::warning(&text, help),
            (false, Some(help)) => message::note(&format!("{text}; for more, {help}")),
            (false, None) => message::note(&text),
        }
    }
}

pub fn text(outcome: &Outcome, task: &Task, name: &str) -> String {
    let befores = [&task.code].into_iter().chain(outcome.steps.iter().map(|step| &step.program));
    let mut paragraphs: Vec<String> =
        outcome.steps.iter().zip(befores).map(|(step, before)| step_text(step, before)).collect();
    let summary = format!("{name}: {}", outcome.summary());
    paragraphs.extend([summary, outcome.program.split('\n').map(printable_line).collect::<Vec<_>>().join("\n")]);
    paragraphs.join("\n\n")
}

fn step_text(step: &Step, before: &str) -> String {
    let [old, new] = step.changed_lines(before);
    let mut lines = vec![format!("{}, {}: {}", counted(step.saved, "byte"), step.trust.name(), step.reason)];
    for (sign, style, changed) in [('-', BAD, old), ('+', GOOD, new)] {
        lines.extend(changed.iter().map(|line| format!("  {style}{sign} {}{style:#}", printable_line(line))));
    }
    lines.join("\n")
}

/// A tab does no harm, and a program that is copied from the screen needs it.
fn printable_line(line: &str) -> String {
    line.split('\t').map(printable).collect::<Vec<_>>().join("\t")
}

pub fn json(outcome: &Outcome) -> Value {
    let step = |step: &Step| json!({"saved": step.saved, "reason": step.reason, "trust": step.trust.name(), "program": step.program});
    let (inputs, tried_all) = match outcome.evidence {
        Evidence::Generated { inputs, are_all, left_out } => (inputs, are_all && left_out == 0),
        _ => (0, false),
    };
    json!({
        "program": outcome.program,
        "bytes": outcome.bytes,
        "original_bytes": outcome.original_bytes,
        "steps": outcome.steps.iter().map(step).collect::<Value>(),
        "inputs": inputs,
        "tried_all": tried_all,
        "candidates": outcome.candidates,
    })
}
