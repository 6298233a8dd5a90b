//! How often units occur, by a sample of the text, or of typical texts before there is one.

use std::sync::OnceLock;

use crate::ir::{Ranges, Spellings};
use crate::text::{self, Unit};

/// A text is sampled in stretches: one for so many of its units, within these bounds.
const STRETCH: usize = 16;
const UNITS_FOR_STRETCH: usize = 512;
const STRETCHES: (usize, usize) = (32, 256);
/// Later texts may differ, so a sample counts as if this many more units were spread over an alphabet of that size.
const DOUBT: f64 = 64.0;
const ALPHABET: usize = 96;

/// Characters, and how often each occurs in a typical sample.
const TYPICAL: [(&str, usize); 4] =
    [(" etaoinоеаинт", 15), ("srhldcum_01", 7), ("bfgjkpqvwxyz23456789бвгджзйклмпрсуфхцчшщъыьэюя", 3), ("\n.,", 1)];

pub struct Rarity {
    /// Each unit of the sample, ascending, and its count.
    pub counts: Vec<(u16, usize)>,
    total: usize,
}

impl Rarity {
    pub fn of<U: Unit>(text: &[U]) -> Self {
        Self::counting(Self::places(text.len()).map(|place| text[place].code()).collect())
    }

    pub fn typical() -> &'static Self {
        let units = || TYPICAL.iter().flat_map(|&(units, count)| text::units(units).repeat(count)).collect();
        static SAMPLE: OnceLock<Rarity> = OnceLock::new();
        SAMPLE.get_or_init(|| Self::counting(units()))
    }

    fn counting(mut units: Vec<u16>) -> Self {
        units.sort_unstable();
        Self { counts: units.chunk_by(u16::eq).map(|same| (same[0], same.len())).collect(), total: units.len() }
    }

    /// The places at which a text of this length is sampled.
    pub fn places(len: usize) -> impl Iterator<Item = usize> {
        let step = len.div_ceil((len / UNITS_FOR_STRETCH).clamp(STRETCHES.0, STRETCHES.1)).max(1);
        (0..len).step_by(step).flat_map(move |start| start..len.min(start + step.min(STRETCH)))
    }

    /// The share of a text that is in a set of this many members, which were seen this often.
    pub fn estimate(&self, seen: usize, members: usize) -> f64 {
        (seen as f64 + DOUBT * members.min(ALPHABET) as f64 / ALPHABET as f64) / (self.total as f64 + DOUBT)
    }

    fn seen(&self, (low, high): (u16, u16)) -> usize {
        let from_low = self.counts[self.counts.partition_point(|&(unit, _)| unit < low)..].iter();
        from_low.take_while(|&&(unit, _)| unit <= high).map(|(_, count)| count).sum()
    }

    pub fn share(&self, set: &Ranges) -> f64 {
        self.estimate(set.as_slice().iter().map(|&range| self.seen(range)).sum(), set.units().take(ALPHABET).count())
    }

    pub fn share_of_unit(&self, unit: u16) -> f64 {
        self.estimate(self.seen((unit, unit)), 1)
    }

    pub fn share_of_spellings(&self, spellings: &Spellings) -> f64 {
        spellings.chunk_by(u16::eq).map(|same| self.share_of_unit(same[0])).sum()
    }

    /// The chance that two units are the same.
    pub fn share_of_twins(&self) -> f64 {
        self.counts.iter().map(|&(_, count)| self.estimate(count, 1).powi(2)).sum::<f64>().max(0.02)
    }
}
