//! Every tier and optimisation against the reference matcher, on seeded random cases.

use fastrand::Rng;

use crate::captures::Column;
use crate::ir::lower;
use crate::prefilter::Prefixes;
use crate::testing::generate::{cases, regular_pattern, word};
use crate::text::{self, Span, View};
use crate::{Cursor, Detail, Flags, Pattern, Records, Regex, Searcher, Tiers, Tuning};

use super::reference::{Captures, GaveUp, Matcher};
use super::{BASE, NATIVE, TIERS, compact, generate, matches, parse, scratch};

/// A case on which the reference takes more steps is dropped. The engine has to finish all the others.
const STEPS: u64 = 30_000;
const LOOKS: u64 = 1_000;

fn columns(pattern: &Pattern, rng: &mut Rng) -> Vec<Column> {
    let details = [None, None, Some(Detail::Last), Some(Detail::Last), Some(Detail::Count), Some(Detail::Every)];
    (1..pattern.groups.numbers().len()).filter_map(|slot| Some((Some(slot), rng.choice(details)??))).collect()
}

fn record(captures: &Captures, columns: &[Column], records: &mut Records) {
    for &(slot, detail) in columns {
        let mut newest_first = captures[slot.unwrap()].iter().rev().copied().filter(|span| span.start <= span.end);
        match detail {
            Detail::Last => records.push_last(newest_first.next()),
            Detail::Count => records.push_count(newest_first.count()),
            Detail::Every => records.push_every(newest_first),
        }
    }
}

fn expected(pattern: &Pattern, columns: &[Column], text: &[u16]) -> Result<(Vec<Span>, Records), GaveUp> {
    let (mut spans, mut records) = (Vec::new(), Records::default());
    let mut matcher = Matcher::new(pattern, text, STEPS);
    let mut cursor = Cursor::new(text.len(), pattern.direction, false, true);
    while let Some((span, captures)) = matcher.find(cursor.from, cursor.search_start)? {
        record(&captures, columns, &mut records);
        spans.push(span);
        if !cursor.pass(span, text.len()) {
            break;
        }
    }
    Ok((spans, records))
}

/// Returns how many texts were compared, how many of those had a match, and the tiers that ran.
fn compare(seed: u64, tunings: impl Fn(&mut Rng) -> Vec<Tuning>) -> (u64, u64, Tiers) {
    let rng = &mut Rng::with_seed(seed);
    let (source, flags) = (generate::pattern(rng), generate::flags(rng));
    let Some(pattern) = parse(&source, flags) else { return (0, 0, Tiers::empty()) };
    let columns = columns(&pattern, rng);
    let compile = |tuning| (tuning, Regex::new(parse(&source, flags).unwrap(), columns.clone(), false, tuning));
    let regexes: Vec<_> = tunings(rng).into_iter().map(compile).collect();
    let (mut compared, mut with_matches, scratch) = (0, 0, &mut scratch(LOOKS * regexes.len() as u64));
    for _ in 0..6 {
        let text = generate::text(rng);
        let units = text::units(&text);
        let Ok(expected) = expected(&pattern, &columns, &units) else { continue };
        (compared, with_matches) = (compared + 1, with_matches + u64::from(!expected.0.is_empty()));
        for (tuning, regex) in &regexes {
            let found = matches(regex, compact(&units).view(), usize::MAX, scratch);
            assert_eq!(
                found.as_ref(),
                Ok(&expected),
                "seed {seed}: {source} with {flags:?} on {text:?}, {columns:?}, {tuning:?}"
            );
        }
    }
    (compared, with_matches, scratch.take_tiers())
}

fn compare_all(seeds: std::ops::Range<u64>, tunings: impl Fn(&mut Rng) -> Vec<Tuning>) -> Tiers {
    let add = |a: (u64, u64, Tiers), b: (u64, u64, Tiers)| (a.0 + b.0, a.1 + b.1, a.2 | b.2);
    let (compared, with_matches, tiers) = seeds.clone().map(|seed| compare(seed, &tunings)).reduce(add).unwrap();
    let patterns = seeds.count() as u64;
    assert!(compared > 4 * patterns && with_matches > patterns, "{compared} compared, {with_matches} with matches");
    tiers
}

#[test]
fn every_tier_matches_and_records_what_the_reference_does() {
    let tiers = compare_all(cases(2000), |_| TIERS.into());
    assert!(tiers.contains(Tiers::all() - Tiers::NATIVE), "{tiers}");
    #[cfg(all(feature = "jit", target_arch = "x86_64"))]
    assert_eq!(tiers.contains(Tiers::NATIVE), is_x86_feature_detected!("avx2"));
}

#[test]
fn each_optimisation_is_right_alone_and_in_any_company() {
    let switches: Vec<Tuning> = BASE.iter().collect();
    compare_all(cases(2000), |rng| {
        let (one, some) = (*rng.choice(&switches).unwrap(), Tuning::from_bits_truncate(rng.u32(..)));
        vec![one, BASE - one, some, some | (NATIVE - BASE)]
    });
}

#[test]
fn every_end_is_reached_first_in_the_way_that_the_reference_reaches_it() {
    let mut compared = 0;
    for seed in cases(1500) {
        let rng = &mut Rng::with_seed(seed);
        let (source, flags, text) = (generate::pattern(rng), generate::flags(rng), generate::text(rng));
        let (Some(pattern), units) = (parse(&source, flags), text::units(&text)) else { continue };
        let (columns, start) = (columns(&pattern, rng), rng.usize(..=units.len()));
        let Ok(ways) = Matcher::new(&pattern, &units, STEPS).ways(start, usize::MAX) else { continue };
        if pattern.reads_search_start() {
            continue;
        }
        let mut expected = (Vec::new(), Records::default());
        for (span, captures) in ways {
            if !expected.0.contains(&span) {
                expected.0.push(span);
                record(&captures, &columns, &mut expected.1);
            }
        }
        compared += u64::from(expected.0.len() > 1);
        for tuning in [Tuning::TUNED, Tuning::EAGER] {
            let (regex, scratch) =
                (Regex::new(parse(&source, flags).unwrap(), columns.clone(), true, tuning), &mut scratch(LOOKS));
            let searcher = Searcher::new(&regex, &units, scratch);
            let (mut found, mut next) = ((Vec::new(), Records::default()), searcher.find_at(start, scratch).unwrap());
            while let Some(span) = next {
                if !found.0.contains(&span) {
                    found.0.push(span);
                    searcher.record(scratch, &mut found.1);
                }
                next = searcher.find_another(start, scratch).unwrap();
            }
            assert_eq!(found, expected, "seed {seed}: {source} with {flags:?} on {text:?} from {start}, {tuning:?}");
        }
    }
    assert!(compared > cases(25).end, "{compared}");
}

#[test]
fn changing_tiers_in_a_long_text_changes_nothing() {
    let (mut compared, mut tiers) = (0, Tiers::empty());
    for seed in cases(120) {
        let rng = &mut Rng::with_seed(seed);
        let (source, flags) = (generate::pattern(rng), generate::flags(rng));
        let Some(pattern) = parse(&source, flags) else { continue };
        let stretch = |_| generate::text(rng).repeat(rng.usize(..40));
        let mut text: String = (0..25).map(stretch).collect();
        if rng.bool() {
            text = text.replace(|c| c > 'ÿ', "é");
        }
        let (columns, text) = (columns(&pattern, rng), compact(&text::units(&text)));
        let run = |tuning, scratch: &mut _| {
            matches(
                &Regex::new(parse(&source, flags).unwrap(), columns.clone(), false, tuning),
                text.view(),
                usize::MAX,
                scratch,
            )
        };
        let Ok(expected) = run(BASE, &mut scratch(LOOKS)) else { continue };
        let scratch = &mut scratch(20 * LOOKS).with_native_code(seed % 4 > 0);
        assert_eq!(
            run(Tuning::TUNED, scratch).map(|found| found == expected),
            Ok(true),
            "seed {seed}: {source}, {flags:?}"
        );
        (compared, tiers) = (compared + 1, tiers | scratch.take_tiers());
    }
    assert!(compared > cases(60).end && tiers.contains(Tiers::AUTOMATON | Tiers::MEMO), "{compared}, {tiers}");
}

/// Holds every tier to the reference on each text of up to four letters, spaces and LFs. Counts the texts.
fn compare_on_every_short_text(source: &str, flags: Flags, rng: &mut Rng) -> u64 {
    let Some(pattern) = parse(source, flags) else { return 0 };
    let columns = columns(&pattern, rng);
    let regexes = TIERS.map(|tuning| Regex::new(parse(source, flags).unwrap(), columns.clone(), false, tuning));
    let (mut compared, scratch) = (0, &mut scratch(LOOKS * TIERS.len() as u64));
    for (len, number) in (0..=4).flat_map(|len| (0..3usize.pow(len)).map(move |number| (len, number))) {
        let units = Vec::from_iter((0..len).map(|at| b"a \n"[number / 3usize.pow(at) % 3].into()));
        let Ok(expected) = expected(&pattern, &columns, &units) else { continue };
        for (regex, tuning) in regexes.iter().zip(TIERS) {
            let found = matches(regex, compact(&units).view(), usize::MAX, scratch);
            assert_eq!(found.as_ref(), Ok(&expected), "{source} with {flags:?} on {units:?}, {columns:?}, {tuning:?}");
        }
        compared += 1;
    }
    compared
}

#[test]
fn any_two_assertions_are_told_apart() {
    let assertions = [r"\A", r"\z", "$", "(?m:^)", "(?m:$)", r"\b", r"\B", ""];
    for (a, b) in assertions.iter().flat_map(|a| assertions.map(|b| (a, b))) {
        for ways in [format!("..{a}|.{b}"), format!("{a}..|{b}."), format!("(?:.{a})?{b}"), format!("{a}.*?{b}")] {
            assert_eq!(
                compare_on_every_short_text(&format!("(?s){ways}"), Flags::empty(), &mut Rng::with_seed(1)),
                121
            );
        }
    }
}

#[test]
fn tiny_patterns_agree_on_every_short_text() {
    let compare = |seed| {
        let rng = &mut Rng::with_seed(seed);
        compare_on_every_short_text(&generate::tiny_pattern(rng, 2), generate::flags(rng), rng)
    };
    assert!(cases(500).map(compare).sum::<u64>() > 121 * cases(300).end);
}

#[test]
fn lists_of_words_are_found_by_their_prefixes() {
    let mut hashed = 0;
    for seed in cases(400) {
        let (source, text) = generate::word_list(&mut Rng::with_seed(seed));
        let (pattern, units) = (|| parse(&source, Flags::empty()).unwrap(), text::units(&text));
        let Ok(expected) = expected(&pattern(), &[], &units) else { continue };
        let compact = compact(&units);
        for (tuning, text) in [BASE, NATIVE].into_iter().flat_map(|it| [(it, compact.view()), (it, View::Wide(&units))])
        {
            let found =
                matches(&Regex::new(pattern(), Vec::new(), false, tuning), text, usize::MAX, &mut scratch(LOOKS));
            assert_eq!(found.as_ref(), Ok(&expected), "seed {seed}: {source} on {text:?}, {tuning:?}");
        }
        hashed += u64::from(Prefixes::new(&lower(&pattern(), &[], true, BASE)).is_some());
    }
    assert!(hashed > cases(200).end, "{hashed}");
}

#[test]
fn the_screen_keeps_every_line_that_has_a_match() {
    let (mut kept, mut dropped) = (0, 0);
    for seed in cases(1000) {
        let rng = &mut Rng::with_seed(seed);
        let literal = word(rng, r"aab (?i:жa) (?:aaa|abж|Жb) a{3} 😀b (?i:abb)\b[ab] ab(?:b|ж|1␣) (?<=b)aa(a)");
        let source = [regular_pattern(rng, 0, true), String::new()]
            .map(|part| if rng.bool() { part } else { String::new() })
            .join(&literal);
        let regex = Regex::new(parse(&source, Flags::empty()).unwrap(), Vec::new(), false, Tuning::TUNED);
        let Some(screen) = regex.screen() else { continue };
        let text: String = (0..12).map(|_| generate::text(rng) + "\n").collect();
        let mut bytes = text.clone().into_bytes();
        screen.keep_candidate_lines(&mut bytes);
        let screened = String::from_utf8(bytes).unwrap();
        let matching = |text: &str| {
            let has_match = |line: &&str| {
                !matches(&regex, View::Wide(&text::units(line)), 1, &mut scratch(u64::MAX)).unwrap().0.is_empty()
            };
            Vec::from_iter(text.split('\n').filter(has_match).map(str::to_owned))
        };
        assert_eq!(matching(&screened), matching(&text), "{source} on {text:?}");
        (kept, dropped) = (kept + matching(&text).len(), dropped + text.lines().count() - screened.lines().count());
    }
    assert!(kept > 200 && dropped > 2000, "{kept} kept, {dropped} dropped");
}
