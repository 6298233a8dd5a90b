//! Lets pest, which reads `str`, parse UTF-16 that may hold lone surrogates.

use pest::RuleType;
use pest::iterators::Pair;

use crate::text::Span;

/// Each surrogate is moved to this plane of private characters, so that every unit is one `char`.
const PRIVATE_PLANE: u32 = 0xF_0000;

pub struct PestText<'a> {
    pub units: &'a [u16],
    pub string: String,
    /// The unit at each byte offset. Empty if the two count alike.
    unit_offsets: Vec<u32>,
}

impl<'a> PestText<'a> {
    pub fn new(units: &'a [u16]) -> Self {
        let as_char = |&unit: &u16| char::from_u32(unit.into()).or(char::from_u32(PRIVATE_PLANE + u32::from(unit)));
        let string: String = units.iter().filter_map(as_char).collect();
        let mut unit_offsets = Vec::new();
        if string.len() != units.len() {
            let widths = string.chars().map(char::len_utf8).chain([1]);
            unit_offsets.extend(widths.zip(0..).flat_map(|(width, offset)| std::iter::repeat_n(offset, width)));
        }
        Self { units, string, unit_offsets }
    }

    pub fn span<R: RuleType>(&self, pair: &Pair<'_, R>) -> Span {
        let offset = |byte: usize| self.unit_offsets.get(byte).map_or(byte, |&unit| unit as usize);
        let bytes = pair.as_span();
        Span::new(offset(bytes.start()), offset(bytes.end()))
    }

    pub fn text<R: RuleType>(&self, pair: &Pair<'_, R>) -> &'a [u16] {
        &self.units[self.span(pair).range()]
    }
}
