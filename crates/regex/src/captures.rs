//! What a caller wants to know about groups, and the form in which it is told.

use crate::text::Span;

use crate::syntax::Slot;

/// How much of a group is read. The engine keeps no more than that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    Last,
    Count,
    Every,
}

/// One thing to record about each match. The slot is `None` if the pattern has no such group.
pub type Column = (Option<Slot>, Detail);

const ABSENT: Span = Span { start: u32::MAX, end: u32::MAX };
const UNSET: Span = Span { start: u32::MAX - 1, end: u32::MAX - 1 };

/// The recorded columns of a list of matches, one cell after another.
#[derive(Debug, Default, PartialEq)]
pub struct Records {
    /// A capture for [`Detail::Last`], a range of `lists` for [`Detail::Every`], and a length for [`Detail::Count`].
    cells: Vec<Span>,
    lists: Vec<Span>,
}

impl Records {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.lists.clear();
    }

    /// The index that the next cell will have.
    #[inline]
    pub fn next_cell(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.cells.len().max(self.lists.len())
    }

    pub(super) fn push_absent(&mut self) {
        self.cells.push(ABSENT);
    }

    #[inline]
    pub(super) fn push_last(&mut self, capture: Option<Span>) {
        self.cells.push(capture.unwrap_or(UNSET));
    }

    #[inline]
    pub(super) fn push_count(&mut self, count: usize) {
        self.cells.push(Span::new(0, count));
    }

    /// A transfer can leave a capture's end before its start, and then it does not count.
    #[inline]
    pub(super) fn push(&mut self, detail: Detail, newest_first: impl Iterator<Item = Span>) {
        let (mut captures, start) = (newest_first.filter(|span| span.start <= span.end), self.lists.len());
        match detail {
            Detail::Last => self.push_last(captures.next()),
            Detail::Count => self.push_count(captures.count()),
            Detail::Every => {
                self.lists.extend(captures);
                self.lists[start..].reverse();
                self.cells.push(Span::new(start, self.lists.len()));
            }
        }
    }

    /// The group's value, from a cell of [`Detail::Last`] or [`Detail::Every`].
    #[inline]
    pub fn last(&self, cell: usize, detail: Detail) -> Option<Span> {
        match detail {
            Detail::Every => self.every(cell).last().copied(),
            _ => Some(self.cells[cell]).filter(|span| span.start < UNSET.start),
        }
    }

    /// The number of captures, from a cell of [`Detail::Count`] or [`Detail::Every`]. `None` for an absent group.
    #[inline]
    pub fn count(&self, cell: usize) -> Option<usize> {
        Some(self.cells[cell]).filter(|&span| span != ABSENT).map(Span::len)
    }

    /// The captures, oldest first, from a cell of [`Detail::Every`].
    pub fn every(&self, cell: usize) -> &[Span] {
        self.lists.get(self.cells[cell].range()).unwrap_or_default()
    }
}
