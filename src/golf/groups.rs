//! Edits that add or take away a group of a regex, and keep the references to all groups right.

use std::ops::Range;

use super::edit::Edit;
use super::layout::{Area, Layout, Part, Token};
use crate::inspect::TokenKind;

/// What becomes of the references to a group that goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heir {
    Nothing,
    WholeMatch,
}

/// Makes `(?:` or `(?<name>` a plain `(`.
pub fn number(layout: &Layout, regex: &Part, open: usize) -> Edit {
    let new = groups_before(layout, regex, open) + 1;
    let own_name = layout.token(regex, open).strip_prefix("(?").map(|rest| rest.trim_matches(['<', '>', '\'']));
    let rename = |name: &str| if Some(name) == own_name { Some(new.to_string()) } else { shifted(name, new, 1) };
    let opener = regex.span(open..open + 1);
    renamed(layout, regex, &opener, &rename).and(Edit::replace(opener, "("))
}

/// Puts a new group around some tokens, with a quantifier after it.
pub fn wrap(layout: &Layout, regex: &Part, tokens: Range<usize>, quantifier: &str) -> Edit {
    let (new, span) = (groups_before(layout, regex, tokens.start) + 1, regex.span(tokens));
    let brackets = Edit::insert(span.start, "(").and(Edit::insert(span.end, format!("){quantifier}")));
    brackets.and(renamed(layout, regex, &(0..0), &|name| shifted(name, new, 1)))
}

/// Takes away a group's brackets.
pub fn unwrap(layout: &Layout, regex: &Part, (open, close): (usize, usize), heir: Heir) -> Edit {
    let opener = regex.span(open..open + 1);
    let references = without_group(layout, regex, open, &opener, heir);
    references.and(Edit::delete(opener)).and(Edit::delete(regex.span(close..close + 1)))
}

/// Takes away a group with all that is in it and its quantifier, and puts a text in its place.
pub fn replace(layout: &Layout, regex: &Part, (open, close): (usize, usize), text: &str) -> Edit {
    let is_quantified = regex.tokens.get(close + 1).is_some_and(|token| token.is(TokenKind::Quantifier));
    let span = regex.span(open..close + 1 + usize::from(is_quantified));
    without_group(layout, regex, open, &span, Heir::Nothing).and(Edit::replace(span, text))
}

/// How many plain groups open before this token.
pub fn groups_before(layout: &Layout, regex: &Part, token: usize) -> usize {
    regex.tokens[..token].iter().filter(|token| token.is(TokenKind::Group) && layout.text(&token.range) == "(").count()
}

fn without_group(layout: &Layout, regex: &Part, open: usize, spared: &Range<usize>, heir: Heir) -> Edit {
    let (opener, number) = (layout.token(regex, open), groups_before(layout, regex, open) + 1);
    let own_name = if opener == "(" { &number.to_string() } else { opener.trim_matches(['(', '?', '<', '>', '\'']) };
    renamed(layout, regex, spared, &|name| match name == own_name {
        true => Some(if heir == Heir::WholeMatch { "0" } else { "" }.into()),
        false => shifted(name, number, -1).filter(|_| opener == "("),
    })
}

fn shifted(name: &str, from: usize, by: isize) -> Option<String> {
    Some(name.parse::<usize>().ok().filter(|&number| number >= from)?.checked_add_signed(by)?.to_string())
}

/// Gives the groups other names, in the regex and its substitution. A reference whose new name is empty goes.
fn renamed(layout: &Layout, regex: &Part, spared: &Range<usize>, rename: &dyn Fn(&str) -> Option<String>) -> Edit {
    let later = layout.parts_of(regex.stage).iter().filter(|part| part.range.start > regex.range.start);
    let substitution = later.into_iter().find(|part| part.area == Area::Substitution);
    let tokens = [regex].into_iter().chain(substitution).flat_map(|part| &part.tokens);
    let edit = |token: &Token| {
        let text = layout.text(&token.range);
        let new = match token.kind? {
            TokenKind::Reference if text.starts_with('\\') => {
                let name = rename(text[1..].trim_start_matches('k').trim_matches(['<', '>', '\'']))?;
                if name.is_empty() { name } else { format!("\\{name}") }
            }
            // The others read the history.
            TokenKind::Reference if !text.contains(['-', '+']) => match with_names(text, rename) {
                plain if plain == "$0" || plain == "$.0" => plain.replace('0', "&"),
                new => new,
            },
            TokenKind::Group if ["(?<", "(?'", "(?("].iter().any(|start| text.starts_with(start)) => {
                with_names(text, rename)
            }
            _ => return None,
        };
        Some(Edit::replace(token.range.clone(), new))
    };
    tokens.filter(|token| !spared.contains(&token.range.start)).filter_map(edit).collect()
}

/// The text with each name in it replaced, or nothing if one of them goes.
fn with_names(text: &str, rename: &dyn Fn(&str) -> Option<String>) -> String {
    let is_name = |character: &char| character.is_alphanumeric() || *character == '_';
    let characters: Vec<char> = text.chars().collect();
    let pieces = characters.chunk_by(|one, other| is_name(one) == is_name(other)).map(String::from_iter);
    let pieces = pieces.map(|piece| Some(rename(&piece).unwrap_or(piece)).filter(|piece| !piece.is_empty()));
    pieces.collect::<Option<String>>().unwrap_or_default()
}
