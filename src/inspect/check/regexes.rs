//! Parses every regex of a stage.

use crate::compile::anchored;
use crate::diagnostic::{Error, Problem};
use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::regex::{Flags, Pattern};
use crate::syntax::{Action, Kind, Overlap, Sets, StageId};
use crate::text::{self, Span};

use super::backtick;

/// Returns one entry for each of the stage's patterns: `None` if it is wrong, or not known before the run.
pub fn check(outline: &Outline<'_>, id: StageId, found: &mut Vec<Finding>) -> Vec<Option<Pattern>> {
    let (stage, lines) = (&outline.tree.stages[id], outline.lines);
    let options = &stage.options;
    if let Some((body, flags)) = &options.regex
        && let Err(error) = parse(&body.text, *flags, None)
    {
        found.push(Finding::error(&error.within(body.span.shifted(stage.line_start), 0)));
    }
    let Kind::Atomic(action, rules) = &stage.kind else { return Vec::new() };
    if *action == Action::Constant {
        return Vec::new();
    }

    let flags = outline.facts[id].flags;
    let extra_group = (options.overlap == Some(Overlap::EverySubstring)).then(|| text::units("_suffix"));
    let pattern = |index: usize, mut place: Span| {
        if action.transliterates() && index == 0 {
            let sets = Sets::parse(lines.text(place), lines.dialect).map_err(|error| error.or_at(place))?;
            place.start += sets.regex_start as u32;
        }
        // With `:` the line is the text to search, so that only the flags can be wrong.
        let (regex, offset) =
            anchored(if options.swap { &[] } else { lines.text(place) }.to_vec(), options.anchoring, flags);
        let pattern = parse(&regex, flags, extra_group.as_deref()).map_err(|error| error.within(place, offset))?;
        Ok((!options.swap).then_some(pattern))
    };
    let mut patterns = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        patterns.push(pattern(index, rule.pattern).unwrap_or_else(|error| {
            let has_configuration = index == 0 && rule.pattern.start > stage.span.start;
            let finding = Finding::error(&error);
            let may_be_cut = has_configuration && !action.transliterates() && backtick::is_regex(outline, stage.span);
            found.push(if may_be_cut && !backtick::names_a_type(outline, id) {
                finding.help(backtick::HINT)
            } else {
                finding
            });
            None
        }));
    }
    patterns
}

fn parse(regex: &[u16], flags: Flags, extra_group: Option<&[u16]>) -> Result<Pattern, Error> {
    Pattern::parse(regex, flags, extra_group).map_err(|error| Problem::Regex(error.kind).at(error.span))
}
