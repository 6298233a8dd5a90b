//! What can be typed at a place. The parser decides what is valid there, and `explain` has the words for it.

mod configuration;
mod elements;

use std::borrow::Cow;
use std::ops::Range;

use crate::Source;
use crate::inspect::outline::Outline;
use crate::inspect::{words, written};
use crate::regex::GroupName;
use crate::syntax::StageId;
use crate::text::{self, LF, Span, category};

use super::roles::{self, Role};
use super::{TokenKind, groups};

/// Something to type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// What has been typed of it so far, which the text replaces.
    pub range: Range<usize>,
    /// What to put there.
    pub text: String,
    /// In one line, with code in backticks.
    pub meaning: String,
    /// What it will be.
    pub kind: TokenKind,
}

/// The stage types and options, the elements of a substitution, or the names of groups, whichever fit at `offset`.
pub fn completions(source: &Source, offset: usize) -> Vec<Completion> {
    // A script drops an empty last line, but not once something is typed there.
    let mut source = Cow::Borrowed(source);
    if offset == source.lines.written.len()
        && source.lines.written.ends_with(&[LF])
        && source.lines.end().end() < offset
    {
        source.to_mut().lines.spans.push(Span::new(offset, offset));
    }
    super::with_outline(&source, |outline| {
        let Some((id, role, line)) = roles::line_at(outline, offset) else { return Vec::new() };
        let stages = &outline.tree.stages;
        // On a stage's first line, the string option of a compound can be a substitution too.
        let is_owner = |&other: &StageId| match role {
            Role::Substitution => other == id,
            _ => other != id && stages[other].line_start == line.start(),
        };
        let texts = (0..stages.len()).filter(is_owner).flat_map(|owner| written::substitutions(outline, owner));
        let written =
            texts.flatten().find(|it| (it.place.start()..=it.place.start() + it.text.len()).contains(&offset));
        match (written, role) {
            (Some(written), _) => elements::at(outline, written, offset),
            (None, Role::Substitution) => Vec::new(),
            _ if line == stages[id].span && configuration::is_open(outline, id, offset) => {
                configuration::at(outline, id, offset)
            }
            _ => backreferences(outline, id, Span::new(line.start(), offset)),
        }
    })
}

/// The names that can follow the `\k<` at the end of `before`.
fn backreferences(outline: &Outline<'_>, id: StageId, before: Span) -> Vec<Completion> {
    let (lines, opener) = (outline.lines, text::units(r"\k<"));
    let typed = lines.text(before).iter().rev().take_while(|&&unit| category::is_name(unit)).count();
    let start = before.end() - typed;
    if !lines.cooked[before.start()..start].ends_with(&opener) {
        return Vec::new();
    }
    let end = before.end() + usize::from(lines.cooked.get(before.end()) == Some(&b'>'.into()));
    let complete = |name: GroupName| {
        let GroupName::Word(word) = name else { return None };
        let what = if lines.arguments.named(&word).is_some() { "the argument" } else { "the text of group" };
        Some(Completion {
            range: start - opener.len()..end,
            text: format!(r"\k<{}>", words::as_written(&word)),
            meaning: format!("matches {what} {}", words::code(&word)),
            kind: TokenKind::Reference,
        })
    };
    names(outline, id).into_iter().filter_map(complete).collect()
}

/// Those of a stage's groups in order, and those of the arguments.
fn names(outline: &Outline<'_>, id: StageId) -> Vec<GroupName> {
    let opened = groups::of_stage(outline, id).into_iter().filter(|mention| mention.defines);
    let mut arguments: Vec<&[u16]> = outline.lines.arguments.names().collect();
    arguments.sort_unstable();
    let all =
        opened.map(|mention| mention.name).chain(arguments.into_iter().map(|name| GroupName::Word(name.to_vec())));
    let mut seen = foldhash::HashSet::default();
    all.filter(|name| seen.insert(name.clone())).collect()
}
