//! What an element of a substitution gives, in words.

use crate::analysis::history::Record;
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::inspect::written::Written;
use crate::regex::{GroupName, Lexeme, Pattern, Reading};
use crate::syntax::{Aspect, Context, Expr, ExprId, Lookback, Part, Reference, StageId, Subject, Unary};
use crate::text::case::Case;
use crate::text::{Span, as_char};

pub fn value(outline: &Outline<'_>, written: &Written<'_>, expr: ExprId) -> String {
    let fixed = match &written.syntax.exprs[expr] {
        Expr::Reference { reference, .. } => return self::reference(outline, written.stage, reference),
        Expr::Literal(text) => return words::text(&text.view().to_vec()),
        Expr::Dynamic(_) => "the reference that its content spells",
        Expr::Concatenation(_) => "its content, as one element",
        Expr::Length(_) => "the length of its content",
        Expr::Repeat { .. } => "the element after it, as often as the first number in the one before it says",
        Expr::Unary(operator, _) => match operator {
            Unary::Reverse => "the next element, reversed",
            Unary::Escape => "the next element, escaped for use as a regex",
            Unary::First(Case::Lower) => "the next element, with its first character in lower case",
            Unary::First(Case::Upper) => "the next element, with its first character in upper case",
            Unary::All(Case::Lower) => "the next element in lower case",
            Unary::All(Case::Upper) => "the next element in upper case",
            Unary::Title => "the next element in title case",
            Unary::CodePoints => "the code point of each character of the next element, with a space between two",
            Unary::Characters => "the character for each number in the next element",
        },
    };
    fixed.to_owned()
}

fn reference(outline: &Outline<'_>, reader: StageId, Reference { length, subject, part }: &Reference) -> String {
    let subject = match subject {
        Subject::This => "the match",
        Subject::LeftSeparator => "the separator before the match",
        Subject::RightSeparator => "the separator after the match",
        Subject::Previous => "the previous match",
        Subject::Next => "the next match",
    };
    let value = match part {
        Part::Match => subject.to_owned(),
        Part::Group(GroupName::Word(word), aspect) if outline.lines.arguments.named(word).is_some() => {
            of_group(*aspect, &argument(word), None)
        }
        Part::Group(GroupName::Word(word), aspect) => {
            of_group(*aspect, &format!("group {}", words::code(word)), Some(subject))
        }
        Part::Group(GroupName::Number(number), aspect) => of_group(*aspect, &format!("group {number}"), Some(subject)),
        Part::LastGroup(aspect) => of_group(*aspect, "the last group", Some(subject)),
        Part::GroupCount => format!("the number of groups that took part in {subject}"),
        Part::RandomGroup => format!("a random group of {subject}"),
        Part::Index => format!("the index of {subject}, from 0"),
        Part::IndexFromRight => format!("the index of {subject} from the right, from 0"),
        Part::Context { context, within_line } => {
            let text = if *within_line { "line" } else { "text" };
            match context {
                Context::Before => format!("the {text} before {subject}"),
                Context::After => format!("the {text} after {subject}"),
                Context::AfterThenBefore => {
                    format!("the {text} after {subject}, a line feed, and the {text} before it")
                }
                Context::Whole | Context::WholeAfterLf => format!("the whole {text}"),
            }
        }
        Part::History(lookback) => record(outline, reader, *lookback),
        Part::ForeignNumber => "an error, since its digits are not 0 to 9".to_owned(),
    };
    if *length { format!("the length of {value}") } else { value }
}

fn of_group(aspect: Aspect, group: &str, subject: Option<&str>) -> String {
    let within = subject.map(|subject| format!(" in {subject}")).unwrap_or_default();
    let subject = subject.unwrap_or("the match");
    match aspect {
        Aspect::Text => format!("{group}{within}"),
        Aspect::Count => format!("the number of captures of {group}{within}"),
        Aspect::RandomCapture => format!("a random capture of {group}{within}"),
        Aspect::Captures => format!("all the captures of {group}{within}, joined"),
        Aspect::CountBefore => format!("the number of captures of {group} before {subject}"),
        Aspect::CountAfter => format!("the number of captures of {group} after {subject}"),
    }
}

fn record(outline: &Outline<'_>, reader: StageId, lookback: Lookback) -> String {
    match (outline.history.record(reader, lookback), lookback) {
        (Record::Input, _) => "the program's input".to_owned(),
        (Record::ResultOf(stage), _) => format!("the result of {}", outline.name(stage)),
        (Record::Missing(_), _) => "nothing: there is no such result by then".to_owned(),
        (Record::Varies, Lookback::Recent(back @ 1..)) => {
            format!("the result {back} before the latest, of whichever stage")
        }
        (Record::Varies, _) => "the latest result, of whichever stage".to_owned(),
    }
}

fn argument(name: &[u16]) -> String {
    format!("the argument {}", words::code(name))
}

/// Each `\k<name>` in a stage's regex that matches an argument, and the words for that.
pub fn arguments_in_regex(outline: &Outline<'_>, id: StageId, regex: Span) -> Vec<(Span, String)> {
    let (text, arguments) = (outline.lines.text(regex), &outline.lines.arguments);
    if arguments.is_empty() || outline.tree.stages[id].options.swap {
        return Vec::new();
    }
    let (lexemes, _) = Pattern::lexemes(text, outline.flags[id], None, arguments);
    let read = lexemes.iter().filter(|lexeme| matches!(lexeme.reading, Reading::Argument));
    read.map(|Lexeme { span, .. }| (span.shifted(regex.start()), argument_in_regex(&text[span.range()]))).collect()
}

/// The words for a `\k<name>` that names an argument.
pub fn argument_in_regex(written: &[u16]) -> String {
    argument(written.split(|&unit| matches!(as_char(unit), '<' | '>' | '\'')).nth(1).unwrap_or_default())
}
