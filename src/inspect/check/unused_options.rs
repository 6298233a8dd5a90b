//! Why a Retina 1.2 stage has no use for an option.

use crate::analysis::options::{StageOption, StringRole, limit_subjects, string_role};
use crate::inspect::outline::Outline;
use crate::inspect::words::counted;
use crate::inspect::written;
use crate::regex::Flags;
use crate::syntax::v1_2::configuration::Token;
use crate::syntax::{Action, Compound, Expr, Kind, Stage, StageId, Subject};

pub const MISPLACED: &str =
    "options belong to the next bracket or compound character; for the stage inside, move it next to the backtick";

/// Says what to do about a known option that the stage ignores. `limits_before` counts those in front of it.
pub fn objection(outline: &Outline<'_>, id: StageId, token: &Token, limits_before: usize) -> Option<String> {
    let stage = &outline.tree.stages[id];
    let unless = |is_used: bool, help: &str| (!is_used).then(|| help.to_owned());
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
            let is_used = matches!(token, Token::String(_) | Token::Regex(..) | Token::Flag('^' | 'K'));
            unless(is_used, "`K` has no regex: it takes only a condition, and `^` to negate that")
                .or_else(|| outranked(stage, token))
        }
        (&Token::Flag(letter), _) if Flags::from_letter(letter).is_some() => unless(
            outline.flags_reach_a_regex[id],
            "no regex inside gets it, since `&`, `_` and `~` pass on only their own flags; put it next to the backtick",
        ),
        (Token::Flag('y'), Kind::Atomic(..)) => {
            unless(reads_neighbours(outline, id), "`y` acts only on `$[` and `$]` in a substitution")
        }
        _ => unused_by_type(stage, token, limits_before).or_else(|| outranked(stage, token)),
    }
}

fn option_of(token: &Token) -> Option<StageOption> {
    Some(match token {
        Token::Regex(..) => StageOption::Regex,
        Token::String(_) => StageOption::String,
        Token::Flag('^') => StageOption::Reverse,
        Token::Flag('?') => StageOption::Random,
        Token::Flag('@') => StageOption::RandomMatch,
        Token::Flag('$') => StageOption::Substitution,
        Token::ListPart(..) => StageOption::ListFormat,
        Token::Bang('_' | '-') => StageOption::Omit,
        Token::Bang('|') => StageOption::MapOnce,
        _ => return None,
    })
}

fn unused_by_type(stage: &Stage, token: &Token, limits_before: usize) -> Option<String> {
    let most = limit_subjects(stage).len();
    if matches!(token, Token::Limit(_)) && most > 0 {
        return (limits_before >= most).then(|| format!("it takes only {}", counted(most, "limit")));
    }
    let option = match option_of(token) {
        Some(option) if option.is_used_by(&stage.kind) => return None,
        option if matches!(stage.kind, Kind::Atomic(..)) => option?,
        _ => return Some(MISPLACED.to_owned()),
    };
    let remark = match option {
        StageOption::String => "; for a compound stage, put it before that stage's character",
        StageOption::Regex => "; to run this stage only if it matches, put `&` after it",
        StageOption::Random => "; `@` keeps one random match",
        StageOption::Substitution => "; here it takes the next line and does nothing with it",
        _ => "",
    };
    let types: Vec<String> = option.atomic_users().chars().map(String::from).collect();
    Some(format!("it is an option of `{}`{remark}", types.join(" ")))
}

/// An option that the type of stage uses, but not beside the stage's other options.
fn outranked(stage @ Stage { kind, options, .. }: &Stage, token: &Token) -> Option<String> {
    let is_loop = matches!(kind, Kind::Compound(Compound::Loop, _));
    let chooses = is_loop || matches!(kind, Kind::Group { .. } | Kind::Compound(Compound::Conditional, _));
    let negates = matches!(kind, Kind::Group { .. } | Kind::Compound(Compound::DryRun, _));
    let help = match token {
        Token::Regex(..) | Token::String(_) | Token::Limit(_) | Token::Flag('^') if chooses && options.random => {
            "`?` decides instead"
        }
        Token::String(_)
            if options.regex.is_some()
                && string_role(stage) != StringRole::Plain
                && StageOption::Regex.is_used_by(kind) =>
        {
            "the regex option is used instead"
        }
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
