//! The rewrites of a single step, and its merging with the one before.

use crate::ir::{Block, BlockId, BulkUpdate, CharSet, Effect, Ir, Run, Step, Stride, Update};
use crate::syntax::{Quantifier, UNBOUNDED};
use crate::tuning::Tuning;

use super::trie;

/// Appends a step, or cheaper ones that do the same.
pub fn push(step: Step, in_loop: bool, depth: usize, out: &mut Ir, steps: &mut Vec<Step>) {
    let (tuning, wide) = (out.tuning, out.wide);
    let mut append = |step| if tuning.contains(Tuning::MERGE) { merge(step, wide, steps) } else { steps.push(step) };
    match step {
        Step::Unit(set) => append(set.only().map_or(Step::Unit(set), |unit| Step::Literal(vec![unit]))),
        Step::Alternation(branches) => match alternation_as_set(&branches, out) {
            Some(set) => append(Step::Unit(set)),
            None if tuning.contains(Tuning::TRIE) && branches.len() > 2 && depth <= trie::MAX_NESTING => {
                trie::factor(&branches, out).into_iter().for_each(append);
            }
            None => append(Step::Alternation(branches)),
        },
        Step::Look { body, negated } if tuning.contains(Tuning::PEEKS) => {
            append(simple_look(&out.blocks[body], negated, wide).unwrap_or(step));
        }
        Step::Loop(body, quantifier) if tuning.contains(Tuning::RUNS) => {
            match loop_as_run(body, quantifier, in_loop, out) {
                Some(run) => run.into_iter().for_each(append),
                None => append(step),
            }
        }
        _ => append(step),
    }
}

/// The step as a run of single units, if it is one.
fn as_run(step: &Step, wide: bool) -> Option<(CharSet, Quantifier)> {
    let exactly = |count: usize| Quantifier { min: count as u32, max: count as u32, lazy: false };
    match step {
        Step::Literal(units) if units.iter().all(|&unit| unit == units[0]) => {
            Some((CharSet::of_unit(*units.first()?, wide), exactly(units.len())))
        }
        Step::Unit(set) => Some((set.clone(), exactly(1))),
        Step::Run(Run { set, stride: 1, quantifier, budget: None, copies: 0 }) => Some((set.clone(), *quantifier)),
        _ => None,
    }
}

pub fn single_unit(steps: &[Step], wide: bool) -> Option<CharSet> {
    let [step] = steps else { return None };
    as_run(step, wide).filter(|(_, quantifier)| quantifier.min == 1 && quantifier.max == 1).map(|(set, _)| set)
}

/// `ab` is one literal, and `\d\d+` and `.*.*` are one run each.
fn merge(step: Step, wide: bool, steps: &mut Vec<Step>) {
    match (steps.last_mut(), &step) {
        (Some(Step::Literal(units)), Step::Literal(more)) => return units.extend(more),
        (Some(previous), _) => {
            if let Some((set, second)) = as_run(&step, wide)
                && let Some((previous_set, first)) = as_run(previous, wide)
                && set == previous_set
                && (first.min == first.max || second.min == second.max || first.lazy == second.lazy)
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
fn alternation_as_set(branches: &[BlockId], out: &Ir) -> Option<CharSet> {
    if !out.tuning.contains(Tuning::MERGE) {
        return None;
    }
    let mut sets = branches.iter().map(|&branch| single_unit(&out.blocks[branch].steps, out.wide));
    let first = sets.next()??;
    sets.try_fold(first, |all, set| all.union(&set?))
}

/// `(?!)`, `(?<=a)` and `(?!\1)` need no backtrack entry.
fn simple_look(body: &Block, negated: bool, wide: bool) -> Option<Step> {
    match body.steps[..] {
        [] if negated => Some(Step::Fail),
        [Step::Backref { backref, min: 1, max: 1, .. }] if negated => Some(Step::NotBackref(backref)),
        _ => single_unit(&body.steps, wide).map(|set| Step::Peek { set, side: body.direction, negated }),
    }
}

/// `a*`, `(?:..)*` and `\1*` are runs. So are `(.)*` and `(?<-1>.)*`, whose groups are updated afterwards.
fn loop_as_run(body: BlockId, quantifier: Quantifier, in_loop: bool, out: &mut Ir) -> Option<Vec<Step>> {
    let block = &out.blocks[body];
    let (consumer, updates) = block.steps.split_first()?;
    let mut effects: Vec<(Effect, u32)> = Vec::new();
    for update in updates {
        let (effect, group) = match *update {
            Step::Update(Update::Count(group)) => (Effect::Count, group),
            Step::Update(Update::Uncount(group)) => (Effect::Uncount, group),
            Step::Update(Update::PushWidth { stack, width })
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
        Step::Backref { backref, min: 1, max: 1, group }
            if backref.is_verbatim()
                && !quantifier.lazy
                && budget.is_none()
                && (updates.is_empty() || group.shortest > 0) =>
        {
            let Quantifier { min, max, .. } = quantifier;
            (Step::Backref { backref, min, max, group }, Stride::LengthOf(backref.source))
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
    let bulk_updates = effects
        .into_iter()
        .map(|(effect, group)| Step::Update(Update::BulkUpdate(BulkUpdate { effect, group, from, stride })));
    Some([Step::Update(Update::Save { register: from, undo: in_loop }), run].into_iter().chain(bulk_updates).collect())
}
