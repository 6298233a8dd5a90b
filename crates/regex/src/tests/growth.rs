//! The bounds on work that the manual promises, measured in fuel.

use crate::limits::{Exceeded, Limits, Store};
use crate::testing::tiers::{BASE, TIERS, matches};
use crate::{Scratch, Tiers, Tuning};

use super::{compact, regex, scratch};

/// A look at the clock comes after about 4,000 steps, so this allows a hundred steps for each unit.
fn assert_linear(tuning: Tuning, cases: &[(&str, &str, &str, &str, usize)]) {
    for &(pattern, before, repeated, after, count) in cases {
        let text = compact(&format!("{before}{}{after}", repeated.repeat(50_000 / repeated.len())));
        for native in [false, true] {
            let found =
                matches(&regex(pattern, tuning), text.view(), usize::MAX, &mut scratch(1250).with_native_code(native));
            assert_eq!(found.map(|found| found.0.len()), Ok(count), "{pattern} with {tuning:?}");
        }
    }
}

/// The pattern, what stands before, in and after a long stretch, and the number of matches.
const REGULAR: &[(&str, &str, &str, &str, usize)] = &[
    ("^(?:a|aa|b)*c", "", "a", "", 0),
    ("^(a+)+$", "", "a", "!", 0),
    (r"^(\w+\s?)*$", "", "word ", "!", 0),
    (".*.*=.*;", "=", "x", "\n=;", 1),
    (r"^(\d|\w|%20)+$", "", "1", ".", 0),
    (r"^\s+|\s+$", "a", " ", "a", 0),
    ("(a*)*b", "", "a", "cb", 1),
    ("^(?:(a|aa)+b|a+c)", "", "a", "c", 1),
    ("^.*a.*e.*i.*o.*!$", "", "aeio", "!?", 0),
    ("(?:a{1,3}){2,}[bc]", "", "a", "", 0),
    ("(?:a|bc)*d|a", "", "a", "", 50_000),
];

#[test]
fn regular_patterns_take_linear_time() {
    assert_linear(Tuning::TUNED, REGULAR);
}

#[test]
fn the_memo_alone_makes_them_linear_too() {
    assert_linear(Tuning::TUNED - Tuning::AUTOMATON, REGULAR);
}

#[test]
fn so_do_ambiguous_loops_among_what_is_not_regular() {
    let cases = [
        ("^(a+)+(?<!a)", "", "a", "", 0),
        (r"^(a|aa)+(b)\2", "", "a", "ba", 0),
        ("(?<=b(a|aa)*)c", "", "a", "c", 0),
        ("^(?=(a|aa)+$)", "", "a", "b", 0),
        ("(?is)(?!.*FROM)ORDER BY", "", "order from ", "", 0),
        (r"^(_+)\1*-\1+$", "", "_", "-_", 1),
    ];
    assert_linear(Tuning::TUNED, &cases);
}

#[test]
fn so_do_lookarounds_that_read_to_an_end_of_the_line_from_every_start() {
    let cases = [
        ("a(?=.*Q)", "", "a", "", 0),
        ("(?s)a(?=.*Q)", "Q", "a", "", 0),
        ("(?<=Q.*)a", "", "a", "Q", 0),
        ("(?<=^.*)a", "", "a", "", 50_000),
        (r"(?<=Q(\w*))a", "Q", "a", "", 50_000),
        (r"a(?=.*Q(\d))", "", "aQ", "", 0),
        (r"a(?=.*?(\d))", "", "a", "1", 50_000),
        (r"a(?!.*?Q\d)", "", "aQ", "1", 0),
        (r"(?<=^(.)*)ж", "", "ж", "", 25_000),
        (r#",(?=(?:[^"]*"[^"]*")*[^"]*$)"#, "", r#"",","#, "", 12_500),
        ("a(?=(?:..)*Q)", "", "a", "Q", 25_000),
    ];
    assert_linear(Tuning::TUNED, &cases);
}

#[test]
fn the_divisors_of_a_unary_number_take_time_by_its_root() {
    let text = compact(&"_".repeat(1_000_003));
    for (pattern, native) in [r"^(__+)\1+$", r"^(__+?)\1+\b"].into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let found = matches(&regex(pattern, Tuning::TUNED), text.view(), 1, &mut scratch(30).with_native_code(native));
        assert_eq!(found.map(|found| found.0.len()), Ok(0), "{pattern}");
    }
}

#[test]
fn a_run_is_not_tried_again_from_inside() {
    assert_linear(Tuning::TUNED, &[(r"a+(b)?\1", "", "a", "", 0), (r"\w+?(?:(b)|a)\1", "-", "a", "", 0)]);
}

#[test]
fn a_match_in_a_run_rules_out_none_after_it() {
    assert_linear(Tuning::TUNED, &[("[a-zQ]+?Q", "", "aQ", "", 25_000)]);
}

#[test]
fn limits_hold_in_every_tier() {
    let text = compact(&format!("{}b", "a".repeat(20_000)));
    for tuning in TIERS {
        let run = |pattern, limits| matches(&regex(pattern, tuning), text.view(), 1, &mut Scratch::new(limits)).err();
        let endless = r"^(?:(a)|(?<2>a))+(?!\1|\2)(?!b)";
        assert!(matches!(run(endless, Limits::with_fuel(200, 1 << 24)), Some(Exceeded::Time(_))), "{tuning:?}");
        let deep = r"^(?:(a)|ab)+\1b";
        assert_eq!(run(deep, Limits::new(1000)), Some(Exceeded::Size(Store::Stack, 1000)), "{tuning:?}");
        let budget = run(deep, Limits::new(1 << 24).with_max_memory(200_000));
        assert_eq!(budget, Some(Exceeded::Budget(Store::Stack, 200_000)), "{tuning:?}");
    }
}

#[test]
fn each_run_pays_for_a_tier_and_one_that_cannot_keeps_it_from_no_other() {
    const AMPLE: usize = 1 << 30;
    let (pattern, text) = (format!("^(?:a|aa|{})*[cd]", r"\bb\d".repeat(500)), compact(&"a".repeat(80)));
    for (tuning, tier) in [(Tuning::MEMO, Tiers::MEMO), (Tuning::AUTOMATON, Tiers::AUTOMATON)] {
        let regex = regex(&pattern, BASE | tuning);
        let [refused, first, second] = [200_000, AMPLE, AMPLE].map(|bytes| {
            let limits = Limits::with_fuel(500, 1 << 24).with_max_memory(bytes);
            let mut scratch = Scratch::new(limits.clone());
            let has_ended = matches(&regex, text.view(), 1, &mut scratch).is_ok();
            assert_eq!(
                [has_ended, scratch.take_tiers().contains(tier)],
                [bytes == AMPLE; 2],
                "{tier} in {bytes} bytes"
            );
            limits
        });
        assert!(refused.memory_left() == 200_000 && first.memory_left() < AMPLE);
        assert_eq!(first.memory_left(), second.memory_left());
        drop(regex);
        assert_eq!([first.memory_left(), second.memory_left()], [AMPLE; 2]);
    }
}
