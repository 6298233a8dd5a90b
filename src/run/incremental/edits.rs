//! What one run of a stage changes.

use crate::limits::{BudgetVec, Exceeded, Limits};
use crate::text::{Buffer, Rope, Span, View, scan};

#[derive(Clone, Copy, Debug)]
pub struct Edit {
    /// What it replaces, in the text before any of the stage's edits.
    pub old: Span,
    /// What stands there instead, in the text after all of them.
    pub new: Span,
    /// Where copies of the two begin.
    removed: u32,
    inserted: u32,
}

/// Edits in text order, none of which overlap.
#[derive(Default)]
pub struct Edits {
    list: BudgetVec<Edit>,
    removed: Buffer,
    /// A replacement is built at the end of this, and then handed to [`Edits::push`].
    pub inserted: Buffer,
    /// Some edit changes the length of what it replaces.
    pub moves_text: bool,
}

impl Edits {
    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.removed.clear();
        self.inserted.clear();
        self.moves_text = false;
    }

    #[inline]
    pub fn list(&self) -> &[Edit] {
        &self.list
    }

    #[inline]
    pub fn removed(&self, edit: &Edit) -> View<'_> {
        self.removed.view().slice(Span { start: edit.removed, end: edit.removed + edit.old.len() as u32 })
    }

    #[inline]
    pub fn inserted(&self, edit: &Edit) -> View<'_> {
        self.inserted.view().slice(Span { start: edit.inserted, end: edit.inserted + edit.new.len() as u32 })
    }

    /// Replaces `old`, which stands at `position`, by what `inserted` has gained since it was `built` units long.
    ///
    /// What both begin or end with is no part of the edit.
    #[inline]
    pub fn push(&mut self, position: usize, old: View<'_>, built: usize, limits: &Limits) -> Result<(), Exceeded> {
        let new = self.inserted.tail(built);
        let prefix = match (old, new) {
            (View::Narrow(old), View::Narrow(new)) if old.len() > 32 => scan::common_prefix(old, new),
            _ => old.iter().zip(new.iter()).take_while(|(old, new)| old == new).count(),
        };
        let rest = |text: View<'_>| Span::new(prefix, text.len());
        let suffix = match (old.slice(rest(old)), new.slice(rest(new))) {
            (View::Narrow(old), View::Narrow(new)) if old.len() > 32 => scan::common_suffix(old, new),
            (old, new) => old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count(),
        };
        let common = prefix + suffix;
        let (old_len, new_len) = (old.len() - common, new.len() - common);
        if old_len == 0 && new_len == 0 {
            self.inserted.truncate(built);
            return Ok(());
        }
        let start = position + prefix;
        let new_start = self.list.last().map_or(start, |last| start - last.old.end() + last.new.end());
        limits.check_text(new_start + new_len)?;
        let edit = Edit {
            old: Span::new(start, start + old_len),
            new: Span::new(new_start, new_start + new_len),
            removed: self.removed.len() as u32,
            inserted: (built + prefix) as u32,
        };
        self.moves_text |= old_len != new_len;
        self.removed.try_append_part(old, Span::new(prefix, prefix + old_len), limits)?;
        self.list.push(edit, limits)
    }

    #[inline]
    pub fn apply(&self, text: &mut Rope, limits: &Limits) -> Result<(), Exceeded> {
        if let Some(last) = self.list.last() {
            limits.check_text(text.len() - last.old.end() + last.new.end())?;
        }
        for (index, edit) in self.list.iter().enumerate() {
            limits.check_clock_at(index)?;
            text.replace(Span::new(edit.new.start(), edit.new.start() + edit.old.len()), self.inserted(edit), limits)?;
        }
        Ok(())
    }
}
