//! First sets: what may stand next to a position, as far as the optimiser tells things apart.

use std::ops::{BitAnd, BitOr, Not};

use crate::syntax::Direction;
use crate::text::Unit;

const HIGH: usize = 256;
const EDGE: usize = 257;

/// A set of neighbours: each unit below 256, all higher units as one, and the edge of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FirstSet([u64; 5]);

impl FirstSet {
    pub const NONE: Self = Self([0; 5]);
    pub const LOW: Self = Self([!0, !0, !0, !0, 0]);
    pub const HIGH: Self = Self([0, 0, 0, 0, 1]);
    pub const EDGE: Self = Self([0, 0, 0, 0, 2]);
    pub const UNITS: Self = Self([!0, !0, !0, !0, 1]);
    pub const ALL: Self = Self([!0, !0, !0, !0, 3]);

    pub fn of(unit: u16) -> Self {
        let mut first_set = Self::NONE;
        first_set.insert(unit);
        first_set
    }

    pub fn insert(&mut self, unit: u16) {
        let index = usize::from(unit).min(HIGH);
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub fn contains(&self, unit: u16) -> bool {
        let index = usize::from(unit).min(HIGH);
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    /// The members, as indices of a [`Table`].
    pub fn entries(self) -> impl Iterator<Item = usize> {
        let rest = [(Self::HIGH, HIGH), (Self::EDGE, EDGE)].into_iter().filter(move |(set, _)| self.meets(*set));
        self.low_units().map(usize::from).chain(rest.map(|(_, index)| index))
    }

    pub fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    pub fn is_within(self, other: Self) -> bool {
        self & other == self
    }

    pub fn low_count(self) -> u32 {
        self.0[..4].iter().map(|word| word.count_ones()).sum()
    }

    /// The members below 256, ascending.
    pub fn low_units(self) -> impl Iterator<Item = u8> {
        (0..4u8).flat_map(move |index| {
            let words =
                std::iter::successors(Some(self.0[usize::from(index)]), |word| Some(word & word.wrapping_sub(1)));
            words.take_while(|&word| word != 0).map(move |word| index * 64 + word.trailing_zeros() as u8)
        })
    }

    /// The members below 256, as inclusive ranges.
    pub fn low_ranges(self) -> impl Iterator<Item = (u16, u16)> {
        // A bit of `changes` is set where a unit differs from the one before.
        let low = (self & Self::LOW).0;
        let changes =
            Self(std::array::from_fn(|at| low[at] ^ (low[at] << 1 | at.checked_sub(1).map_or(0, |at| low[at] >> 63))));
        let mut changes = changes.low_units().map(u16::from);
        std::iter::from_fn(move || Some((changes.next()?, changes.next().map_or(0xFF, |end| end - 1))))
    }

    /// The one member, if there is just one and it is below 256.
    pub fn only(self) -> Option<u8> {
        if self.is_within(Self::LOW) && self.low_count() == 1 { self.low_units().next() } else { None }
    }
}

impl BitOr for FirstSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl BitAnd for FirstSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl Not for FirstSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] ^ Self::ALL.0[index]))
    }
}

/// One or two [`FirstSet`]es laid out for matching: an entry has bit 0 set for the first, and bit 1 for the second.
#[derive(Clone, Debug)]
pub struct Table([u8; 264]);

impl Table {
    /// One for each unit below 256, one for all higher units, and the last for the edge of the text.
    pub const ENTRIES: usize = EDGE + 1;

    /// The index of the entry for what lies next to a position.
    #[inline(always)]
    pub fn index<U: Unit>(text: &[U], position: usize, side: Direction) -> usize {
        side.neighbour(text, position).map_or(EDGE, |unit| usize::from(unit.code()).min(HIGH))
    }

    /// Whether the two first sets meet.
    pub fn has_both(&self) -> bool {
        self.0.iter().fold(false, |any, &entry| any | (entry == 3))
    }

    /// The first set whose entries have this bit.
    pub fn first_set(&self, bit: u8) -> FirstSet {
        let mut set = FirstSet::NONE;
        for index in (0..Self::ENTRIES).filter(|&index| self.0[index] & bit != 0) {
            set.0[index / 64] |= 1 << (index % 64);
        }
        set
    }

    pub fn new(first_set: FirstSet) -> Self {
        Self::pair(first_set, FirstSet::NONE)
    }

    pub fn pair(first: FirstSet, second: FirstSet) -> Self {
        /// Moves each of eight bits to the bottom of a byte of its own.
        fn spread(first_set: FirstSet, index: usize) -> u64 {
            let bits = first_set.0[index / 8] >> (index % 8 * 8) & 0xFF;
            let in_place = (bits * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            ((in_place + 0x7F7F_7F7F_7F7F_7F7F) >> 7) & 0x0101_0101_0101_0101
        }
        let mut entries = [0; 264];
        for (index, eight) in entries.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            *eight = (spread(first, index) | spread(second, index) << 1).to_le_bytes();
        }
        Self(entries)
    }

    #[inline(always)]
    pub fn entry<U: Unit>(&self, unit: U) -> u8 {
        self.0[usize::from(unit.code()).min(HIGH)]
    }

    #[inline(always)]
    pub fn admits<U: Unit>(&self, unit: U) -> bool {
        self.entry(unit) != 0
    }

    /// The entry for what lies next to a position.
    #[inline(always)]
    pub fn beside<U: Unit>(&self, text: &[U], position: usize, side: Direction) -> u8 {
        side.neighbour(text, position).map_or(self.0[EDGE], |unit| self.entry(unit))
    }
}
