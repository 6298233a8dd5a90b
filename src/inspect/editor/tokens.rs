//! The pieces of a program, for highlighting.

use std::ops::Range;

use crate::Source;
use crate::analysis::regex;
use crate::inspect::outline::Outline;
use crate::inspect::written::{self, Written};
use crate::regex::{self as dotnet, Flags, Pattern};
use crate::syntax::{Action, Dialect, Expr, Kind, SetItem, Sets, StageId, v0_8, v1_2};
use crate::text::{Span, as_char, scan};

use super::roles::role_outside_program;

/// A piece of a program that has a meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// Where it is.
    pub range: Range<usize>,
    /// What it is.
    pub kind: TokenKind,
}

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "harness", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum TokenKind {
    /// The letter of a stage's type.
    Stage,
    /// The character of a compound stage, or the bracket of a group of stages.
    Compound,
    /// An option without a value.
    Flag,
    /// A limit.
    Limit,
    /// A string option, or a part of a list's format.
    String,
    /// A backtick, or a slash of a regex option.
    Delimiter,
    /// A bracket of a regex or a substitution.
    Group,
    /// A set of characters, in a regex or a transliteration.
    Class,
    /// An escaped character.
    Escape,
    /// An assertion such as `^` or `\b`.
    Anchor,
    /// A quantifier.
    Quantifier,
    /// The `|` of a regex.
    Alternation,
    /// A backreference, or an element of a substitution that reads something.
    Reference,
    /// An operator of a substitution.
    Operator,
    /// A comment, or a script's `#!` line.
    Comment,
    /// What cannot be read.
    Error,
}

type Found = Vec<(TokenKind, Span)>;

/// The tokens in order, and without overlaps. Text that stands for itself has no token.
pub fn tokens(source: &Source) -> Vec<Token> {
    let mut found = super::with_outline(source, |outline| {
        let comments = scan::lines(&source.lines.written).filter(|&line| role_outside_program(source, line).is_some());
        let mut found: Found = comments.map(|line| (TokenKind::Comment, line)).collect();
        (0..outline.tree.stages.len()).for_each(|id| of_stage(outline, id, &mut found));
        found
    });
    found.sort_by_cached_key(|(_, span)| span.start);
    // What stands inside a `${...}` that turned out to be one reference goes with that.
    let mut end = 0;
    found.retain(|(_, span)| {
        let is_new = !span.is_empty() && span.start >= end;
        end = if is_new { span.end } else { end };
        is_new
    });
    found.into_iter().map(|(kind, span)| Token { range: span.range(), kind }).collect()
}

fn of_stage(outline: &Outline<'_>, id: StageId, found: &mut Found) {
    let stage = &outline.tree.stages[id];
    let Kind::Atomic(action, _) = &stage.kind else { return };
    match (outline.configuration(id), outline.lines.dialect) {
        (None, _) => {}
        (Some(_), Dialect::V1_2) => configuration_v1_2(outline, id, found),
        (Some(configuration), Dialect::V0_8_2) => configuration_v0_8(outline, id, configuration, found),
    }
    for (index, (rule, place)) in regex::places(outline.lines, stage).enumerate() {
        if index == 0 && action.transliterates() {
            sets(outline, Span { end: place.start, ..rule.pattern }, found);
        }
        if !stage.options.swap {
            regex(outline, place, outline.flags[id], found);
        }
    }
    for written in written::substitutions(outline, id).iter().flatten() {
        found.extend(elements(written));
    }
}

fn configuration_v1_2(outline: &Outline<'_>, id: StageId, found: &mut Found) {
    use v1_2::configuration::Token;
    let line = outline.tree.stages[id].span;
    let Some(tokens) = outline.tokens_v1_2(id) else { return found.push((TokenKind::Error, line)) };
    for (token, span) in tokens {
        let kind = match token {
            Token::Regex(body, letters) => {
                let body = body.shifted(line.start());
                regex(outline, body, letters.chars().filter_map(Flags::from_letter).collect(), found);
                let slashes = [span.start(), body.end()].map(|at| (TokenKind::Delimiter, Span::new(at, at + 1)));
                found.extend(slashes.into_iter().chain([(TokenKind::Flag, Span { start: body.end + 1, ..span })]));
                continue;
            }
            Token::Flag(' ') => continue,
            Token::Flag(letter) if Action::from_letter(letter).is_some() => TokenKind::Stage,
            Token::Flag(_) | Token::Bang(_) | Token::HistoryLimit(_) | Token::PatternCount(_) => TokenKind::Flag,
            Token::Limit(_) => TokenKind::Limit,
            Token::Bracket(_) | Token::Compound(_) => TokenKind::Compound,
            Token::String(_) | Token::ListPart(..) => TokenKind::String,
            Token::End => TokenKind::Delimiter,
        };
        found.push((kind, outline.locator.whole_characters(span)));
    }
}

fn configuration_v0_8(outline: &Outline<'_>, id: StageId, configuration: Span, found: &mut Found) {
    use v0_8::configuration::Token;
    let options = Span { end: configuration.end - 1, ..configuration };
    found.push((TokenKind::Delimiter, Span { start: options.end, ..configuration }));
    let Some(tokens) = outline.tokens_v0_8(id) else { return found.push((TokenKind::Error, options)) };
    for (token, span) in tokens {
        let kind = match token {
            Token::Flag(' ') => continue,
            Token::Limit(_) | Token::Comparison(_) => TokenKind::Limit,
            Token::Opener | Token::Closer | Token::Flag('+' | '%' | '*' | ':' | ';' | '\\') => TokenKind::Compound,
            Token::Flag(letter) if v0_8::configuration::TYPES.contains(letter) => TokenKind::Stage,
            Token::Flag(_) => TokenKind::Flag,
        };
        found.push((kind, outline.locator.whole_characters(span)));
    }
}

fn regex(outline: &Outline<'_>, place: Span, flags: Flags, found: &mut Found) {
    for (token, span) in Pattern::tokens(outline.lines.text(place), flags, &outline.lines.arguments) {
        let kind = match token {
            dotnet::Token::Group => TokenKind::Group,
            dotnet::Token::Class => TokenKind::Class,
            dotnet::Token::Escape => TokenKind::Escape,
            dotnet::Token::Anchor => TokenKind::Anchor,
            dotnet::Token::Quantifier => TokenKind::Quantifier,
            dotnet::Token::Alternation => TokenKind::Alternation,
            dotnet::Token::Backreference => TokenKind::Reference,
            dotnet::Token::Comment => TokenKind::Comment,
            dotnet::Token::Error => TokenKind::Error,
        };
        found.push((kind, outline.locator.whole_characters(span.shifted(place.start()))));
    }
}

fn sets(outline: &Outline<'_>, place: Span, found: &mut Found) {
    for (item, span) in Sets::items(outline.lines.text(place), outline.lines.dialect).into_iter().flatten() {
        let span = outline.locator.whole_characters(span.shifted(place.start()));
        match item {
            SetItem::Plain(_) => {}
            SetItem::Escape => found.push((TokenKind::Escape, span)),
            SetItem::Blank | SetItem::Class(_) | SetItem::Range => found.push((TokenKind::Class, span)),
        }
    }
    // One that is escaped lies inside an earlier token, and is dropped.
    let backticks = place.range().filter(|&at| as_char(outline.lines.cooked[at]) == '`');
    found.extend(backticks.map(|at| (TokenKind::Delimiter, Span::new(at, at + 1))));
}

fn elements(written: &Written<'_>) -> Found {
    let spans = &written.syntax.spans;
    let mut found = Vec::new();
    for (expr, &span) in written.syntax.exprs.iter().zip(spans) {
        let mut add = |kind, start: usize, end: usize| found.push((kind, written.place(Span::new(start, end))));
        match expr {
            Expr::Literal(text) if text.len() == span.len() => {}
            Expr::Literal(_) => add(TokenKind::Escape, span.start(), span.end()),
            Expr::Reference { .. } => add(TokenKind::Reference, span.start(), span.end()),
            Expr::Unary(..) => add(TokenKind::Operator, span.start(), span.start() + 2),
            Expr::Repeat { counts, body } => {
                for (&left, &right) in counts.iter().zip(counts[1..].iter().chain([body])) {
                    add(TokenKind::Operator, spans[left].end(), spans[right].start());
                }
            }
            Expr::Dynamic(items) | Expr::Concatenation(items) | Expr::Length(items) => {
                let opener_end = span.start() + if matches!(expr, Expr::Length(_)) { 3 } else { 2 };
                add(TokenKind::Group, span.start(), opener_end);
                add(TokenKind::Group, items.last().map_or(opener_end, |&last| spans[last].end()), span.end());
            }
        }
    }
    found
}
