//! The symbols that an automaton reads: one byte for all the units that the pattern cannot tell apart.
//!
//! The bytes are chosen so that the assertions of regex-automata mean what ours do. Name characters get the bytes of
//! ASCII's word characters. An LF gets `\n`, but the one that ends the text gets `\r`: so `(?m:$)` is the end of a
//! line that either byte ends, and `$` is the end of one that only `\r` ends.

use foldhash::{HashMap, HashSet};

use crate::ir::{CharSet, Ir, Ranges, SetCache, Step};
use crate::syntax::{Assertion, Class, Direction};
use crate::text::{LF, Unit};

pub const FINAL_LF: u8 = b'\r';

/// Bounds the time that sorting the units into classes takes.
const MAX_WORK: usize = 1 << 22;

#[derive(Debug)]
pub struct Alphabet {
    /// For each unit.
    symbols: Vec<u8>,
    /// Where the stretches begin within which no set begins or ends.
    starts: Vec<u16>,
    /// There were bytes enough. Otherwise some units share a symbol that should not.
    pub is_exact: bool,
}

impl Alphabet {
    pub fn new(ir: &Ir, cache: &mut SetCache) -> Option<Self> {
        let (mut units, mut classes, mut has_boundaries) = (HashSet::from_iter([LF]), HashSet::default(), false);
        for step in ir.blocks.iter().flat_map(|block| &block.steps) {
            match step {
                Step::Literal(literal) => units.extend(literal),
                Step::Unit(set) => _ = classes.insert(set),
                Step::Run(run) => _ = classes.insert(&run.set),
                Step::Assert(Assertion::Boundary { .. }) => has_boundaries = true,
                _ => {}
            }
        }
        let word = has_boundaries.then(|| cache.ranges(&CharSet::of_class(&Class::name_characters(), ir.wide)));
        let mut sets: Vec<Ranges> = units.into_iter().map(Ranges::of_unit).chain(word.clone()).collect();
        let mut allowance = MAX_WORK;
        for set in classes {
            allowance = allowance.checked_sub(if ir.wide { 4096 } else { 256 })?;
            sets.push(cache.ranges(set));
        }

        let len = if ir.wide { 1 << 16 } else { 1 << 8 };
        let ends = sets.iter().flat_map(Ranges::as_slice).flat_map(|&(low, high)| [low, high.wrapping_add(1)]);
        let mut starts: Vec<u16> = ends.chain([0]).filter(|&start| usize::from(start) < len).collect();
        starts.sort_unstable();
        starts.dedup();
        let mut alphabet = Self { symbols: vec![0; len], starts, is_exact: true };

        // Each set splits the classes that it meets.
        let (mut class_of, mut class_count) = (vec![0; alphabet.starts.len()], 1);
        for set in &sets {
            let mut inside: HashMap<usize, usize> = HashMap::default();
            for stretch in alphabet.stretches(set) {
                allowance = allowance.checked_sub(1)?;
                let fresh = class_count + inside.len();
                class_of[stretch] = *inside.entry(class_of[stretch]).or_insert(fresh);
            }
            class_count += inside.len();
        }
        alphabet.assign(&class_of, word.as_ref());
        Some(alphabet)
    }

    fn assign(&mut self, class_of: &[usize], word: Option<&Ranges>) {
        let is_word_byte = |byte: &u8| word.is_some() && (byte.is_ascii_alphanumeric() || *byte == b'_');
        let (words, others): (Vec<u8>, _) = (0..=0xFF).filter(|byte| !b"\n\r".contains(byte)).partition(is_word_byte);
        let (pools, mut taken) = ([others, words], [0, 0]);
        let mut symbols: HashMap<usize, u8> = HashMap::default();
        for (stretch, &start) in self.starts.iter().enumerate() {
            let symbol = *symbols.entry(class_of[stretch]).or_insert_with(|| {
                if start == LF {
                    return b'\n';
                }
                let kind = usize::from(word.is_some_and(|word| word.contains(start)));
                taken[kind] += 1;
                pools[kind][(taken[kind] - 1) % pools[kind].len()]
            });
            let end = self.starts.get(stretch + 1).map_or(self.symbols.len(), |&next| next.into());
            self.symbols[start.into()..end].fill(symbol);
        }
        self.is_exact = taken[0] <= pools[0].len() && taken[1] <= pools[1].len();
    }

    /// The indices of the stretches that the set meets.
    fn stretches(&self, set: &Ranges) -> impl Iterator<Item = usize> {
        let after = |unit: u16| self.starts.partition_point(|&start| start <= unit);
        set.as_slice().iter().flat_map(move |&(low, high)| after(low) - 1..after(high))
    }

    /// The symbols of the set's members.
    pub fn symbols(&self, set: &Ranges) -> Ranges {
        let symbols = self.stretches(set).map(|stretch| self.symbols[usize::from(self.starts[stretch])]);
        Ranges::new(symbols.chain(set.contains(LF).then_some(FINAL_LF)).map(|symbol| (symbol.into(), symbol.into())))
    }

    /// The symbol of any unit but a final LF.
    #[inline(always)]
    pub fn symbol<U: Unit>(&self, unit: U) -> u8 {
        self.symbols[usize::from(unit.code())]
    }

    #[inline]
    pub fn beside<U: Unit>(&self, text: &[U], position: usize, side: Direction) -> Option<u8> {
        let (symbol, is_last) =
            (self.symbol(side.neighbour(text, position)?), position + 1 - side as usize == text.len());
        Some(if is_last && symbol == b'\n' { FINAL_LF } else { symbol })
    }

    pub fn bytes(&self) -> usize {
        self.symbols.len() + 2 * self.starts.len()
    }
}
