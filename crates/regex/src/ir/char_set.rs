//! Sets of units, resolved for one width of text.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use crate::syntax::{Class, Direction, Folding, UnitRange};
use crate::text::lanes::ByteSet;
use crate::text::{Unit, case, category};

use super::{FirstSet, Ranges, Table};

/// Enough for every spelling of a letter whose case is ignored.
pub const FEW: usize = 4;

/// A few units, ascending, and padded with the last.
pub type Spellings = [u16; FEW];

/// `None` if there are none of these ascending units, or too many.
fn spellings(mut units: impl Iterator<Item = u16>) -> Option<Spellings> {
    let (mut few, mut count) = ([units.next()?; FEW], 1);
    for unit in units {
        if unit != few[FEW - 1] {
            few.get_mut(count..).filter(|rest| !rest.is_empty())?.fill(unit);
            count += 1;
        }
    }
    Some(few)
}

/// Which units above U+00FF belong to a set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum High {
    None,
    All,
    Few(Spellings),
    Categories(u32),
    Class(Arc<Class>),
}

impl High {
    fn of_class(class: &Class) -> Self {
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

    /// `None` if there are too many.
    fn of_units(units: impl Iterator<Item = u16>) -> Option<Self> {
        let mut units: Vec<u16> = units.filter(|&unit| unit > 0xFF).collect();
        units.sort_unstable();
        if units.is_empty() { Some(Self::None) } else { spellings(units.into_iter()).map(Self::Few) }
    }

    #[inline]
    fn contains(&self, unit: u16) -> bool {
        match self {
            Self::None => false,
            Self::All => true,
            Self::Few(units) => units.contains(&unit),
            Self::Categories(categories) => category::is_in(unit, *categories),
            Self::Class(class) => class.contains(unit),
        }
    }

    /// Asks about one unit of each stretch within which the answer cannot change.
    fn ranges(&self) -> Vec<UnitRange> {
        let around = |(low, high): UnitRange| [low, high.saturating_add(1)];
        let mut starts = vec![0x100];
        match self {
            Self::None | Self::All => {}
            Self::Few(units) => starts.extend(units.iter().flat_map(|&unit| around((unit, unit)))),
            Self::Categories(_) => starts.extend(category::changes()),
            Self::Class(class) => {
                starts.extend(class.layers.iter().flat_map(|layer| layer.all_ranges()).flat_map(around));
                if class.layers.iter().any(|layer| layer.categories != 0) {
                    starts.extend(category::changes());
                }
                if class.folding != Folding::None {
                    starts.extend(case::cased_units().iter().flat_map(|&unit| around((unit, unit))));
                }
            }
        }
        starts.retain(|&start| start > 0xFF);
        starts.sort();
        starts.dedup();
        let ends = starts[1..].iter().map(|next| next - 1).chain([u16::MAX]);
        starts.iter().copied().zip(ends).filter(|&(start, _)| self.contains(start)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CharSet {
    low: FirstSet,
    /// Always `None` for narrow texts, which lets the optimiser prove more.
    high: High,
}

impl CharSet {
    pub fn of_unit(unit: u16, wide: bool) -> Self {
        let high = if wide && unit > 0xFF { High::Few([unit; FEW]) } else { High::None };
        Self { low: FirstSet::of(unit) & FirstSet::LOW, high }
    }

    pub fn of_class(class: &Class, wide: bool) -> Self {
        if let Some(set) = Self::of_letter(class, wide) {
            return set;
        }
        let mut low = FirstSet::NONE;
        match &class.layers[..] {
            [layer] if class.folding == Folding::None => {
                layer.all_ranges().flat_map(|(first, last)| first..=last.min(255)).for_each(|unit| low.insert(unit));
                if layer.categories != 0 {
                    (0..256).filter(|&unit| category::is_in(unit, layer.categories)).for_each(|unit| low.insert(unit));
                }
                if layer.negated {
                    low = !low & FirstSet::LOW;
                }
            }
            _ => (0..256).filter(|&unit| class.contains(unit)).for_each(|unit| low.insert(unit)),
        }
        Self { low, high: if wide { High::of_class(class) } else { High::None } }
    }

    /// A class that lists one unit, as each letter of a literal does when case is ignored.
    fn of_letter(class: &Class, wide: bool) -> Option<Self> {
        let [layer] = &class.layers[..] else { return None };
        let (&[(unit, last)], [], 0, false) =
            (&layer.ranges[..], &layer.shorthand_ranges[..], layer.categories, layer.negated)
        else {
            return None;
        };
        let spellings = (unit == last).then(|| class.folding.spellings(unit))?;
        let members = spellings.filter(|&unit| (wide || unit <= 0xFF) && class.contains(unit));
        let mut low = FirstSet::NONE;
        let high = High::of_units(members.inspect(|&unit| low.insert(unit)))?;
        Some(Self { low: low & FirstSet::LOW, high })
    }

    /// Every unit that may be in the first set.
    pub fn covering(first: FirstSet) -> Self {
        Self { low: first & FirstSet::LOW, high: if first.meets(FirstSet::HIGH) { High::All } else { High::None } }
    }

    /// `None` if the higher units of the two cannot be told in one test.
    pub fn union(&self, other: &Self) -> Option<Self> {
        let high = match (&self.high, &other.high) {
            (High::None, high) | (high, High::None) => high.clone(),
            (High::All, _) | (_, High::All) => High::All,
            (High::Categories(a), High::Categories(b)) => High::Categories(a | b),
            (High::Few(a), High::Few(b)) => High::of_units(a.iter().chain(b).copied())?,
            _ => return None,
        };
        Some(Self { low: self.low | other.low, high })
    }

    /// The members that are not in the first set.
    pub fn without(&self, first: FirstSet) -> Self {
        Self { low: self.low & !first, high: if first.meets(FirstSet::HIGH) { High::None } else { self.high.clone() } }
    }

    /// False only if the two are known to share no unit.
    pub fn may_meet(&self, other: &Self) -> bool {
        self.low.meets(other.low)
            || match (&self.high, &other.high) {
                (High::None, _) | (_, High::None) => false,
                (High::Few(units), high) | (high, High::Few(units)) => units.iter().any(|&unit| high.contains(unit)),
                _ => true,
            }
    }

    /// The units that may be members.
    pub fn possible(&self) -> FirstSet {
        if self.high == High::None { self.low } else { self.low | FirstSet::HIGH }
    }

    /// The units that are members for certain.
    pub fn certain(&self) -> FirstSet {
        if self.high == High::All { self.low | FirstSet::HIGH } else { self.low }
    }

    pub fn only(&self) -> Option<u16> {
        match self.high {
            High::None => self.low.only().map(u16::from),
            High::Few([first, .., last]) if first == last && self.low == FirstSet::NONE => Some(first),
            _ => None,
        }
    }

    /// The members, if there are as few as a letter has spellings.
    pub fn few(&self) -> Option<Spellings> {
        let high = match &self.high {
            _ if self.low.low_count() as usize > FEW => return None,
            High::None => &[][..],
            High::Few(units) => units,
            _ => return None,
        };
        spellings(self.low.low_units().map(u16::from).chain(high.iter().copied()))
    }

    /// The units that are not members, if they are all below 256.
    pub fn exceptions(&self, wide: bool) -> Option<FirstSet> {
        (!wide || self.high == High::All).then(|| !self.low & FirstSet::LOW)
    }

    /// Whether every member is known to be a name character.
    pub fn has_only_name_characters(&self) -> bool {
        self.low.low_units().all(|unit| category::is_name(unit.into()))
            && match self.high {
                High::None => true,
                High::Few(units) => units.into_iter().all(category::is_name),
                High::Categories(categories) => categories & !category::WORD == 0,
                High::All | High::Class(_) => false,
            }
    }
}

/// Spells sets out, each once: a wide class can take a fraction of a millisecond.
#[derive(Default)]
pub struct SetCache(HashMap<CharSet, Ranges>);

impl SetCache {
    pub fn ranges(&mut self, set: &CharSet) -> Ranges {
        let spell_out = || Ranges::new(set.low.low_ranges().chain(set.high.ranges()));
        self.0.entry(set.clone()).or_insert_with(spell_out).clone()
    }
}

/// A [`CharSet`] laid out for matching.
#[derive(Debug)]
pub struct SetMatcher {
    low: Table,
    pub set: CharSet,
    /// All that may be no member, once a run has been long enough for vectors.
    strangers: OnceLock<ByteSet>,
}

impl SetMatcher {
    /// This many units of a run are tested one by one before vectors are called for.
    pub const SHORT: usize = 8;

    pub fn new(set: &CharSet) -> Self {
        Self { low: Table::new(set.low), set: set.clone(), strangers: OnceLock::new() }
    }

    /// How many members, up to `limit`, stand on that side of the position.
    #[inline(always)]
    pub fn count<U: Unit>(&self, text: &[U], position: usize, side: Direction, limit: usize) -> usize {
        match self.count_singly(text, position, side, limit.min(Self::SHORT)) {
            Self::SHORT if limit > Self::SHORT => {
                Self::SHORT
                    + self.count_by_vectors(text, side.advance(position, Self::SHORT), side, limit - Self::SHORT)
            }
            count => count,
        }
    }

    #[inline(always)]
    fn count_singly<U: Unit>(&self, text: &[U], position: usize, side: Direction, limit: usize) -> usize {
        let is_member = |unit: &&U| self.contains(**unit);
        match side {
            Direction::Forward => text[position..].iter().take(limit).take_while(is_member).count(),
            Direction::Backward => text[..position].iter().rev().take(limit).take_while(is_member).count(),
        }
    }

    #[inline(never)]
    pub fn count_by_vectors<U: Unit>(&self, text: &[U], position: usize, side: Direction, limit: usize) -> usize {
        // A matcher serves one width of text.
        let strangers = self.strangers.get_or_init(|| {
            let has_high_strangers = U::WIDE && self.set.high != High::All;
            ByteSet::new((!self.set.low).low_units().chain(has_high_strangers.then_some(0xFF)))
        });
        let count = if side == Direction::Forward {
            let end = text.len().min(position.saturating_add(limit));
            strangers.find::<U, false>(text, position..end).unwrap_or(end) - position
        } else {
            let start = position.saturating_sub(limit);
            position - strangers.find::<U, true>(text, start..position).map_or(start, |index| index + 1)
        };
        // Vectors cannot tell the higher units apart.
        count + if U::WIDE { self.count_singly(text, side.advance(position, count), side, limit - count) } else { 0 }
    }

    #[inline(always)]
    pub fn contains<U: Unit>(&self, unit: U) -> bool {
        if unit.code() < 256 { self.low.admits(unit) } else { self.set.high.contains(unit.code()) }
    }
}
