//! What each line of a program is, which in Retina depends on all the lines before it.

use crate::Source;
use crate::inspect::outline::Outline;
use crate::syntax::{Action, Kind, StageId};
use crate::text::{Span, scan};

/// What one line of a program is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineRole {
    /// Its number, from 1.
    pub line: usize,
    /// What it holds, after any configuration.
    pub role: Role,
    /// Which of the atomic stages it belongs to, from 1.
    pub stage: Option<usize>,
    /// That stage's type, as in [`Explanation::stage_type`](crate::inspect::Explanation::stage_type).
    pub stage_type: Option<&'static str>,
}

/// What a line holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "harness", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Role {
    /// A regex.
    Regex,
    /// A substitution.
    Substitution,
    /// The text of a `K`.
    Text,
    /// The sets of a `T` or `Y`, and perhaps a regex.
    Sets,
    /// A script's `#!` line.
    Script,
    /// A script's comment.
    Comment,
    /// Nothing: it follows a script's final newline.
    Blank,
}

/// The role of each line. Like all that an editor asks, this works on a program with errors too.
pub fn line_roles(source: &Source) -> Vec<LineRole> {
    super::with_outline(source, |outline| {
        let unused = |(index, line): (usize, Span)| {
            let role = role_outside_program(source, line).unwrap_or(Role::Blank);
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
pub fn role_outside_program(source: &Source, line: Span) -> Option<Role> {
    let is_in_program = source.lines.spans.binary_search_by_key(&line.start, |span| span.start).is_ok();
    let is_shebang = source.lines.text(line).get(1) == Some(&b'!'.into());
    (!is_in_program && !line.is_empty()).then_some(if is_shebang { Role::Script } else { Role::Comment })
}

/// The role and place of each line of a stage, if it is atomic.
pub fn lines_of(outline: &Outline<'_>, id: StageId) -> Vec<(Role, Span)> {
    let stage = &outline.tree.stages[id];
    let Kind::Atomic(action, rules) = &stage.kind else { return Vec::new() };
    let first = match action {
        Action::Constant => Role::Text,
        _ if action.transliterates() => Role::Sets,
        _ => Role::Regex,
    };
    let patterns = [(first, stage.span)].into_iter().chain(rules[1..].iter().map(|rule| (Role::Regex, rule.pattern)));
    patterns.chain(rules.iter().filter_map(|rule| Some((Role::Substitution, rule.substitution?)))).collect()
}

/// The atomic stage that has a line at `offset`, with that line's role and place.
pub fn line_at(outline: &Outline<'_>, offset: usize) -> Option<(StageId, Role, Span)> {
    let lines = |id| lines_of(outline, id).into_iter().map(move |(role, line)| (id, role, line));
    (0..outline.tree.stages.len()).flat_map(lines).find(|(.., line)| (line.start()..=line.end()).contains(&offset))
}
