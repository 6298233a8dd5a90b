//! The outcome of a golf, as text or as JSON.

use retina::golf::{Evidence, Outcome, Step, Task, Trust};
use serde_json::{Value, json};

use crate::cli::harness::output::{BAD, GOOD};
use crate::cli::message::{self, counted, printable};

/// Says why the result may be wrong, or could be shorter.
pub fn warn(outcome: &Outcome, task: &Task) {
    const HELP: &str = "say what an input looks like, with --generate REGEX or `generate` in the case file";
    if task.generate.is_some() && matches!(outcome.evidence, Evidence::Nothing | Evidence::Cases) {
        message::warning("the program fails, or takes too long, on every input drawn from the regex", None);
    }
    match outcome.evidence {
        Evidence::Nothing => message::note(&format!("with no inputs, only `always` steps are taken; for more, {HELP}")),
        Evidence::Random => message::note("the program has random stages, so only `always` steps are taken"),
        Evidence::Cases => {
            let text = format!(
                "{} prove little: the result may be wrong on any other input",
                counted(task.cases.len(), "case")
            );
            message::warning(&text.replace("case prove", "case proves"), Some(HELP));
        }
        Evidence::Generated { left_out: left_out @ 1.., .. } => {
            let inputs = counted(left_out, "generated input");
            message::warning(
                &format!("the program fails, or takes too long, on {inputs}; the result may differ there"),
                None,
            );
        }
        Evidence::Generated { .. } => {}
    }
}

pub fn text(outcome: &Outcome, task: &Task, name: &str) -> String {
    let befores = [&task.code].into_iter().chain(outcome.steps.iter().map(|step| &step.program));
    let mut paragraphs: Vec<String> =
        outcome.steps.iter().zip(befores).map(|(step, before)| step_text(step, before)).collect();
    let (old, new) = (outcome.original_bytes, counted(outcome.bytes, "byte"));
    let mut summary = match outcome.steps.is_empty() {
        true => format!("{name}: {new}, and nothing shorter was found."),
        false => format!("{name}: from {old} to {new}."),
    };
    let cases = counted(task.cases.len(), "case");
    match outcome.evidence {
        _ if outcome.steps.is_empty() => {}
        _ if outcome.steps.iter().all(|step| step.trust == Trust::Always) => {
            summary += " It prints the same for every input."
        }
        Evidence::Generated { inputs, are_all, left_out } => {
            let cases = if task.cases.is_empty() { String::new() } else { format!("{cases} and ") };
            let all = if are_all && left_out == 0 { ": no others can be drawn from the regex" } else { "" };
            summary += &format!(" It agrees on {cases}{}{all}.", counted(inputs, "generated input"));
        }
        _ => summary += &format!(" It passes {cases}."),
    }
    paragraphs.extend([summary, outcome.program.split('\n').map(printable_line).collect::<Vec<_>>().join("\n")]);
    paragraphs.join("\n\n")
}

/// The reason, and the lines from the first to the last that changed.
fn step_text(step: &Step, before: &str) -> String {
    let [old, new] = [before, &step.program].map(|code| code.split('\n').collect::<Vec<_>>());
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    let mut lines = vec![format!("{}, {}: {}", counted(step.saved, "byte"), step.trust.name(), step.reason)];
    for (sign, style, code) in [('-', BAD, old), ('+', GOOD, new)] {
        let changed = code[start..code.len() - end].iter();
        lines.extend(changed.map(|line| format!("  {style}{sign} {}{style:#}", printable_line(line))));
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
