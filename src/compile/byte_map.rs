//! A transliteration of narrow texts that leaves them narrow.

use crate::text::vectorised;

const LANES: usize = 32;
/// With more than these, a look at the table for each byte is quicker.
const MAX_SHIFTS: usize = 6;

/// A range of bytes that all move by the same amount. Each field is repeated for every lane of a vector.
#[derive(Debug)]
struct Shift {
    first: [u8; LANES],
    width: [u8; LANES],
    by: [u8; LANES],
}

#[derive(Debug)]
pub struct ByteMap {
    table: [u8; 256],
    /// `None` if no byte is deleted.
    kept: Option<Box<[bool; 256]>>,
    /// The same as the table, if few enough will do.
    shifts: Option<Vec<Shift>>,
}

impl ByteMap {
    /// What each byte becomes, unless it is deleted.
    pub fn new(targets: [Option<u8>; 256]) -> Self {
        let table: [u8; 256] = std::array::from_fn(|byte| targets[byte].unwrap_or(byte as u8));
        let moves: [(u8, u8); 256] = std::array::from_fn(|byte| (byte as u8, table[byte].wrapping_sub(byte as u8)));
        let ranges = moves.chunk_by(|left, right| left.1 == right.1).filter(|range| range[0].1 != 0);
        let shift = |range: &[(u8, u8)]| Shift {
            first: [range[0].0; LANES],
            width: [(range.len() - 1) as u8; LANES],
            by: [range[0].1; LANES],
        };
        let shifts = Vec::from_iter(ranges.take(MAX_SHIFTS + 1).map(shift));
        Self {
            table,
            kept: targets.contains(&None).then(|| Box::new(targets.map(|target| target.is_some()))),
            shifts: (shifts.len() <= MAX_SHIFTS).then_some(shifts),
        }
    }

    pub fn deletes(&self) -> bool {
        self.kept.is_some()
    }

    /// Maps bytes in their place, and returns how many are left.
    #[inline]
    pub fn apply(&self, bytes: &mut [u8]) -> usize {
        let len = self.kept.as_ref().map_or(bytes.len(), |kept| retain(bytes, kept));
        let mut rest = &mut bytes[..len];
        if let Some(shifts) = self.shifts.as_ref().filter(|_| len >= LANES) {
            let vectors;
            (vectors, rest) = rest.as_chunks_mut::<LANES>();
            vectorised(
                #[inline(always)]
                || {
                    vectors.iter_mut().for_each(
                        #[inline(always)]
                        |vector| shift(vector, shifts),
                    )
                },
            );
        }
        rest.iter_mut().for_each(|byte| *byte = self.table[usize::from(*byte)]);
        len
    }
}

#[inline(always)]
fn shift(vector: &mut [u8; LANES], shifts: &[Shift]) {
    let mut moved = *vector;
    for Shift { first, width, by } in shifts {
        for lane in 0..LANES {
            let is_within = vector[lane].wrapping_sub(first[lane]) <= width[lane];
            moved[lane] = moved[lane].wrapping_add(by[lane] & u8::from(is_within).wrapping_neg());
        }
    }
    *vector = moved;
}

/// Moves the bytes that are kept to the front, without a branch that could be guessed wrong.
fn retain(bytes: &mut [u8], kept: &[bool; 256]) -> usize {
    let all_kept = |chunk: &&[u8; 8]| chunk.iter().fold(true, |all, &byte| all & kept[usize::from(byte)]);
    let untouched = 8 * bytes.as_chunks::<8>().0.iter().take_while(all_kept).count();
    let mut len = untouched;
    for index in untouched..bytes.len() {
        let byte = bytes[index];
        bytes[len] = byte;
        len += usize::from(kept[usize::from(byte)]);
    }
    len
}

#[test]
fn vectors_and_tables_map_as_the_targets_say() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut targets: [Option<u8>; 256] = std::array::from_fn(|byte| Some(byte as u8));
        for _ in 0..rng.u8(..9) {
            let (first, by) = (rng.u8(..), Some(rng.u8(..)).filter(|_| rng.u8(..6) > 0));
            for byte in first..=first.saturating_add(rng.choice([0, 1, 25, 255]).unwrap()) {
                targets[usize::from(byte)] = by.map(|by| byte.wrapping_add(by));
            }
        }
        let mut bytes: Vec<u8> = (0..rng.usize(..5 * LANES)).map(|_| rng.u8(..)).collect();
        let expected: Vec<u8> = bytes.iter().filter_map(|&byte| targets[usize::from(byte)]).collect();
        let len = ByteMap::new(targets).apply(&mut bytes);
        assert_eq!(bytes[..len], expected);
    }
}
