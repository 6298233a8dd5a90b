//! Every tier and optimisation against the reference matcher, on seeded random cases.

use fastrand::Rng;

use crate::captures::Column;
use crate::limits::Limits;
use crate::testing::generate::{cases, regular_pattern, word};
use crate::testing::tiers::{AUTOMATON, BASE, Found, MEMO, NATIVE, PIVOT, SHORTCUTS, TIERS, matches};
use crate::text::{self, Span, View};
use crate::{Cursor, Detail, Flags, Pattern, Regex, Scratch, Searcher, Tiers, Tuning, ir, prefilter};

use super::reference::{GaveUp, Matcher, record};
use super::{compact, generate, parse, regex, scratch};

/// A case on which the reference takes more steps is dropped. The engine has to finish all the others.
const STEPS: u64 = 30_000;
const LOOKS: u64 = 1_000;

/// A pattern that parses, and what is recorded of it.
#[derive(Debug)]
pub struct Case {
    source: String,
    flags: Flags,
    columns: Vec<Column>,
}

impl Case {
    fn new(source: String, flags: Flags, rng: &mut Rng) -> Option<Self> {
        let details = [None, None, Some(Detail::Last), Some(Detail::Last), Some(Detail::Count), Some(Detail::Every)];
        let slots = 1..parse(&source, flags)?.groups.numbers().len();
        Some(Self {
            source,
            flags,
            columns: slots.filter_map(|slot| Some((Some(slot), rng.choice(details)??))).collect(),
        })
    }

    /// So many random cases, less those that do not parse, each with the generator to go on with.
    pub fn random(count: u64, pattern: fn(&mut Rng) -> String) -> impl Iterator<Item = (Self, Rng)> {
        let generators = cases(count).map(Rng::with_seed);
        generators
            .filter_map(move |mut rng| Some((Self::new(pattern(&mut rng), generate::flags(&mut rng), &mut rng)?, rng)))
    }

    fn pattern(&self) -> Pattern {
        parse(&self.source, self.flags).unwrap()
    }

    fn regex(&self, every_end: bool, tuning: Tuning) -> Regex {
        Regex::new(self.pattern(), self.columns.clone(), every_end, tuning)
    }

    fn expected(&self, text: &[u16]) -> Result<Found, GaveUp> {
        let (pattern, mut found) = (self.pattern(), Found::default());
        let mut matcher = Matcher::new(&pattern, text, STEPS);
        let mut cursor = Cursor::new(text.len(), pattern.direction, false, true);
        while let Some(way) = matcher.find(cursor.from, cursor.search_start)? {
            record(&way, &self.columns, &mut found);
            if !cursor.pass(way.0, text.len()) {
                break;
            }
        }
        Ok(found)
    }
}

/// How many texts have been compared, how many of those had a match, and the tiers that ran.
#[derive(Debug, Default)]
pub struct Tally {
    pub texts: u64,
    pub with_matches: u64,
    pub tiers: Tiers,
}

impl Tally {
    /// Returns the optimisations that were seen at work.
    pub fn compare_with(&mut self, case: &Case, tunings: &[Tuning], texts: &[String], mut scratch: Scratch) -> Tuning {
        let regexes = Vec::from_iter(tunings.iter().map(|&tuning| (tuning, case.regex(false, tuning))));
        for text in texts {
            let Ok(expected) = case.expected(&text::units(text)) else { continue };
            for (tuning, regex) in &regexes {
                let found = matches(regex, compact(text).view(), usize::MAX, &mut scratch);
                assert_eq!(found.as_ref(), Ok(&expected), "{case:?} on {text:?}, {tuning:?}");
            }
            self.texts += 1;
            self.with_matches += u64::from(!expected.0.is_empty());
        }
        self.tiers |= scratch.take_tiers();
        scratch.taken()
    }

    fn compare(&mut self, case: &Case, tunings: &[Tuning], texts: &[String]) -> Tuning {
        self.compare_with(case, tunings, texts, scratch(LOOKS * tunings.len() as u64))
    }
}

fn compare_on_random_texts(tunings: impl Fn(&mut Rng) -> Vec<Tuning>) -> Tiers {
    let mut tally = Tally::default();
    for (case, mut rng) in Case::random(2000, generate::pattern) {
        tally.compare(&case, &tunings(&mut rng), &[(); 6].map(|()| generate::text(&mut rng)));
    }
    assert!(tally.texts > cases(8000).end && tally.with_matches > cases(2000).end, "{tally:?}");
    tally.tiers
}

/// Each of the shortcuts has to be taken in more than one case of so many.
#[track_caller]
fn assert_at_work(shortcuts: impl IntoIterator<Item = Tuning>, taken: &[Tuning], one_of: usize) {
    for shortcut in shortcuts {
        let uses = taken.iter().filter(|taken| taken.contains(shortcut)).count();
        assert!(one_of * uses > taken.len(), "{shortcut:?} was at work in only {uses} of {} cases", taken.len());
    }
}

#[test]
fn every_tier_matches_and_records_what_the_reference_does() {
    let tiers = compare_on_random_texts(|_| TIERS.into());
    assert!(tiers.contains(Tiers::all() - Tiers::NATIVE), "{tiers}");
}

#[test]
fn each_optimisation_is_right_alone_and_in_any_company() {
    let switches: Vec<Tuning> = BASE.iter().collect();
    compare_on_random_texts(|rng| {
        let (one, some) = (*rng.choice(&switches).unwrap(), Tuning::from_bits_truncate(rng.u32(..)));
        vec![one, BASE - one, some, some | (NATIVE - BASE)]
    });
}

#[test]
fn what_is_remembered_or_skipped_in_runs_and_lookarounds_changes_nothing() {
    let (mut tally, mut taken) = (Tally::default(), Vec::new());
    for (case, mut rng) in Case::random(700, generate::far_reaching_pattern) {
        let tunings = [SHORTCUTS, SHORTCUTS | NATIVE, SHORTCUTS | MEMO, SHORTCUTS | MEMO | NATIVE];
        taken.push(tally.compare(&case, &tunings, &[(); 4].map(|()| generate::long_lines(&mut rng))));
    }
    assert!(tally.with_matches > cases(700).end, "{tally:?}");
    let by_native_code = tally.tiers.contains(Tiers::NATIVE).then_some(Tuning::NATIVE);
    assert_at_work(
        [Tuning::LONG_RUNS, Tuning::UNARY, Tuning::MEMO, Tuning::VECTORS].into_iter().chain(by_native_code),
        &taken,
        25,
    );
}

#[test]
fn what_a_pivot_or_an_idle_automaton_skips_in_a_sparse_text_holds_no_match() {
    let (mut tally, mut taken) = (Tally::default(), Vec::new());
    for (case, mut rng) in Case::random(500, generate::pattern_with_a_lead) {
        let tunings = [PIVOT, PIVOT | NATIVE, NATIVE, SHORTCUTS, AUTOMATON, AUTOMATON | PIVOT];
        taken.push(tally.compare(&case, &tunings, &[(); 3].map(|()| generate::sparse_text(&mut rng))));
    }
    assert!(tally.with_matches > cases(400).end, "{tally:?}");
    assert_at_work([Tuning::PIVOT, Tuning::AUTOMATON], &taken, 5);
}

#[test]
fn what_keywords_or_a_relaxed_automaton_skip_holds_no_match() {
    let (mut tally, mut taken) = (Tally::default(), Vec::new());
    for (case, mut rng) in Case::random(400, generate::pattern_with_keywords) {
        let tunings = [PIVOT, PIVOT | NATIVE, AUTOMATON, AUTOMATON | PIVOT];
        taken.push(tally.compare(&case, &tunings, &[(); 3].map(|()| generate::sparse_text(&mut rng))));
    }
    assert!(tally.with_matches > cases(100).end, "{tally:?}");
    assert_at_work([Tuning::KEYWORDS, Tuning::AUTOMATON], &taken, 20);
}

#[test]
fn a_search_among_some_starts_finds_the_first_match_that_begins_there() {
    let mut found = 0;
    for (case, mut rng) in Case::random(500, generate::pattern_with_a_lead) {
        let units = text::units(&generate::sparse_text(&mut rng));
        let (low, scratch) = (rng.usize(..=units.len()), &mut scratch(100 * LOOKS));
        let high = low + rng.usize(1..400);
        let mut find =
            |tuning| Searcher::new(&case.regex(false, tuning), &units, scratch).find_among(low, high, low, scratch);
        let Ok(expected) = find(Tuning::PLAIN) else { continue };
        for tuning in [PIVOT, AUTOMATON, Tuning::EAGER] {
            assert_eq!(find(tuning), Ok(expected), "{case:?} on {units:?} in {low}..{high}, {tuning:?}");
        }
        found += u64::from(expected.is_some());
    }
    assert!(found > cases(50).end, "{found}");
}

#[test]
fn the_list_of_nodes_is_the_tree() {
    for (case, _) in Case::random(2000, generate::pattern) {
        let Pattern { nodes, .. } = case.pattern();
        assert_eq!(1 + nodes.iter().flat_map(|node| node.children()).count(), nodes.len(), "{case:?}");
    }
    let is_one_unit = |source| parse(source, Flags::empty()).unwrap().is_one_unit();
    assert_eq!(["_{0}", "(_){0}", "a{0}_", "(?:)(_)"].map(is_one_unit), [false, false, true, true]);
}

#[test]
fn every_end_is_reached_first_in_the_way_that_the_reference_reaches_it() {
    let mut compared = 0;
    for (case, mut rng) in Case::random(1500, generate::pattern).filter(|it| !it.0.pattern().reads_search_start()) {
        let units = text::units(&generate::text(&mut rng));
        let (start, mut expected) = (rng.usize(..=units.len()), Found::default());
        let Ok(ways) = Matcher::new(&case.pattern(), &units, STEPS).ways(start, usize::MAX) else { continue };
        for way in ways {
            if !expected.0.contains(&way.0) {
                record(&way, &case.columns, &mut expected);
            }
        }
        compared += u64::from(expected.0.len() > 1);
        for tuning in [Tuning::TUNED, SHORTCUTS, Tuning::EAGER] {
            let (regex, scratch) = (case.regex(true, tuning), &mut scratch(LOOKS));
            let searcher = Searcher::new(&regex, &units, scratch);
            let (mut found, mut next) = (Found::default(), searcher.find_at(start, scratch).unwrap());
            while let Some(span) = next {
                if !found.0.contains(&span) {
                    found.0.push(span);
                    searcher.record(scratch, &mut found.1);
                }
                next = searcher.find_another(scratch).unwrap();
            }
            assert_eq!(found, expected, "{case:?} on {units:?} from {start}, {tuning:?}");
        }
    }
    assert!(compared > cases(25).end, "{compared}");
}

#[test]
fn filters_and_changing_tiers_change_nothing_in_a_long_text() {
    let (mut compared, mut tiers) = (0, Tiers::empty());
    for (case, mut rng) in Case::random(200, generate::pattern) {
        let text: String = (0..25).map(|_| generate::text(&mut rng).repeat(rng.usize(..40))).collect();
        let text = compact(&if rng.bool() { text.replace(|c| c > 'ÿ', "é") } else { text });
        let run = |tuning, scratch: &mut _| matches(&case.regex(false, tuning), text.view(), usize::MAX, scratch);
        let Ok(expected) = run(BASE - Tuning::PREFILTER, &mut scratch(LOOKS)) else { continue };
        let scratch = &mut scratch(20 * LOOKS).with_native_code(rng.u8(..4) > 0);
        assert_eq!(run(Tuning::TUNED, scratch).map(|found| found == expected), Ok(true), "{case:?}");
        (compared, tiers) = (compared + 1, tiers | scratch.take_tiers());
    }
    assert!(compared > cases(100).end && tiers.contains(Tiers::all() - Tiers::NATIVE), "{compared}, {tiers}");
}

#[test]
fn a_literal_is_found_across_the_stretches_in_which_it_is_looked_for() {
    for (flags, stretch) in [(Flags::empty(), text::BLOCK), (Flags::RIGHT_TO_LEFT, 1024), (Flags::RIGHT_TO_LEFT, 4096)]
    {
        let regex = Regex::new(parse(r"\d*xyz\d*", flags).unwrap(), Vec::new(), false, BASE);
        for gap in stretch - 4..stretch + 2 {
            let (text, scratch) = (compact(&["", "xyz", ""].join(&"-".repeat(gap))), &mut scratch(LOOKS));
            assert_eq!(matches(&regex, text.view(), 2, scratch).unwrap().0, [Span::new(gap, gap + 3)]);
            assert!(scratch.take_tiers().contains(Tiers::LITERAL));
        }
    }
}

/// Holds every tier to the reference on each text of up to four letters, spaces and LFs. Counts the texts.
fn compare_on_every_short_text(case: &Case) -> u64 {
    let text = |len, number: usize| (0..len).map(|at| ['a', ' ', '\n'][number / 3usize.pow(at) % 3]).collect();
    let texts = (0..=4).flat_map(|len| (0..3usize.pow(len)).map(move |number| text(len, number)));
    let mut tally = Tally::default();
    tally.compare(case, &TIERS, &Vec::from_iter(texts));
    tally.texts
}

#[test]
fn any_two_assertions_are_told_apart() {
    let assertions = [r"\A", r"\z", "$", "(?m:^)", "(?m:$)", r"\b", r"\B", ""];
    for (a, b) in assertions.iter().flat_map(|a| assertions.map(|b| (a, b))) {
        for source in [format!("..{a}|.{b}"), format!("{a}..|{b}."), format!("(?:.{a})?{b}"), format!("{a}.*?{b}")] {
            let case = Case { source, flags: Flags::SINGLE_LINE, columns: Vec::new() };
            assert_eq!(compare_on_every_short_text(&case), 121);
        }
    }
}

#[test]
fn tiny_patterns_agree_on_every_short_text() {
    let tiny = Case::random(500, |rng| generate::tiny_pattern(rng, 2));
    assert!(tiny.map(|(case, _)| compare_on_every_short_text(&case)).sum::<u64>() > 121 * cases(300).end);
}

#[test]
fn lists_of_words_are_found_by_their_prefixes() {
    let (mut hashed, mut tally) = (0, Tally::default());
    for seed in cases(400) {
        let (source, text) = generate::word_list(&mut Rng::with_seed(seed));
        let case = Case { source, flags: Flags::empty(), columns: Vec::new() };
        tally.compare(&case, &[BASE, SHORTCUTS, NATIVE], &[format!("я{text}"), text]);
        hashed += u64::from(prefilter::Prefixes::new(&ir::lower(&case.pattern(), &[], true, BASE)).is_some());
    }
    assert!(hashed > cases(160).end && tally.with_matches > cases(400).end, "{hashed} hashed, {tally:?}");
}

/// The texts of the matches, and for the bytes of UTF-8 what those spell.
fn matched_texts(regex: &Regex, text: View<'_>, is_utf8: bool) -> Vec<String> {
    let spans = matches(regex, text, usize::MAX, &mut scratch(100 * LOOKS)).unwrap().0;
    let spelt = |span| match text.slice(span) {
        View::Narrow(bytes) if is_utf8 => String::from_utf8(bytes.to_vec()).unwrap(),
        units => units.to_string_lossy(),
    };
    spans.into_iter().map(spelt).collect()
}

/// Text in UTF-8, with a few malformed bytes.
fn undecoded_text(rng: &mut Rng) -> Vec<u8> {
    let mut bytes = (0..12)
        .map(|_| generate::text(rng) + &word(rng, "¶ ¶ ~ . K \u{212A}"))
        .collect::<String>()
        .replace('¶', "\n")
        .into_bytes();
    for _ in 0..rng.u8(..4) {
        bytes.insert(rng.usize(..=bytes.len()), rng.choice([0x80, 0xB6, 0xD0, 0xE2, 0xF0, 0xFF]).unwrap());
    }
    bytes
}

#[test]
fn an_excerpt_leaves_out_text_but_no_match() {
    let (mut kept, mut dropped) = ([0, 0], [0, 0]);
    for mut rng in cases(1000).map(Rng::with_seed) {
        let literal =
            word(&mut rng, r"aab (?i:жa) (?:aaa|abж|Жb) a{3} 😀b (?i:abb)\b[ab] ab(?:b|ж|1␣) (?<=b)aa(a) aab\n");
        let [before, after] = [(); 2].map(|()| match rng.u8(..4) {
            0 => format!("(?:{})", regular_pattern(&mut rng, 0, true)),
            _ => word(&mut rng, r"~ ~ ~ \s* \w*\s+ ^ $ [^b]{0,3} (?<!\n.) (?=[^b]*b) (?s:.)"),
        });
        let (source, bytes) = (before + &literal + &after, undecoded_text(&mut rng));
        let regex = regex(&source, Tuning::TUNED);
        let Some(excerpt) = regex.excerpt(&bytes, &Limits::new(1 << 24)).unwrap() else { continue };
        let [found, expected] =
            [&excerpt[..], &bytes].map(|it| matched_texts(&regex, compact(&String::from_utf8_lossy(it)).view(), false));
        assert_eq!(found, expected, "{source} on {:?}", String::from_utf8_lossy(&bytes));
        kept[usize::from(regex.stays_within_lines)] += found.len();
        dropped[usize::from(regex.stays_within_lines)] += bytes.len().saturating_sub(excerpt.len());
    }
    assert!(
        kept.iter().all(|&kept| kept > 200) && dropped.iter().all(|&bytes| bytes > 20_000),
        "{kept:?}, {dropped:?}"
    );
}

#[test]
fn a_pattern_that_is_spelt_in_utf8_finds_the_same_in_undecoded_text() {
    let letters = |rng: &mut Rng| {
        let letter = |rng: &mut Rng| {
            word(rng, r"a b ж ж Ж é [aж] [Жжé] (?i:ж) (?i:k) (?i:ж)? (ж|ab)+ \1 \n (?<!ж) (?=é|$) [ab]+")
        };
        (0..rng.u8(1..4)).map(|_| letter(rng)).collect()
    };
    let mut with_matches = 0;
    for (case, mut rng) in Case::random(500, letters).chain(Case::random(500, generate::pattern)) {
        let (plain, bytes) = (case.regex(false, BASE), undecoded_text(&mut rng));
        for tuning in [SHORTCUTS, NATIVE | MEMO, Tuning::EAGER] {
            let regex = case.regex(false, tuning);
            let Some(spelt) = regex.for_utf8() else { break };
            let text = compact(&String::from_utf8_lossy(&bytes));
            if matches(&plain, text.view(), usize::MAX, &mut scratch(LOOKS)).is_ok() {
                let expected = matched_texts(&plain, text.view(), false);
                assert_eq!(matched_texts(spelt, View::Narrow(&bytes), true), expected, "{case:?} on {bytes:?}");
                with_matches += u64::from(expected.iter().any(|found| !found.is_ascii()));
            }
        }
    }
    assert!(with_matches > cases(200).end, "{with_matches}");
}
