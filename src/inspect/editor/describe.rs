//! What the flag, element or stage at a place means.

use std::ops::Range;

use crate::Source;
use crate::analysis::options::limit_subjects;
use crate::inspect::explain::{self, element, glossary, limits, options, summary};
use crate::inspect::outline::Outline;
use crate::inspect::{words, written};
use crate::syntax::{Action, Compound, Dialect, Kind, StageId, v0_8, v1_2};
use crate::text::Span;

use super::{roles, tokens};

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

/// Describes the option or the element of a substitution that starts at or spans `offset`, or else that line's stage.
pub fn describe_at(source: &Source, offset: usize) -> Option<Description> {
    super::with_outline(source, |outline| {
        let line_at = |id| {
            roles::lines_of(outline, id).into_iter().find(|(_, line)| (line.start()..=line.end()).contains(&offset))
        };
        let (id, (_, line)) = (0..outline.tree.stages.len()).find_map(|id| Some((id, line_at(id)?)))?;
        let option = match outline.lines.dialect {
            Dialect::V1_2 => option_v1_2(outline, id, offset),
            Dialect::V0_8_2 => option_v0_8(outline, id, offset),
        };
        option.or_else(|| element(outline, id, offset)).or_else(|| Some(stage(outline, id, line)))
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

fn element(outline: &Outline<'_>, id: StageId, offset: usize) -> Option<Description> {
    written::substitutions(outline, id).iter().flatten().find_map(|written| {
        // The outermost comes last.
        let (_, expr, span) =
            tokens::elements(written).into_iter().rfind(|(.., span)| span.range().contains(&offset))?;
        let title = format!("{}: {}", outline.code(span), element::value(outline, written, expr));
        Some(Description { range: span.range(), title, details: Vec::new() })
    })
}

/// `meaning` is used unless `explain` has a more exact one for this stage.
fn option(outline: &Outline<'_>, owner: StageId, span: Span, meaning: &str) -> Description {
    let (code, written) = (outline.code(span), words::as_written(outline.lines.text(span)));
    let exact = options::describe(outline, owner).into_iter().find(|note| note.symbol == written);
    let title = exact.map_or_else(|| format!("{code}: {meaning}"), |note| note.to_string());
    let details = vec![format!("belongs to {}, which {}", outline.name(owner), summary::describe(outline, owner))];
    Description { range: span.range(), title, details }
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
