//! Forces each tier of search, and holds its matches and captures to those of the plain backtracker.
//!
//! A case is two bytes of settings, then the pattern, and after a byte 1 the text.

#![no_main]

use retina_regex::limits::Limits;
use retina_regex::testing::fence::SIDE;
use retina_regex::testing::tiers::{NATIVE, TIERS, matches};
use retina_regex::text::{Buffer, View, units};
use retina_regex::{Detail, Direction, Flags, Pattern, Regex, Scratch, Tuning};

/// How often the plain backtracker may look at the clock. A case that needs more is dropped.
const LOOKS: u64 = 12;
const MAX_STACK: usize = 1 << 13;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    compare(bytes);
});

fn pick<T: Copy>(choices: &[T], bits: u8) -> T {
    choices[usize::from(bits) % choices.len()]
}

fn compare(bytes: &[u8]) -> Option<()> {
    let (&[syntax, layout], rest) = bytes.split_first_chunk()?;
    let mut parts = rest.splitn(2, |&byte| byte == 1).map(|part| units(&String::from_utf8_lossy(part)));
    // Vector code needs longer texts than a fuzzer likes to make.
    let (source, wide) = (parts.next()?, parts.next()?.repeat(pick(&[1, 2, 5, 13], layout)));
    let compact = Buffer::from(View::Wide(&wide));
    let text = pick(&[compact.view(), View::Wide(&wide)], layout >> 2);
    SIDE.set(Some(pick(&[Direction::Forward, Direction::Backward], layout >> 3)));

    let letters = pick(&["", "r", "i", "ms", "e", "ric", "nx", "s"], syntax);
    let flags = letters.chars().filter_map(Flags::from_letter).collect();
    let details = [Some(Detail::Last), None, Some(Detail::Every), Some(Detail::Count)];
    let search = |tuning, looks, is_starved| {
        let pattern = Pattern::parse(&source, flags, None).ok()?;
        let detail = |slot: usize| pick(&details, syntax >> (3 + slot % 2 * 2));
        let columns = (1..pattern.groups.numbers().len()).filter_map(|slot| Some((Some(slot), detail(slot)?)));
        let regex = Regex::new(pattern, columns.collect(), false, tuning);
        let limits = Limits::with_fuel(looks, MAX_STACK).with_max_memory(4 << 20);
        matches(&regex, text, usize::MAX, &mut Scratch::new(limits).starved(is_starved)).ok()
    };

    let expected = search(Tuning::PLAIN, LOOKS, false)?;
    let is_starved = layout >> 4 & 3 == 3;
    let unoptimised_native = (NATIVE - Tuning::TUNED) | Tuning::NATIVE;
    for tuning in TIERS.into_iter().skip(1).chain([unoptimised_native]) {
        // A tier that meets a limit has no result to compare.
        if let Some(found) = search(tuning, if is_starved { 200 * LOOKS } else { 10 * LOOKS }, is_starved) {
            let [source, text] = [View::Wide(&source), text].map(View::to_string_lossy);
            assert_eq!(found, expected, "{source:?} with `{letters}` on {text:?}, {tuning:?}");
        }
    }
    Some(())
}
