//! What the option, piece or stage at a place means.

use std::ops::Range;

use crate::Source;
use crate::analysis::options::limit_subjects;
use crate::inspect::explain::{self, glossary, limits, options, pieces, summary};
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::syntax::{Action, Compound, Dialect, Kind, Stage, StageId, v0_8, v1_2};
use crate::text::Span;

use super::roles;

/// What a place in a program means, as plain text with code in backticks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Description {
    /// What is described.
    pub range: Range<usize>,
    /// The meaning, in one line.
    pub title: String,
    /// Further lines.
    pub details: Vec<String>,
}

/// Describes the option, or the piece of a regex or a substitution, that is at `offset`, or else that line's stage.
pub fn describe_at(source: &Source, offset: usize) -> Option<Description> {
    super::with_outline(source, |outline| {
        let (id, _, line) = roles::line_at(outline, offset)?;
        let option = || match outline.lines.dialect {
            Dialect::V1_2 => option_v1_2(outline, id, offset),
            Dialect::V0_8_2 => option_v0_8(outline, id, offset),
        };
        piece(outline, id, offset).or_else(option).or_else(|| Some(stage(outline, id, line)))
    })
}

fn stage(outline: &Outline<'_>, id: StageId, span: Span) -> Description {
    let stage = explain::of_stage(outline, id);
    let unwritten =
        stage.details.into_iter().filter(|(topic, _)| !matches!(*topic, "pattern" | "substitution" | "text"));
    let history = stage.history_number.map(|number| format!("history: `$+{number}` reads its result"));
    let details = unwritten.map(|(topic, text)| format!("{topic}: {text}")).chain(history).collect();
    Description { range: span.range(), title: format!("{} stage: {}", stage.stage_type, stage.summary), details }
}

/// A piece of a regex or a substitution of this stage, or of an option of a compound on the same line.
fn piece(outline: &Outline<'_>, id: StageId, offset: usize) -> Option<Description> {
    let has_option_here = |stage: &Stage| {
        let options = stage.options.regex.iter().map(|(body, _)| body).chain(&stage.options.string);
        options.map(|quoted| quoted.span.shifted(stage.line_start)).any(|span| span.range().contains(&offset))
    };
    let owner = outline.tree.stages.iter().position(has_option_here).unwrap_or(id);
    let piece = pieces::of_stage(outline, owner).into_iter().find(|piece| piece.span.range().contains(&offset))?;
    let span = outline.locator.whole_characters(piece.span);
    let title = format!("{}: {}", outline.code(span), piece.meaning);
    Some(Description { range: span.range(), title, details: vec![belonging(outline, owner)] })
}

fn belonging(outline: &Outline<'_>, owner: StageId) -> String {
    format!("belongs to {}, which {}", outline.name(owner), summary::describe(outline, owner))
}

/// `meaning` is used unless `explain` has a more exact one for this stage.
fn option(outline: &Outline<'_>, owner: StageId, span: Span, meaning: &str) -> Description {
    let (code, written) = (outline.code(span), words::as_written(outline.lines.text(span)));
    let exact = options::describe(outline, owner).into_iter().find(|note| note.symbol == written);
    let title = exact.map_or_else(|| format!("{code}: {meaning}"), |note| note.to_string());
    Description {
        range: outline.locator.whole_characters(span).range(),
        title,
        details: vec![belonging(outline, owner)],
    }
}

fn option_v1_2(outline: &Outline<'_>, id: StageId, offset: usize) -> Option<Description> {
    use v1_2::configuration::Token;
    let tokens = outline.tokens_v1_2(id)?;
    let index = tokens.iter().position(|(_, span)| span.range().contains(&offset))?;
    let ends_segment = |(token, _): &&(Token, Span)| matches!(token, Token::Bracket(_) | Token::Compound(_));
    let owner = match tokens[index..].iter().find(ends_segment) {
        Some((_, last)) => *outline.owners().get(&last.end)?,
        None => id,
    };
    let span = tokens[index].1;
    Some(match tokens[index].0 {
        Token::Bracket(_) | Token::Compound(_) | Token::End | Token::Flag(' ') => stage(outline, owner, span),
        Token::Flag(letter) if Action::from_letter(letter).is_some() && owner == id => stage(outline, id, span),
        Token::Flag(letter) if Action::from_letter(letter).is_some() => {
            option(outline, owner, span, "a stage's type, which counts only next to the backtick")
        }
        ref token @ Token::Limit(limit) => {
            let stage = &outline.tree.stages[owner];
            let segment = tokens[..index].iter().rev().take_while(|token| !ends_segment(token));
            let meaning =
                match limit_subjects(stage).get(segment.filter(|token| matches!(token.0, Token::Limit(_))).count()) {
                    Some(_) if matches!(stage.kind, Kind::Compound(Compound::Loop, _)) => "the loop's count".to_owned(),
                    Some(subject) => format!("of the {subject}, {}", limits::picked(limit)),
                    None => glossary::v1_2(token).to_owned(),
                };
            option(outline, owner, span, &meaning)
        }
        ref token => option(outline, owner, span, glossary::v1_2(token)),
    })
}

fn option_v0_8(outline: &Outline<'_>, id: StageId, offset: usize) -> Option<Description> {
    use v0_8::configuration::{TYPES, Token};
    let tokens = outline.tokens_v0_8(id)?;
    let index = tokens.iter().position(|(_, span)| span.range().contains(&offset))?;
    let owner = match tokens[index..].iter().find(|(token, _)| matches!(token, Token::Opener | Token::Closer)) {
        Some((_, bracket)) => *outline.owners().get(&bracket.end)?,
        None => id,
    };
    Some(match tokens[index] {
        (Token::Opener | Token::Closer | Token::Flag(' '), span) => stage(outline, owner, span),
        (Token::Flag(letter), span) if TYPES.contains(letter) => stage(outline, owner, span),
        (Token::Flag(flag) | Token::Comparison(flag), span) => option(outline, owner, span, glossary::v0_8(flag)),
        (Token::Limit(_), span) => {
            let mut description = option(outline, owner, span, "a limit, which counts from 1");
            description.details.splice(..0, limits::describe(outline, owner));
            description
        }
    })
}
