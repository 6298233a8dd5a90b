//! The text as it was when a round began, kept as its differences from the text now.
//!
//! Edits can undo each other, so that there have been some does not show that a round changed anything.

use crate::limits::{BudgetVec, Exceeded, Limits};
use crate::text::{Buffer, Rope, Span};

use super::edits::Edits;

/// Texts are compared this many units at a time, since a difference usually comes early.
const COMPARED_AT_ONCE: usize = 128;

/// A part of the old text that no edit has touched.
#[derive(Clone, Copy)]
struct Stretch {
    then: usize,
    now: usize,
    len: usize,
}

impl Stretch {
    fn skip(&mut self, len: usize) {
        *self = Self { then: self.then + len, now: self.now + len, len: self.len - len };
    }
}

#[derive(Default)]
pub struct Snapshot {
    len: usize,
    kept: BudgetVec<Stretch>,
    next_kept: BudgetVec<Stretch>,
    /// The places of all other parts in the old text. Their units follow each other in `lost_units`.
    lost: BudgetVec<Span>,
    lost_units: Buffer,
}

impl Snapshot {
    #[inline]
    pub fn take(&mut self, text: &Rope, limits: &Limits) -> Result<(), Exceeded> {
        self.len = text.len();
        self.kept.clear();
        self.lost.clear();
        self.lost_units.clear();
        self.kept.push(Stretch { then: 0, now: 0, len: self.len }, limits)
    }

    /// Takes account of edits to the text. Returns how many stretches that took.
    #[inline]
    pub fn follow(&mut self, edits: &Edits, limits: &Limits) -> Result<usize, Exceeded> {
        self.next_kept.clear();
        let (mut rest, mut shift) = (edits.list(), 0);
        for mut stretch in self.kept.iter().copied() {
            while let [edit, later @ ..] = rest
                && edit.old.start() < stretch.now + stretch.len
            {
                if let Some(len @ 1..) = edit.old.start().checked_sub(stretch.now) {
                    self.next_kept.push(Stretch { now: stretch.now.wrapping_add(shift), len, ..stretch }, limits)?;
                    stretch.skip(len);
                }
                if let len @ 1.. = edit.old.end().saturating_sub(stretch.now).min(stretch.len) {
                    let part = Span::new(0, len).shifted(stretch.now - edit.old.start());
                    self.lost_units.try_append_part(edits.removed(edit), part, limits)?;
                    self.lost.push(Span::new(stretch.then, stretch.then + len), limits)?;
                    stretch.skip(len);
                }
                if edit.old.end() > stretch.now {
                    break;
                }
                (rest, shift) = (later, edit.new.end().wrapping_sub(edit.old.end()));
            }
            if stretch.len > 0 {
                self.next_kept.push(Stretch { now: stretch.now.wrapping_add(shift), ..stretch }, limits)?;
            }
        }
        std::mem::swap(&mut self.kept, &mut self.next_kept);
        Ok(self.kept.len())
    }

    /// Whether the text is as it was. This uses the snapshot up.
    pub fn equals(&mut self, text: &mut Rope, limits: &Limits) -> Result<bool, Exceeded> {
        if text.len() != self.len {
            return Ok(false);
        }
        let mut start = 0;
        for &place in self.lost.iter() {
            if text.part(place, limits)? != self.lost_units.view().slice(Span::new(start, start + place.len())) {
                return Ok(false);
            }
            start += place.len();
        }
        for stretch in self.kept.iter().filter(|stretch| stretch.then != stretch.now) {
            for (index, start) in (0..stretch.len).step_by(COMPARED_AT_ONCE).enumerate() {
                limits.check_clock_at(index)?;
                let part = Span::new(start, stretch.len.min(start + COMPARED_AT_ONCE));
                self.lost_units.clear();
                self.lost_units.try_append(text.part(part.shifted(stretch.now), limits)?, limits)?;
                if text.part(part.shifted(stretch.then), limits)? != self.lost_units.view() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
