//! Finds where one of several literals may begin, as in `ab|cd|xy`, by their first two units.

use crate::text::Unit;

use super::ir::{Block, Note, Step};

/// The alternatives take turns at eight bits. An entry has the bits of those with that unit in that place.
#[derive(Debug)]
pub struct Openings([[u8; 256]; 2]);

/// Units that share their low byte share an entry, which only lets more places through.
#[inline(always)]
fn entry(code: u16) -> usize {
    usize::from(code as u8)
}

impl Openings {
    /// `steps` begins with the first step that consumes anything.
    pub fn new(steps: &[Step], blocks: &[Block]) -> Option<Self> {
        let Step::Choice(branches) = steps.first()? else { return None };
        let mut tables = [[0; 256]; 2];
        for (index, &branch) in branches.iter().enumerate() {
            let mut steps = blocks[branch].steps.iter();
            let Step::Literal(units) = steps.find(|step| !matches!(step, Step::Note(Note::Mark { .. })))? else {
                return None;
            };
            for (table, &unit) in tables.iter_mut().zip(units.first_chunk::<2>()?) {
                table[entry(unit)] |= 1 << (index % 8);
            }
        }
        Some(Self(tables))
    }

    #[inline(never)]
    pub fn find<U: Unit>(&self, text: &[U]) -> Option<usize> {
        let [first, second] = &self.0;
        text.windows(2).position(|pair| first[entry(pair[0].code())] & second[entry(pair[1].code())] != 0)
    }
}
