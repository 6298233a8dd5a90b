//! Regexes and substitutions, taken apart into pieces that each have their words.

mod class;
mod regex;
mod substitution;

use crate::analysis::regex::{extra_group, places};
use crate::inspect::outline::Outline;
use crate::inspect::written;
use crate::syntax::StageId;
use crate::text::Span;

pub struct Piece {
    /// Where it is in the source.
    pub span: Span,
    /// How many groups or operators are around it.
    pub depth: usize,
    pub meaning: String,
}

/// The pieces of a stage's regex option, regexes and substitutions, in order and without overlaps.
pub fn of_stage(outline: &Outline<'_>, id: StageId) -> Vec<Piece> {
    let (stage, mut pieces) = (&outline.tree.stages[id], Vec::new());
    if let Some((body, flags)) = &stage.options.regex {
        pieces.extend(regex::pieces(outline.lines, body.span.shifted(stage.line_start), *flags, None));
    }
    let extra_group = extra_group(&stage.options);
    // With `:` the pattern is plain text.
    for (_, place) in places(outline.lines, stage).filter(|_| !stage.options.swap) {
        pieces.extend(regex::pieces(outline.lines, place, outline.flags[id], extra_group.as_deref()));
    }
    for written in written::substitutions(outline, id).iter().flatten() {
        pieces.extend(substitution::pieces(outline, written));
    }
    pieces.retain(|piece| !piece.span.is_empty());
    pieces.sort_by_cached_key(|piece| piece.span.start);
    pieces
}
