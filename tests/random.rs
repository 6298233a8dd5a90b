//! Random stages: their distributions, and what a seed stands for.

use retina_regex::testing::cases;

use std::collections::HashMap;

use retina::{Options, Program};

const RUNS: usize = 3000;

fn outputs(program: &str, input: &str, options: &Options, runs: usize) -> Vec<String> {
    let program = Program::compile(program).unwrap();
    let mut runner = program.runner(options);
    let run = |_| {
        let mut output = Vec::new();
        runner.run(input, &mut output).unwrap();
        String::from_utf8(output).unwrap()
    };
    (0..runs).map(run).collect()
}

/// Each listed output, and all the others together, must come within five standard deviations of its chance.
fn distribution_fault(program: &str, input: &str, chances: &[(&str, f64)]) -> Option<String> {
    let mut seen: HashMap<String, f64> = HashMap::new();
    for output in outputs(program, input, &Options::new().seed(1), RUNS) {
        *seen.entry(output).or_default() += 1.0 / RUNS as f64;
    }
    let mut shares: Vec<_> =
        chances.iter().map(|&(output, chance)| (output, chance, seen.remove(output).unwrap_or(0.0))).collect();
    let listed: f64 = chances.iter().map(|(_, chance)| chance).sum();
    shares.push(("anything else", (1.0 - listed).max(0.0), seen.values().sum()));
    shares.into_iter().find_map(|(output, chance, share)| {
        let tolerance = 5.0 * (chance * (1.0 - chance) / RUNS as f64).sqrt() + 1e-9;
        ((share - chance).abs() > tolerance).then(|| format!("{output:?} has the share {share}, not {chance}"))
    })
}

#[test]
fn choices_are_uniform() {
    let permutations = "abc acb bac bca cab cba";
    let cases = [
        ("O?`.", "abc", permutations),
        ("V?`", "abc", permutations),
        ("N?`\\d", "123", "123 132 213 231 312 321"),
        ("V?, ,2,`", "a-b", "a-b b-a"),
        ("L@`.", "abc", "a b c"),
        ("@`.\nx", "abc", "xbc axc abx"),
        ("D?`\\w", "a1a2a", "a12 1a2 12a"),
        ("G?`\\d", "a1\nb\nc2", "a1 c2"),
        ("A?`\\d", "1\n2\n3", "2\n3 1\n3 1\n2"),
        ("S?`,", "a,b,c,d", "a b c d"),
        ("?%`.\nx", "a\nb\nc", "x\nb\nc a\nx\nc a\nb\nx"),
        ("@%C`a", "a\na\na", "1\n2 2\n1"),
        ("@/./_K`x", "abc", "xbc axc abx"),
        ("?&K`b", "a", "a b"),
        ("?(K`a\nK`b\nK`c", "", "a b c"),
        (".?>K`a", "", "a "),
        ("(.)+\n$?1", "abc", "a b c"),
        ("(.)(.)(.)\n$?&", "abc", "a b c"),
        ("~K`L@`.", "abc", "a b c"),
    ];
    for (program, input, outputs) in cases {
        let chance = 1.0 / outputs.split(' ').count() as f64;
        let chances: Vec<_> = outputs.split(' ').map(|output| (output, chance)).collect();
        assert_eq!(distribution_fault(program, input, &chances), None, "{program}");
    }
}

#[test]
fn a_random_loop_tosses_a_coin_before_each_round() {
    assert_eq!(distribution_fault("?+`$\nx", "", &[("", 0.5), ("x", 0.25), ("xx", 0.125), ("xxx", 0.0625)]), None);
}

#[test]
fn successive_choices_are_independent() {
    let chances = ["aa", "ab", "ba", "bb"].map(|output| (output, 0.25));
    assert_eq!(distribution_fault("(.)+\n$?1$?1", "ab", &chances), None);
}

#[test]
#[ignore = "needs the external cases"]
fn external_distributions() {
    cases::check_all(&cases::external("retina-1.2-random.jsonl"), |case| {
        let outcomes = case["outcomes"].as_object().unwrap().iter();
        let chances: Vec<_> = outcomes.map(|(output, chance)| (&**output, chance.as_f64().unwrap())).collect();
        distribution_fault(case["program"].as_str().unwrap(), case["input"].as_str().unwrap(), &chances)
    });
}

#[test]
fn runs_without_a_seed_differ() {
    let shuffled = || outputs("V?`", "abcdefghijklmnopqrstuvwxyz", &Options::new(), 1);
    assert_ne!(shuffled(), shuffled());
}

/// The outputs are those of release 0.1.0.
#[test]
fn a_seed_gives_what_it_always_has() {
    let cases = [
        ("O?`.", "abcdefghij", ["ejadfihcgb", "diafbehcjg"]),
        ("V?`", "abcdefghij", ["ejadfihcgb", "diafbehcjg"]),
        ("V?, 1,2,`", "abcdefghij", ["ajcdebghif", "ahcfebgjid"]),
        ("L@`.", "abcdefghij", ["g", "a"]),
        ("D?`.", "abcabcabca", ["cba", "bac"]),
        ("G?`.", "a\nb\nc\nd\ne", ["d", "a"]),
        ("S?`,", "a,b,c,d,e", ["d", "a"]),
        ("_@/./`.\nx", "abcde", ["abcxe", "xbcde"]),
        ("-12+?&`$\nx", "", ["xxxxx", "xxxxxx"]),
        ("-6+?+`$\nx", "", ["xxxxxxx", "xxx"]),
        ("-9+?(`$\na\n$\nb\n$\nc", "", ["bbacacccb", "aababbaca"]),
        (".-9+?>`$\nx", "", ["xxxxxxxxxxxxxxxxxxxxxxxx", "xxxxxxxxxxxx"]),
        ("(.)+\n$?1$?1$?1$?1$?1$?1", "abcdef", ["ddbeae", "aadbdd"]),
        ("(.)(.)(.)\n$?&$?&$?&$?&$?&", "abc", ["bbaca", "aabab"]),
        ("?%`.\nx", "a\nb\nc\nd", ["a\nb\nx\nd", "x\nb\nc\nd"]),
        ("@%`^\n>", "a\nb\nc\nd", [">a\nb\n>c\nd", ">a\n>b\nc\nd"]),
    ];
    for (program, input, expected) in cases {
        let seeded = [1, u64::MAX].map(|seed| outputs(program, input, &Options::new().seed(seed), 1).remove(0));
        assert_eq!(seeded, expected, "{program}");
    }
}
