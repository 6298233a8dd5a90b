//! Parses every regex of a stage.

use crate::analysis::regex::{self, Assembled};
use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::regex::Pattern;
use crate::syntax::{Kind, StageId};

use super::{astral, backtick};

/// Returns one entry for each of the stage's patterns: `None` if it is wrong, or not known before the run.
pub fn check(outline: &Outline<'_>, id: StageId, found: &mut Vec<Finding>) -> Vec<Option<Pattern>> {
    let (stage, lines) = (&outline.tree.stages[id], outline.lines);
    if let Some((body, flags)) = &stage.options.regex {
        let place = body.span.shifted(stage.line_start);
        match Assembled::bare(&body.text, *flags).parse(&lines.arguments) {
            Ok(_) => found.extend(astral::check(lines, place, *flags)),
            Err(error) => found.push(Finding::error(&error.within(place, 0))),
        }
    }
    let Kind::Atomic(action, _) = &stage.kind else { return Vec::new() };
    found.extend(regex::error_in_sets(lines, stage).as_ref().map(Finding::error));

    let flags = outline.flags[id];
    let mut patterns = Vec::new();
    for (pattern, (_, place)) in regex::patterns(lines, stage, flags).zip(regex::places(lines, stage)) {
        if matches!(pattern, Ok(Some(_))) {
            found.extend(astral::check(lines, place, flags));
        }
        patterns.push(pattern.unwrap_or_else(|error| {
            let has_configuration = patterns.is_empty() && place.start > stage.span.start;
            let finding = Finding::error(&error);
            let may_be_cut = has_configuration && !action.transliterates() && backtick::is_regex(outline, stage.span);
            found.push(if may_be_cut && !backtick::names_a_type(outline, id) {
                backtick::fixed(outline, finding.help(backtick::HINT), stage.span)
            } else {
                finding
            });
            None
        }));
    }
    patterns
}
