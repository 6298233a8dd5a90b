//! The module of the Golf tab. `protocol/src/golf.rs` has the shape of its request and replies.

#![no_main]

use std::sync::Arc;
use std::time::Duration;

use retina::golf::{self, GolfError, Golfer};
use retina::harness::{CaseFile, visible};
use retina::share::{ByteCount, Submission};
use retina_playground::source::join;
use retina_playground::{clock, dispatch, respond};
use retina_protocol::editor::Parts;
use retina_protocol::golf::{Outcome, Remark, Request, Step, Task};

#[expect(unsafe_code, reason = "an export has to keep its name")]
#[unsafe(no_mangle)]
extern "C" fn call() {
    dispatch(|Request::Golf(call)| respond(call, search));
}

fn search(given: Task, notify: fn(Vec<Step>)) -> Result<Outcome, String> {
    let task = task(&given)?;
    let golfer = Golfer::new(&task, Arc::new(clock), Arc::default()).map_err(|error| match error {
        GolfError::Malformed(error) => format!("the program has an error: {error}"),
        error => error.to_string(),
    })?;
    let shown = |steps: &[golf::Step]| shown_steps(steps, &task.code, &given.program);
    let report = || notify(shown(&golfer.steps()));
    report();
    golfer.work(0, 1, &report);
    let outcome = golfer.finish();
    let remark = |golf::Remark { mut text, is_warning, wants_regex }| {
        text += if wants_regex { ". Say above what an input looks like" } else { "" };
        Remark { text, is_warning }
    };
    let remarks = outcome.remarks().into_iter().map(remark).collect();
    Ok(Outcome { steps: shown(&outcome.steps), summary: outcome.summary(), remarks })
}

fn task(given: &Task) -> Result<golf::Task, String> {
    let Task { dialect, extensions, .. } = *given;
    let parts =
        Parts { header: String::new(), program: given.program.clone(), footer: String::new(), dialect, extensions };
    let source = join(&parts).source;
    if source.goes_beyond_original() {
        return Err("a golfed program has to run in the original interpreter, which has no extensions and no \
                    arguments; turn them off in Settings, or on the #! line"
            .into());
    }
    let Submission { code, dialect, .. } = Submission::of_source(&source);
    let file = CaseFile::parse(given.cases.as_bytes()).map_err(|error| format!("the cases cannot be read: {error}"))?;
    let generate = Some(given.generate.clone()).filter(|regex| !regex.is_empty()).or(file.generate);
    let time = Duration::from_secs(given.seconds.into());
    Ok(golf::Task { code, dialect, cases: file.cases, generate, time, seed: given.seed.into() })
}

/// A step that cannot be written as the script that was given is left out, with those after it.
fn shown_steps(steps: &[golf::Step], code: &str, written: &str) -> Vec<Step> {
    let befores = [code].into_iter().chain(steps.iter().map(|step| step.program.as_str()));
    let shown = |(step, before): (&golf::Step, &str)| {
        let [old, new] = step.changed_lines(before).map(|lines| lines.into_iter().map(shown_line).collect());
        Some(Step {
            program: golf::in_place_of(written, &step.program)?,
            bytes: ByteCount::of(&step.program).bytes,
            saved: step.saved,
            reason: step.reason.clone(),
            trust: step.trust.name(),
            old,
            new,
        })
    };
    steps.iter().zip(befores).map_while(shown).collect()
}

/// In a program, a pilcrow is itself.
fn shown_line(line: &str) -> String {
    line.split('¶').map(visible).collect::<Vec<_>>().join("¶")
}
