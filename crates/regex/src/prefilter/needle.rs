//! The search for one literal.

use memchr::memmem;

use crate::ir::{FEW, Spellings};
use crate::literals::Rarity;
use crate::text::lanes::{Probe, find_probes};
use crate::text::{Unit, View, scan};

use super::Prefilter;

#[derive(Debug)]
pub struct Needle {
    pub places: Vec<Spellings>,
    /// Its rarest places. All their spellings pass, and few other units.
    probes: [Probe; 3],
    /// Only for a narrow text: it takes zero bytes for rare ones, which makes it crawl on UTF-16.
    exact: Option<Box<memmem::Finder<'static>>>,
}

impl Needle {
    /// There must be at least one place.
    pub fn new(places: Vec<Spellings>, wide: bool) -> Self {
        let shares = places.iter().map(|spellings| Rarity::typical().share_of_spellings(spellings));
        let mut by_share = Vec::from_iter(shares.zip(0..));
        by_share.sort_by_cached_key(|&(share, _): &(f64, usize)| share.to_bits());
        let probes = std::array::from_fn(|rank| {
            let offset = by_share[rank % places.len()].1;
            let ignored = places[offset].iter().fold(0, |bits, unit| bits | unit ^ places[offset][0]);
            Probe { offset, ignored, unit: places[offset][0] | ignored }
        });
        let is_exact = !wide && places.len() > 1 && places.iter().all(|spellings| spellings[0] == spellings[FEW - 1]);
        let bytes = || Vec::from_iter(places.iter().map(|spellings| spellings[0] as u8));
        Self { exact: is_exact.then(|| Box::new(memmem::Finder::new(&bytes()).into_owned())), probes, places }
    }

    fn find_by_probes<U: Unit>(&self, text: &[U]) -> Option<usize> {
        let is_spelt = |(spellings, unit): (&Spellings, &U)| spellings.contains(&unit.code());
        let starts = 0..(text.len() + 1).checked_sub(self.places.len())?;
        find_probes::<U, false>(text, starts, self.probes, |at| self.places.iter().zip(&text[at..]).all(is_spelt))
    }
}

impl<U: Unit> Prefilter<U> for Needle {
    #[inline]
    fn find(&self, text: &[U], low: usize, high: usize) -> Option<usize> {
        let text = text.get(low..text.len().min(high.saturating_add(self.places.len() - 1)))?;
        let index = match (&self.exact, U::view(text), &self.places[..]) {
            (Some(finder), View::Narrow(bytes), _) => finder.find(bytes),
            (_, _, &[[unit, .., last]]) if unit == last => scan::find(text, unit),
            _ => self.find_by_probes(text),
        };
        Some(low + index?)
    }
}
