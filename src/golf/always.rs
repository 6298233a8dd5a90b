//! The steps that hold for every input. The code is read as the original interpreter reads it, and is never run. A
//! malformed program has no steps.

use super::edit::{Edit, Trick};
use super::hazards::Hazards;
use super::layout::{Layout, lines_of};
use super::meaning::{Meaning, Reader};
use super::rules::RULES;
use super::step::{Step, Trust, bytes};
use crate::Dialect;
use crate::compile::{Cache, Compiled};

/// Holds edits to the meaning of the given program.
struct Judge {
    reader: Reader,
    meaning: Meaning,
    allowed: Hazards,
}

impl Judge {
    fn new(code: &str, dialect: Dialect) -> Option<(Self, Layout)> {
        let mut reader = Reader::default();
        let (meaning, allowed) = (reader.meaning(code, dialect)?, hazards(code, dialect)?);
        Some((Self { reader, meaning, allowed }, Layout::new(code, dialect)?))
    }

    /// The step that an edit makes, if it saves bytes and changes nothing.
    fn step(&mut self, rule: &Trick, edit: Edit, Layout { code, dialect, .. }: &Layout) -> Option<Step> {
        let program = edit.apply(code)?;
        let saved = bytes(code).saturating_sub(bytes(&program));
        let holds = saved > 0
            && self.reader.meaning(&program, *dialect)? == self.meaning
            && self.allowed.contains(hazards(&program, *dialect)?);
        holds.then(|| Step { program, saved, reason: rule.reason.into(), trust: Trust::Always })
    }
}

fn hazards(code: &str, dialect: Dialect) -> Option<Hazards> {
    Some(Hazards::of(&Compiled::new(lines_of(code, dialect), &mut Cache::default()).ok()?))
}

/// Applies the rules until none saves a byte, or `may_go_on` says no.
pub fn always_steps(code: &str, dialect: Dialect, may_go_on: &dyn Fn() -> bool) -> Vec<Step> {
    let mut steps = Vec::new();
    let Some((mut judge, mut layout)) = Judge::new(code, dialect) else { return steps };
    loop {
        let known = steps.len();
        for rule in &RULES {
            // Those that have failed are still in front, so a long program is not tried again from its start.
            let mut failed = 0;
            loop {
                let mut edits = rule.savings(&layout).into_iter().enumerate().skip(failed).take_while(|_| may_go_on());
                let Some((index, step)) = edits.find_map(|(index, it)| Some((index, judge.step(rule, it, &layout)?)))
                else {
                    break;
                };
                let Some(next) = Layout::new(&step.program, dialect) else { break };
                steps.push(step);
                (layout, failed) = (next, index);
            }
        }
        if steps.len() == known {
            return steps;
        }
    }
}

/// Each step that can be the first, for an editor to offer.
pub fn always_choices(code: &str, dialect: Dialect, may_go_on: &dyn Fn() -> bool) -> Vec<Step> {
    let mut steps = Vec::<Step>::new();
    let Some((mut judge, layout)) = Judge::new(code, dialect) else { return steps };
    let edits = RULES.iter().flat_map(|rule| rule.savings(&layout).into_iter().map(move |edit| (rule, edit)));
    for (rule, edit) in edits.take_while(|_| may_go_on()) {
        let step = judge.step(rule, edit, &layout);
        steps.extend(step.filter(|step| steps.iter().all(|known| known.program != step.program)));
    }
    steps
}
