//! Rewrites that make steps cheaper. None changes what matches, or in which order.

use super::ir::{Block, BlockId, Effect, Note, Run, Source, Step, Stride, Tally};
use super::lower::Lowered;
use super::set::Set;
use super::syntax::ast::{Assertion, Direction, Quantifier, UNBOUNDED};
use super::syntax::class::Class;

/// Appends a step, or cheaper ones that do the same.
pub fn push(step: Step, in_loop: bool, out: &mut Lowered, steps: &mut Vec<Step>) {
    let step = match step {
        Step::Unit(set) => set.only().map_or(Step::Unit(set), |unit| Step::Literal(vec![unit])),
        Step::Choice(branches) => choice_of_units(&branches, out).map_or(Step::Choice(branches), Step::Unit),
        Step::Look { body, negated } => simple_look(&out.blocks[body], negated, out.wide).unwrap_or(step),
        Step::Loop(body, quantifier) => match loop_as_run(body, quantifier, in_loop, out) {
            Some(run) => return run.into_iter().for_each(|step| merge(step, out.wide, steps)),
            None => step,
        },
        _ => step,
    };
    merge(step, out.wide, steps);
}

/// The step as a run of single units, if it is one.
fn as_run(step: &Step, wide: bool) -> Option<(Set, Quantifier)> {
    let exactly = |count: usize| Quantifier { min: count as u32, max: count as u32, lazy: false };
    match step {
        Step::Literal(units) if units.iter().all(|&unit| unit == units[0]) => {
            Some((Set::of_unit(*units.first()?, wide), exactly(units.len())))
        }
        Step::Unit(set) => Some((set.clone(), exactly(1))),
        Step::Run(Run { set, stride: 1, quantifier, budget: None, copies: 0 }) => Some((set.clone(), *quantifier)),
        _ => None,
    }
}

pub fn single_unit(steps: &[Step], wide: bool) -> Option<Set> {
    let [step] = steps else { return None };
    as_run(step, wide).filter(|(_, quantifier)| quantifier.min == 1 && quantifier.max == 1).map(|(set, _)| set)
}

/// `ab` is one literal, and `\d\d+` one run.
fn merge(step: Step, wide: bool, steps: &mut Vec<Step>) {
    match (steps.last_mut(), &step) {
        (Some(Step::Literal(units)), Step::Literal(more)) => return units.extend(more),
        (Some(previous), _) => {
            if let Some((set, second)) = as_run(&step, wide)
                && let Some((previous_set, first)) = as_run(previous, wide)
                && set == previous_set
                && (first.min == first.max || second.min == second.max)
                && let min @ ..UNBOUNDED = first.min + second.min
            {
                let lazy = if first.min == first.max { second.lazy } else { first.lazy };
                let quantifier = Quantifier { min, max: (first.max + second.max).min(UNBOUNDED), lazy };
                *previous = Step::Run(Run { set, stride: 1, quantifier, budget: None, copies: 0 });
                return;
            }
        }
        (None, _) => {}
    }
    steps.push(step);
}

/// `a|b|\d` is a set.
fn choice_of_units(branches: &[BlockId], out: &Lowered) -> Option<Set> {
    let mut sets = branches.iter().map(|&branch| single_unit(&out.blocks[branch].steps, out.wide));
    let first = sets.next()??;
    sets.try_fold(first, |all, set| all.union(&set?))
}

/// `(?!)`, `(?<=a)` and `(?!\1)` need no backtrack entry.
fn simple_look(body: &Block, negated: bool, wide: bool) -> Option<Step> {
    match body.steps[..] {
        [] if negated => Some(Step::Fail),
        [Step::Echo { echo, min: 1, max: 1, .. }] if negated => Some(Step::NoEcho(echo)),
        _ => single_unit(&body.steps, wide).map(|set| Step::Peek { set, side: body.direction, negated }),
    }
}

/// `a*`, `(?:..)*` and `\1*` are runs. So are `(.)*` and `(?<-1>.)*`, whose groups are settled afterwards.
fn loop_as_run(body: BlockId, quantifier: Quantifier, in_loop: bool, out: &mut Lowered) -> Option<Vec<Step>> {
    let block = &out.blocks[body];
    let (consumer, notes) = block.steps.split_first()?;
    let mut effects: Vec<(Effect, u32)> = Vec::new();
    for note in notes {
        let (effect, group) = match *note {
            Step::Note(Note::Count(group)) => (Effect::Count, group),
            Step::Note(Note::Uncount(group)) => (Effect::Uncount, group),
            Step::Note(Note::PushWidth { stack, width })
                if !out.usages[stack as usize].depth && block.summary.width() == Some(width as usize) =>
            {
                (Effect::Push, stack)
            }
            _ => return None,
        };
        let clashes = |&(other, other_group): &(Effect, u32)| {
            other_group == group || (other, effect) == (Effect::Uncount, Effect::Uncount)
        };
        if quantifier.max == 1 || effects.iter().any(clashes) {
            return None;
        }
        effects.push((effect, group));
    }
    let budget = effects.iter().find(|(effect, _)| *effect == Effect::Uncount).map(|&(_, group)| group);

    let (run, stride) = match *consumer {
        Step::Echo { echo, min: 1, max: 1, uses, shortest }
            if echo.is_verbatim() && !quantifier.lazy && budget.is_none() && (notes.is_empty() || shortest > 0) =>
        {
            (
                Step::Echo { echo, min: quantifier.min, max: quantifier.max, uses, shortest },
                Stride::LengthOf(echo.source),
            )
        }
        _ => {
            let (set, Quantifier { min: stride, .. }) = as_run(consumer, out.wide).filter(|(_, q)| q.min == q.max)?;
            (Step::Run(Run { set, stride, quantifier, budget, copies: 0 }), Stride::Fixed(stride))
        }
    };
    if effects.is_empty() {
        return Some(vec![run]);
    }
    let from = out.allocate(1);
    let tallies =
        effects.into_iter().map(|(effect, group)| Step::Note(Note::Tally(Tally { effect, group, from, stride })));
    Some([Step::Note(Note::Mark { register: from, undo: in_loop }), run].into_iter().chain(tallies).collect())
}

/// The rewrites that look at a step's neighbours.
pub fn neighbours(steps: &mut [Step], direction: Direction, wide: bool) {
    for index in 0..steps.len() {
        if let Some(peek) = one_sided_boundary(steps, index, direction, wide) {
            steps[index] = peek;
        }
        leave_room_for_copies(&mut steps[index..]);
    }
}

/// In `\b\w` and `\w\b`, one side of the boundary is known.
fn one_sided_boundary(steps: &[Step], index: usize, direction: Direction, wide: bool) -> Option<Step> {
    let Step::Assert(Assertion::Boundary { negated, ecmascript: false }) = steps[index] else { return None };
    let is_consumer = |step: &&Step| !matches!(step, Step::Note(_));
    let is_word = |step: &Step, literal_end: fn(&[u16]) -> Option<&u16>| match step {
        Step::Literal(units) => literal_end(units).is_some_and(|&unit| crate::text::category::is_name(unit)),
        Step::Unit(set) => set.has_only_name_characters(),
        Step::Run(run) => run.quantifier.min > 0 && run.set.has_only_name_characters(),
        _ => false,
    };
    let side = if steps[index + 1..].iter().find(is_consumer).is_some_and(|next| is_word(next, <[u16]>::first)) {
        direction.opposite()
    } else if steps[..index].iter().rfind(is_consumer).is_some_and(|previous| is_word(previous, <[u16]>::last)) {
        direction
    } else {
        return None;
    };
    Some(Step::Peek { set: Set::of_class(&Class::name_characters(), wide), side, negated: !negated })
}

/// In `(a+)\1+`, the group can take at most half of the `a`s.
fn leave_room_for_copies(steps: &mut [Step]) {
    use {Note::Mark, Step::Note as Noted};
    let [Noted(Mark { register: start, .. }), Step::Run(run), Noted(Mark { register: end, .. }), rest @ ..] = steps
    else {
        return;
    };
    if let Some(&Step::Echo { echo, min, .. }) = rest.iter().find(|step| !matches!(step, Noted(Mark { .. })))
        && echo.is_verbatim()
        && echo.source == Source::Pair(*start)
        && *end == *start + 1
    {
        run.copies = min;
    }
}
