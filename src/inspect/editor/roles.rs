//! What each line of a program is, which in Retina depends on all the lines before it.

use crate::Source;
use crate::inspect::outline::Outline;
use crate::syntax::{Action, Kind, StageId};
use crate::text::{Span, scan};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineRole {
    /// From 1.
    pub line: usize,
    /// `regex`, `substitution`, `text` (of `K`), `sets` (of `T` and `Y`), `script` (the `#!` line), `comment` or `blank`.
    pub role: &'static str,
    /// Which of the atomic stages it belongs to, from 1.
    pub stage: Option<usize>,
    pub stage_type: Option<&'static str>,
}

/// One for each line.
pub fn line_roles(source: &Source) -> Vec<LineRole> {
    super::with_outline(source, |outline| {
        let unused = |(index, line): (usize, Span)| {
            let role = role_outside_program(source, line).unwrap_or("blank");
            LineRole { line: index + 1, role, stage: None, stage_type: None }
        };
        let mut roles: Vec<LineRole> = scan::lines(&source.lines.written).enumerate().map(unused).collect();
        let atomic = (0..outline.tree.stages.len()).filter(|&id| outline.tree.stages[id].kind.children().is_empty());
        for (number, id) in (1..).zip(atomic) {
            for (role, place) in lines_of(outline, id) {
                let entry = &mut roles[outline.locator.position(place.start()).0 - 1];
                // A substitution that is missing has its place at the end of the regex's line.
                if entry.stage.is_none() {
                    (entry.role, entry.stage, entry.stage_type) = (role, Some(number), Some(outline.stage_type(id)));
                }
            }
        }
        roles
    })
}

/// For the lines that a script drops, other than the empty last one.
pub fn role_outside_program(source: &Source, line: Span) -> Option<&'static str> {
    let is_in_program = source.lines.spans.binary_search_by_key(&line.start, |span| span.start).is_ok();
    (!is_in_program && !line.is_empty()).then_some(if line.start == 0 { "script" } else { "comment" })
}

/// The role and place of each line of a stage, if it is atomic.
pub fn lines_of(outline: &Outline<'_>, id: StageId) -> Vec<(&'static str, Span)> {
    let stage = &outline.tree.stages[id];
    let Kind::Atomic(action, rules) = &stage.kind else { return Vec::new() };
    let first = match action {
        Action::Constant => "text",
        _ if action.transliterates() => "sets",
        _ => "regex",
    };
    let patterns = [(first, stage.span)].into_iter().chain(rules[1..].iter().map(|rule| ("regex", rule.pattern)));
    patterns.chain(rules.iter().filter_map(|rule| Some(("substitution", rule.substitution?)))).collect()
}
