//! Owned text: a buffer that widens when it must, and the shared form that stages pass on.

use std::sync::Arc;

use super::{Span, Unit, View};

/// Slices up to this long are copied as one fixed block, which is quicker than a call to `memcpy`.
const SHORT_COPY: usize = 16;

/// From this length on, widening halfway costs more than the chance of staying narrow is worth.
const LONG_TEXT: usize = 4 << 20;

/// A text under construction. It stays narrow until it is given a unit above U+00FF.
#[derive(Clone, Debug)]
pub enum Buffer {
    Narrow(Vec<u8>),
    Wide(Vec<u16>),
}

impl Default for Buffer {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

macro_rules! with_vec {
    ($buffer:expr, |$units:ident| $body:expr) => {
        match $buffer {
            Buffer::Narrow($units) => $body,
            Buffer::Wide($units) => $body,
        }
    };
}

impl Buffer {
    #[inline]
    pub fn view(&self) -> View<'_> {
        with_vec!(self, |units| Unit::view(units))
    }

    #[inline]
    pub fn len(&self) -> usize {
        with_vec!(self, |units| units.len())
    }

    /// What has been appended since the buffer was `start` units long.
    #[inline]
    pub fn tail(&self, start: usize) -> View<'_> {
        with_vec!(self, |units| Unit::view(&units[start..]))
    }

    pub fn clear(&mut self) {
        match self {
            Self::Narrow(units) => units.clear(),
            Self::Wide(_) => *self = Self::default(),
        }
    }

    pub fn truncate(&mut self, len: usize) {
        with_vec!(self, |units| units.truncate(len));
    }

    /// Makes room for a text much like this one.
    #[inline]
    pub fn prepare_for(&mut self, model: View<'_>) {
        if matches!(model, View::Wide(_)) && model.len() >= LONG_TEXT {
            self.widen();
        }
        with_vec!(self, |units| units.reserve(model.len() + SHORT_COPY));
    }

    /// Whether the memory for that many more units could be had.
    pub fn try_reserve(&mut self, additional: usize) -> bool {
        with_vec!(self, |units| units.try_reserve(additional).is_ok())
    }

    #[inline]
    pub fn push(&mut self, unit: u16) {
        match self {
            Self::Narrow(units) if unit < 256 => units.push(unit as u8),
            _ => self.widen().push(unit),
        }
    }

    #[inline]
    pub fn append(&mut self, text: View<'_>) {
        match (&mut *self, text) {
            (Self::Narrow(units), View::Narrow(&[only])) => units.push(only),
            (Self::Narrow(units), View::Narrow(more)) => units.extend_from_slice(more),
            _ => self.append_mixed(text),
        }
    }

    #[inline(always)]
    pub fn append_part(&mut self, text: View<'_>, span: Span) {
        #[inline(always)]
        fn copy<T: Copy>(units: &mut Vec<T>, text: &[T], span: Span) {
            match text[span.start()..].first_chunk::<SHORT_COPY>() {
                Some(block) if span.len() <= SHORT_COPY => {
                    let len = units.len() + span.len();
                    units.extend_from_slice(block);
                    units.truncate(len);
                }
                _ => units.extend_from_slice(&text[span.range()]),
            }
        }
        match (&mut *self, text) {
            (Self::Narrow(units), View::Narrow(text)) => copy(units, text, span),
            (Self::Wide(units), View::Wide(text)) => copy(units, text, span),
            (_, text) => self.append_mixed(text.slice(span)),
        }
    }

    fn append_mixed(&mut self, text: View<'_>) {
        let fits = |more: &[u16]| more.chunks(64).all(|block| block.iter().fold(0, |all, unit| all | unit) < 256);
        match (&mut *self, text) {
            (Self::Narrow(units), View::Wide(more)) if fits(more) => units.extend(more.iter().map(|&unit| unit as u8)),
            (Self::Narrow(units), View::Narrow(more)) => units.extend_from_slice(more),
            (Self::Wide(units), View::Narrow(more)) => units.extend(more.iter().map(|&unit| u16::from(unit))),
            (_, View::Wide(more)) => self.widen().extend_from_slice(more),
        }
    }

    pub fn append_number(&mut self, number: impl itoa::Integer) {
        self.append(View::Narrow(itoa::Buffer::new().format(number).as_bytes()));
    }

    /// Repeats the tail from `start` until it is `total` units long.
    pub fn repeat_tail(&mut self, start: usize, total: usize) {
        with_vec!(self, |units| {
            if let [only] = units[start..] {
                units.resize(start + total, only);
            }
            while (start + 1..start + total).contains(&units.len()) {
                let have = units.len() - start;
                units.extend_from_within(start..start + have.min(total - have));
            }
            units.truncate(start + total);
        });
    }

    pub fn reverse_tail(&mut self, start: usize) {
        with_vec!(self, |units| units[start..].reverse());
    }

    pub fn swap(&mut self, left: usize, right: usize) {
        with_vec!(self, |units| units.swap(left, right));
    }

    #[inline]
    pub fn set(&mut self, index: usize, unit: u16) {
        match self {
            Self::Narrow(units) if unit < 256 => units[index] = unit as u8,
            _ => self.widen()[index] = unit,
        }
    }

    /// Keeps the units of the tail from `start` whose index within that tail is accepted.
    pub fn retain_tail(&mut self, start: usize, mut keep: impl FnMut(usize) -> bool) {
        with_vec!(self, |units| {
            let mut end = start;
            for index in start..units.len() {
                units[end] = units[index];
                end += usize::from(keep(index - start));
            }
            units.truncate(end);
        });
    }

    #[inline]
    fn widen(&mut self) -> &mut Vec<u16> {
        #[cold]
        fn widened(narrow: &Vec<u8>) -> Buffer {
            let mut wide = Vec::with_capacity(narrow.capacity());
            wide.extend(narrow.iter().map(|&unit| u16::from(unit)));
            Buffer::Wide(wide)
        }
        loop {
            match self {
                Self::Wide(units) => return units,
                Self::Narrow(units) => *self = widened(units),
            }
        }
    }
}

impl From<View<'_>> for Buffer {
    fn from(text: View<'_>) -> Self {
        let mut buffer = Self::default();
        buffer.append(text);
        buffer
    }
}

/// An immutable text that is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Text(Arc<Buffer>);

impl Text {
    #[inline]
    pub fn view(&self) -> View<'_> {
        self.0.view()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The storage, or a copy of it if somebody else holds this text too.
    pub fn into_owned(self) -> Buffer {
        Arc::unwrap_or_clone(self.0)
    }

    /// The text after an edit, which is made in place if nobody else holds it.
    #[inline]
    pub fn edited(mut self, edit: impl FnOnce(&mut Buffer)) -> Self {
        edit(Arc::make_mut(&mut self.0));
        self
    }

    /// The storage, for reuse, if nobody else holds this text.
    #[inline]
    pub fn into_buffer(self) -> Option<Buffer> {
        Arc::into_inner(self.0)
    }
}

impl PartialEq for Text {
    /// A stage that changes nothing returns its input, so the pointers often settle it.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.view() == other.view()
    }
}

impl From<Buffer> for Text {
    #[inline]
    fn from(buffer: Buffer) -> Self {
        Self(Arc::new(buffer))
    }
}

impl From<View<'_>> for Text {
    fn from(text: View<'_>) -> Self {
        Buffer::from(text).into()
    }
}
