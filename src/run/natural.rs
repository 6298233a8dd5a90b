//! Whole numbers of any size.
//!
//! They are read from text and written to text, often with one addition in between, so they are kept in decimal.
//! Only long multiplications are worth a change of base.

use dashu_int::UBig;

use crate::diagnostic::{Problem, Result};
use crate::limits::{Charge, Limits, Store};
use crate::text::{Buffer, Span, Unit, View, as_char, category, with_units};

const LIMB_DIGITS: usize = 9;
const BASE: u64 = 1_000_000_000;
/// Shorter numbers are not charged. A run holds at most one for each level of a substitution.
const FREE_LIMBS: usize = 256;
/// Factors that both have more limbs than this are multiplied in binary.
const LONG_FACTOR: usize = 512;
/// Long factors are multiplied in blocks of this many limbs, so that the clock is looked at in between.
const BLOCK: usize = 1 << 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Natural {
    Small(u64),
    /// Least significant limb first. The last is not zero.
    Large(Vec<u32>),
}

/// The first run of digits in a text, which is empty if there is none.
#[inline]
pub fn first_digits(text: View<'_>) -> Result<Span> {
    with_units!(text, |units| {
        let start = units.iter().position(|unit| category::is_digit(unit.code())).unwrap_or(units.len());
        let is_ascii = |unit: &_| Unit::code(*unit).wrapping_sub(b'0'.into()) < 10;
        let blocks = units[start..]
            .chunks_exact(32)
            .take_while(|block| block.iter().fold(true, |all, unit| all & is_ascii(unit)));
        let checked = start + 32 * blocks.count();
        let end = checked + units[checked..].iter().take_while(|unit| is_ascii(unit)).count();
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

/// The same for the digits of one limb. Narrow ones are combined in pairs, fours and eights within a word.
#[inline]
fn limb_value<U: Unit>(digits: &[U; LIMB_DIGITS]) -> u32 {
    let View::Narrow(&[first, a, b, c, d, e, f, g, h]) = U::view(digits) else { return value(digits) as u32 };
    let ones = u64::from_le_bytes([a, b, c, d, e, f, g, h]) & 0x0F0F_0F0F_0F0F_0F0F;
    let pairs = (ones * 10 + (ones >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    u32::from(first & 0xF) * 100_000_000 + fours as u32 * 10_000 + (fours >> 32) as u32
}

impl Natural {
    /// The first number in a text, or 0.
    #[inline]
    pub fn first_in(text: View<'_>, limits: &Limits) -> Result<Self> {
        let digits = text.slice(first_digits(text)?);
        let _limbs =
            (digits.len() > LIMB_DIGITS * FREE_LIMBS).then(|| limits.charge(Store::Text, digits.len())).transpose()?;
        Ok(Self::from_digits(digits))
    }

    /// Charges a number that is kept for a while, and the result that it is about to go into.
    #[inline]
    pub fn charge(&self, limits: &Limits) -> Result<Option<Charge>> {
        Ok(match self {
            Self::Large(limbs) if limbs.len() > FREE_LIMBS => {
                Some(limits.charge(Store::Text, 2 * size_of_val(&limbs[..]))?)
            }
            _ => None,
        })
    }

    #[inline]
    pub fn from_digits(digits: View<'_>) -> Self {
        with_units!(digits, |digits| match digits.len() {
            ..20 => Self::Small(value(digits)),
            _ => {
                let (highest, limbs) = digits.as_rchunks::<LIMB_DIGITS>();
                let limbs = limbs.iter().rev().map(limb_value);
                Self::from_limbs(limbs.chain([value(highest) as u32]).collect())
            }
        })
    }

    fn from_limbs(mut limbs: Vec<u32>) -> Self {
        while limbs.pop_if(|last| *last == 0).is_some() {}
        match limbs.iter().rev().try_fold(0u64, |value, &limb| value.checked_mul(BASE)?.checked_add(limb.into())) {
            Some(small) => Self::Small(small),
            None => Self::Large(limbs),
        }
    }

    fn into_limbs(self) -> Vec<u32> {
        match self {
            Self::Small(value) => {
                let rests = std::iter::successors(Some(value), |rest| Some(rest / BASE));
                rests.take_while(|&rest| rest > 0).map(|rest| (rest % BASE) as u32).collect()
            }
            Self::Large(limbs) => limbs,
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
            (a, b) => {
                let mut sum = a.into_limbs();
                add_at(&mut sum, 0, &b.into_limbs());
                Self::from_limbs(sum)
            }
        }
    }

    #[inline]
    pub fn times(self, other: Self, limits: &Limits) -> Result<Self> {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) if a.checked_mul(b).is_some() => Ok(Self::Small(a * b)),
            (Self::Small(1), only) | (only, Self::Small(1)) => Ok(only),
            (a, b) => product(&a.into_limbs(), &b.into_limbs(), limits).map(Self::from_limbs),
        }
    }

    #[inline]
    pub fn write(&self, out: &mut Buffer, limits: &Limits) -> Result<()> {
        let limbs = match self {
            Self::Small(value) => return Ok(out.try_append_number(*value, limits)?),
            Self::Large(limbs) => limbs,
        };
        let _held = self.charge(limits)?;
        let Some((&highest, others)) = limbs.split_last() else { return Ok(()) };
        out.try_append_number(highest, limits)?;
        for block in others.rchunks(BLOCK) {
            limits.check_clock()?;
            out.try_append(View::Narrow(&digits_of(block)), limits)?;
        }
        Ok(())
    }
}

/// Nine digits for each limb, leading zeros included.
fn digits_of(limbs: &[u32]) -> Vec<u8> {
    static TRIPLES: [[u8; 3]; 1000] = {
        let (mut triples, mut value) = ([[0; 3]; 1000], 0);
        while value < 1000 {
            triples[value] = [b'0' + (value / 100) as u8, b'0' + (value / 10 % 10) as u8, b'0' + (value % 10) as u8];
            value += 1;
        }
        triples
    };
    let mut digits = vec![0; LIMB_DIGITS * limbs.len()];
    for (place, &limb) in digits.as_chunks_mut::<LIMB_DIGITS>().0.iter_mut().zip(limbs.iter().rev()) {
        place[..3].copy_from_slice(&TRIPLES[(limb / 1_000_000) as usize]);
        place[3..6].copy_from_slice(&TRIPLES[(limb / 1000 % 1000) as usize]);
        place[6..].copy_from_slice(&TRIPLES[(limb % 1000) as usize]);
    }
    digits
}

/// Adds `more`, shifted up by `offset` limbs.
fn add_at(sum: &mut Vec<u32>, offset: usize, more: &[u32]) {
    sum.resize(sum.len().max(offset + more.len()), 0);
    let mut carry = 0;
    let mut add = |limb: &mut u32, addend: u32| {
        let total = *limb + addend + carry;
        carry = u32::from(total >= BASE as u32);
        *limb = total - carry * BASE as u32;
        carry
    };
    let (shared, higher) = sum[offset..].split_at_mut(more.len());
    shared.iter_mut().zip(more).for_each(|(limb, &addend)| _ = add(limb, addend));
    _ = higher.iter_mut().any(|limb| add(limb, 0) == 0);
    sum.extend((carry > 0).then_some(carry));
}

fn product(a: &[u32], b: &[u32], limits: &Limits) -> Result<Vec<u32>> {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    limits.check_text(LIMB_DIGITS * (a.len() + b.len()).saturating_sub(2))?;
    let _total = limits.charge(Store::Text, 2 * (size_of_val(a) + size_of_val(b)))?;
    let mut total = vec![0; a.len() + b.len()];
    if short.len() <= LONG_FACTOR {
        for (offset, &factor) in short.iter().enumerate() {
            limits.check_clock()?;
            let mut carry = 0;
            for (limb, &other) in total[offset..].iter_mut().zip(long) {
                let sum = u64::from(*limb) + u64::from(factor) * u64::from(other) + carry;
                (*limb, carry) = ((sum % BASE) as u32, sum / BASE);
            }
            total[offset + long.len()] = carry as u32;
        }
        return Ok(total);
    }
    let binary =
        |limbs: &[u32]| UBig::from_str_radix(&String::from_utf8_lossy(&digits_of(limbs)), 10).unwrap_or_default();
    for (i, left) in short.chunks(BLOCK).map(binary).enumerate() {
        for (j, right) in long.chunks(BLOCK).map(binary).enumerate() {
            limits.check_clock()?;
            let part = Natural::from_digits(View::Narrow((&left * right).to_string().as_bytes()));
            add_at(&mut total, (i + j) * BLOCK, &part.into_limbs());
        }
    }
    Ok(total)
}

#[test]
fn sums_and_products_agree_with_binary_arithmetic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let limits = Limits::new(usize::MAX);
    let written = |number: Natural| {
        let mut out = Buffer::default();
        number.write(&mut out, &limits).unwrap();
        out.view().to_string_lossy()
    };
    for _ in 0..300 {
        let [a, b] = [(); 2].map(|()| {
            let len = rng.choice([1, 9, 10, 18, 19, 20, 21, 100, 5000, 6000]).unwrap();
            let alphabet = rng.choice(["0123456789", "9", "0001"]).unwrap();
            (0..len).map(|_| rng.choice(alphabet.bytes()).unwrap() as char).collect::<String>()
        });
        let ours = |digits: &str| Natural::from_digits(View::Narrow(digits.as_bytes()));
        let theirs = |digits: &str| digits.parse::<UBig>().unwrap();
        assert_eq!(written(ours(&a).plus(ours(&b))), (theirs(&a) + theirs(&b)).to_string());
        assert_eq!(written(ours(&a).times(ours(&b), &limits).unwrap()), (theirs(&a) * theirs(&b)).to_string());
    }
}
