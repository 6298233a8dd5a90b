//! Guesses about the characters that a program uses only among its own stages.

use std::ops::Range;

use super::stages::{replaced_character, without};
use crate::golf::edit::Edit;
use crate::golf::layout::{Area, Layout, Part};
use crate::golf::spelling::{character_of, characters_in, literal, star, unary_digit};
use crate::inspect::TokenKind;
use crate::syntax::{Action, Sets};
use crate::text::{self, as_char};

/// A program with more different characters is mostly text.
const MOST_MARKERS: usize = 16;

pub fn rename(layout: &Layout, edits: &mut Vec<Edit>) {
    let (mut characters, stages) = (characters_in(layout), 0..layout.stages.len());
    characters.sort_by_key(|character| (character.is_alphabetic(), *character));
    characters.truncate(MOST_MARKERS);
    for &old in &characters {
        let others = characters.iter().copied().chain("01 ;\na".chars().filter(|new| !characters.contains(new)));
        for new in others.filter(|&new| new != old) {
            edits.push(renamed(layout, &stages, &[(old, new)]));
            edits.extend(
                (old < new && characters.contains(&new)).then(|| renamed(layout, &stages, &[(old, new), (new, old)])),
            );
        }
    }
}

pub fn translate_early(layout: &Layout, edits: &mut Vec<Edit>) {
    for stage in 1..layout.stages.len() {
        let names = translation(layout, stage).unwrap_or_default();
        let drops = without(layout, &(stage..stage + 1)).filter(|_| (1..=MOST_MARKERS).contains(&names.len()));
        edits.extend(drops.map(|drop| drop.and(renamed(layout, &(0..stage), &names))));
    }
}

/// What each character becomes, if that is all that the stage does.
fn translation(layout: &Layout, stage: usize) -> Option<Vec<(char, char)>> {
    if layout.stages[stage].action != Action::Transliterate {
        return replaced_character(layout, stage).and_then(|(old, new)| Some(vec![(old, new?)]));
    }
    let written = layout.text(&layout.part(stage, Area::Sets)?.range).replace('¶', "\n");
    let Sets { from, to, .. } = Sets::parse(&text::units(&written), layout.dialect).ok()?;
    from.iter().enumerate().map(|(at, &old)| Some((as_char(old?), as_char(to[at.min(to.len() - 1)]?)))).collect()
}

/// Writes each character as its new one throughout these stages.
fn renamed(layout: &Layout, stages: &Range<usize>, names: &[(char, char)]) -> Edit {
    let new_name = |old: char| names.iter().find(|name| name.0 == old).map(|name| name.1);
    let parts = stages.clone().flat_map(|stage| &layout.parts_of(stage)[1..]);
    parts
        .flat_map(|part| (0..part.tokens.len()).filter_map(move |at| renamed_token(layout, part, at, &new_name)))
        .collect()
}

fn renamed_token(layout: &Layout, part: &Part, index: usize, new_name: &dyn Fn(char) -> Option<char>) -> Option<Edit> {
    let (token, dialect) = (&part.tokens[index], layout.dialect);
    let (text, before) = (layout.text(&token.range), layout.token(part, index.wrapping_sub(1)));
    let is_last = index + 1 == part.tokens.len();
    let is_star = |text: &str| part.area == Area::Substitution && text == star(dialect);
    if is_star(text) && is_last {
        return Some(Edit::insert(token.range.end, literal(new_name(unary_digit(dialect))?, part.area, dialect)));
    } else if token.is(TokenKind::Class) && text.starts_with('[') && !text.contains(['\\', '-']) {
        let members: String = text[1..text.len() - 1].chars().map(|old| new_name(old).unwrap_or(old)).collect();
        return Some(Edit::replace(token.range.clone(), format!("[{}]", members.replace('\n', "¶"))));
    }
    let new = new_name(character_of(layout, token).filter(|_| !is_star(layout.token(part, index + 1)))?)?;
    if is_star(before) && is_last && new == unary_digit(dialect) {
        return Some(Edit::delete(token.range.clone()));
    }
    let edit = Edit::replace(token.range.clone(), literal(new, part.area, dialect));
    // A digit would run into the number of a group.
    let number = before.strip_prefix('$').filter(|number| new.is_ascii_digit() && number.parse::<u32>().is_ok());
    Some(
        number
            .into_iter()
            .map(|number| Edit::replace(part.span(index - 1..index), format!("${{{number}}}")))
            .fold(edit, Edit::and),
    )
}
