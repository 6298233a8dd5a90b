//! Character classes as they are written, and what they contain.

use crate::text::case::{Case, DOTTED_I};
use crate::text::category;

use super::Flags;

const KELVIN_SIGN: u16 = 0x212A;

/// Units that are not the uppercase of their own lowercase.
const IRREGULAR_CAPITALS: [u16; 10] =
    [DOTTED_I, 0x1C5, 0x1C8, 0x1CB, 0x1F2, 0x3F4, 0x1E9E, 0x2126, KELVIN_SIGN, 0x212B];

/// How units are lowercased before they are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Folding {
    #[default]
    None,
    English,
    Invariant,
}

impl Folding {
    pub fn of(flags: Flags) -> Self {
        match (flags.contains(Flags::IGNORE_CASE), flags.contains(Flags::INVARIANT)) {
            (false, _) => Self::None,
            (true, false) => Self::English,
            (true, true) => Self::Invariant,
        }
    }

    #[inline]
    pub fn apply(self, unit: u16) -> u16 {
        match self {
            Self::None => unit,
            Self::English if unit == DOTTED_I => b'i'.into(),
            _ => Case::Lower.unit(unit),
        }
    }

    /// Units among which are all that compare equal to this one.
    pub fn spellings(self, unit: u16) -> impl Iterator<Item = u16> {
        let small = self.apply(unit);
        let irregular: &[u16] = match small {
            _ if self == Self::None => &[],
            ..0x80 => &[DOTTED_I, KELVIN_SIGN],
            _ => &IRREGULAR_CAPITALS,
        };
        [unit, small, Case::Upper.unit(small)].into_iter().chain(irregular.iter().copied())
    }
}

/// An inclusive range of units.
pub type UnitRange = (u16, u16);

/// One pair of brackets, without what is subtracted from it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layer {
    /// Members that bring their lowercase with them when case is ignored.
    pub ranges: Vec<UnitRange>,
    /// Members that come from shorthands, which do not.
    pub shorthand_ranges: Vec<UnitRange>,
    pub categories: u32,
    pub negated: bool,
}

impl Layer {
    pub fn all_ranges(&self) -> impl Iterator<Item = UnitRange> {
        self.ranges.iter().chain(&self.shorthand_ranges).copied()
    }

    #[inline]
    fn contains(&self, folded: u16, folding: Folding) -> bool {
        let listed = (self.categories != 0 && category::is_in(folded, self.categories))
            || self.all_ranges().any(|(low, high)| (low..=high).contains(&folded))
            || (folding != Folding::None && self.lists_a_capital_of(folded, folding));
        listed != self.negated
    }

    fn lists_a_capital_of(&self, small: u16, folding: Folding) -> bool {
        // .NET lowercases ranges by a table that lacks the Kelvin sign.
        let lists = |unit| {
            self.ranges.iter().any(|&(low, high)| (low..=high).contains(&unit) && (low == high || unit != KELVIN_SIGN))
        };
        let reaches_irregular = self.ranges.iter().any(|&(_, high)| high >= DOTTED_I);
        let irregular: &[u16] = if reaches_irregular { &IRREGULAR_CAPITALS } else { &[] };
        let mut capitals = irregular.iter().copied().chain([Case::Upper.unit(small)]);
        capitals.any(|capital| lists(capital) && folding.apply(capital) == small)
    }
}

/// A set of units: the first layer, less the second, which is less the third, and so on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    pub layers: Vec<Layer>,
    pub folding: Folding,
}

impl Class {
    pub fn new(layer: Layer, folding: Folding) -> Self {
        Self { layers: vec![layer], folding }
    }

    /// The units on one side of a `\b`.
    pub fn name_characters() -> Self {
        let layer = Layer { categories: category::WORD, ranges: vec![category::JOINERS], ..Layer::default() };
        Self::new(layer, Folding::None)
    }

    #[inline]
    pub fn contains(&self, unit: u16) -> bool {
        let folded = self.folding.apply(unit);
        self.layers.iter().take_while(|layer| layer.contains(folded, self.folding)).count() % 2 == 1
    }
}

/// Everything outside the given ranges, which are sorted and disjoint.
pub fn complement(ranges: &[UnitRange]) -> Vec<UnitRange> {
    let starts = std::iter::once(Some(0)).chain(ranges.iter().map(|range| range.1.checked_add(1)));
    let ends = ranges.iter().map(|range| range.0.checked_sub(1)).chain([Some(u16::MAX)]);
    starts.zip(ends).filter_map(|(start, end)| start.zip(end)).filter(|(start, end)| start <= end).collect()
}

pub const SPACE: &[UnitRange] = &[
    (0x09, 0x0D),
    (0x20, 0x20),
    (0x85, 0x85),
    (0xA0, 0xA0),
    (0x1680, 0x1680),
    (0x2000, 0x200A),
    (0x2028, 0x2029),
    (0x202F, 0x202F),
    (0x205F, 0x205F),
    (0x3000, 0x3000),
];
pub const ECMASCRIPT_SPACE: &[UnitRange] = &[(0x09, 0x0D), (0x20, 0x20)];
pub const ECMASCRIPT_DIGIT: &[UnitRange] = &[(0x30, 0x39)];
pub const ECMASCRIPT_WORD: &[UnitRange] =
    &[(0x30, 0x39), (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A), (DOTTED_I, DOTTED_I)];
