//! A generated stage with the flag `$`, which the template that writes it reads as an element, backtick and all.

use crate::analysis::options::StageOption;
use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::written::Written;
use crate::syntax::v1_2::configuration::{self, Token};
use crate::syntax::{Action, Compound, Expr, ExprId, Kind};
use crate::text::{self, LF, Span};

use super::configuration::is_known;

/// More small letters than this make a word, such as `Line`.
const MOST_FLAGS: usize = 2;
/// No configuration is taken to be longer.
const LONGEST: usize = 200;
const BACKTICK: u16 = b'`' as u16;

pub fn check(outline: &Outline<'_>, substitutions: &[Written<'_>]) -> Vec<Finding> {
    let stages = &outline.tree.stages;
    let last_eval = stages.iter().rposition(|stage| matches!(stage.kind, Kind::Compound(Compound::Eval, _)));
    let mut found = Vec::new();
    for written in substitutions.iter().filter(|written| Some(written.stage) <= last_eval) {
        let inner = written.syntax.exprs.iter().filter_map(|expr| match expr {
            Expr::Concatenation(items) => Some(items),
            _ => None,
        });
        for row in inner.chain([&written.syntax.top]) {
            found.extend(eaten_backticks(written, row).into_iter().map(|expr| finding(written, expr)));
        }
    }
    found
}

/// Each `` $` `` that has a configuration before it on its generated line, and no backtick after it.
fn eaten_backticks(written: &Written<'_>, row: &[ExprId]) -> Vec<ExprId> {
    let (mut eaten, mut line, mut suspect) = (Vec::new(), Vec::new(), None);
    for &expr in row {
        let Expr::Literal(literal) = &written.syntax.exprs[expr] else {
            if written.text_of(expr) == text::units("$`") && wants_flag(&line) {
                suspect.get_or_insert(expr);
            }
            // What an element gives to a configuration is a number.
            line.push(b'1'.into());
            continue;
        };
        for unit in literal.view().iter() {
            match unit {
                LF => (_, line) = (eaten.extend(suspect.take()), Vec::new()),
                BACKTICK => (suspect, _) = (None, line.push(unit)),
                _ => line.push(unit),
            }
        }
    }
    eaten.into_iter().chain(suspect).collect()
}

/// Whether this is an open configuration, of a stage that can take a substitution.
fn wants_flag(line: &[u16]) -> bool {
    if line.len() > LONGEST {
        return false;
    }
    let Ok(tokens) = configuration::tokens(&[line, &[BACKTICK]].concat()) else { return false };
    let letters = || tokens.iter().filter_map(|(token, _)| if let Token::Flag(it) = token { Some(*it) } else { None });
    let takes_it = |action| StageOption::Substitution.is_used_by(&Kind::Atomic(action, Vec::new()));
    tokens.last().is_some_and(|(_, end)| end.start() == line.len())
        && tokens.iter().all(|(token, _)| is_known(token))
        && letters().filter(char::is_ascii_lowercase).count() <= MOST_FLAGS
        && matches!(letters().filter_map(Action::from_letter).collect::<Vec<_>>()[..], [action] if takes_it(action))
}

fn finding(written: &Written<'_>, expr: ExprId) -> Finding {
    let start = written.syntax.spans[expr].start();
    let finding =
        Finding::warning("eaten-backtick", written.place_of(expr), "`` $` `` takes the backtick of a generated stage")
            .effect("it gives the text before the match, so that stage has no configuration")
            .help("for the flag `$` and a backtick, write `` $$` ``");
    written.fix(finding, Span::new(start, start + 1), "$$").safe_if(true)
}
