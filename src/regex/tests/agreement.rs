//! The optimiser, the prefilters and fancy-regex against the plain backtracker.

use std::time::Duration;

use fastrand::Rng;

use crate::regex::fancy::{self, Accelerator};
use crate::regex::{Column, Detail, Flags, Pattern, Regex, Tuning};
use crate::testing::generate;
use crate::text::{self, Buffer, View};

use super::{matches, matches_within};

/// Some generated patterns backtrack for ever. Those cases are dropped.
const PATIENCE: Option<Duration> = Some(Duration::from_millis(100));

fn parse(pattern: &str, flags: Flags) -> Option<Pattern> {
    Pattern::parse(&text::units(pattern), flags, None).ok()
}

fn both_paths(pattern: &str, flags: Flags, rng: &mut Rng) -> Option<[Regex; 2]> {
    let details = [None, None, Some(Detail::Last), Some(Detail::Last), Some(Detail::Count), Some(Detail::Every)];
    let slots = 1..parse(pattern, flags)?.groups.numbers().len();
    let columns: Vec<Column> = slots.filter_map(|slot| Some((Some(slot), rng.choice(details)??))).collect();
    Some(
        [Tuning::PLAIN, Tuning::TUNED]
            .map(|tuning| Regex::new(parse(pattern, flags).unwrap(), columns.clone(), false, tuning)),
    )
}

fn compact(text: &str) -> Buffer {
    View::Wide(&text::units(text)).into()
}

#[test]
fn tuned_code_matches_and_records_what_plain_code_does() {
    let seeds = generate::cases(12_000);
    let mut with_matches = 0;
    for seed in seeds.clone() {
        let rng = &mut Rng::with_seed(seed);
        let pattern = generate::pattern(rng, 2);
        let flags = generate::word(rng, "~ ~ ~ ~ ~ r r i m s e").chars().filter_map(Flags::from_letter).collect();
        let Some([plain, tuned]) = both_paths(&pattern, flags, rng) else { continue };
        for _ in 0..6 {
            let text = generate::text(rng, 16);
            let input = compact(&text);
            let Some(expected) = matches_within(PATIENCE, &plain, input.view(), usize::MAX) else { break };
            with_matches += u64::from(!expected.0.is_empty());
            assert_eq!(
                matches(&tuned, input.view(), usize::MAX),
                Some(expected),
                "{pattern} with {flags:?} on {text:?}"
            );
        }
    }
    assert!(with_matches > seeds.end / 2);
}

#[test]
fn fancy_regex_finds_where_the_backtracker_does_and_never_later() {
    let seeds = generate::cases(1000);
    let mut compared = 0;
    for seed in seeds.clone() {
        let rng = &mut Rng::with_seed(seed);
        let has_assertions = rng.bool();
        let pattern = generate::regular_pattern(rng, 1, has_assertions);
        let plain = Regex::new(parse(&pattern, Flags::empty()).unwrap(), Vec::new(), false, Tuning::PLAIN);
        let Some(accelerator) = Accelerator::new(&plain.pattern) else { continue };
        for _ in 0..10 {
            let text = generate::text(rng, 30);
            let input = compact(&text);
            let Some((ours, _)) = matches_within(PATIENCE, &plain, input.view(), 1) else { break };
            let ours = ours.first().map_or(u32::MAX, |span| span.start);
            let theirs = accelerator
                .find(&fancy::shadow(&input.view().to_vec()), 0)
                .unwrap()
                .map_or(u32::MAX, |span| span.start);
            let is_exact = !has_assertions && matches!(input, Buffer::Narrow(_));
            assert!(if is_exact { theirs == ours } else { theirs <= ours }, "{pattern} on {text:?}: {theirs}, {ours}");
            compared += u64::from(ours < u32::MAX);
        }
    }
    assert!(compared > seeds.end);
}

#[test]
fn switching_engines_in_a_long_text_changes_nothing() {
    let mut accelerated = 0;
    for seed in generate::cases(40) {
        let rng = &mut Rng::with_seed(seed);
        let pattern = format!(r"\w[#%]{}", generate::regular_pattern(rng, 1, true));
        // Sparse at first, and then perhaps so dense that the accelerator is dropped again.
        let mut text = String::new();
        let late_gap = rng.choice([0, 40]).unwrap();
        while text.len() < 120_000 {
            text += &format!(
                "{}a#{}",
                "xy z ".repeat(if text.len() < 60_000 { 60 } else { late_gap }),
                generate::text(rng, 8)
            );
        }
        let [plain, tuned] = both_paths(&pattern, Flags::empty(), rng).unwrap();
        let input = compact(&if rng.bool() { text } else { text.replace(|c| c > 'ÿ', "é") });
        let Some(expected) = matches_within(Some(Duration::from_secs(1)), &plain, input.view(), usize::MAX) else {
            continue;
        };
        assert!(matches(&tuned, input.view(), usize::MAX) == Some(expected), "{pattern} with seed {seed}");
        accelerated += usize::from(tuned.accelerator.get().is_some_and(Option::is_some));
    }
    assert!(accelerated > 10);
}
