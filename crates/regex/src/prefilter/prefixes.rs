//! A hash table of the first few units of every way to match, for long lists of words.
//!
//! Tests of single units let nearly every start through once there are hundreds of words, and an automaton has to build
//! a state for each of their letters. This takes one multiplication for a start, and little to build.

use crate::ir::{Block, Ir, Step, Summary};
use crate::syntax::Direction;
use crate::text::Unit;

use super::needle::{self, Spellings};

/// A pattern of fewer blocks has too few ways to begin.
const MIN_BLOCKS: usize = if cfg!(test) { 3 } else { 16 };
/// Spelling out may make this many prefixes for each block.
const WORK_FOR_BLOCK: usize = 64;
const MAX_DEPTH: usize = 24;
/// In units. A prefix of the first length is too common, and each length below the second needs a look of its own.
const USELESS_LEN: usize = 1;
const TELLING_LEN: usize = 4;
/// So one stranger in this many gets through.
const BITS_FOR_PREFIX: usize = 256;
const MAX_BITS: usize = 1 << 21;
/// Most letters differ from their other case in this bit alone. Ignoring it spares spelling out both.
const CASE_BIT: u16 = 0x20;

#[derive(Debug)]
pub struct Prefixes {
    /// For each length, the bits that count of the eight bytes from a start on.
    pub masks: Vec<u64>,
    /// The index into `bits` is the product of those and [`Prefixes::FACTOR`], shifted down by this.
    pub shift: u32,
    pub bits: Box<[u64]>,
}

/// Units as they lie in memory, the first lowest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Prefix {
    units: u64,
    len: usize,
}

impl Prefixes {
    pub const FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;

    /// `None` if they would rule out little. The pattern must run forward.
    pub fn new(ir: &Ir) -> Option<Self> {
        if ir.blocks.len() < MIN_BLOCKS || ir.root().summary.shortest <= USELESS_LEN || cfg!(target_endian = "big") {
            return None;
        }
        let unit_bits = if ir.wide { 16 } else { 8 };
        let mut speller = Speller {
            blocks: &ir.blocks,
            unit_bits,
            max_len: ir.root().summary.shortest.clamp(TELLING_LEN, 64 / unit_bits),
            allowance: WORK_FOR_BLOCK * ir.blocks.len(),
            complete: Vec::new(),
        };
        let open = speller.extend(vec![Prefix::default()], &ir.root().steps, 0)?;
        speller.close(open)?;

        let longest = speller.complete.iter().map(|prefix| prefix.len).min()?.max(TELLING_LEN);
        let mask = |len: usize| (0..len).fold(0, |mask, _| mask << unit_bits | speller.folded(u16::MAX));
        let size = (BITS_FOR_PREFIX * speller.complete.len()).next_power_of_two().min(MAX_BITS);
        let mut prefixes = Self { masks: Vec::new(), shift: 64 - size.ilog2(), bits: vec![0; size / 64].into() };
        for prefix in &speller.complete {
            let mask = mask(prefix.len.min(longest));
            if !prefixes.masks.contains(&mask) {
                prefixes.masks.push(mask);
            }
            let index = prefixes.index(prefix.units & mask);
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

    /// The first start in `from..high` that passes.
    #[inline(never)]
    pub fn find<U: Unit>(&self, text: &[U], from: usize, high: usize) -> Option<usize> {
        (from..high).find(|&start| self.admits(&text[start..]))
    }
}

/// Its methods give `None` if a prefix is useless, or there are too many.
struct Speller<'a> {
    blocks: &'a [Block],
    unit_bits: usize,
    max_len: usize,
    allowance: usize,
    complete: Vec<Prefix>,
}

impl Speller<'_> {
    fn folded(&self, unit: u16) -> u64 {
        u64::from(unit & !CASE_BIT) & ((1 << self.unit_bits) - 1)
    }

    /// Lengthens prefixes by what these steps must take. Returns those that the next step may lengthen further.
    fn extend(&mut self, mut open: Vec<Prefix>, steps: &[Step], depth: usize) -> Option<Vec<Prefix>> {
        for step in steps {
            self.allowance = self.allowance.checked_sub(open.len())?;
            open = match (step, needle::spellings(step)) {
                _ if open.is_empty() => break,
                (_, Some(places)) => places.iter().try_fold(open, |open, spellings| self.append(open, spellings))?,
                (Step::Alternation(branches), _) if depth < MAX_DEPTH => {
                    let mut ways = Vec::new();
                    for &branch in branches {
                        self.allowance = self.allowance.checked_sub(open.len())?;
                        ways.extend(self.extend(open.clone(), &self.blocks[branch].steps, depth + 1)?);
                    }
                    ways
                }
                (&Step::Atomic(body), _) if depth < MAX_DEPTH => {
                    self.extend(open, &self.blocks[body].steps, depth + 1)?
                }
                _ if Summary::of(step, Direction::Forward, self.blocks).longest == 0 => open,
                _ => self.close(open).map(|()| Vec::new())?,
            };
        }
        Some(open)
    }

    fn append(&mut self, open: Vec<Prefix>, spellings: &Spellings) -> Option<Vec<Prefix>> {
        let mut longer = Vec::new();
        for Prefix { units, len } in open {
            let spelt =
                |&unit: &u16| Prefix { units: units | self.folded(unit) << (self.unit_bits * len), len: len + 1 };
            longer.extend(spellings.iter().map(spelt));
        }
        longer.sort_unstable();
        longer.dedup();
        self.allowance = self.allowance.checked_sub(longer.len())?;
        self.complete.extend(longer.extract_if(.., |prefix| prefix.len == self.max_len));
        Some(longer)
    }

    fn close(&mut self, open: Vec<Prefix>) -> Option<()> {
        open.iter().all(|prefix| prefix.len > USELESS_LEN).then(|| self.complete.extend(open))
    }
}
