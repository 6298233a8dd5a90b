//! The steps that hold for every input, each on its own, for an editor to offer.

use super::hazards::Hazards;
use super::layout::{Layout, lines_of};
use super::meaning::Reader;
use super::rules::RULES;
use super::step::{Step, Trust, bytes};
use crate::Dialect;
use crate::compile::{Cache, Compiled};

/// Each step starts from the given code, where those of [`always_steps`](super::always_steps) follow each other.
pub fn always_choices(code: &str, dialect: Dialect, may_go_on: &dyn Fn() -> bool) -> Vec<Step> {
    let (mut reader, mut steps) = (Reader::default(), Vec::<Step>::new());
    let hazards = |code: &str| Some(Hazards::of(&Compiled::new(lines_of(code, dialect), &mut Cache::default()).ok()?));
    let (Some(meaning), Some(allowed), Some(layout)) =
        (reader.meaning(code, dialect), hazards(code), Layout::new(code, dialect))
    else {
        return steps;
    };
    let edits = RULES.iter().flat_map(|rule| rule.savings(&layout).into_iter().map(|edit| (rule.reason, edit)));
    for (reason, edit) in edits.take_while(|_| may_go_on()) {
        if let Some(program) = edit.apply(code)
            && let saved @ 1.. = bytes(code).saturating_sub(bytes(&program))
            && steps.iter().all(|step| step.program != program)
            && reader.meaning(&program, dialect).is_some_and(|own| own == meaning)
            && hazards(&program).is_some_and(|own| allowed.contains(own))
        {
            steps.push(Step { program, saved, reason: reason.into(), trust: Trust::Always });
        }
    }
    steps
}
