//! A counted loop whose other bracket is a brace too. That makes a second loop, which has no count.

use crate::analysis::until::Until;
use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::written::Written;
use crate::syntax::{Compound, Dialect, Expr, Kind, Lookback, Part, StageId};
use crate::text::{Span, as_char};

pub fn check(outline: &Outline<'_>, substitutions: &[Written<'_>]) -> Vec<Finding> {
    if outline.lines.dialect != Dialect::V1_2 {
        return Vec::new();
    }
    // The second loop has a number in the history, so removing it shifts the later ones.
    let reads_results = |expr: &Expr| match expr {
        Expr::Reference { reference, .. } => matches!(reference.part, Part::History(it) if it != Lookback::Stage(0)),
        other => matches!(other, Expr::Dynamic(_)),
    };
    let has_history = substitutions.iter().flat_map(|written| &written.syntax.exprs).any(reads_results);
    let found = (0..outline.tree.stages.len()).filter_map(|id| second_loop(outline, id));
    found.map(|finding| finding.safe_if(!has_history)).collect()
}

fn second_loop(outline: &Outline<'_>, group: StageId) -> Option<Finding> {
    let stages = &outline.tree.stages;
    let Kind::Group { closer: Some(closer), .. } = stages[group].kind else { return None };
    // Each stage comes right after the one inside it.
    let wraps = |id: StageId| match stages.get(id)?.kind {
        Kind::Compound(compound, inner) if inner + 1 == id => Some(compound),
        _ => None,
    };
    let inner = group + 1;
    let outer = (inner + 1..).find(|&id| !matches!(wraps(id), Some(Compound::PerLine | Compound::Output(_))))?;
    if [wraps(inner), wraps(outer)] != [Some(Compound::Loop); 2] || stages[outer].span.start <= stages[inner].span.start
    {
        return None;
    }
    let is_plain =
        |id: StageId| matches!(Until::written(&stages[id].options), Some(Until::Unchanged { allowed: None }));
    let is_counted =
        |id: StageId| Until::written(&stages[id].options).is_none_or(|until| until.most_rounds().is_some());
    let (plain, counted, bracket, side) = match () {
        _ if is_counted(inner) && is_plain(outer) => (outer, inner, closer, "around"),
        _ if is_plain(inner) && is_counted(outer) => (inner, outer, stages[group].span, "inside"),
        _ => return None,
    };
    let brace = Span { start: bracket.end - 1, ..bracket };
    let (written, meant) = match as_char(outline.lines.text(brace)[0]) {
        _ if stages[plain].span.end != brace.end => return None,
        '{' => ('{', "("),
        _ => ('}', ")"),
    };
    let (count, line) = (outline.code(stages[counted].span), outline.locator.position(stages[counted].span.start()).0);
    let finding =
        Finding::warning("second-loop", brace, format!("this `{written}` makes a second loop, {side} the counted one"))
            .effect(format!("it repeats until nothing changes, whatever the count of {count} on line {line}"))
            .help(format!("write `{meant}`: one brace is enough for a loop"));
    Some(finding.fix(brace, meant))
}
