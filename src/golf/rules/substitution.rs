//! Rules about substitutions.

use crate::golf::edit::Edit;
use crate::golf::layout::{Area, Layout};
use crate::golf::spelling::{star, unary_digit};
use crate::inspect::TokenKind;

pub fn reference(layout: &Layout, edits: &mut Vec<Edit>) {
    for (part, index, token) in layout.tokens_in(Area::Substitution) {
        let text = layout.text(&token.range);
        if token.is(TokenKind::Reference) && text.contains('{') {
            let bare = text.replace(['{', '}'], "");
            edits.extend([bare.replace('0', "&"), bare].map(|new| Edit::replace(token.range.clone(), new)));
        } else if text == "$.(" {
            let end = part.tokens.len().min(index + 3);
            edits.push(Edit::replace(part.span(index..end), "$.&"));
        } else if text == "$n" {
            edits.push(Edit::replace(token.range.clone(), "¶"));
        }
    }
}

pub fn operand(layout: &Layout, edits: &mut Vec<Edit>) {
    for (part, index, _) in layout.tokens_in(Area::Substitution).filter(|(.., token)| token.is(TokenKind::Operator)) {
        let neighbours = [index.checked_sub(1), Some(index + 1).filter(|&next| next < part.tokens.len())];
        let deletions = neighbours.into_iter().flatten().map(|at| Edit::delete(part.span(at..at + 1)));
        edits.extend(deletions.clone().chain([deletions.collect()]));
    }
}

pub fn bracket(layout: &Layout, edits: &mut Vec<Edit>) {
    for part in layout.parts_in(Area::Substitution) {
        let token = |at: usize| Edit::delete(part.span(at..at + 1));
        edits.extend(layout.groups(part).into_iter().map(|(open, close)| token(open).and(token(close))));
        edits.extend((0..part.tokens.len()).filter(|&at| part.tokens[at].is(TokenKind::Group)).map(token));
        if layout.text(&part.range).ends_with('}') {
            edits.push(Edit::delete(part.range.end - 1..part.range.end));
        }
    }
    for (.., token) in layout.tokens_in(Area::Substitution) {
        if let "$)" | "$}" | "$$" = layout.text(&token.range) {
            edits.push(Edit::delete(token.range.start..token.range.start + 1));
        }
    }
}

pub fn repetition(layout: &Layout, edits: &mut Vec<Edit>) {
    let star = star(layout.dialect);
    for (part, index, token) in layout.tokens_in(Area::Substitution) {
        let text = layout.text(&token.range);
        let copies = (index..part.tokens.len()).take_while(|&at| layout.token(part, at) == text).count();
        if copies > 1 && (index == 0 || layout.token(part, index - 1) != text) {
            let spellings = [text, text.trim_start_matches(unary_digit(layout.dialect))];
            let span = part.span(index..index + copies);
            edits.extend(spellings.map(|body| Edit::replace(span.clone(), format!("{copies}{star}{body}"))));
        } else if let Ok(count @ ..=4) = text.parse()
            && layout.token(part, index + 1) == star
        {
            let body = layout.token(part, index + 2);
            let copy = if body.is_empty() { unary_digit(layout.dialect).into() } else { body.to_owned() };
            edits.push(Edit::replace(part.span(index..index + 3), copy.repeat(count)));
        }
    }
}

pub fn absent_group(layout: &Layout, edits: &mut Vec<Edit>) {
    let references = layout.tokens_in(Area::Substitution).filter(|(.., token)| token.is(TokenKind::Reference));
    edits.extend(references.map(|(.., token)| Edit::delete(token.range.clone())));
}
