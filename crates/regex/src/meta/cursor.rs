//! The rule for where the search for the next match begins.

use crate::syntax::Direction;
use crate::text::Span;

#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub from: usize,
    /// Where `\G` holds.
    pub search_start: usize,
    pub direction: Direction,
    pub(super) overlaps: bool,
    dotnet_search_start: bool,
}

impl Cursor {
    /// With `overlaps` it moves one unit past a match's start. With `dotnet_search_start`, the step that it takes
    /// after an empty match does not move `\G`.
    pub fn new(text_len: usize, direction: Direction, overlaps: bool, dotnet_search_start: bool) -> Self {
        let from = if direction == Direction::Forward { 0 } else { text_len };
        Self { from, search_start: from, direction, overlaps, dotnet_search_start }
    }

    /// Moves past a match. False if the text is used up.
    #[inline(always)]
    pub fn pass(&mut self, span: Span, text_len: usize) -> bool {
        let (near, far, step) = match self.direction {
            Direction::Forward => (span.start(), span.end(), 1),
            Direction::Backward => (span.end(), span.start(), -1),
        };
        self.from = if self.overlaps || span.is_empty() { near.wrapping_add_signed(step) } else { far };
        self.search_start = if self.dotnet_search_start { far } else { self.from };
        self.from <= text_len
    }
}
