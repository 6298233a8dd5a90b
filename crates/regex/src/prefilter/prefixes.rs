//! A hash table of the first few units of every way to match, for long lists of words.
//!
//! Tests of single units let nearly every start through once there are hundreds of words, and an automaton has to build
//! a state for each of their letters. This takes one multiplication for a start, and little to build.

use crate::ir::Ir;
use crate::literals::{Effort, ways};
use crate::text::Unit;

use super::Prefilter;

/// A pattern of fewer blocks has too few ways to begin.
const MIN_BLOCKS: usize = 16;
/// Spelling out may make this many prefixes for each block.
const WORK_FOR_BLOCK: usize = 64;
/// Alternations in a row multiply the ways, by at most this factor and by at most this many.
const MOST_MORE_WAYS: (usize, usize) = (8, 4096);
/// In units. A prefix of the first length is too common, and each length below the second needs a look of its own.
const USELESS_LEN: usize = 1;
const TELLING_LEN: usize = 4;
/// So one stranger in this many gets through.
const BITS_FOR_PREFIX: usize = 256;
const MAX_BITS: usize = 1 << 21;
/// Most letters differ from their other case in this bit alone. Ignoring it spares spelling out both.
pub(super) const CASE_BIT: u16 = 0x20;

/// Each of the keys with each of the units, shifted up by so many bits. None comes twice.
pub(super) fn spell_on(keys: &[u64], units: impl IntoIterator<Item = u64>, shift: usize) -> Vec<u64> {
    let mut longer = Vec::from_iter(units.into_iter().flat_map(|unit| keys.iter().map(move |key| key | unit << shift)));
    longer.sort_unstable();
    longer.dedup();
    longer
}

#[derive(Debug)]
pub struct Prefixes {
    /// For each length, the bits that count of the eight bytes from a start on.
    pub masks: Vec<u64>,
    /// The index into `bits` is the product of those and [`Prefixes::FACTOR`], shifted down by this.
    pub shift: u32,
    pub bits: Box<[u64]>,
}

impl Prefixes {
    pub const FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;

    /// `None` if they would rule out little. The pattern must run forward.
    pub fn new(ir: &Ir) -> Option<Self> {
        let (blocks, shortest) = (ir.blocks.len(), ir.root().summary.shortest);
        if blocks < MIN_BLOCKS || shortest <= USELESS_LEN || cfg!(target_endian = "big") {
            return None;
        }
        let unit_bits = if ir.wide { 16 } else { 8 };
        let folded = |unit: u16| u64::from(unit & !CASE_BIT) & ((1 << unit_bits) - 1);
        let most_ways = (blocks * MOST_MORE_WAYS.0).min(blocks + MOST_MORE_WAYS.1);
        let effort = Effort::literals(most_ways, shortest.clamp(TELLING_LEN, 64 / unit_bits));

        // Each is its length, and its units as they lie in memory, the first lowest.
        let (mut all, mut allowance) = (Vec::new(), WORK_FOR_BLOCK * blocks);
        for way in ways(ir, &ir.root().steps, effort) {
            let (mut len, mut spelt) = (0, vec![0]);
            for spellings in way.literal().take(effort.units) {
                spelt = spell_on(&spelt, spellings.map(folded), unit_bits * len);
                (len, allowance) = (len + 1, allowance.checked_sub(spelt.len())?);
            }
            all.extend(spelt.into_iter().map(|units| (len, units)));
        }

        let longest = all.iter().map(|&(len, _)| len).min().filter(|&len| len > USELESS_LEN)?.max(TELLING_LEN);
        let size = (BITS_FOR_PREFIX * all.len()).next_power_of_two().min(MAX_BITS);
        let mut prefixes = Self { masks: Vec::new(), shift: 64 - size.ilog2(), bits: vec![0; size / 64].into() };
        for (len, units) in all {
            let mask = (0..len.min(longest)).fold(0, |mask, _| mask << unit_bits | folded(u16::MAX));
            if !prefixes.masks.contains(&mask) {
                prefixes.masks.push(mask);
            }
            let index = prefixes.index(units & mask);
            prefixes.bits[index / 64] |= 1 << (index % 64);
        }
        Some(prefixes)
    }

    #[inline(always)]
    fn index(&self, units: u64) -> usize {
        (units.wrapping_mul(Self::FACTOR) >> self.shift) as usize
    }

    /// Whether a match may begin where this text does. The last few starts of a text all pass.
    #[inline(always)]
    pub fn admits<U: Unit>(&self, text: &[U]) -> bool {
        bytemuck::cast_slice(text).first_chunk().is_none_or(|&bytes| {
            let mut indices = self.masks.iter().map(|mask| self.index(u64::from_le_bytes(bytes) & mask));
            indices.any(|index| self.bits[index / 64] >> (index % 64) & 1 != 0)
        })
    }
}

impl<U: Unit> Prefilter<U> for Prefixes {
    #[inline(never)]
    fn find(&self, text: &[U], low: usize, high: usize) -> Option<usize> {
        (low..high).find(|&start| self.admits(&text[start..]))
    }
}
