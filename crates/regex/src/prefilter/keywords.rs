//! A pivot for a pattern with more branches than vectors can tell apart: the rarest literal of each, found by hashing.

use foldhash::HashSet;

use crate::ir::{Ir, Spellings, Step, Summary};
use crate::literals::{Effort, Rarity, ways};
use crate::syntax::Direction;
use crate::text::Unit;

use super::lead::Lead;
use super::prefixes::{CASE_BIT, spell_on};
use super::{Prefilter, Prefixes};

/// Of a literal so many units count, and the first few are looked up at every position.
const LEN: usize = 8;
const GATE_LEN: usize = 3;
const GATE_BITS: u32 = 15;
const BLOCK: usize = 8;
/// With more entries than this, too many positions would get through the gate.
const MOST_KEYS: usize = 2048;
/// Bounds on the planning: the places that are looked at, and the literals and the depth at each.
const MOST_PLACES: usize = 2048;
const MOST_WAYS: usize = 64;
const DEEPEST: usize = 8;
/// The branches share one lead, so each start that one adds to it counts as much as this chance of a find.
const CHANCE_FOR_START: f64 = 1e-4;

#[derive(Debug)]
pub struct Keywords {
    /// By the hash of some first units, a bit for each length of a literal that may begin so.
    gate: Box<[u8; 1 << GATE_BITS]>,
    /// The literals, with a byte for each unit, the first lowest.
    keys: HashSet<u64>,
}

/// Every match has one of the literals after the lead.
pub struct Choice {
    literals: Vec<Vec<Spellings>>,
    pub lead: Lead,
    /// That one of them stands at a position.
    pub chance: f64,
}

struct Chooser<'a> {
    ir: &'a Ir,
    rarity: &'a Rarity,
    /// The units from each sampled place on, the first highest, ascending.
    sample: Vec<u64>,
    places_left: usize,
}

impl Chooser<'_> {
    fn best(&mut self, steps: &[Step], mut lead: Lead, depth: usize) -> Option<Choice> {
        let (ir, mut choices) = (self.ir, Vec::new());
        for (index, step) in steps.iter().enumerate() {
            self.places_left = self.places_left.checked_sub(1)?;
            let ways = ways(ir, &steps[index..], Effort::literals(MOST_WAYS, LEN));
            let literals = Vec::from_iter(ways.iter().map(|way| Vec::from_iter(way.literal().take(LEN))));
            if literals.iter().all(|literal| literal.len() + 1 >= GATE_LEN) {
                let chance = literals.iter().map(|literal| self.chance(literal)).sum();
                choices.push(Choice { literals, lead, chance });
            }
            if let Step::Alternation(branches) = step
                && depth < DEEPEST
            {
                let each = branches.iter().map(|&branch| self.best(&ir.blocks[branch].steps, lead, depth + 1));
                choices.extend(each.collect::<Option<Vec<_>>>().into_iter().flatten().reduce(Choice::or));
            }
            lead = lead.then(Summary::of(step, Direction::Forward, &ir.blocks));
        }
        let cost = |choice: &Choice| choice.chance + CHANCE_FOR_START * choice.lead.length(self.rarity, ir.wide);
        choices.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// A word is far more common than its letters say, which shows if the sample has it.
    fn chance(&self, literal: &[Spellings]) -> f64 {
        let key = literal.iter().fold(0, |key, spellings| key << 8 | u64::from(folded(spellings[0])));
        let start = |units: &u64| units >> (8 * (LEN - literal.len()));
        let from_key = &self.sample[self.sample.partition_point(|units| start(units) < key)..];
        let seen = from_key.partition_point(|units| start(units) == key) as f64 / self.sample.len().max(1) as f64;
        seen.max(literal.iter().map(|spellings| self.rarity.share_of_spellings(spellings)).product())
    }
}

impl Choice {
    pub fn new<U: Unit>(ir: &Ir, rarity: &Rarity, text: &[U]) -> Option<Self> {
        let mut sample = Vec::from_iter(Rarity::places(text.len()).map(|at| u64::from_be_bytes(bytes(&text[at..]))));
        sample.sort_unstable();
        Chooser { ir, rarity, sample, places_left: MOST_PLACES }.best(&ir.root().steps, Lead::EMPTY, 0)
    }

    fn or(mut self, other: Self) -> Self {
        self.literals.extend(other.literals);
        Self { lead: self.lead.or(other.lead), chance: self.chance + other.chance, ..self }
    }
}

fn folded(unit: u16) -> u8 {
    (unit & !CASE_BIT) as u8
}

/// A byte for each of the first units, and then zeros.
#[inline(always)]
fn bytes<U: Unit, const N: usize>(text: &[U]) -> [u8; N] {
    match text.first_chunk() {
        Some(units) => units.map(|unit| folded(unit.code())),
        None => std::array::from_fn(|at| text.get(at).map_or(0, |unit| folded(unit.code()))),
    }
}

fn first(len: usize, units: u64) -> u64 {
    units & u64::MAX >> (8 * (LEN - len))
}

/// The gate's entry for a text that begins with these eight bytes of memory.
#[inline(always)]
fn entry<U: Unit>(memory: [u8; 8]) -> usize {
    let mask = (0..GATE_LEN).fold(0, |mask, _| mask << (8 * size_of::<U>()) | u64::from(folded(u16::MAX)));
    ((u64::from_le_bytes(memory) & mask).wrapping_mul(Prefixes::FACTOR) >> (64 - GATE_BITS)) as usize
}

impl Keywords {
    pub const BYTES: usize = (1 << GATE_BITS) + 24 * MOST_KEYS;

    /// For texts of this width.
    pub fn new<U: Unit>(choice: &Choice) -> Option<Self> {
        let (mut gate, mut keys, mut left) = (Box::new([0; 1 << GATE_BITS]), HashSet::default(), MOST_KEYS);
        for literal in &choice.literals {
            let mut spelt = vec![0];
            for place in 0..literal.len().max(GATE_LEN) {
                let units = literal.get(place).map_or_else(|| Vec::from_iter(0..=0xFF), |spellings| spellings.to_vec());
                spelt = spell_on(&spelt, units.into_iter().map(|unit| folded(unit).into()), 8 * place);
                left.checked_sub(spelt.len())?;
            }
            left -= spelt.len();
            for key in spelt {
                let units = key.to_le_bytes().map(|byte| U::truncate(byte.into()));
                gate[entry::<U>(*bytemuck::cast_slice(&units).first_chunk()?)] |= 1 << (literal.len() - 1);
                keys.insert(first(literal.len(), key));
            }
        }
        cfg!(target_endian = "little").then_some(Self { gate, keys })
    }

    #[inline(always)]
    fn has<U: Unit>(&self, text: &[U], mut lengths: u8) -> bool {
        let units = u64::from_le_bytes(bytes(text));
        while lengths != 0 && !self.keys.contains(&first(lengths.trailing_zeros() as usize + 1, units)) {
            lengths &= lengths - 1;
        }
        lengths != 0
    }
}

impl<U: Unit> Prefilter<U> for Keywords {
    #[inline(never)]
    fn find(&self, text: &[U], mut low: usize, high: usize) -> Option<usize> {
        while let Some(block) = text[low..].first_chunk::<{ BLOCK + LEN }>().filter(|_| low < high) {
            let memory = |at: usize| bytemuck::cast_slice(&block[at..]).first_chunk().copied().unwrap_or_default();
            let lengths = |at| self.gate[entry::<U>(memory(at))];
            // Most blocks pass with one branch, and the others with one for each position that gets through.
            if (0..BLOCK).fold(0, |any, at| any | lengths(at)) != 0 {
                let mut passing = (0..BLOCK).rev().fold(0u32, |bits, at| bits << 1 | u32::from(lengths(at) != 0));
                while passing != 0 {
                    let at = passing.trailing_zeros() as usize;
                    if self.has(&block[at..], lengths(at)) {
                        return Some(low + at).filter(|&found| found < high);
                    }
                    passing &= passing - 1;
                }
            }
            low += BLOCK;
        }
        (low..high).find(|&at| self.has(&text[at..], u8::MAX))
    }
}
