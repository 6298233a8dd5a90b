//! Parses every substitution of a stage, used or not.

use crate::diagnostic::Problem;
use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::inspect::written::{self, Written};
use crate::syntax::{Action, Expr, ExprId, Kind, Part, StageId};
use crate::text::{Span, as_char, category};

use super::newline;

pub fn parse<'a>(outline: &Outline<'a>, id: StageId, found: &mut Vec<Finding>) -> Vec<Written<'a>> {
    let all = written::substitutions(outline, id).into_iter();
    let parsed: Vec<_> =
        all.filter_map(|written| written.map_err(|error| found.push(Finding::error(&error))).ok()).collect();
    for written in &parsed {
        let is_foreign = |&count: &ExprId| match &written.syntax.exprs[count] {
            Expr::Literal(text) => text.view().iter().any(|unit| unit > 127 && category::is_digit(unit)),
            _ => false,
        };
        let mut report = |expr| found.push(Finding::error(&Problem::ForeignDigit.at(written.place_of(expr))));
        for (index, expr) in written.syntax.exprs.iter().enumerate() {
            match expr {
                Expr::Reference { reference, .. } if reference.part == Part::ForeignNumber => report(index),
                Expr::Repeat { counts, .. } => counts.iter().copied().filter(is_foreign).for_each(&mut report),
                _ => {}
            }
        }
    }
    parsed
}

/// A stage that became a substitution, because the empty line that deletes the matches was left out.
pub fn swallowed_stage(outline: &Outline<'_>, written: &Written<'_>) -> Option<Finding> {
    let Kind::Atomic(Action::Replace, _) = outline.tree.stages[written.stage].kind else { return None };
    let configuration = &written.text[..written.text.iter().position(|&unit| as_char(unit) == '`')?];
    let characters = || configuration.iter().map(|&unit| as_char(unit));
    let is_type = |letter| Action::from_letter(letter).is_some() || letter == 'M';
    let types = characters().filter(|&letter| is_type(letter)).count();
    let is_typed = types == 1 && characters().all(|c| is_type(c) || "+%{}()^!#imrs".contains(c));
    let is_loop = matches!(characters().collect::<String>().as_str(), "+" | "{" | "}");
    (!outline.has_eval && (is_typed || is_loop)).then(|| {
        let start = words::code(&written.text[..=configuration.len()]);
        let message = format!("this line starts with {start}, but is not a stage");
        let finding = Finding::warning("swallowed-stage", written.place, message)
            .effect(format!("it is the substitution of {}", outline.name(written.stage)));
        match outline.tree.stages[written.stage].span {
            line if line.is_empty() => finding
                .help("remove the empty line before this one; in a script, `##` makes a gap")
                .fix(newline::with_break(outline.lines, line), "")
                .fix_title("remove the empty line"),
            _ => finding
                .help("to delete that stage's matches, put an empty line before this one")
                .fix(Span { end: written.place.start, ..written.place }, outline.lines.line_break())
                .fix_title("put an empty line before it"),
        }
    })
}
