//! A set of characters in words. They come from what the parser read, and so show a range that was not meant as one.

use std::sync::LazyLock;

use crate::inspect::words;
use crate::regex::{Class, Layer, SPACE, UnitRange, complement};
use crate::text::category;

/// The larger come first, so that their parts go unnamed.
static FAMILIES: LazyLock<[(u32, &str); 7]> = LazyLock::new(|| {
    let named = |letter| category::named(letter).unwrap_or_default();
    [
        (category::WORD, "a word character"),
        (category::LETTER, "a letter"),
        (named("N"), "a numeral"),
        (category::DIGIT, "a digit"),
        (named("M"), "a combining mark"),
        (named("P"), "a punctuation mark"),
        (named("S"), "a symbol"),
    ]
});

pub fn describe(class: &Class) -> String {
    let layers = class.layers.iter().take(3).map(layer).chain(class.layers.get(3).map(|_| "...".to_owned()));
    layers.collect::<Vec<_>>().join(", except for ")
}

fn layer(Layer { ranges, shorthand_ranges, categories, negated }: &Layer) -> String {
    let mut members: Vec<String> = ranges.iter().map(range).collect();
    let (mut shorthands, not_space) = (&shorthand_ranges[..], complement(SPACE));
    while let Some(first) = shorthands.first() {
        let spaces = [(SPACE, "a white-space character"), (&not_space[..], "any character but white space")];
        let named = spaces.into_iter().find(|(ranges, _)| shorthands.starts_with(ranges));
        let (len, name) = named.map_or_else(|| (1, range(first)), |(ranges, name)| (ranges.len(), name.to_owned()));
        members.push(name);
        shorthands = &shorthands[len..];
    }
    // The negated shorthands hold most categories.
    match categories.count_ones() > u32::BITS / 2 {
        true => members.push(all_but(of_categories(!categories))),
        false => members.extend(of_categories(*categories)),
    }
    if *negated { all_but(members) } else { words::listed_with("or", members) }
}

fn all_but(members: Vec<String>) -> String {
    match &members[..] {
        [] => "any character".to_owned(),
        [only] if only.starts_with("any character but ") => only["any character but ".len()..].to_owned(),
        _ => format!("any character but {}", words::listed_with("or", members)),
    }
}

fn range(&(first, last): &UnitRange) -> String {
    match first == last {
        true => words::text(&[first]),
        false => format!("a character from {} to {}", words::string(&[first]), words::string(&[last])),
    }
}

fn of_categories(mut mask: u32) -> Vec<String> {
    let mut names = Vec::new();
    for &(family, name) in FAMILIES.iter() {
        if mask & family == family {
            mask &= !family;
            names.push(name.to_owned());
        }
    }
    let spaced = |letter: char| letter.is_uppercase().then_some(' ').into_iter().chain([letter.to_ascii_lowercase()]);
    for category in category::members(mask) {
        let name: String = format!("{category:?}").chars().flat_map(spaced).collect();
        let article = if name[1..].starts_with(['e', 'i', 'o', 'u']) { "an" } else { "a" };
        names.push(format!("{article}{name} ({})", category.abbreviation()));
    }
    names
}
