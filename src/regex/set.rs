//! Sets of units, resolved for one width of text.

use std::sync::Arc;

use crate::text::{Unit, category};

use super::reach::{Reach, Table};
use super::syntax::class::{Class, Folding};

/// Which units above U+00FF belong to a set.
#[derive(Clone, Debug, PartialEq)]
enum High {
    None,
    All,
    Only(u16),
    Categories(u32),
    Class(Arc<Class>),
}

impl High {
    fn of(class: &Class) -> Self {
        match &class.layers[..] {
            [layer] if class.folding == Folding::None && layer.all_ranges().all(|(_, high)| high < 256) => {
                match (layer.categories, layer.negated) {
                    (0, false) => Self::None,
                    (0, true) => Self::All,
                    (categories, negated) => Self::Categories(if negated { !categories } else { categories }),
                }
            }
            _ => Self::Class(Arc::new(class.clone())),
        }
    }

    #[inline]
    fn contains(&self, unit: u16) -> bool {
        match self {
            Self::None => false,
            Self::All => true,
            Self::Only(only) => unit == *only,
            Self::Categories(categories) => category::is_in(unit, *categories),
            Self::Class(class) => class.contains(unit),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Set {
    low: Reach,
    /// Always `None` for narrow texts, which lets the optimiser prove more.
    high: High,
}

impl Set {
    pub fn of_unit(unit: u16, wide: bool) -> Self {
        let high = if wide && unit >= 256 { High::Only(unit) } else { High::None };
        Self { low: Reach::of(unit) & Reach::LOW, high }
    }

    pub fn of_class(class: &Class, wide: bool) -> Self {
        let mut low = Reach::NONE;
        match &class.layers[..] {
            [layer] if class.folding == Folding::None => {
                layer.all_ranges().flat_map(|(first, last)| first..=last.min(255)).for_each(|unit| low.insert(unit));
                if layer.categories != 0 {
                    (0..256).filter(|&unit| category::is_in(unit, layer.categories)).for_each(|unit| low.insert(unit));
                }
                if layer.negated {
                    low = !low & Reach::LOW;
                }
            }
            _ => (0..256).filter(|&unit| class.contains(unit)).for_each(|unit| low.insert(unit)),
        }
        Self { low, high: if wide { High::of(class) } else { High::None } }
    }

    /// Every unit that may be among these neighbours.
    pub fn covering(reach: Reach) -> Self {
        Self { low: reach & Reach::LOW, high: if reach.meets(Reach::HIGH) { High::All } else { High::None } }
    }

    /// `None` if the higher units of the two cannot be told in one test.
    pub fn union(&self, other: &Self) -> Option<Self> {
        let high = match (&self.high, &other.high) {
            (High::None, high) | (high, High::None) => high.clone(),
            (High::All, _) | (_, High::All) => High::All,
            (High::Categories(a), High::Categories(b)) => High::Categories(a | b),
            _ => return None,
        };
        Some(Self { low: self.low | other.low, high })
    }

    /// The neighbours that may be members.
    pub fn possible(&self) -> Reach {
        if self.high == High::None { self.low } else { self.low | Reach::HIGH }
    }

    /// The neighbours that are members for certain.
    pub fn certain(&self) -> Reach {
        if self.high == High::All { self.low | Reach::HIGH } else { self.low }
    }

    pub fn only(&self) -> Option<u16> {
        match self.high {
            High::None => self.low.only().map(u16::from),
            High::Only(unit) if self.low == Reach::NONE => Some(unit),
            _ => None,
        }
    }

    /// The units that are not members, if they are all below 256.
    pub fn exceptions(&self, wide: bool) -> Option<Reach> {
        (!wide || self.high == High::All).then(|| !self.low & Reach::LOW)
    }

    /// Whether every member is known to be a name character.
    pub fn has_only_name_characters(&self) -> bool {
        self.low.low_units().all(|unit| category::is_name(unit.into()))
            && match self.high {
                High::None => true,
                High::Only(unit) => category::is_name(unit),
                High::Categories(categories) => categories & !category::WORD == 0,
                High::All | High::Class(_) => false,
            }
    }
}

/// A [`Set`] laid out for matching.
#[derive(Debug)]
pub struct Members {
    low: Table,
    high: High,
}

impl Members {
    pub fn new(set: &Set) -> Self {
        Self { low: Table::new(set.low), high: set.high.clone() }
    }

    /// The first position from this one on at which no member stands.
    #[inline(always)]
    pub fn skip<U: Unit>(&self, text: &[U], mut position: usize) -> usize {
        while text.get(position).is_some_and(|&unit| self.contains(unit)) {
            position += 1;
        }
        position
    }

    #[inline(always)]
    pub fn contains<U: Unit>(&self, unit: U) -> bool {
        if unit.code() < 256 { self.low.admits(unit) } else { self.high.contains(unit.code()) }
    }
}
