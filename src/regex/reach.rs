//! What may stand next to a position, as far as the optimiser tells things apart.

use std::ops::{BitAnd, BitOr, Not};

use crate::text::Unit;

use super::syntax::ast::Direction;

const HIGH: usize = 256;
const EDGE: usize = 257;

/// A set of neighbours: each unit below 256, all higher units as one, and the edge of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach([u64; 5]);

impl Reach {
    pub const NONE: Self = Self([0; 5]);
    pub const LOW: Self = Self([!0, !0, !0, !0, 0]);
    pub const HIGH: Self = Self([0, 0, 0, 0, 1]);
    pub const EDGE: Self = Self([0, 0, 0, 0, 2]);
    pub const ALL: Self = Self([!0, !0, !0, !0, 3]);

    pub fn of(unit: u16) -> Self {
        let mut reach = Self::NONE;
        reach.insert(unit);
        reach
    }

    pub fn insert(&mut self, unit: u16) {
        let index = usize::from(unit).min(HIGH);
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub fn contains(&self, unit: u16) -> bool {
        let index = usize::from(unit).min(HIGH);
        self.0[index / 64] >> (index % 64) & 1 != 0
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

    /// The one member, if there is just one and it is below 256.
    pub fn only(self) -> Option<u8> {
        if self.is_within(Self::LOW) && self.low_count() == 1 { self.low_units().next() } else { None }
    }
}

impl BitOr for Reach {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl BitAnd for Reach {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl Not for Reach {
    type Output = Self;

    fn not(self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] ^ Self::ALL.0[index]))
    }
}

/// One or two [`Reach`]es laid out for matching: an entry has bit 0 set for the first, and bit 1 for the second.
#[derive(Clone, Debug)]
pub struct Table([u8; 264]);

impl Table {
    pub fn new(reach: Reach) -> Self {
        Self::pair(reach, Reach::NONE)
    }

    pub fn pair(first: Reach, second: Reach) -> Self {
        /// Moves each of eight bits to the bottom of a byte of its own.
        fn spread(reach: Reach, index: usize) -> u64 {
            let bits = reach.0[index / 8] >> (index % 8 * 8) & 0xFF;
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
