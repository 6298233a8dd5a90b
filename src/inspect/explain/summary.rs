//! What a stage does, in one line.

use crate::inspect::outline::Outline;
use crate::inspect::words::{self, counted};
use crate::syntax::{Action, Compound, Kind, Options, Print, StageId};

use super::{LONGEST_SOURCE, flags};

pub fn describe(outline: &Outline<'_>, id: StageId) -> String {
    let stage = &outline.tree.stages[id];
    let options = &*stage.options;
    match &stage.kind {
        Kind::Atomic(Action::Constant, _) => match condition(options) {
            Some(condition) => format!("replaces the whole text if {condition}"),
            None if options.reverse => "does nothing, since `^` negates a condition that always holds".to_owned(),
            None => "replaces the whole text".to_owned(),
        },
        Kind::Atomic(action, rules) => {
            let has_substitution = rules[0].substitution.is_some();
            let deletes = rules.iter().all(|rule| rule.substitution.is_some_and(|span| span.is_empty()));
            atomic(*action, has_substitution, deletes).to_owned()
        }
        Kind::Group { members, .. } => match (options.random, condition(options)) {
            (true, _) => format!("runs one of its {}, at random", counted(members.len(), "stage")),
            (_, Some(condition)) => format!("runs its first stage if {condition}, and otherwise all the others"),
            _ if members.len() == 1 => "runs its stage".to_owned(),
            _ => format!("runs its {} stages in order", members.len()),
        },
        Kind::Compound(compound, _) => {
            self::compound(*compound, options) + if stage.is_implicit { " (implicit)" } else { "" }
        }
    }
}

fn atomic(action: Action, has_substitution: bool, deletes: bool) -> &'static str {
    match (action, has_substitution) {
        (Action::Replace, _) if deletes => "deletes each match",
        (Action::Replace, _) => "replaces each match",
        (Action::Count, _) => "counts the matches",
        (Action::List, false) => "lists the matches",
        (Action::List, true) => "lists the substitution for each match",
        (Action::Positions, _) => "lists the position of each match",
        (Action::Split, _) => "splits the text at the matches",
        (Action::Grep, _) => "keeps the lines that match",
        (Action::AntiGrep, _) => "drops the lines that match",
        (Action::Sort, false) => "sorts the matches as text",
        (Action::Sort, true) => "sorts the matches by their substitution, as text",
        (Action::NumericSort, false) => "sorts the matches by the first number in each",
        (Action::NumericSort, true) => "sorts the matches by the first number in their substitution",
        (Action::Deduplicate, false) => "deletes each match that repeats another",
        (Action::Deduplicate, true) => "deletes each match whose substitution repeats another's",
        (Action::Reverse, false) => "reverses each match",
        (Action::Reverse, true) => "replaces each match by its substitution, reversed",
        (Action::Pad, false) => "pads the matches to the length of the longest",
        (Action::Pad, true) => "pads the matches to the length of the longest substitution",
        _ => "maps the characters of each match",
    }
}

fn compound(compound: Compound, options: &Options) -> String {
    let argument = options.string.as_ref().map(|string| words::code(&string.text));
    match (compound, condition(options)) {
        (Compound::Loop, _) => format!("repeats {}", rounds(options, argument)),
        (Compound::PerLine, _) => searched(options)
            .map_or("runs on each line".into(), |at| format!("runs on each piece between matches of {at}")),
        (Compound::PerMatch, _) => {
            searched(options).map_or("runs on each line".into(), |of| format!("runs on each match of {of}"))
        }
        (Compound::Conditional, _) if options.random => "runs half of the time, at random".to_owned(),
        (Compound::Conditional, Some(condition)) => format!("runs if {condition}"),
        (Compound::Conditional, None) => {
            format!("{} runs, having no condition", if options.reverse { "never" } else { "always" })
        }
        (Compound::DryRun, Some(condition)) => format!("runs, and keeps the result only if {condition} there"),
        (Compound::DryRun, None) => "runs, and then restores the text".to_owned(),
        (Compound::Eval, _) => {
            let (result, argument) =
                ("the result of its stage", argument.unwrap_or_else(|| "the text as it was before".to_owned()));
            let (program, input) = if options.reverse { (&*argument, result) } else { (result, &*argument) };
            format!("runs {program} as a program, on {input}")
        }
        (Compound::Output(print), _) => output(print, options),
    }
}

fn rounds(options: &Options, argument: Option<String>) -> String {
    match (argument, options.limits.first().map(|limit| limit.last)) {
        _ if options.random => "until a coin toss before a round stops it".to_owned(),
        _ if options.regex.is_some() => {
            let conjunction = if options.reverse { "until" } else { "while" };
            format!("{conjunction} {} matches", searched(options).unwrap_or_default())
        }
        (Some(count), _) => {
            format!("at most {count} times, stopping early if a round changes nothing; a negative count is exact")
        }
        (None, Some(count @ ..0)) => format!("exactly {}", counted(count.unsigned_abs(), "time")),
        (None, Some(count)) => format!("at most {}, stopping early if a round changes nothing", counted(count, "time")),
        (None, None) => "until a round changes nothing".to_owned(),
    }
}

fn output(print: Print, options: &Options) -> String {
    let what = match print {
        Print::Input => "the text before its stage runs",
        Print::Change => "the result if it is a change",
        Print::Result | Print::Line => "the result",
    };
    let suffix = match &options.string {
        Some(suffix) => format!(", and then {}", words::string(&suffix.text)),
        None if print == Print::Line => " and a newline".to_owned(),
        None => String::new(),
    };
    format!("prints {what}{suffix}{}", if options.random { ", half of the time" } else { "" })
}

/// The regex option, or else the string option.
pub fn searched(options: &Options) -> Option<String> {
    let regex = options.regex.as_ref();
    let regex =
        regex.map(|(body, flags)| format!("/{}/{}", words::source(&body.text, LONGEST_SOURCE), flags::letters(*flags)));
    regex
        .as_deref()
        .map(words::in_backticks)
        .or_else(|| options.string.as_ref().map(|string| words::string(&string.text)))
}

fn condition(options: &Options) -> Option<String> {
    let verb = match (options.regex.is_some(), options.reverse) {
        (true, false) => "matches",
        (true, true) => "does not match",
        (false, false) => "occurs",
        (false, true) => "does not occur",
    };
    searched(options).map(|what| format!("{what} {verb}"))
}
