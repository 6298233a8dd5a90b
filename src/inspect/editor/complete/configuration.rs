//! The stage types and options that can come before a backtick.

use crate::Source;
use crate::inspect::explain::{glossary, summary};
use crate::inspect::outline::Outline;
use crate::syntax::{Dialect, StageId, v0_8, v1_2};
use crate::text::{self, Span};

use super::super::{TokenKind, with_outline};
use super::Completion;

const TYPES: &str = "RCLISGAKONDVPTY";
const COMPOUNDS: &str = r"+%_*~>\<;";
const OPTIONS: &str = "i m s x r n e c a l v w q p y = : @ $ ^ ? . #2 #-2 !_ !- !| !, !. !#1 [\"\" |\"\" ]\"\" \"\" //";
const OPTIONS_V0_8: &str = r"+ % : \ ; * i m s x r n e c ! & @ _ - # ^ $ < = > ~";

/// What these do depends on other lines or on their options, so no sample stage says it.
const WITHOUT_SAMPLE: [(&str, &str); 5] = [
    ("{", "loop: repeats the stages from here to a `}` or `)`, until a round changes nothing"),
    ("}", "loop: ends a group after this stage, and repeats it until a round changes nothing"),
    ("(", "group: starts with this stage"),
    (")", "group: ends after this stage"),
    ("&", "conditional: runs if the regex or string before it is found"),
];

/// Whether an option can be put at `offset`. On a line without a backtick, all before it has to read as options.
pub fn is_open(outline: &Outline<'_>, id: StageId, offset: usize) -> bool {
    let before = outline.lines.text(Span::new(outline.tree.stages[id].span.start(), offset));
    let has_backtick = outline.configuration(id).is_some();
    let is_known = |meaning: &str| has_backtick || meaning != glossary::v0_8('\0');
    if outline.lines.dialect == Dialect::V0_8_2 {
        use v0_8::configuration::{TYPES, Token};
        let fits = |&(token, _): &(Token, Span)| match token {
            Token::Flag(flag) => flag != '`' && (TYPES.contains(flag) || is_known(glossary::v0_8(flag))),
            _ => true,
        };
        return v0_8::configuration::tokens(before, 0).is_ok_and(|tokens| tokens.iter().all(fits));
    }
    use v1_2::configuration::Token;
    let fits = |(token, span): &(Token, Span)| match token {
        Token::End => span.start() == before.len(),
        // The place is inside a string or a regex.
        Token::Flag('"' | '/') => false,
        Token::Flag(flag) => TYPES.contains(*flag) || is_known(glossary::v1_2(token)),
        _ => true,
    };
    v1_2::configuration::tokens(&[before, &[b'`'.into()]].concat()).is_ok_and(|tokens| tokens.iter().all(fits))
}

pub fn at(outline: &Outline<'_>, id: StageId, offset: usize) -> Vec<Completion> {
    let dialect = outline.lines.dialect;
    let (types, compounds, without_sample, options) = match dialect {
        Dialect::V1_2 => (TYPES, COMPOUNDS, &WITHOUT_SAMPLE[..], OPTIONS),
        Dialect::V0_8_2 => (v0_8::configuration::TYPES, "", &WITHOUT_SAMPLE[..4], OPTIONS_V0_8),
    };
    let mut found = Vec::new();
    let mut offer =
        |kind, text: String, meaning: String| found.push(Completion { range: offset..offset, text, meaning, kind });
    // A type comes last, so it may as well close the configuration.
    let backtick = if outline.configuration(id).is_some() { "" } else { "`" };
    for letter in types.chars() {
        offer(TokenKind::Stage, format!("{letter}{backtick}"), sample(letter, dialect, 0));
    }
    for (text, meaning) in without_sample {
        offer(TokenKind::Compound, (*text).into(), (*meaning).into());
    }
    for character in compounds.chars() {
        offer(TokenKind::Compound, character.into(), sample(character, dialect, 1));
    }
    for option in options.split(' ') {
        offer(TokenKind::Flag, option.into(), meaning(option, dialect).unwrap_or_default().into());
    }
    found
}

/// Describes the stage that this character makes, which is the one numbered `id` in a program of its own.
fn sample(character: char, dialect: Dialect, id: StageId) -> String {
    let source = Source::exact(format!("{character}`a\nb")).with_dialect(dialect);
    with_outline(&source, |outline| format!("{}: {}", outline.stage_type(id), summary::describe(outline, id)))
}

fn meaning(option: &str, dialect: Dialect) -> Option<&'static str> {
    Some(match dialect {
        Dialect::V1_2 => glossary::v1_2(&v1_2::configuration::tokens(&text::units(&format!("{option}`"))).ok()?[0].0),
        Dialect::V0_8_2 => glossary::v0_8(option.chars().next()?),
    })
}
