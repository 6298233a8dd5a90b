//! Unicode general categories of single units, as bit masks.

use std::sync::LazyLock;

use unicode_general_category::{GeneralCategory as Category, get_general_category};

use Category::*;

const fn mask(categories: &[Category]) -> u32 {
    match categories {
        [] => 0,
        [first, rest @ ..] => 1 << *first as u32 | mask(rest),
    }
}

pub const CASED: u32 = mask(&[UppercaseLetter, LowercaseLetter, TitlecaseLetter]);
pub const LETTER: u32 = CASED | mask(&[ModifierLetter, OtherLetter]);
pub const DIGIT: u32 = mask(&[DecimalNumber]);
pub const WORD: u32 = LETTER | DIGIT | mask(&[NonspacingMark, ConnectorPunctuation]);

/// The zero-width joiners, which count in names and for `\b` but are not `\w`.
pub const JOINERS: (u16, u16) = (0x200C, 0x200D);

#[rustfmt::skip]
const ALL: [Category; 30] = [
    ClosePunctuation, ConnectorPunctuation, Control, CurrencySymbol, DashPunctuation, DecimalNumber, EnclosingMark,
    FinalPunctuation, Format, InitialPunctuation, LetterNumber, LineSeparator, LowercaseLetter, MathSymbol,
    ModifierLetter, ModifierSymbol, NonspacingMark, OpenPunctuation, OtherLetter, OtherNumber, OtherPunctuation,
    OtherSymbol, ParagraphSeparator, PrivateUse, SpaceSeparator, SpacingMark, Surrogate, TitlecaseLetter, Unassigned,
    UppercaseLetter,
];

/// The mask for an abbreviation such as `Lu`, or for a whole family such as `L`.
pub fn named(name: &str) -> Option<u32> {
    let members = ALL.iter().filter(|category| !name.is_empty() && category.abbreviation().starts_with(name));
    members.map(|&category| mask(&[category])).reduce(|all, one| all | one)
}

/// The categories in a mask.
pub fn members(categories: u32) -> impl Iterator<Item = Category> {
    ALL.into_iter().filter(move |&category| categories & mask(&[category]) != 0)
}

#[inline]
fn of(unit: u16) -> Category {
    char::from_u32(unit.into()).map_or(Surrogate, get_general_category)
}

#[inline]
pub fn is_in(unit: u16, categories: u32) -> bool {
    categories >> of(unit) as u32 & 1 != 0
}

/// The units whose category is not that of the unit before, ascending.
pub fn changes() -> &'static [u16] {
    static UNITS: LazyLock<Vec<u16>> =
        LazyLock::new(|| (1..=u16::MAX).filter(|&unit| of(unit) != of(unit - 1)).collect());
    &UNITS
}

#[inline]
pub fn is_digit(unit: u16) -> bool {
    if unit < 256 { (unit as u8).is_ascii_digit() } else { is_in(unit, DIGIT) }
}

/// Whether the unit may be part of a group's name. `\b` tests the same set.
#[inline]
pub fn is_name(unit: u16) -> bool {
    is_in(unit, WORD) || (JOINERS.0..=JOINERS.1).contains(&unit)
}
