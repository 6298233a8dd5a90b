//! Programs whose result is hardly meant to replace a file: a count that nobody asked for, or nothing at all.

use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::syntax::v1_2::configuration::{Token, tokens};
use crate::syntax::{Compound, Dialect, Kind, Print, StageId, Tree, v0_8};
use crate::text::Span;

use super::{backtick, configuration, configuration_v0_8, newline, sed};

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
    let (configuration, _) = backtick::split(outline, id)?;
    if outline.lines.dialect == Dialect::V0_8_2 {
        let tokens = configuration_v0_8::tokens_of(outline, id)?;
        return tokens.into_iter().find(|token| token.0 == v0_8::configuration::Token::Flag(';')).map(|token| token.1);
    }
    let tokens = tokens(outline.lines.text(outline.tree.stages[id].span)).ok()?;
    let (_, span) = tokens.into_iter().find(|token| matches!(token.0, Token::Flag('.')))?;
    Some(span.shifted(configuration.start()))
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
