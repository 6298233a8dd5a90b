//! Case mapping as .NET does it: one character to one, with no regard to language.

use std::sync::LazyLock;

use super::Buffer;
use super::category::{self, LETTER};

/// `İ`, which only a regex without the `c` flag lowercases.
pub const DOTTED_I: u16 = 0x130;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Lower,
    Upper,
}

impl Case {
    fn map(self, original: char) -> char {
        fn single(mut mapped: impl ExactSizeIterator<Item = char>) -> Option<char> {
            if mapped.len() == 1 { mapped.next() } else { None }
        }
        let offset = |distance| char::from_u32(u32::from(original) + distance);
        let mapped = match (self, original) {
            (Self::Lower, _) => single(original.to_lowercase()),
            (Self::Upper, 'ı') => None,
            // Greek letters with an iota below have a simple mapping that the full one hides.
            (Self::Upper, '\u{1F80}'..='\u{1F87}' | '\u{1F90}'..='\u{1F97}' | '\u{1FA0}'..='\u{1FA7}') => offset(8),
            (Self::Upper, '\u{1FB3}' | '\u{1FC3}' | '\u{1FF3}') => offset(9),
            (Self::Upper, _) => single(original.to_uppercase()),
        };
        mapped.unwrap_or(original)
    }

    #[inline]
    pub fn unit(self, unit: u16) -> u16 {
        match (self, unit) {
            (Self::Lower, 0x41..=0x5A | 0xC0..=0xD6 | 0xD8..=0xDE) => unit + 0x20,
            (Self::Upper, 0x61..=0x7A | 0xE0..=0xF6 | 0xF8..=0xFE) => unit - 0x20,
            // The capitals of `µ` and `ÿ` lie beyond Latin-1.
            (_, ..=0xFF) if self == Self::Lower || !matches!(unit, 0xB5 | 0xFF) => unit,
            _ => char::from_u32(unit.into()).and_then(|c| u16::try_from(self.map(c)).ok()).unwrap_or(unit),
        }
    }

    /// Maps the first unit from `start` on, if there is one.
    pub fn first(self, text: &mut Buffer, start: usize) {
        if start < text.len() {
            text.set(start, self.unit(text.view().at(start)));
        }
    }

    /// Maps everything from `start` on, surrogate pairs included.
    pub fn all(self, text: &mut Buffer, start: usize) {
        if let Buffer::Narrow(units) = text
            && units[start..].is_ascii()
        {
            match self {
                Self::Lower => units[start..].make_ascii_lowercase(),
                Self::Upper => units[start..].make_ascii_uppercase(),
            }
            return;
        }
        for index in start..text.len() {
            let unit = text.view().at(index);
            if (0xDC00..0xE000).contains(&unit)
                && index > start
                && let Some(Ok(pair)) = char::decode_utf16([text.view().at(index - 1), unit]).next()
                && let [high, low] = *self.map(pair).encode_utf16(&mut [0; 2])
            {
                text.set(index - 1, high);
                text.set(index, low);
            } else {
                text.set(index, self.unit(unit));
            }
        }
    }
}

/// The units that have another case, ascending.
pub fn cased_units() -> &'static [u16] {
    static UNITS: LazyLock<Vec<u16>> = LazyLock::new(|| {
        // The gaps hold the scripts of East Asia, the surrogates and the private use area.
        let candidates = (0..0x2E00).chain(0xA640..0xAC00).chain(0xFB00..=u16::MAX);
        let is_cased = |&unit: &u16| unit == DOTTED_I || Case::Lower.unit(unit) != unit;
        let mut units: Vec<u16> = candidates.filter(is_cased).flat_map(|unit| [unit, Case::Lower.unit(unit)]).collect();
        units.sort_unstable();
        units.dedup();
        units
    });
    &UNITS
}

/// Capitalises each run of letters from `start` on.
pub fn title(text: &mut Buffer, start: usize) {
    let mut case = Case::Upper;
    for index in start..text.len() {
        let unit = text.view().at(index);
        if category::is_in(unit, LETTER) {
            text.set(index, case.unit(unit));
            case = Case::Lower;
        } else {
            case = Case::Upper;
        }
    }
}
