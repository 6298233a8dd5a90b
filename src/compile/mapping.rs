//! A transliteration as tables.

use foldhash::HashMap;

use crate::syntax::Sets;

use super::byte_map::ByteMap;

#[derive(Debug)]
pub struct Mapping {
    pub sets: Sets,
    /// What each unit below 256 becomes: `None` if it is not mapped, and `Some(None)` if it is deleted.
    low: [Option<Option<u16>>; 256],
    high: HashMap<u16, Option<u16>>,
    /// The whole mapping of a narrow text, if that stays narrow.
    pub bytes: Option<ByteMap>,
}

impl Mapping {
    pub fn new(sets: Sets) -> Self {
        let mut low: [Option<Option<u16>>; 256] = [None; 256];
        let mut high = HashMap::default();
        for (index, unit) in sets.from.iter().enumerate() {
            let target = sets.to[index.min(sets.to.len() - 1)];
            match *unit {
                Some(unit @ ..256) => _ = low[usize::from(unit)].get_or_insert(target),
                Some(unit @ 256..) => _ = high.entry(unit).or_insert(target),
                None => {}
            }
        }
        let stays_narrow = low.iter().flatten().flatten().all(|&target| target < 256);
        let target = |byte: usize| low[byte].unwrap_or(Some(byte as u16)).map(|target| target as u8);
        Self { sets, low, high, bytes: stays_narrow.then(|| ByteMap::new(std::array::from_fn(target))) }
    }

    /// `None` if the unit is not in the first set, and `Some(None)` if it is deleted.
    #[inline]
    pub fn map(&self, unit: u16) -> Option<Option<u16>> {
        self.low.get(usize::from(unit)).copied().unwrap_or_else(|| self.high.get(&unit).copied())
    }
}
