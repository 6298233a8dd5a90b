//! The steps that hold for every input.

use super::hazards::Hazards;
use super::layout::{Layout, lines_of};
use super::meaning::Reader;
use super::rules::RULES;
use super::step::{Step, Trust, bytes};
use crate::Dialect;
use crate::compile::{Cache, Compiled};

/// Applies the rules until none saves a byte, or `may_go_on` says no. The code is read as the original interpreter
/// reads it, and is never run. A malformed program has no steps.
pub fn always_steps(code: &str, dialect: Dialect, may_go_on: &dyn Fn() -> bool) -> Vec<Step> {
    let (mut reader, mut steps) = (Reader::default(), Vec::new());
    let hazards = |code: &str| Some(Hazards::of(&Compiled::new(lines_of(code, dialect), &mut Cache::default()).ok()?));
    let (Some(meaning), Some(allowed), Some(mut layout)) =
        (reader.meaning(code, dialect), hazards(code), Layout::new(code, dialect))
    else {
        return steps;
    };
    loop {
        let known = steps.len();
        for rule in &RULES {
            // Those that have failed are still in front, so a long program is not tried again from its start.
            let mut failed = 0;
            loop {
                let edits = rule.savings(&layout).into_iter().enumerate().skip(failed).take_while(|_| may_go_on());
                let mut candidates = edits.filter_map(|(index, edit)| Some((index, edit.apply(&layout.code)?)));
                let found = candidates.find(|(_, new)| {
                    bytes(new) < bytes(&layout.code)
                        && reader.meaning(new, dialect).is_some_and(|own| own == meaning)
                        && hazards(new).is_some_and(|own| allowed.contains(own))
                });
                let Some((index, next)) = found.and_then(|(index, new)| Some((index, Layout::new(&new, dialect)?)))
                else {
                    break;
                };
                let saved = bytes(&layout.code) - bytes(&next.code);
                steps.push(Step {
                    program: next.code.clone(),
                    saved,
                    reason: rule.reason.into(),
                    trust: Trust::Always,
                });
                (layout, failed) = (next, index);
            }
        }
        if steps.len() == known {
            return steps;
        }
    }
}
