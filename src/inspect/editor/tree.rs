//! The tree of stages with the text that each one covers, for an outline and for folding.

use std::ops::Range;

use crate::Source;
use crate::inspect::explain::summary;
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::syntax::{Kind, StageId};
use crate::text::{Span, as_char};

use super::roles::lines_of;

/// A longer first line is cut in a name.
const LONGEST_NAME: usize = 40;

/// A stage that is written in the program.
#[derive(Clone, Debug)]
pub struct Branch {
    /// How many stages are around this one.
    pub depth: usize,
    /// Its type, and for an atomic stage the start of its pattern.
    pub name: String,
    /// What it does.
    pub summary: String,
    /// Whether no stage is inside it.
    pub is_atomic: bool,
    /// Its first line, or its character with the options.
    pub head: Range<usize>,
    /// All the lines that it covers.
    pub range: Range<usize>,
}

/// The stages in the order of the source, each before those inside it.
pub fn stage_tree(source: &Source) -> Vec<Branch> {
    super::with_outline(source, |outline| {
        let (stages, extents) = (&outline.tree.stages, extents(outline));
        let mut branches = Vec::with_capacity(stages.len());
        let mut pending: Vec<(StageId, usize)> = outline.tree.top.iter().rev().map(|&id| (id, 0)).collect();
        while let Some((id, mut depth)) = pending.pop() {
            let stage = &stages[id];
            if !stage.is_implicit && !is_group_of_brace(outline, id) {
                let mut name = outline.stage_type(id).to_owned();
                if let Kind::Atomic(_, rules) = &stage.kind
                    && !rules[0].pattern.is_empty()
                {
                    name = format!("{name} {}", words::source(outline.lines.text(rules[0].pattern), LONGEST_NAME));
                }
                branches.push(Branch {
                    depth,
                    name,
                    summary: summary::describe(outline, id),
                    is_atomic: matches!(stage.kind, Kind::Atomic(..)),
                    head: stage.span.range(),
                    range: extents[id].range(),
                });
                depth += 1;
            }
            pending.extend(stage.kind.children().iter().rev().map(|&child| (child, depth)));
        }
        branches
    })
}

/// From the start of each stage's first line to the end of its last.
fn extents(outline: &Outline<'_>) -> Vec<Span> {
    let mut extents: Vec<Span> = Vec::with_capacity(outline.tree.stages.len());
    for (id, stage) in outline.tree.stages.iter().enumerate() {
        let own = lines_of(outline, id).into_iter().map(|(_, line)| line);
        let parts = own.chain(stage.kind.children().iter().map(|&child| extents[child]));
        extents.push(
            parts.fold(stage.span, |all, part| Span { start: all.start.min(part.start), end: all.end.max(part.end) }),
        );
    }
    extents
}

/// A brace is one stage to its writer, and a loop around a group to the parser.
fn is_group_of_brace(outline: &Outline<'_>, id: StageId) -> bool {
    let Kind::Group { closer, .. } = outline.tree.stages[id].kind else { return false };
    let is_brace =
        |bracket: Span| outline.lines.text(bracket).last().is_some_and(|&unit| matches!(as_char(unit), '{' | '}'));
    closer.into_iter().chain([outline.tree.stages[id].span]).any(is_brace)
        && !outline.tree.stages[id].options.has_condition()
}
