//! A text under construction, which widens when it must.
//!
//! A run builds its texts with the methods that take [`Limits`]. They charge the memory, look at the clock during
//! long copies, and leave a little room behind, which a number or a single unit can take without asking.

use std::ops::{Deref, DerefMut};

use crate::limits::{Charge, Limits, Result, Store};

use super::{Span, Unit, View, with_units};

/// Slices up to this long are copied as one fixed block, which is quicker than a call to `memcpy`.
const SHORT_COPY: usize = 16;

/// The room that is left behind: more than the digits of any `u64`.
const HEADROOM: usize = 32;

/// Storage of up to this many bytes is not charged. Whatever can hold many such texts charges a flat sum for each.
pub const FREE_BYTES: usize = 256;

/// Work on a long text looks at the clock after this many units.
pub const BLOCK: usize = 1 << 20;

/// From this length on, widening halfway costs more than the chance of staying narrow is worth.
const LONG_TEXT: usize = 4 << 20;

/// Units, and the charge for their memory.
#[derive(Debug, Default)]
pub struct Storage<U> {
    units: Vec<U>,
    charge: Charge,
}

impl<U: Unit> Storage<U> {
    #[inline(always)]
    pub fn make_room(&mut self, additional: usize, limits: &Limits) -> Result<()> {
        if self.has_room(additional) { Ok(()) } else { self.grow(additional, limits) }
    }

    #[inline(always)]
    fn has_room(&self, additional: usize) -> bool {
        self.units.capacity() - self.units.len() >= additional.saturating_add(HEADROOM)
    }

    #[cold]
    fn grow(&mut self, additional: usize, limits: &Limits) -> Result<()> {
        let free = FREE_BYTES / size_of::<U>();
        if self.len().saturating_add(additional) <= free - HEADROOM {
            self.units.reserve_exact(free - self.units.len());
            return Ok(());
        }
        limits.check_clock()?;
        self.charge.grow(&mut self.units, additional.saturating_add(HEADROOM), Store::Text, limits)
    }

    /// Gives back the memory that a long text does not need.
    pub fn shrink_if_long(&mut self, limits: &Limits) -> Result<()> {
        if self.len() < LONG_TEXT {
            return Ok(());
        }
        self.units.shrink_to(self.units.len() + HEADROOM);
        self.charge.set(Store::Text, size_of::<U>() * self.units.capacity(), limits)
    }
}

/// A copy is not charged, so only a program's literals are cloned.
impl<U: Clone> Clone for Storage<U> {
    fn clone(&self) -> Self {
        Self { units: self.units.clone(), charge: Charge::default() }
    }
}

impl<U> Deref for Storage<U> {
    type Target = Vec<U>;

    #[inline(always)]
    fn deref(&self) -> &Vec<U> {
        &self.units
    }
}

impl<U> DerefMut for Storage<U> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<U> {
        &mut self.units
    }
}

/// It stays narrow until it is given a unit above U+00FF.
#[derive(Clone, Debug)]
pub enum Buffer {
    Narrow(Storage<u8>),
    Wide(Storage<u16>),
}

impl Default for Buffer {
    fn default() -> Self {
        Self::Narrow(Storage::default())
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

/// A span, cut into parts of at most [`BLOCK`] units.
pub fn blocks(span: Span) -> impl DoubleEndedIterator<Item = Span> {
    span.range().step_by(BLOCK).map(move |start| Span::new(start, span.end().min(start + BLOCK)))
}

fn fits_narrow(units: &[u16]) -> bool {
    units.chunks(64).all(|block| block.iter().fold(0, |all, unit| all | unit) < 256)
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

    /// What its memory counts against the budget.
    #[inline]
    pub fn charged_bytes(&self) -> usize {
        with_vec!(self, |units| units.charge.bytes())
    }

    /// Makes room for a text much like this one, as far as the budget allows.
    #[inline]
    pub fn prepare_for(&mut self, model: View<'_>, limits: &Limits) {
        // The text may well turn out shorter. If it does not, appending to it will fail.
        if matches!(model, View::Wide(_)) && model.len() >= LONG_TEXT {
            _ = self.try_widen(limits);
        }
        _ = self.make_room(model.len(), limits);
    }

    #[inline]
    pub fn make_room(&mut self, additional: usize, limits: &Limits) -> Result<()> {
        with_vec!(self, |units| units.make_room(additional, limits))
    }

    #[inline]
    pub fn try_push(&mut self, unit: u16, limits: &Limits) -> Result<()> {
        match self {
            Self::Narrow(units) if unit < 256 && units.has_room(1) => units.push(unit as u8),
            Self::Wide(units) if units.has_room(1) => units.push(unit),
            _ => return self.append_in_blocks(View::Wide(&[unit]), limits),
        }
        Ok(())
    }

    #[inline(always)]
    pub fn try_append(&mut self, text: View<'_>, limits: &Limits) -> Result<()> {
        match (&mut *self, text) {
            (Self::Narrow(units), View::Narrow(&[only])) if units.has_room(1) => units.push(only),
            (Self::Narrow(units), View::Narrow(more)) if more.len() <= BLOCK && units.has_room(more.len()) => {
                units.extend_from_slice(more)
            }
            _ => return self.append_in_blocks(text, limits),
        }
        Ok(())
    }

    #[inline(always)]
    pub fn try_append_part(&mut self, text: View<'_>, span: Span, limits: &Limits) -> Result<()> {
        #[inline(always)]
        fn copied<U: Unit>(units: &mut Storage<U>, text: &[U], span: Span) -> bool {
            match text[span.start()..].first_chunk::<SHORT_COPY>() {
                Some(block) if span.len() <= SHORT_COPY && units.has_room(SHORT_COPY) => {
                    let len = units.len() + span.len();
                    units.extend_from_slice(block);
                    units.truncate(len);
                }
                _ if span.len() <= BLOCK && units.has_room(span.len()) => units.extend_from_slice(&text[span.range()]),
                _ => return false,
            }
            true
        }
        let is_done = match (&mut *self, text) {
            (Self::Narrow(units), View::Narrow(text)) => copied(units, text, span),
            (Self::Wide(units), View::Wide(text)) => copied(units, text, span),
            _ => false,
        };
        if is_done { Ok(()) } else { self.append_in_blocks(text.slice(span), limits) }
    }

    #[inline(never)]
    fn append_in_blocks(&mut self, text: View<'_>, limits: &Limits) -> Result<()> {
        limits.check_text(self.len() + text.len())?;
        for block in blocks(Span::new(0, text.len())) {
            let more = text.slice(block);
            if matches!((&*self, more), (Self::Narrow(_), View::Wide(units)) if !fits_narrow(units)) {
                self.try_widen(limits)?;
            }
            self.make_room(text.len() - block.start(), limits)?;
            self.append(more);
            if block.len() == BLOCK {
                limits.check_clock()?;
            }
        }
        Ok(())
    }

    #[cold]
    pub fn try_widen(&mut self, limits: &Limits) -> Result<()> {
        if let Self::Narrow(narrow) = self {
            let mut wide = Self::Wide(Storage::default());
            wide.append_in_blocks(View::Narrow(narrow), limits)?;
            *self = wide;
        }
        Ok(())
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

    fn append_mixed(&mut self, text: View<'_>) {
        match (&mut *self, text) {
            (Self::Narrow(units), View::Wide(more)) if fits_narrow(more) => {
                units.extend(more.iter().map(|&unit| unit as u8))
            }
            (Self::Narrow(units), View::Narrow(more)) => units.extend_from_slice(more),
            (Self::Wide(units), View::Narrow(more)) => units.extend(more.iter().map(|&unit| u16::from(unit))),
            (_, View::Wide(more)) => self.widen().extend_from_slice(more),
        }
    }

    pub fn append_number(&mut self, number: impl itoa::Integer) {
        self.append(View::Narrow(itoa::Buffer::new().format(number).as_bytes()));
    }

    #[inline]
    pub fn try_append_number(&mut self, number: impl itoa::Integer, limits: &Limits) -> Result<()> {
        self.try_append(View::Narrow(itoa::Buffer::new().format(number).as_bytes()), limits)
    }

    /// Repeats the tail from `start` until it is `total` units long.
    pub fn repeat_tail(&mut self, start: usize, total: usize, limits: &Limits) -> Result<()> {
        limits.check_text(start.saturating_add(total))?;
        let (period, end) = (self.len() - start, start + total);
        with_vec!(self, |units| {
            units.make_room(total.saturating_sub(period), limits)?;
            while period > 0 && units.len() < end {
                let (len, have) = (units.len(), units.len() - start);
                if period == 1 {
                    let only = units[start];
                    units.resize(end.min(len + BLOCK), only);
                } else {
                    let from = start + have % period;
                    units.extend_from_within(from..len.min(from + BLOCK.min(end - len)));
                }
                if have >= BLOCK {
                    limits.check_clock()?;
                }
            }
            units.truncate(end);
        });
        Ok(())
    }

    pub fn reverse_tail(&mut self, start: usize, limits: &Limits) -> Result<()> {
        with_vec!(self, |units| {
            let mut rest = &mut units[start..];
            while rest.len() > 2 * BLOCK {
                limits.check_clock()?;
                let (first, others) = rest.split_at_mut(BLOCK);
                let (middle, last) = others.split_at_mut(others.len() - BLOCK);
                first.swap_with_slice(last);
                first.reverse();
                last.reverse();
                rest = middle;
            }
            rest.reverse();
        });
        Ok(())
    }

    /// Puts a text in the place of a span. All that follows may move, so this is for short buffers.
    #[inline]
    pub fn replace(&mut self, span: Span, new: View<'_>, limits: &Limits) -> Result<()> {
        if matches!((&*self, new), (Self::Narrow(_), View::Wide(units)) if !fits_narrow(units)) {
            self.try_widen(limits)?;
        }
        with_vec!(self, |units| {
            if new.len() != span.len() {
                let (len, new_len) = (units.len(), units.len() - span.len() + new.len());
                if new_len > len {
                    units.make_room(new_len - len, limits)?;
                    units.resize(new_len, 0);
                }
                units.copy_within(span.end()..len, span.start() + new.len());
                units.truncate(new_len);
            }
            let targets = units[span.start()..].iter_mut();
            with_units!(new, |new| targets.zip(new).for_each(|(target, unit)| *target = Unit::truncate(unit.code())));
        });
        Ok(())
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
    pub fn retain_tail(&mut self, start: usize, mut keep: impl FnMut(usize) -> bool, limits: &Limits) -> Result<()> {
        with_vec!(self, |units| {
            let mut end = start;
            for index in start..units.len() {
                limits.check_clock_at(index)?;
                units[end] = units[index];
                end += usize::from(keep(index - start));
            }
            units.truncate(end);
        });
        Ok(())
    }

    #[inline]
    fn widen(&mut self) -> &mut Vec<u16> {
        #[cold]
        fn widened(narrow: &mut Storage<u8>) -> Buffer {
            let mut units = Vec::with_capacity(narrow.capacity());
            units.extend(narrow.iter().map(|&unit| u16::from(unit)));
            Buffer::Wide(Storage { units, charge: std::mem::take(&mut narrow.charge) })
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

#[test]
fn work_in_blocks_gives_what_one_step_does() {
    let (mut rng, limits) = (fastrand::Rng::with_seed(1), &Limits::new(usize::MAX));
    for (period, last) in [(1, 255), (7, 256), (BLOCK - 1, 256), (BLOCK + 9, 255)] {
        let (start, total) = (rng.usize(BLOCK..2 * BLOCK), rng.usize(2 * BLOCK..5 * BLOCK));
        let mut expected: Vec<u16> = (1..start + period).map(|_| rng.u16(..256)).chain([last]).collect();
        let mut buffer = Buffer::default();
        buffer.try_append(View::Wide(&expected), limits).unwrap();
        buffer.repeat_tail(start, total, limits).unwrap();
        buffer.reverse_tail(start, limits).unwrap();
        let repeated: Vec<u16> = expected.split_off(start).into_iter().cycle().take(total).collect();
        expected.extend(repeated.iter().rev());
        assert!(buffer.view() == View::Wide(&expected), "a period of {period}");
    }
}
