//! Tests on many units at once, with the vectors of whichever processor runs this: AVX2, SSE4.2, NEON or WebAssembly's.
//!
//! A test gives a bit for each of [`LANES`] units, the first lowest. It has to be inlined into [`with_vectors`], which
//! compiles it once for each kind of vector.

use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x16, u8x32, u16x16, u16x32};

use super::{Unit, View};

pub const LANES: usize = 32;

pub static LEVEL: LazyLock<Level> = LazyLock::new(Level::new);

/// Evaluates an expression with the token of the processor's best vectors.
macro_rules! with_vectors {
    (|$simd:ident| $body:expr) => {
        fearless_simd::dispatch!(*$crate::text::lanes::LEVEL, $simd => $body)
    };
}
pub(crate) use with_vectors;

/// Runs a closure that is marked `#[inline(always)]`, with its loops compiled for the processor's best vectors.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    with_vectors!(|_simd| work())
}

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m128i, __m256i, _mm_shuffle_epi8, _mm256_broadcastsi128_si256, _mm256_shuffle_epi8};

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn look_up_avx2(_token: Avx2, table: __m128i, indices: __m256i) -> __m256i {
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), indices)
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn look_up_sse(_token: Sse4_2, table: __m128i, indices: __m128i) -> __m128i {
        _mm_shuffle_epi8(table, indices)
    }
);

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::{uint8x16_t, vqtbl1q_u8};

#[cfg(target_arch = "aarch64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn look_up_neon(_token: Neon, table: uint8x16_t, indices: uint8x16_t) -> uint8x16_t {
        vqtbl1q_u8(table, indices)
    }
);

/// The entry of the table for each index, which is below 16. fearless_simd 0.5 has no such operation.
#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u8; 16], indices: u8x32<S>) -> u8x32<S> {
    let (table, (low, high)) = (u8x16::from_slice(simd, table), simd.split_u8x32(indices));
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return look_up_avx2(avx2, table.into(), indices.into()).simd_into(simd);
    }
    simd.combine_u8x16(look_up_half(simd, table, low), look_up_half(simd, table, high))
}

#[inline(always)]
fn look_up_half<S: Simd>(simd: S, table: u8x16<S>, indices: u8x16<S>) -> u8x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = simd.level().as_sse4_2() {
        return look_up_sse(sse, table.into(), indices.into()).simd_into(simd);
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(neon) = simd.level().as_neon() {
        return look_up_neon(neon, table.into(), indices.into()).simd_into(simd);
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if simd.level().as_wasm_simd128().is_some() {
        return std::arch::wasm32::u8x16_swizzle(table.into(), indices.into()).simd_into(simd);
    }
    u8x16::from_fn(simd, |lane| table[usize::from(indices[lane] & 15)])
}

/// The first units of a text as bytes. A wide unit is first held to `highest`, and then gives its low byte.
#[inline(always)]
fn bytes<S: Simd, U: Unit>(simd: S, text: &[U], highest: u16) -> u8x32<S> {
    match U::view(&text[..LANES]) {
        View::Narrow(bytes) => u8x32::from_slice(simd, bytes),
        View::Wide(units) => simd.narrow_u16x32(u16x32::from_slice(simd, units).min(highest)),
    }
}

/// The low and the high half of each byte.
#[inline(always)]
fn halves<S: Simd>(bytes: u8x32<S>) -> [u8x32<S>; 2] {
    [bytes & 15, (bytes.bitcast::<u16x16<S>>() >> 4).bitcast::<u8x32<S>>() & 15]
}

/// Which units lie in this inclusive range.
#[inline(always)]
pub fn within<S: Simd, U: Unit>(simd: S, text: &[U], (low, high): (u16, u16)) -> u32 {
    (match U::view(&text[..LANES]) {
        View::Narrow(bytes) => (u8x32::from_slice(simd, bytes) - low as u8).simd_le((high - low) as u8).to_bitmask(),
        View::Wide(units) => (u16x32::from_slice(simd, units) - low).simd_le(high - low).to_bitmask(),
    }) as u32
}

/// Where two texts are the same but for the ignored bits.
#[inline(always)]
pub fn alike<S: Simd, U: Unit>(simd: S, left: &[U], right: &[U], ignored: u8) -> u32 {
    (match (U::view(&left[..LANES]), U::view(&right[..LANES])) {
        (View::Wide(left), View::Wide(right)) => {
            let difference = u16x32::from_slice(simd, left) ^ u16x32::from_slice(simd, right);
            (difference & !u16::from(ignored)).simd_eq(0).to_bitmask()
        }
        _ => ((bytes(simd, left, 0) ^ bytes(simd, right, 0)) & !ignored).simd_eq(0).to_bitmask(),
    }) as u32
}

/// For each unit, the bits that both tables have for the halves of its low byte.
#[inline(always)]
pub fn buckets<S: Simd, U: Unit>(simd: S, text: &[U], tables: &[[u8; 16]; 2]) -> u8x32<S> {
    let [low, high] = halves(bytes(simd, text, u16::MAX));
    look_up(simd, &tables[0], low) & look_up(simd, &tables[1], high)
}

/// A set of bytes. In a wide text, U+00FF stands for all higher units too.
#[derive(Clone, Copy, Debug)]
pub struct ByteSet {
    /// For the bytes below and from 0x80: the low half of a byte picks an entry, in which the high half picks a bit.
    rows: [[u8; 16]; 2],
}

impl ByteSet {
    const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

    pub fn new(members: impl Iterator<Item = u8>) -> Self {
        let mut rows = [[0; 16]; 2];
        for byte in members.map(usize::from) {
            rows[byte >> 7][byte & 15] |= Self::BITS[byte >> 4];
        }
        Self { rows }
    }

    fn contains<U: Unit>(&self, unit: U) -> bool {
        let byte = usize::from(unit.code().min(0xFF));
        self.rows[byte >> 7][byte & 15] & Self::BITS[byte >> 4] != 0
    }

    /// Which units are members.
    #[inline(always)]
    pub fn members<S: Simd, U: Unit>(&self, simd: S, text: &[U]) -> u32 {
        let bytes = bytes(simd, text, 0xFF);
        let [low, high] = halves(bytes);
        let row = bytes.simd_le(0x7F).select(look_up(simd, &self.rows[0], low), look_up(simd, &self.rows[1], low));
        let bit = look_up(simd, &Self::BITS, high);
        (row & bit).simd_eq(bit).to_bitmask() as u32
    }

    /// The first or the last index in the range at which a member stands.
    #[inline(never)]
    pub fn find<U: Unit, const LAST: bool>(&self, text: &[U], range: Range<usize>) -> Option<usize> {
        if text.len() < LANES {
            return seek_singly::<LAST>(range, |at| self.contains(text[at]));
        }
        with_vectors!(|simd| seek::<LAST>(
            range,
            text.len(),
            #[inline(always)]
            |at| self.members(simd, &text[at..]),
            |_| true
        ))
    }
}

/// A unit that has to stand at an offset from a place, but for the ignored bits, which are set in it.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub offset: usize,
    pub ignored: u16,
    pub unit: u16,
}

impl Probe {
    /// Which units of a text that begins at its offset are the one.
    #[inline(always)]
    pub fn passing<S: Simd, U: Unit>(self, simd: S, text: &[U]) -> u32 {
        (match U::view(&text[..LANES]) {
            View::Narrow(bytes) => {
                (u8x32::from_slice(simd, bytes) | self.ignored as u8).simd_eq(self.unit as u8).to_bitmask()
            }
            View::Wide(units) => (u16x32::from_slice(simd, units) | self.ignored).simd_eq(self.unit).to_bitmask(),
        }) as u32
    }
}

/// How many places from the start, up to `most`, lie in whole blocks in which none passes both probes.
#[inline(always)]
pub fn blocks_without<S: Simd, U: Unit>(simd: S, text: &[U], most: usize, probes: &[Probe; 2]) -> usize {
    const BLOCK: usize = 4 * LANES;
    let [left, right] = probes.map(|probe| text.get(probe.offset..).unwrap_or_default().as_chunks::<BLOCK>().0);
    let ([a, b], mut passed) = (*probes, 0);
    for (left, right) in left.iter().zip(right).take(most / BLOCK) {
        // The least of the differences is zero only where both units are there.
        let has_place = match (U::view(left), U::view(right)) {
            (View::Narrow(left), View::Narrow(right)) => {
                let mut least = u8x32::splat(simd, !0);
                for (left, right) in left.chunks_exact(LANES).zip(right.chunks_exact(LANES)) {
                    let (left, right) = (u8x32::from_slice(simd, left), u8x32::from_slice(simd, right));
                    least =
                        least.min((left | a.ignored as u8) ^ a.unit as u8 | (right | b.ignored as u8) ^ b.unit as u8);
                }
                least.simd_eq(0).to_bitmask() != 0
            }
            (View::Wide(left), View::Wide(right)) => {
                let mut least = u16x16::splat(simd, !0);
                for (left, right) in left.chunks_exact(LANES / 2).zip(right.chunks_exact(LANES / 2)) {
                    let (left, right) = (u16x16::from_slice(simd, left), u16x16::from_slice(simd, right));
                    least = least.min((left | a.ignored) ^ a.unit | (right | b.ignored) ^ b.unit);
                }
                least.simd_eq(0).any_true()
            }
            _ => true,
        };
        if has_place {
            break;
        }
        passed += BLOCK;
    }
    passed
}

/// The first or the last place in the range that passes all the probes, and then a closer look.
#[inline(never)]
pub fn find_probes<U: Unit, const LAST: bool>(
    text: &[U],
    range: Range<usize>,
    probes: [Probe; 3],
    confirms: impl Fn(usize) -> bool,
) -> Option<usize> {
    let places = text.len().saturating_sub(probes.iter().fold(0, |reach, probe| probe.offset.max(reach)));
    let range = range.start..range.end.min(places);
    if places < LANES {
        let passes =
            |at: usize| probes.iter().all(|probe| text[at + probe.offset].code() | probe.ignored == probe.unit);
        return seek_singly::<LAST>(range, |at| passes(at) && confirms(at));
    }
    with_vectors!(|simd| {
        // Texts of one length need one check of the bounds.
        let [a, b, c] = probes.map(|probe| (probe, &text[probe.offset..][..places]));
        seek::<LAST>(
            range,
            places,
            #[inline(always)]
            |at| a.0.passing(simd, &a.1[at..]) & b.0.passing(simd, &b.1[at..]) & c.0.passing(simd, &c.1[at..]),
            confirms,
        )
    })
}

#[inline(always)]
fn seek_singly<const LAST: bool>(mut range: Range<usize>, passes: impl Fn(usize) -> bool) -> Option<usize> {
    if LAST { range.rfind(|&at| passes(at)) } else { range.find(|&at| passes(at)) }
}

/// `test` gives the bits for the places from one on. There are at least [`LANES`] places, and the range lies among them.
#[inline(always)]
fn seek<const LAST: bool>(
    mut range: Range<usize>,
    places: usize,
    test: impl Fn(usize) -> u32,
    confirms: impl Fn(usize) -> bool,
) -> Option<usize> {
    while !range.is_empty() {
        let first = if LAST { range.end.saturating_sub(LANES) } else { range.start.min(places - LANES) };
        // The next place is the lowest bit, or else the highest.
        let mut bits =
            if LAST { test(first) << (first + LANES - range.end) } else { test(first) >> (range.start - first) };
        while bits != 0 {
            let ahead = if LAST { bits.leading_zeros() } else { bits.trailing_zeros() };
            if ahead as usize >= range.len() {
                return None;
            }
            let at = if LAST { range.end - 1 - ahead as usize } else { range.start + ahead as usize };
            if confirms(at) {
                return Some(at);
            }
            bits ^= if LAST { 1 << 31 >> ahead } else { 1 << ahead };
        }
        if LAST { range.end = first } else { range.start = first + LANES }
    }
    None
}

#[test]
fn every_kind_of_vector_tests_what_a_loop_does() {
    #[inline(always)]
    fn compare<S: Simd, U: Unit>(simd: S, rng: &mut fastrand::Rng) {
        let units = [0, 1, 0x21, 0x41, 0x61, 0x7F, 0x80, 0xC1, 0xFF, 0x100, 0x141, 0x8041, 0xFFFF].map(U::truncate);
        let [left, right] = [(); 2].map(|()| [(); LANES].map(|()| rng.choice(units).unwrap()));
        let bits = |passes: &dyn Fn(usize) -> bool| (0..LANES).map(|at| u32::from(passes(at)) << at).sum::<u32>();
        let (low, high) = (right[0].min(right[1]).code(), right[0].max(right[1]).code());
        assert_eq!(within(simd, &left, (low, high)), bits(&|at| (low..=high).contains(&left[at].code())));
        assert_eq!(alike(simd, &left, &right, 0x20), bits(&|at| left[at].code() | 0x20 == right[at].code() | 0x20));
        let members = Vec::from_iter((0..=u8::MAX).filter(|_| rng.bool()));
        let is_member = |at: usize| members.contains(&(left[at].code().min(0xFF) as u8));
        assert_eq!(ByteSet::new(members.iter().copied()).members(simd, &left), bits(&is_member));
        let tables = [(); 2].map(|()| [(); 16].map(|()| rng.u8(..)));
        let expected = left.map(|unit| usize::from(unit.code())).map(|it| tables[0][it & 15] & tables[1][it >> 4 & 15]);
        assert_eq!(*buckets(simd, &left, &tables), expected);
        let probes = [(0, 0, left[0]), (3, 0x20, left[3])];
        let probes = probes.map(|(offset, ignored, unit)| Probe { offset, ignored, unit: unit.code() | ignored });
        let place = rng.usize(..600);
        let text = [&vec![U::truncate(2); place][..], &left[..4], &[U::truncate(2); 200]].concat();
        assert_eq!(blocks_without(simd, &text, usize::MAX, &probes), place / 128 * 128);
    }
    let mut levels = vec![Level::baseline(), *LEVEL];
    #[cfg(all(target_arch = "x86_64", not(target_feature = "avx2")))]
    levels.extend(LEVEL.as_sse4_2().map(Level::Sse4_2));
    let rng = &mut fastrand::Rng::with_seed(1);
    levels = levels.repeat(50);
    for level in levels {
        fearless_simd::dispatch!(level, simd => [compare::<_, u8>, compare::<_, u16>].map(|test| test(simd, rng)));
    }
}
