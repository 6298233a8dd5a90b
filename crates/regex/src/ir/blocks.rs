//! A whole pattern in the intermediate form.

use crate::syntax::ast::{Assertion, Direction};
use crate::tuning::Tuning;

use super::step::{BlockId, Register, Step};
use super::storage::{Storage, Usage};
use super::summary::{Block, Summary};

pub struct Ir {
    /// The last is the whole pattern.
    pub blocks: Vec<Block>,
    /// These two have an item for each group.
    pub storage: Vec<Storage>,
    pub(super) usages: Vec<Usage>,
    pub registers: Register,
    pub wide: bool,
    pub tuning: Tuning,
}

impl Ir {
    pub fn root(&self) -> &Block {
        &self.blocks[self.blocks.len() - 1]
    }

    pub fn is_anchored_at_start(&self) -> bool {
        matches!(self.root().steps.first(), Some(Step::Assert(Assertion::Start)))
    }

    pub(super) fn allocate(&mut self, count: Register) -> Register {
        self.registers += count;
        self.registers - count
    }

    pub(super) fn add_block(&mut self, steps: Vec<Step>, direction: Direction) -> BlockId {
        let summary = Summary::of_steps(&steps, direction, &self.blocks);
        self.blocks.push(Block { steps, direction, summary });
        self.blocks.len() - 1
    }
}
