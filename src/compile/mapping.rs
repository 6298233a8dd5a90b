//! A transliteration as tables.

use foldhash::HashMap;

use crate::syntax::Sets;

#[derive(Debug)]
pub struct Mapping {
    pub sets: Sets,
    /// What each unit below 256 becomes: `None` if it is not mapped, and `Some(None)` if it is deleted.
    low: [Option<Option<u16>>; 256],
    high: HashMap<u16, Option<u16>>,
    /// The whole mapping of a narrow text, if that stays narrow and loses nothing.
    pub bytes: Option<[u8; 256]>,
}

impl Mapping {
    pub fn new(sets: Sets) -> Self {
        let mut low = [None; 256];
        let mut high = HashMap::default();
        let mut bytes = std::array::from_fn(|byte| byte as u8);
        let mut stays_narrow = true;
        for (index, unit) in sets.from.iter().enumerate() {
            let target = sets.to[index.min(sets.to.len() - 1)];
            match *unit {
                Some(unit @ ..256) if low[usize::from(unit)].is_none() => {
                    low[usize::from(unit)] = Some(target);
                    match target {
                        Some(target @ ..256) => bytes[usize::from(unit)] = target as u8,
                        _ => stays_narrow = false,
                    }
                }
                Some(unit @ 256..) => _ = high.entry(unit).or_insert(target),
                _ => {}
            }
        }
        Self { sets, low, high, bytes: stays_narrow.then_some(bytes) }
    }

    /// `None` if the unit is not in the first set, and `Some(None)` if it is deleted.
    #[inline]
    pub fn map(&self, unit: u16) -> Option<Option<u16>> {
        self.low.get(usize::from(unit)).copied().unwrap_or_else(|| self.high.get(&unit).copied())
    }
}
