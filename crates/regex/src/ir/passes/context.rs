//! The rewrites that look at a step's neighbours.

use crate::ir::{CharSet, Ir, Source, Step, Summary, Update};
use crate::syntax::{Assertion, Class, Direction};
use crate::tuning::Tuning;

pub fn apply_context(steps: &mut [Step], direction: Direction, ir: &Ir) {
    for index in 0..steps.len() {
        if ir.tuning.contains(Tuning::PEEKS)
            && let Some(peek) = one_sided_boundary(steps, index, direction, ir)
        {
            steps[index] = peek;
        }
        if ir.tuning.contains(Tuning::COPIES) {
            leave_room_for_copies(&mut steps[index..]);
        }
    }
}

/// In `\b\w` and `\w\b`, one side of the boundary is known.
fn one_sided_boundary(steps: &[Step], index: usize, direction: Direction, ir: &Ir) -> Option<Step> {
    let Step::Assert(Assertion::Boundary { negated, ecmascript: false }) = steps[index] else { return None };
    let is_consumer = |step: &&Step| !matches!(step, Step::Update(_));
    let is_word = |step: &Step, literal_end: fn(&[u16]) -> Option<&u16>| match step {
        Step::Literal(units) => literal_end(units).is_some_and(|&unit| crate::text::category::is_name(unit)),
        Step::Unit(set) => set.has_only_name_characters(),
        Step::Run(run) => run.quantifier.min > 0 && run.set.has_only_name_characters(),
        Step::Alternation(_) | Step::Loop(..) | Step::Backref { .. } => {
            let summary = Summary::of(step, direction, &ir.blocks);
            summary.shortest > 0 && CharSet::covering(summary.uses).has_only_name_characters()
        }
        _ => false,
    };
    let side = if steps[index + 1..].iter().find(is_consumer).is_some_and(|next| is_word(next, <[u16]>::first)) {
        direction.opposite()
    } else if steps[..index].iter().rfind(is_consumer).is_some_and(|previous| is_word(previous, <[u16]>::last)) {
        direction
    } else {
        return None;
    };
    Some(Step::Peek { set: CharSet::of_class(&Class::name_characters(), ir.wide), side, negated: !negated })
}

/// In `(a+)\1+`, the group can take at most half of the `a`s.
fn leave_room_for_copies(steps: &mut [Step]) {
    use Update::Save;
    let [
        Step::Update(Save { register: start, .. }),
        Step::Run(run),
        Step::Update(Save { register: end, .. }),
        rest @ ..,
    ] = steps
    else {
        return;
    };
    if let Some(&Step::Backref { backref, min, .. }) =
        rest.iter().find(|step| !matches!(step, Step::Update(Save { .. })))
        && backref.is_verbatim()
        && backref.source == Source::Pair(*start)
        && *end == *start + 1
    {
        run.copies = min;
    }
}
