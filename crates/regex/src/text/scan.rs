//! Searches over slices of either width.

use super::{Span, Unit, View, vectorised};

/// Units tested together, in a loop without exits that the compiler turns into vector code.
const BLOCK: usize = 16;

/// After so many blocks it pays to call for the processor's best vectors, and to test as many at a time.
const NEAR_BLOCKS: usize = 4;

#[inline(always)]
fn has_any<U: Unit>(block: &[U], wanted: impl Fn(U) -> bool) -> bool {
    block.iter().fold(false, |any, &unit| any | wanted(unit))
}

/// How many units at the start or the end lie in whole blocks without a wanted one.
#[inline(always)]
fn in_blocks_without<U: Unit, const LEN: usize, const LAST: bool>(text: &[U], wanted: impl Fn(U) -> bool) -> usize {
    let mut blocks = if LAST { text.as_rchunks::<LEN>().1 } else { text.as_chunks::<LEN>().0 }.iter();
    let mut passed = 0;
    while let Some(block) = if LAST { blocks.next_back() } else { blocks.next() }
        && !has_any(block, &wanted)
    {
        passed += LEN;
    }
    passed
}

/// How many units at the start or the end are not wanted.
#[inline(always)]
fn count_until<U: Unit, const LAST: bool>(text: &[U], wanted: impl Fn(U) -> bool + Copy) -> usize {
    const NEAR: usize = NEAR_BLOCKS * BLOCK;
    let part = |passed: usize, most: usize| {
        let len = most.min(text.len() - passed);
        if LAST { &text[text.len() - passed - len..][..len] } else { &text[passed..][..len] }
    };
    let mut passed = in_blocks_without::<U, BLOCK, LAST>(part(0, NEAR), wanted);
    if passed == NEAR {
        let rest = part(passed, usize::MAX);
        passed += vectorised(
            #[inline(always)]
            || in_blocks_without::<U, NEAR, LAST>(rest, wanted),
        );
        passed += in_blocks_without::<U, BLOCK, LAST>(part(passed, NEAR), wanted);
    }
    let (rest, is_unwanted) = (part(passed, BLOCK).iter(), |unit: &&U| !wanted(**unit));
    passed + if LAST { rest.rev().take_while(is_unwanted).count() } else { rest.take_while(is_unwanted).count() }
}

#[inline(always)]
fn position_by_blocks<U: Unit>(text: &[U], wanted: impl Fn(U) -> bool + Copy) -> Option<usize> {
    Some(count_until::<U, false>(text, wanted)).filter(|&index| index < text.len())
}

/// The index of the first `unit`.
#[inline]
pub fn find<U: Unit>(text: &[U], unit: u16) -> Option<usize> {
    match U::view(text) {
        View::Narrow(bytes) => memchr::memchr(u8::narrow(unit)?, bytes),
        View::Wide(units) => position_by_blocks(units, |other| other == unit),
    }
}

/// The index of the last `unit`.
#[inline]
pub fn rfind<U: Unit>(text: &[U], unit: u16) -> Option<usize> {
    match U::view(text) {
        View::Narrow(bytes) => memchr::memrchr(u8::narrow(unit)?, bytes),
        View::Wide(units) => (units.len() - count_until::<_, true>(units, |other| other == unit)).checked_sub(1),
    }
}

/// The index of the first of three bytes.
#[inline]
pub fn find_any<U: Unit>(text: &[U], [a, b, c]: [u8; 3]) -> Option<usize> {
    match U::view(text) {
        View::Narrow(bytes) => memchr::memchr3(a, b, c, bytes),
        View::Wide(units) => {
            position_by_blocks(units, |unit| (unit == a.code()) | (unit == b.code()) | (unit == c.code()))
        }
    }
}

/// The first index at which the units of two slices make a wanted pair.
#[inline(always)]
pub fn find_pair<U: Unit>(left: &[U], right: &[U], wanted: impl Fn(U, U) -> bool) -> Option<usize> {
    let blocks = left.as_chunks::<BLOCK>().0.iter().zip(right.as_chunks::<BLOCK>().0);
    let has_pair = |left: &[U; BLOCK], right| left.iter().zip(right).fold(false, |any, (&a, &b)| any | wanted(a, b));
    let passed = BLOCK * blocks.take_while(|&(left, right)| !has_pair(left, right)).count();
    left[passed..].iter().zip(&right[passed..]).position(|(&a, &b)| wanted(a, b)).map(|index| passed + index)
}

/// How many times `unit` stands at the start.
#[inline]
pub fn leading<U: Unit>(text: &[U], unit: U) -> usize {
    let word = u64::from(unit.code()) * if U::WIDE { 0x0001_0001_0001_0001 } else { 0x0101_0101_0101_0101 };
    let bytes: &[u8] = bytemuck::cast_slice(text);
    // Most runs are short, and one word settles those without a branch per unit.
    if let Some(first) = bytes.first_chunk()
        && let difference @ 1.. = u64::from_ne_bytes(*first) ^ word
    {
        return difference.to_le().trailing_zeros() as usize / 8 / size_of::<U>();
    }
    count_until::<U, false>(text, |other| other != unit)
}

/// How many units at the start lie in this inclusive range.
#[inline]
pub fn leading_within<U: Unit>(text: &[U], low: u8, high: u8) -> usize {
    let (low, high) = (U::truncate(low.into()), U::truncate(high.into()));
    count_until::<U, false>(text, |unit| (unit < low) | (unit > high))
}

/// How many times `unit` stands at the end.
#[inline]
pub fn trailing<U: Unit>(text: &[U], unit: U) -> usize {
    count_until::<U, true>(text, |other| other != unit)
}

/// The length of the longest prefix that both share.
#[inline]
pub fn common_prefix<U: Unit>(left: &[U], right: &[U]) -> usize {
    if left.first() != right.first() {
        return 0;
    }
    let blocks = left.as_chunks::<{ 2 * BLOCK }>().0.iter().zip(right.as_chunks::<{ 2 * BLOCK }>().0);
    let passed = 2 * BLOCK * blocks.take_while(|(left, right)| left == right).count();
    passed + left[passed..].iter().zip(&right[passed..]).take_while(|(left, right)| left == right).count()
}

/// The length of the longest suffix that both share.
pub fn common_suffix<U: Unit>(left: &[U], right: &[U]) -> usize {
    let blocks =
        left.as_rchunks::<{ 2 * BLOCK }>().1.iter().rev().zip(right.as_rchunks::<{ 2 * BLOCK }>().1.iter().rev());
    let passed = 2 * BLOCK * blocks.take_while(|(left, right)| left == right).count();
    let rest = left[..left.len() - passed].iter().rev().zip(right[..right.len() - passed].iter().rev());
    passed + rest.take_while(|(left, right)| left == right).count()
}

/// Slice equality that spares short slices the call to `memcmp`.
#[inline(always)]
pub fn equal<U: Unit>(left: &[U], right: &[U]) -> bool {
    left.len() == right.len()
        && if left.len() <= 8 {
            left.iter().zip(right).all(|(a, b)| a == b)
        } else {
            left[0] == right[0] && left == right
        }
}

/// The lines of a text, without their LFs. There is always one more line than there are LFs.
pub fn lines<U: Unit>(text: &[U]) -> impl Iterator<Item = Span> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = find(&text[start..], super::LF).map(|length| start + length);
        next = end.map(|end| end + 1);
        Some(Span::new(start, end.unwrap_or(text.len())))
    })
}

/// The line in which a position lies.
#[inline]
pub fn line_around<U: Unit>(text: &[U], position: usize) -> Span {
    let start = rfind(&text[..position], super::LF).map_or(0, |index| index + 1);
    Span::new(start, find(&text[position..], super::LF).map_or(text.len(), |length| position + length))
}

#[test]
fn a_run_is_measured_wherever_it_ends() {
    for (len, more) in (0..300).flat_map(|len| [0, 1, 20, 200].map(|more| (len, more))) {
        let mut text: Vec<u16> = [vec![7; len], vec![0x107; more.min(1)], vec![7; more]].concat();
        assert_eq!((leading(&text, 7), find(&text, 0x107)), (len, (more > 0).then_some(len)));
        text.reverse();
        assert_eq!((trailing(&text, 7), rfind(&text, 0x107)), (len, (more > 0).then_some(more)));
    }
}
