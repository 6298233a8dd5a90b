//! The pieces of a program, for highlighting.

use std::ops::Range;

use crate::Source;
use crate::analysis::regex;
use crate::inspect::outline::Outline;
use crate::inspect::written::{self, Written};
use crate::regex::{self as dotnet, Flags, Pattern};
use crate::syntax::{Action, Dialect, Expr, ExprId, Kind, SetItem, Sets, StageId, v0_8, v1_2};
use crate::text::{Span, as_char, scan};

use super::roles::role_outside_program;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub range: Range<usize>,
    /// - in a configuration: `stage`, `compound`, `flag`, `limit`, `string`, `delimiter`
    /// - in a regex: `group`, `class`, `escape`, `anchor`, `quantifier`, `alternation`, `reference`
    /// - in a substitution: `reference`, `operator`, `escape`, `group`
    /// - in the sets of a transliteration: `class`, `escape`, `delimiter`
    /// - anywhere: `comment`, `error`
    pub kind: &'static str,
}

type Found = Vec<(&'static str, Span)>;

/// In order, and without overlaps. Text that stands for itself has no token.
pub fn tokens(source: &Source) -> Vec<Token> {
    let comments = scan::lines(&source.lines.written).filter(|&line| role_outside_program(source, line).is_some());
    let mut found: Found = comments.map(|line| ("comment", line)).collect();
    super::with_outline(source, |outline| {
        (0..outline.tree.stages.len()).for_each(|id| of_stage(outline, id, &mut found))
    });
    found.sort_by_key(|(_, span)| span.start);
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
    let Kind::Atomic(action, rules) = &stage.kind else { return };
    let configuration = Span { end: rules[0].pattern.start, ..stage.span };
    match outline.lines.dialect {
        _ if configuration.is_empty() => {}
        Dialect::V1_2 => configuration_v1_2(outline, stage.span, found),
        Dialect::V0_8_2 => configuration_v0_8(outline, configuration, found),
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
        found.extend(elements(written).into_iter().map(|(kind, _, span)| (kind, span)));
    }
}

fn configuration_v1_2(outline: &Outline<'_>, line: Span, found: &mut Found) {
    use v1_2::configuration::Token;
    let Ok(tokens) = v1_2::configuration::tokens(outline.lines.text(line)) else { return found.push(("error", line)) };
    for (token, span) in tokens {
        let span = span.shifted(line.start());
        let kind = match token {
            Token::Regex(body, letters) => {
                let body = body.shifted(line.start());
                regex(outline, body, letters.chars().filter_map(Flags::from_letter).collect(), found);
                let slashes = [span.start(), body.end()].map(|at| ("delimiter", Span::new(at, at + 1)));
                found.extend(slashes.into_iter().chain([("flag", Span { start: body.end + 1, ..span })]));
                continue;
            }
            Token::Flag(' ') => continue,
            Token::Flag(letter) if Action::from_letter(letter).is_some() => "stage",
            Token::Flag(_) | Token::Bang(_) | Token::HistoryLimit(_) | Token::PatternCount(_) => "flag",
            Token::Limit(_) => "limit",
            Token::Bracket(_) | Token::Compound(_) => "compound",
            Token::String(_) | Token::ListPart(..) => "string",
            Token::End => "delimiter",
        };
        found.push((kind, outline.locator.whole_characters(span)));
    }
}

fn configuration_v0_8(outline: &Outline<'_>, configuration: Span, found: &mut Found) {
    use v0_8::configuration::Token;
    let options = Span { end: configuration.end - 1, ..configuration };
    found.push(("delimiter", Span { start: options.end, ..configuration }));
    let Ok(tokens) = v0_8::configuration::tokens(outline.lines.text(options), options.start()) else {
        return found.push(("error", options));
    };
    for (token, span) in tokens {
        let kind = match token {
            Token::Flag(' ') => continue,
            Token::Limit(_) | Token::Comparison(_) => "limit",
            Token::Opener | Token::Closer | Token::Flag('+' | '%' | '*' | ':' | ';' | '\\') => "compound",
            Token::Flag(letter) if v0_8::configuration::TYPES.contains(letter) => "stage",
            Token::Flag(_) => "flag",
        };
        found.push((kind, outline.locator.whole_characters(span)));
    }
}

fn regex(outline: &Outline<'_>, place: Span, flags: Flags, found: &mut Found) {
    for (token, span) in Pattern::tokens(outline.lines.text(place), flags, &outline.lines.arguments) {
        let kind = match token {
            dotnet::Token::Group => "group",
            dotnet::Token::Class => "class",
            dotnet::Token::Escape => "escape",
            dotnet::Token::Anchor => "anchor",
            dotnet::Token::Quantifier => "quantifier",
            dotnet::Token::Alternation => "alternation",
            dotnet::Token::Backreference => "reference",
            dotnet::Token::Comment => "comment",
            dotnet::Token::Error => "error",
        };
        found.push((kind, outline.locator.whole_characters(span.shifted(place.start()))));
    }
}

fn sets(outline: &Outline<'_>, place: Span, found: &mut Found) {
    for (item, span) in Sets::items(outline.lines.text(place), outline.lines.dialect).into_iter().flatten() {
        let span = outline.locator.whole_characters(span.shifted(place.start()));
        match item {
            SetItem::Plain(_) => {}
            SetItem::Escape => found.push(("escape", span)),
            SetItem::Blank | SetItem::Class(_) | SetItem::Range => found.push(("class", span)),
        }
    }
    // One that is escaped lies inside an earlier token, and is dropped.
    let backticks = place.range().filter(|&at| as_char(outline.lines.cooked[at]) == '`');
    found.extend(backticks.map(|at| ("delimiter", Span::new(at, at + 1))));
}

/// The kind of each token of a substitution, the expression that it is part of, and its place in the source.
pub fn elements(written: &Written<'_>) -> Vec<(&'static str, ExprId, Span)> {
    let spans = &written.syntax.spans;
    let mut found = Vec::new();
    for (id, (expr, &span)) in written.syntax.exprs.iter().zip(spans).enumerate() {
        let mut add = |kind, start: usize, end: usize| found.push((kind, id, written.place(Span::new(start, end))));
        match expr {
            Expr::Literal(text) if text.len() == span.len() => {}
            Expr::Literal(_) => add("escape", span.start(), span.end()),
            Expr::Reference { .. } => add("reference", span.start(), span.end()),
            Expr::Unary(..) => add("operator", span.start(), span.start() + 2),
            Expr::Repeat { counts, body } => {
                for (&left, &right) in counts.iter().zip(counts[1..].iter().chain([body])) {
                    add("operator", spans[left].end(), spans[right].start());
                }
            }
            Expr::Dynamic(items) | Expr::Concatenation(items) | Expr::Length(items) => {
                let opener_end = span.start() + if matches!(expr, Expr::Length(_)) { 3 } else { 2 };
                add("group", span.start(), opener_end);
                add("group", items.last().map_or(opener_end, |&last| spans[last].end()), span.end());
            }
        }
    }
    found
}
