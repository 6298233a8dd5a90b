//! Whole numbers of any size.
//!
//! They are read from text and written to text, often with one addition in between, so they are kept as their digits.
//! Only multiplications are worth a change of base.

mod product;
mod sum;

use crate::diagnostic::{Problem, Result};
use crate::limits::{Charge, Limits, Store};
use crate::text::{Buffer, Span, Unit, View, as_char, category, scan, with_units};

/// Shorter numbers are not charged. A run holds at most one for each level of a substitution.
const FREE_DIGITS: usize = 2048;
/// How many digits `u64::MAX` has.
const SMALL_DIGITS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Natural {
    Small(u64),
    /// The digits as they are written. The first is not `0`.
    Large(Vec<u8>),
}

/// The first run of digits in a text, which is empty if there is none.
#[inline]
pub fn first_digits(text: View<'_>) -> Result<Span> {
    with_units!(text, |units| {
        let start = units.iter().position(|unit| category::is_digit(unit.code())).unwrap_or(units.len());
        let end = start + scan::leading_within(&units[start..], b'0', b'9');
        match units.get(end) {
            Some(next) if category::is_digit(next.code()) => Err(Problem::ForeignDigit.into()),
            _ => Ok(Span::new(start, end)),
        }
    })
}

/// Whether a minus sign stands before these digits.
pub fn is_negative(text: View<'_>, digits: Span) -> bool {
    !digits.is_empty() && digits.start > 0 && as_char(text.at(digits.start() - 1)) == '-'
}

#[inline]
fn value<U: Unit>(digits: &[U]) -> u64 {
    digits.iter().fold(0, |value, digit| value * 10 + u64::from(digit.code() & 0xF))
}

impl Natural {
    /// The first number in a text, or 0.
    #[inline]
    pub fn first_in(text: View<'_>, limits: &Limits) -> Result<Self> {
        let digits = text.slice(first_digits(text)?);
        let _copy = (digits.len() > FREE_DIGITS).then(|| limits.charge(Store::Text, digits.len())).transpose()?;
        Ok(with_units!(digits, |digits| Self::from_digits(digits)))
    }

    /// Charges a number that is kept for a while, and the result that it is about to go into.
    #[inline]
    pub fn charge(&self, limits: &Limits) -> Result<Option<Charge>> {
        Ok(match self {
            Self::Large(digits) if digits.len() > FREE_DIGITS => Some(limits.charge(Store::Text, 2 * digits.len())?),
            _ => None,
        })
    }

    #[inline]
    fn from_digits<U: Unit>(digits: &[U]) -> Self {
        if digits.len() < SMALL_DIGITS {
            return Self::Small(value(digits));
        }
        let digits = without_zeros(digits);
        (digits.len() <= SMALL_DIGITS).then(|| exact_value(digits)).flatten().map(Self::Small).unwrap_or_else(|| {
            // One more, for the carry of a sum.
            let mut copy = Vec::with_capacity(digits.len() + 1);
            match U::view(digits) {
                View::Narrow(digits) => copy.extend_from_slice(digits),
                View::Wide(digits) => copy.extend(digits.iter().map(|&digit| digit as u8)),
            }
            Self::Large(copy)
        })
    }

    fn into_digits(self) -> Vec<u8> {
        match self {
            Self::Small(value) => itoa::Buffer::new().format(value).into(),
            Self::Large(digits) => digits,
        }
    }

    #[inline]
    pub fn saturated(&self) -> u64 {
        if let Self::Small(value) = self { *value } else { u64::MAX }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) if a.checked_add(b).is_some() => Self::Small(a + b),
            (Self::Small(0), only) => only,
            (a, b) => Self::Large(sum::of(a.into_digits(), b.into_digits())),
        }
    }

    #[inline]
    pub fn times(self, other: Self, limits: &Limits) -> Result<Self> {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) if a.checked_mul(b).is_some() => Ok(Self::Small(a * b)),
            (Self::Small(1), only) | (only, Self::Small(1)) => Ok(only),
            (a, b) => Ok(Self::from_digits(&product::of(&a.into_digits(), &b.into_digits(), limits)?)),
        }
    }

    #[inline]
    pub fn write(&self, out: &mut Buffer, limits: &Limits) -> Result<()> {
        let _held = self.charge(limits)?;
        Ok(match self {
            Self::Small(value) => out.try_append_number(*value, limits),
            Self::Large(digits) => out.try_append(View::Narrow(digits), limits),
        }?)
    }
}

/// The value of some digits, or `u64::MAX` if it is more.
#[inline]
pub fn saturated_value(digits: View<'_>) -> u64 {
    with_units!(digits, |digits| exact_value(digits).unwrap_or(u64::MAX))
}

#[inline]
fn exact_value<U: Unit>(digits: &[U]) -> Option<u64> {
    digits.iter().try_fold(0u64, |value, digit| value.checked_mul(10)?.checked_add((digit.code() & 0xF).into()))
}

fn without_zeros<U: Unit>(digits: &[U]) -> &[U] {
    &digits[digits.iter().take_while(|digit| digit.code() == u16::from(b'0')).count()..]
}

#[test]
fn sums_and_products_agree_with_binary_arithmetic() {
    use dashu_int::UBig;

    let mut rng = fastrand::Rng::with_seed(1);
    let limits = Limits::new(usize::MAX);
    let written = |number: Natural| {
        let mut out = Buffer::default();
        number.write(&mut out, &limits).unwrap();
        out.view().to_string_lossy()
    };
    for _ in 0..300 {
        let [a, b] = [(); 2].map(|()| {
            let len = rng.choice([1, 9, 10, 16, 18, 19, 20, 21, 24, 64, 100, 128, 5000, 6000]).unwrap();
            let alphabet = rng.choice(["0123456789", "9", "0001", "0", "99999990", "45"]).unwrap();
            (0..len).map(|_| rng.choice(alphabet.bytes()).unwrap() as char).collect::<String>()
        });
        let ours = |digits: &str| Natural::from_digits(digits.as_bytes());
        let theirs = |digits: &str| digits.parse::<UBig>().unwrap();
        assert_eq!(written(ours(&a).plus(ours(&b))), (theirs(&a) + theirs(&b)).to_string());
        assert_eq!(written(ours(&a).times(ours(&b), &limits).unwrap()), (theirs(&a) * theirs(&b)).to_string());
    }
}
