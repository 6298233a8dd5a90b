//! How a character is written in each part of a stage.

use super::layout::{Area, Layout, Token};
use crate::Dialect;
use crate::inspect::TokenKind;

/// What stands for this character, and for nothing else.
pub fn literal(character: char, area: Area, dialect: Dialect) -> String {
    match (area, character) {
        (_, '\n') => "¶".into(),
        (Area::Regex, '¶') => r"\xB6".into(),
        (Area::Regex, '\\' | '*' | '+' | '?' | '|' | '[' | '(' | ')' | '^' | '$' | '.') => format!("\\{character}"),
        (Area::Substitution, '$' | '¶') => format!("${character}"),
        (Area::Substitution, '*') if dialect == Dialect::V1_2 => "$*".into(),
        // `\v` is a control character.
        (Area::Sets, 'v') if dialect == Dialect::V1_2 => "v-v".into(),
        (Area::Sets, _) if r"dEOHhLlVwpo_R-\`¶".contains(character) => format!("\\{character}"),
        _ => character.into(),
    }
}

/// The character that a token stands for, if it is written plainly or after one escaping sign.
pub fn character_of(layout: &Layout, token: &Token) -> Option<char> {
    let mut characters = layout.text(&token.range).chars();
    match (token.kind, characters.next()?, characters.next(), characters.next()) {
        (None, '¶', None, _) | (Some(TokenKind::Escape), _, Some('n'), None) => Some('\n'),
        (None, only, None, _) => Some(only),
        (Some(TokenKind::Escape), _, Some(escaped), None) if !"abefrtv0".contains(escaped) => Some(escaped),
        _ => None,
    }
}

/// Every character that the program writes or looks for, and the digit of unary.
pub fn characters_in(layout: &Layout) -> Vec<char> {
    let tokens = layout.parts.iter().filter(|part| part.area != Area::Configuration).flat_map(|part| &part.tokens);
    let mut characters: Vec<char> = tokens.filter_map(|token| character_of(layout, token)).collect();
    characters.push(unary_digit(layout.dialect));
    characters.sort_unstable();
    characters.dedup();
    characters
}

/// What a repetition repeats if it is given nothing.
pub fn unary_digit(dialect: Dialect) -> char {
    if dialect == Dialect::V0_8_2 { '1' } else { '_' }
}

/// The operator of repetition.
pub fn star(dialect: Dialect) -> &'static str {
    if dialect == Dialect::V0_8_2 { "$*" } else { "*" }
}
