//! Multiplies numbers that are given as digits, in limbs of nine of those with the least significant first.

use dashu_int::UBig;

use crate::diagnostic::Result;
use crate::limits::{Limits, Store};

use super::value;

const LIMB_DIGITS: usize = 9;
const BASE: u64 = 1_000_000_000;
/// Factors that both have more limbs than this are multiplied in binary.
const LONG_FACTOR: usize = 512;
/// Long factors are multiplied in blocks of this many limbs, so that the clock is looked at in between.
const BLOCK: usize = 1 << 15;

/// The result may begin with zeros.
pub fn of(a: &[u8], b: &[u8], limits: &Limits) -> Result<Vec<u8>> {
    limits.check_text((a.len() + b.len()).saturating_sub(2 * LIMB_DIGITS))?;
    let _limbs_and_digits = limits.charge(Store::Text, 3 * (a.len() + b.len()))?;
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let mut total = vec![0; a.len().div_ceil(LIMB_DIGITS) + b.len().div_ceil(LIMB_DIGITS)];
    if short.len() <= LIMB_DIGITS * LONG_FACTOR {
        let long = limbs_of(long);
        for (offset, factor) in limbs_of(short).into_iter().enumerate() {
            limits.check_clock()?;
            let mut carry = 0;
            for (limb, &other) in total[offset..].iter_mut().zip(&long) {
                let sum = u64::from(*limb) + u64::from(factor) * u64::from(other) + carry;
                (*limb, carry) = ((sum % BASE) as u32, sum / BASE);
            }
            total[offset + long.len()] = carry as u32;
        }
        return Ok(digits_of(&total));
    }
    let binary = |digits: &[u8]| UBig::from_str_radix(&String::from_utf8_lossy(digits), 10).unwrap_or_default();
    for (i, left) in short.rchunks(LIMB_DIGITS * BLOCK).map(binary).enumerate() {
        for (j, right) in long.rchunks(LIMB_DIGITS * BLOCK).map(binary).enumerate() {
            limits.check_clock()?;
            add_at(&mut total, (i + j) * BLOCK, &limbs_of((&left * right).to_string().as_bytes()));
        }
    }
    Ok(digits_of(&total))
}

fn limbs_of(digits: &[u8]) -> Vec<u32> {
    let (highest, limbs) = digits.as_rchunks::<LIMB_DIGITS>();
    limbs.iter().rev().map(limb_value).chain((!highest.is_empty()).then(|| value(highest) as u32)).collect()
}

/// The digits are combined in pairs, fours and eights within a word.
#[inline]
fn limb_value(&[first, ref others @ ..]: &[u8; LIMB_DIGITS]) -> u32 {
    let ones = u64::from_le_bytes(*others) & 0x0F0F_0F0F_0F0F_0F0F;
    let pairs = (ones * 10 + (ones >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    u32::from(first & 0xF) * 100_000_000 + fours as u32 * 10_000 + (fours >> 32) as u32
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
