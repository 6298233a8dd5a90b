//! Which options each type of Retina 1.2 stage heeds.

use crate::inspect::outline::Outline;
use crate::inspect::words::counted;
use crate::inspect::written;
use crate::regex::Flags;
use crate::syntax::configuration::Token;
use crate::syntax::{Action, Compound, Expr, Kind, Stage, StageId, Subject};

/// Says what to do about a known option that the stage ignores. `limits_before` counts those in front of it.
pub fn objection(outline: &Outline<'_>, id: StageId, token: &Token, limits_before: usize) -> Option<String> {
    let stage = &outline.tree.stages[id];
    let unless = |is_heeded: bool, help: &str| (!is_heeded).then(|| help.to_owned());
    match (token, &stage.kind) {
        (Token::HistoryLimit(_) | Token::Bang('.') | Token::Flag('.' | ' '), _) => None,
        (Token::Bang(','), Kind::Group { .. }) => unless(false, "a group always has a number in the history"),
        (Token::Bang(','), Kind::Compound(Compound::Output(_), _)) => {
            unless(false, "an output stage is never in the history")
        }
        (Token::Bang(','), Kind::Compound(Compound::DryRun, _)) => {
            unless(stage.options.has_condition(), "a dry run without a condition is never in the history")
        }
        (Token::Bang(','), _) => None,
        (_, Kind::Atomic(Action::Constant, _)) => {
            let is_heeded = matches!(token, Token::String(_) | Token::Regex(..) | Token::Flag('^' | 'K'));
            unless(is_heeded, "`K` has no regex: it takes only a condition, and `^` to negate that")
                .or_else(|| outranked(stage, token))
        }
        (&Token::Flag(letter), _) if Flags::from_letter(letter).is_some() => unless(
            outline.facts[id].flags_reach_a_regex,
            "no regex inside gets it, since `&`, `_` and `~` pass on only their own flags; put it next to the backtick",
        ),
        (Token::Flag('y'), Kind::Atomic(..)) => {
            unless(reads_neighbours(outline, id), "`y` acts only on `$[` and `$]` in a substitution")
        }
        (_, &Kind::Atomic(action, _)) => atomic(action, token, limits_before).or_else(|| outranked(stage, token)),
        _ => compound(stage, token, limits_before).or_else(|| outranked(stage, token)),
    }
}

fn atomic(action: Action, token: &Token, limits_before: usize) -> Option<String> {
    let is_one_of = |letters: &str| letters.chars().any(|letter| Action::from_letter(letter) == Some(action));
    let (letters, remark) = match token {
        Token::Limit(_) => {
            let most = 1 + usize::from(!is_one_of("CIONP")) + usize::from(action == Action::Split);
            return (limits_before >= most).then(|| format!("it takes only {}", counted(most, "limit")));
        }
        Token::ListPart(..) => ("LISGA", ""),
        Token::String(_) => ("GAPK", "; for a compound stage, put it before that stage's character"),
        Token::Regex(..) => ("GAK", "; to run this stage only if it matches, put `&` after it"),
        Token::Bang('_' | '-') => ("S", ""),
        Token::Bang('|') => ("TY", ""),
        Token::Flag('^') => ("RLISGAONDVPTYK", ""),
        Token::Flag('?') => ("SGAONDV", "; `@` keeps one random match"),
        Token::Flag('$') => ("RLONDVP", "; here it takes the next line and does nothing with it"),
        _ => return None,
    };
    let types: Vec<String> = letters.chars().map(String::from).collect();
    (!is_one_of(letters)).then(|| format!("it is an option of `{}`{remark}", types.join(" ")))
}

fn compound(stage: &Stage, token: &Token, limits_before: usize) -> Option<String> {
    // `/`, `"` and `0` stand for the regex option, the string option and a limit.
    let heeded = match stage.kind {
        Kind::Compound(Compound::Loop, _) => "/\"0^?",
        Kind::Compound(Compound::PerLine, _) => "/\"0^?@",
        Kind::Compound(Compound::PerMatch, _) => "/\"0^@",
        Kind::Compound(Compound::DryRun, _) => "/\"^",
        Kind::Compound(Compound::Eval, _) => "\"^",
        Kind::Compound(Compound::Output(_), _) => "\"0?",
        _ => "/\"^?",
    };
    let is_heeded = match *token {
        Token::Regex(..) => heeded.contains('/'),
        Token::String(_) => heeded.contains('"'),
        Token::Limit(_) if heeded.contains('0') && limits_before > 0 => {
            return Some("it takes only 1 limit".to_owned());
        }
        Token::Limit(_) => heeded.contains('0'),
        Token::Flag(flag) => heeded.contains(flag),
        _ => false,
    };
    let help =
        "options belong to the next bracket or compound character; for the stage inside, move it next to the backtick";
    (!is_heeded).then(|| help.to_owned())
}

/// An option that the type of stage heeds, but not beside the stage's other options.
fn outranked(Stage { kind, options, .. }: &Stage, token: &Token) -> Option<String> {
    let is_loop = matches!(kind, Kind::Compound(Compound::Loop, _));
    let chooses = is_loop || matches!(kind, Kind::Group { .. } | Kind::Compound(Compound::Conditional, _));
    let negates = matches!(kind, Kind::Group { .. } | Kind::Compound(Compound::DryRun, _));
    let ignores_regex =
        matches!(kind, Kind::Atomic(Action::Pad, _) | Kind::Compound(Compound::Eval | Compound::Output(_), _));
    let help = match token {
        Token::Regex(..) | Token::String(_) | Token::Limit(_) | Token::Flag('^') if chooses && options.random => {
            "`?` decides instead"
        }
        Token::String(_) if options.regex.is_some() && !ignores_regex => "the regex option is used instead",
        Token::Limit(_) if is_loop && options.has_condition() => "the loop's regex or string option decides instead",
        Token::Limit(limit) if is_loop && (limit.negated || (limit.first != 0 && limit.first != limit.last)) => {
            "a loop reads only the last number of a limit; write just that"
        }
        Token::Flag('^') if is_loop && options.regex.is_none() => "on a loop, `^` negates a regex option",
        Token::Flag('^') if negates && !options.has_condition() => "here `^` negates a regex or string option",
        _ => return None,
    };
    Some(help.to_owned())
}

fn reads_neighbours(outline: &Outline<'_>, id: StageId) -> bool {
    written::substitutions(outline, id).iter().flatten().flat_map(|written| &written.syntax.exprs).any(
        |expr| match expr {
            Expr::Reference { reference, .. } => matches!(reference.subject, Subject::Previous | Subject::Next),
            other => matches!(other, Expr::Dynamic(_)),
        },
    )
}
