//! Programs whose result is hardly meant to replace a file: a count that nobody asked for, or nothing at all.

use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::syntax::v0_8::configuration::Token as Token0_8;
use crate::syntax::v1_2::configuration::Token;
use crate::syntax::{Compound, Dialect, Kind, Print, StageId, Tree};
use crate::text::Span;

use super::{backtick, configuration, newline, sed};

pub fn unintended(outline: &Outline<'_>) -> Option<Finding> {
    let (lines, tree) = (outline.lines, outline.tree);
    if !tree.stages.iter().any(|stage| matches!(stage.kind, Kind::Compound(Compound::Output(_), _))) {
        let (id, silencer) = (0..tree.stages.len()).rev().find_map(|id| Some((id, silencer(outline, id)?)))?;
        let (line, finding) = (tree.stages[id].span, configuration::no_output(outline, silencer));
        let may_be_regex = backtick::is_regex(outline, line) && !backtick::names_a_type(outline, id);
        return Some(if may_be_regex { finding.help(backtick::HINT) } else { finding });
    }
    let last = &tree.stages[printed_last_stage(tree).filter(|_| tree.counts_by_default)?];
    let letter = if lines.dialect == Dialect::V1_2 { 'C' } else { 'M' };
    let count = || {
        Finding::warning("implicit-count", last.span, "this regex has no substitution, so its stage counts")
            .effect("the result is the number of matches")
            .help("add a line with the substitution, or an empty one to delete the matches")
            .help(format!(
                "to keep the lines that match, give the stage the type `G`; if you do want the count, `{letter}`"
            ))
    };
    Some(sed::command(lines, last).or_else(|| newline::empty_last_stage(lines, tree)).unwrap_or_else(count))
}

/// The place of the flag that keeps the result from being printed, if the stage's first line has one.
fn silencer(outline: &Outline<'_>, id: StageId) -> Option<Span> {
    outline.configuration(id)?;
    match outline.lines.dialect {
        Dialect::V1_2 => Some(outline.tokens_v1_2(id)?.iter().find(|token| matches!(token.0, Token::Flag('.')))?.1),
        Dialect::V0_8_2 => Some(outline.tokens_v0_8(id)?.iter().find(|token| token.0 == Token0_8::Flag(';'))?.1),
    }
}

/// The last atomic stage, if a stage around it prints its result.
fn printed_last_stage(tree: &Tree) -> Option<StageId> {
    let (mut id, mut is_printed) = (*tree.top.last()?, false);
    loop {
        let stage = &tree.stages[id];
        match stage.kind {
            Kind::Atomic(..) => return is_printed.then_some(id),
            Kind::Compound(Compound::Output(print), _) => is_printed |= print != Print::Input,
            Kind::Compound(Compound::DryRun, _) => is_printed &= stage.options.has_condition(),
            _ => {}
        }
        id = *stage.kind.children().last()?;
    }
}
