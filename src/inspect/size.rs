//! The programs that are too large to look into.

use crate::Error;
use crate::compile::footprint;
use crate::diagnostic::Problem;
use crate::syntax::Lines;

/// Of the estimate, which is an upper one.
const MAX_BYTES: usize = 1 << 30;
/// What a character may add to the tree of stages: a node of a regex, a token, or its share of a finding.
const PER_UNIT: usize = 256;

pub fn refusal(lines: &Lines) -> Option<Error> {
    let parsing_bytes = || *lines.parsing_bytes.get_or_init(|| footprint::of_source(&lines.written));
    let (characters, lines) = (lines.written.len(), lines.spans.len());
    let room = MAX_BYTES.checked_sub(characters.saturating_mul(PER_UNIT));
    room.is_none_or(|room| parsing_bytes() > room).then(|| Problem::TooLargeToInspect { lines, characters }.into())
}
