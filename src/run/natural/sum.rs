//! Adds numbers that are given as digits, a word of eight at a time.

use crate::text::vectorised;

const WORD: usize = 8;
/// The words of a block are added side by side, in loops that the compiler turns into vector code.
const BLOCK: usize = 8 * WORD;

pub fn of(a: Vec<u8>, b: Vec<u8>) -> Vec<u8> {
    let (mut total, more) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let (digits, addend, carry) = vectorised(
        #[inline(always)]
        || add_blocks::<BLOCK>(&mut total, &more, false),
    );
    let (digits, addend, carry) = add_blocks::<WORD>(digits, addend, carry);
    if add_singly(digits, addend, carry) {
        total.reserve_exact(1);
        total.insert(0, b'1');
    }
    total
}

/// Adds the addend's last whole blocks. Returns what is left of both, and the carry.
#[inline(always)]
fn add_blocks<'a, const LEN: usize>(
    digits: &'a mut [u8],
    addend: &'a [u8],
    mut carry: bool,
) -> (&'a mut [u8], &'a [u8], bool) {
    let (addend, addends) = addend.as_rchunks::<LEN>();
    let (digits, blocks) = digits.split_at_mut(digits.len() - LEN * addends.len());
    for (block, addend) in blocks.as_chunks_mut().0.iter_mut().zip(addends).rev() {
        carry = add_block(block, addend, carry);
    }
    (digits, addend, carry)
}

/// Each digit is raised so far that ten carries into the next byte, and lowered again if it did not. Whether a word
/// carries does not depend on the words after it, unless its sum is all nines.
#[inline(always)]
fn add_block<const LEN: usize>(block: &mut [u8; LEN], addend: &[u8; LEN], carry: bool) -> bool {
    const EACH: u64 = u64::MAX / 0xFF;
    let (mut sums, mut carries, mut has_nines) = ([0; BLOCK / WORD], [u64::from(carry); BLOCK / WORD + 1], false);
    for (index, (left, right)) in block.as_chunks().0.iter().zip(addend.as_chunks().0).enumerate() {
        let raised = u64::from_be_bytes(*left) + (0xF6 - 0x30) * EACH;
        sums[index] = raised.wrapping_add(u64::from_be_bytes(*right) - 0x30 * EACH);
        (carries[index], has_nines) = (!sums[index] >> 63, has_nines | (sums[index] == u64::MAX));
    }
    if has_nines {
        return add_singly(block, addend, carry);
    }
    for (index, word) in block.as_chunks_mut().0.iter_mut().enumerate() {
        let bytes = sums[index] + carries[index + 1];
        let uncarried = bytes >> 4 & EACH;
        *word = ((bytes & (0x0F * EACH)) - (uncarried << 2 | uncarried << 1) + 0x30 * EACH).to_be_bytes();
    }
    carries[0] != 0
}

/// The addend may be the shorter.
fn add_singly(digits: &mut [u8], addend: &[u8], mut carry: bool) -> bool {
    let mut addends = addend.iter().rev();
    for digit in digits.iter_mut().rev() {
        let addend = addends.next();
        if addend.is_none() && !carry {
            break;
        }
        *digit += addend.map_or(0, |addend| addend - b'0') + u8::from(carry);
        carry = *digit > b'9';
        *digit -= 10 * u8::from(carry);
    }
    carry
}
