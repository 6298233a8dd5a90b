//! A literal to search for, in which each unit may have a few spellings.

use memchr::memmem;

use crate::ir::Step;
use crate::text::{Unit, View, as_char, scan};

/// More of a literal makes a search no quicker.
pub const MAX_LEN: usize = 32;

/// The units that may stand in one place.
pub type Spellings = Vec<u16>;

/// The spellings of each unit that the step takes, as far as [`MAX_LEN`], if they are few and it takes a fixed number.
pub fn spellings(step: &Step) -> Option<Vec<Spellings>> {
    match step {
        Step::Literal(units) => Some(units.iter().take(MAX_LEN).map(|&unit| vec![unit]).collect()),
        Step::Unit(set) => Some(vec![set.few()?]),
        Step::Run(run) if run.quantifier.min == run.quantifier.max => {
            let len = (run.quantifier.min as usize).saturating_mul(run.stride as usize);
            Some(vec![run.set.few()?; len.min(MAX_LEN)])
        }
        _ => None,
    }
}

/// How often a unit is likely to occur in a text, on a scale from 0 to 4.
pub fn commonness(unit: u16) -> u32 {
    match as_char(unit) {
        ' ' | 'e' | 't' | 'a' | 'o' | 'i' | 'n' | 'о' | 'е' | 'а' | 'и' | 'н' | 'т' => 4,
        's' | 'r' | 'h' | 'l' | 'd' | 'c' | 'u' | 'm' | '_' | '0' | '1' => 3,
        'a'..='z' | '2'..='9' | 'а'..='я' => 2,
        '\n' | '.' | ',' => 1,
        _ => 0,
    }
}

/// A test that all the spellings at an offset pass, and few other units.
#[derive(Clone, Copy, Debug)]
struct Probe {
    offset: usize,
    ignored_bits: u16,
    value: u16,
}

#[derive(Debug)]
pub struct Needle {
    places: Vec<Spellings>,
    probes: [Probe; 2],
    /// Only for a narrow text: it takes zero bytes for rare ones, which makes it crawl on UTF-16.
    exact: Option<Box<memmem::Finder<'static>>>,
}

impl Needle {
    /// There must be at least one place.
    pub fn new(places: Vec<Spellings>, wide: bool) -> Self {
        let rarest = |other_than: Option<usize>| {
            let offsets = (0..places.len()).filter(|&offset| Some(offset) != other_than);
            let weight = |offset: usize| places[offset].iter().map(|&unit| 1 << commonness(unit)).sum::<u32>();
            let offset = offsets.min_by_key(|&offset| weight(offset)).unwrap_or(0);
            let ignored_bits = places[offset].iter().fold(0, |bits, unit| bits | unit ^ places[offset][0]);
            Probe { offset, ignored_bits, value: places[offset][0] | ignored_bits }
        };
        let first = rarest(None);
        let probes = [first, rarest(Some(first.offset))];
        let is_exact = !wide && places.len() > 1 && places.iter().all(|spellings| spellings.len() == 1);
        let bytes = || Vec::from_iter(places.iter().map(|spellings| spellings[0] as u8));
        Self { exact: is_exact.then(|| Box::new(memmem::Finder::new(&bytes()).into_owned())), probes, places }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    #[inline]
    pub fn find<U: Unit>(&self, text: &[U]) -> Option<usize> {
        match (&self.exact, U::view(text), &self.places[..]) {
            (Some(finder), View::Narrow(bytes), _) => finder.find(bytes),
            (_, _, [only]) if only.len() == 1 => scan::find(text, only[0]),
            _ => self.find_by_probes(text),
        }
    }

    fn find_by_probes<U: Unit>(&self, text: &[U]) -> Option<usize> {
        let starts = (text.len() + 1).checked_sub(self.len())?;
        let [left, right] = self.probes.map(|probe| &text[probe.offset..][..starts]);
        let [(left_bits, left_value), (right_bits, right_value)] =
            self.probes.map(|probe| (U::truncate(probe.ignored_bits), U::truncate(probe.value)));
        let passes = |a: U, b: U| {
            (U::truncate(a.code() | left_bits.code()) == left_value)
                & (U::truncate(b.code() | right_bits.code()) == right_value)
        };
        let mut start = 0;
        loop {
            start += scan::find_pair(&left[start..], &right[start..], passes)?;
            if self.places.iter().zip(&text[start..]).all(|(spellings, unit)| spellings.contains(&unit.code())) {
                return Some(start);
            }
            start += 1;
        }
    }
}
