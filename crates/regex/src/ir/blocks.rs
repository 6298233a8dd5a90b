//! A whole pattern in the intermediate form.

use crate::syntax::Direction;
use crate::tuning::Tuning;

use super::storage::{Storage, Usage};
use super::{Block, BlockId, Register, Step, Summary};

#[derive(Debug)]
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
