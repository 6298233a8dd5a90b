//! Makes the branches of an alternation share their beginnings: `cat|dog|cow` becomes `c(?:at|ow)|dog`.

use crate::ir::{BlockId, CharSet, FirstSet, Ir, Run, Step, Summary};
use crate::syntax::Direction;

/// Beyond this many shared units, branches stay as they are. So do alternations that are nested deeper in the tree.
/// Together they bound the nesting that is added.
const MAX_DEPTH: usize = 32;
pub const MAX_NESTING: usize = 24;
/// How many earlier branches one is compared with, so that a huge alternation compiles in linear time.
const MAX_LOOKBACK: usize = 256;

/// Branches that begin alike, in their order.
struct Family {
    /// What they may begin with. `None` if they may be empty.
    first: Option<CharSet>,
    /// Each begins with exactly `first`, which can be taken off.
    is_open: bool,
    branches: Vec<Vec<Step>>,
}

/// The steps that do what an alternation of these blocks does. The blocks are emptied.
pub fn factor(branches: &[BlockId], ir: &mut Ir) -> Vec<Step> {
    let direction = ir.blocks[branches[0]].direction;
    let branches = branches.iter().map(|&branch| std::mem::take(&mut ir.blocks[branch].steps)).collect();
    alternation(branches, direction, 0, ir)
}

fn alternation(branches: Vec<Vec<Step>>, direction: Direction, depth: usize, ir: &mut Ir) -> Vec<Step> {
    let mut families: Vec<Family> = Vec::new();
    for steps in branches {
        let head = steps.first().and_then(|step| head(step, ir.wide)).filter(|_| depth < MAX_DEPTH);
        // A branch may move up past those that cannot match where it does.
        let rival = head.as_ref().and_then(|head| {
            let mut earlier = families.iter_mut().rev().take(MAX_LOOKBACK);
            earlier.find(|family| family.first.as_ref().is_none_or(|first| first.may_meet(head)))
        });
        match rival {
            Some(family) if family.is_open && family.first == head => family.branches.push(steps),
            _ => families.push(Family {
                is_open: head.is_some(),
                first: head.or_else(|| first_set(&steps, direction, ir)),
                branches: vec![steps],
            }),
        }
    }
    let mut branches: Vec<Vec<Step>> = families.into_iter().map(|family| share(family, direction, depth, ir)).collect();
    if branches.len() == 1 {
        return branches.remove(0);
    }
    vec![Step::Alternation(branches.into_iter().map(|steps| ir.add_block(steps, direction)).collect())]
}

fn share(mut family: Family, direction: Direction, depth: usize, ir: &mut Ir) -> Vec<Step> {
    let Some(head) = family.first.filter(|_| family.branches.len() > 1) else { return family.branches.remove(0) };
    family.branches.iter_mut().for_each(drop_head);
    let mut steps = alternation(family.branches, direction, depth + 1, ir);
    match (head.only(), steps.first_mut()) {
        (Some(unit), Some(Step::Literal(units))) => units.insert(0, unit),
        (Some(unit), _) => steps.insert(0, Step::Literal(vec![unit])),
        (None, _) => steps.insert(0, Step::Unit(head)),
    }
    steps
}

/// The set of which the step takes one unit first, without a choice.
fn head(step: &Step, wide: bool) -> Option<CharSet> {
    match step {
        Step::Literal(units) => Some(CharSet::of_unit(units[0], wide)),
        Step::Unit(set) => Some(set.clone()),
        Step::Run(Run { set, stride: 1, quantifier, budget: None, copies: 0 }) => {
            (quantifier.min > 0 && quantifier.min == quantifier.max).then(|| set.clone())
        }
        _ => None,
    }
}

fn drop_head(steps: &mut Vec<Step>) {
    match &mut steps[0] {
        Step::Literal(units) if units.len() > 1 => _ = units.remove(0),
        Step::Run(Run { quantifier, .. }) if quantifier.min > 1 => {
            quantifier.min -= 1;
            quantifier.max -= 1;
        }
        _ => _ = steps.remove(0),
    }
}

fn first_set(steps: &[Step], direction: Direction, ir: &Ir) -> Option<CharSet> {
    let summary = Summary::of_steps(steps, direction, &ir.blocks);
    (summary.passes == FirstSet::NONE).then(|| CharSet::covering(summary.first))
}
