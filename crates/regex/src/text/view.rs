//! Borrowed text of either width, and ranges within it.

use std::hash::Hash;
use std::ops::Range;

/// A range of units. Texts are capped below 2³¹ units, so the bounds fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline]
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The span between two positions, whichever comes first.
    #[inline(always)]
    pub fn between(a: usize, b: usize) -> Self {
        Self::new(a.min(b), a.max(b))
    }

    #[inline]
    pub const fn start(self) -> usize {
        self.start as usize
    }

    #[inline]
    pub const fn end(self) -> usize {
        self.end as usize
    }

    #[inline]
    pub const fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline]
    pub const fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub const fn shifted(self, offset: usize) -> Self {
        Self::new(self.start() + offset, self.end() + offset)
    }
}

/// A code unit as it is stored: `u8` for Latin-1, `u16` for everything.
pub trait Unit: bytemuck::Pod + Into<u16> + Ord + Hash + Send + Sync {
    const WIDE: bool = size_of::<Self>() == 2;

    #[inline]
    fn code(self) -> u16 {
        self.into()
    }

    /// Keeps the low bits of a code that does not fit.
    fn truncate(code: u16) -> Self;

    fn view(units: &[Self]) -> View<'_>;

    #[inline]
    fn narrow(code: u16) -> Option<Self> {
        (Self::WIDE || code < 256).then(|| Self::truncate(code))
    }
}

impl Unit for u8 {
    #[inline]
    fn truncate(code: u16) -> Self {
        code as u8
    }

    #[inline]
    fn view(units: &[Self]) -> View<'_> {
        View::Narrow(units)
    }
}

impl Unit for u16 {
    #[inline]
    fn truncate(code: u16) -> Self {
        code
    }

    #[inline]
    fn view(units: &[Self]) -> View<'_> {
        View::Wide(units)
    }
}

/// A borrowed text.
#[derive(Clone, Copy, Debug)]
pub enum View<'a> {
    Narrow(&'a [u8]),
    Wide(&'a [u16]),
}

/// Evaluates an expression with the slice inside a [`View`], whichever its width.
#[macro_export]
macro_rules! with_units {
    ($view:expr, |$units:ident| $body:expr) => {
        match $view {
            $crate::text::View::Narrow($units) => $body,
            $crate::text::View::Wide($units) => $body,
        }
    };
}

impl<'a> View<'a> {
    pub const EMPTY: Self = View::Narrow(&[]);

    #[inline]
    pub fn len(self) -> usize {
        with_units!(self, |units| units.len())
    }

    #[inline]
    pub fn at(self, index: usize) -> u16 {
        with_units!(self, |units| units[index].code())
    }

    #[inline]
    pub fn slice(self, span: Span) -> Self {
        with_units!(self, |units| Unit::view(&units[span.range()]))
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator + 'a {
        (0..self.len()).map(move |index| self.at(index))
    }

    pub fn to_vec(self) -> Vec<u16> {
        with_units!(self, |units| units.iter().map(|unit| unit.code()).collect())
    }

    /// Lone surrogates become U+FFFD.
    pub fn to_string_lossy(self) -> String {
        char::decode_utf16(self.iter()).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }
}

impl PartialEq for View<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (View::Narrow(left), View::Narrow(right)) => left == right,
            (View::Wide(left), View::Wide(right)) => left == right,
            (left, right) => left.len() == right.len() && left.iter().eq(right.iter()),
        }
    }
}
