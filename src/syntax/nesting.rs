//! Assembles stages into a tree as groups open and close.

use crate::diagnostic::{Problem, Result};
use crate::limits::MAX_NESTING;

use super::{Stage, StageId, Tree};

/// `Opener` is what a dialect remembers about a `(` until the group closes.
pub struct Nesting<Opener> {
    pub tree: Tree,
    depths: Vec<usize>,
    /// Each open group's opener, and the finished stages that come before it.
    open: Vec<(Opener, Vec<StageId>)>,
}

impl<Opener> Nesting<Opener> {
    pub fn new() -> Self {
        Self { tree: Tree::default(), depths: Vec::new(), open: Vec::new() }
    }

    /// Adds a stage that belongs nowhere yet.
    pub fn add(&mut self, stage: Stage) -> Result<StageId> {
        let below = stage.kind.children().iter().map(|&child| self.depths[child] + usize::from(!stage.is_implicit));
        let depth = below.max().unwrap_or(0);
        if depth > MAX_NESTING {
            return Err(Problem::TooDeep("stages").at(stage.span));
        }
        self.depths.push(depth);
        self.tree.stages.push(stage);
        Ok(self.tree.stages.len() - 1)
    }

    /// Makes a stage the next member of the innermost open group, or of the program.
    pub fn append(&mut self, stage: StageId) {
        self.tree.top.push(stage);
    }

    pub fn open(&mut self, opener: Opener) {
        self.open.push((opener, std::mem::take(&mut self.tree.top)));
    }

    pub fn has_open_group(&self) -> bool {
        !self.open.is_empty()
    }

    /// The opener and the members of the innermost group. With none open, all stages so far are the members.
    pub fn close(&mut self) -> (Option<Opener>, Vec<StageId>) {
        let (opener, outer) = self.open.pop().unzip();
        (opener, std::mem::replace(&mut self.tree.top, outer.unwrap_or_default()))
    }
}
