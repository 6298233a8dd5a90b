//! The regex flags that stages inherit from those around them.

use crate::regex::Flags;
use crate::syntax::{Action, Kind, StageId, Tree};

/// For each flag, the innermost stage that toggles it.
pub type Origins = [Option<StageId>; Flags::LETTERS.len()];

/// For each stage, its own flags together with those it inherits.
pub fn effective(tree: &Tree) -> Vec<Flags> {
    inherit(tree, |inherited, id| inherited ^ tree.stages[id].options.flags)
}

pub fn origins(tree: &Tree) -> Vec<Origins> {
    inherit(tree, |mut origins: Origins, id| {
        tree.stages[id].options.flags.iter().for_each(|flag| origins[flag.bits().ilog2() as usize] = Some(id));
        origins
    })
}

/// For each stage, whether its own flags have a regex to act on.
pub fn reach_a_regex(tree: &Tree) -> Vec<bool> {
    let mut reach = Vec::with_capacity(tree.stages.len());
    for stage in &tree.stages {
        let passes = |&child: &StageId| reach[child] && tree.stages[child].kind.passes_inherited_flags();
        reach.push(match &stage.kind {
            Kind::Atomic(action, _) => *action != Action::Constant,
            kind => kind.children().iter().any(passes),
        });
    }
    reach
}

fn inherit<T: Copy + Default>(tree: &Tree, add_own: impl Fn(T, StageId) -> T) -> Vec<T> {
    let mut all = vec![T::default(); tree.stages.len()];
    // Going backward meets each stage before those inside it.
    for (id, stage) in tree.stages.iter().enumerate().rev() {
        all[id] = add_own(all[id], id);
        let passed = if stage.kind.passes_inherited_flags() { all[id] } else { add_own(T::default(), id) };
        stage.kind.children().iter().for_each(|&child| all[child] = passed);
    }
    all
}
