//! Whole searches, on one thread and by a clock that counts how often it is read.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::golf::bench::Bench;
use crate::golf::hazards::Hazards;
use crate::golf::layout::source_of;
use crate::golf::{Clock, Evidence, Golfer, Outcome, Task, Trust};
use crate::harness::{CaseFile, Generator};
use crate::{Dialect, Options, Program};

/// It goes on by `tick` microseconds whenever it is read.
fn clock(tick: Arc<AtomicU64>) -> Clock {
    let now = AtomicU64::new(0);
    Arc::new(move || Duration::from_micros(now.fetch_add(tick.load(Relaxed), Relaxed)))
}

fn golf(code: &str, dialect: Dialect, cases: &str) -> Outcome {
    let CaseFile { cases, generate, .. } = CaseFile::parse(cases.as_bytes()).unwrap();
    let task = Task { code: code.into(), dialect, cases, generate, time: Duration::from_secs(10), seed: 0 };
    // The search does far more between two readings than drawing and confirming do.
    let tick = Arc::new(AtomicU64::new(20));
    let golfer = Golfer::new(&task, clock(tick.clone()), Arc::default()).unwrap();
    tick.store(1200, Relaxed);
    golfer.work(0, 1, &|| {});
    tick.store(100, Relaxed);
    let outcome = golfer.finish();
    assert_eq!(outcome.steps.iter().map(|step| step.saved).sum::<usize>(), outcome.original_bytes - outcome.bytes);
    outcome
}

fn assert_agrees(given: &str, found: &str, dialect: Dialect, regex: &str) {
    let [given, found_program] = [given, found].map(|code| Program::new(&source_of(code, dialect)).unwrap());
    for input in Generator::new(regex, &Options::new()).unwrap().inputs(99).take(1500).map(Result::unwrap) {
        assert_eq!(given.run(&input).unwrap(), found_program.run(&input).unwrap(), "{found:?} on {input:?}");
    }
}

#[test]
fn a_search_finds_what_depends_on_the_inputs() {
    for (code, dialect, regex, most) in [
        ("[0-9]+\n$&*1\nC`1", Dialect::V1_2, r"\d\d?( \d\d?)*", 7),
        ("[0-9]+\n$&$*x\nx+\n$.&", Dialect::V0_8_2, r"[1-9]\d?", 3),
        ("T`A-Z`a-z\n[^aeiou]\n\n.*\n$.&", Dialect::V1_2, "[a-zA-Z]*", 20),
        ("{`\\(\\)\n\n}`\\[\\]\n\nC`\\A\\z", Dialect::V1_2, "[][()]{0,8}", 14),
    ] {
        let outcome = golf(code, dialect, &format!("generate = '{regex}'"));
        assert!(outcome.bytes <= most, "{outcome:#?}");
        assert!(outcome.steps.iter().any(|step| step.trust == Trust::Generated));
        outcome.steps.iter().for_each(|step| assert_agrees(code, &step.program, dialect, regex));
    }
}

/// Hardly any draw is a palindrome of seven letters or more, or 1000.
#[test]
fn inputs_that_are_seldom_drawn_are_hunted_down() {
    for (code, regex, rare) in
        [("^(.)(.)(.).?\\3\\2\\1$\nyes", "[a-z]{6,7}", "abcdcba"), ("^1000$\nM", r"[1-9]\d{0,7}", "1000")]
    {
        let outcome = golf(code, Dialect::V1_2, &format!("generate = '{regex}'"));
        let run = |code: &str| Program::compile(code).unwrap().run(rare).unwrap();
        assert_eq!(run(&outcome.program), run(code), "{outcome:#?}");
    }
}

#[test]
fn few_inputs_are_all_tried() {
    let outcome = golf("\\d+\n*\nC`^(__)+$", Dialect::V1_2, r"generate = '[1-9]\d?'");
    assert_eq!(outcome.evidence, Evidence::Generated { inputs: 99, are_all: true, left_out: 0 });
}

#[test]
fn truthy_cases_let_any_positive_number_pass() {
    let cases = |expected| format!("generate = '[ab]*'\ncase = [{{ input = 'aba', {expected} }}]");
    assert_eq!(golf("^.*a", Dialect::V1_2, &cases("truthy = true")).program, "a");
    assert!(golf("^.*a", Dialect::V1_2, &cases("output = '1'")).bytes > 1);
}

#[test]
fn a_random_program_gets_only_the_steps_that_always_hold() {
    for code in ["O?`[a]|[0-9]", "~K`O?`[0-9]", "(.)+[0-9]\n$?1"] {
        let outcome = golf(code, Dialect::V1_2, "generate = '1+'");
        assert_eq!(outcome.evidence, Evidence::Random);
        assert!(outcome.program.contains("[0-9]") || outcome.program.contains("[0-9a]"), "{outcome:#?}");
    }
}

fn bench() -> Bench {
    Bench::new(Dialect::V1_2, clock(Arc::default()), &Options::new())
}

fn passes(given: &str, candidate: &str, input: &str) -> bool {
    let mut bench = bench();
    let [given, candidate] = [given, candidate].map(|code| bench.compile(code.into()).unwrap());
    let example = bench.example(&given, input.into(), Duration::from_secs(60)).unwrap();
    bench.passes(&candidate, &example)
}

#[test]
fn a_candidate_may_not_be_slow_or_crash_in_the_original() {
    let letters = "a".repeat(30);
    assert!(passes("^a+b", "^(a)+b", &letters) && !passes("^a+b", "^(a+)+b", &letters));
    assert!(passes("K`0", "P`a\nK`0", "a") && !passes("K`0", "P`x\nK`0", "a"));
    assert!(passes("K`0", "Y`a`b\nK`0", "a") && !passes("K`0", "Y`a`b\nK`0", ""));
    assert!(passes("[iIİ]", "i`i", "I") && !passes("[iIİ]", "i`i", "İ"));
    assert!(!passes("K`0", "~K`K`0¶a¶$.()", ""));
    assert!(passes(".+\n*\n_", ".+\n*\n.", "999999") && !passes(".+\n*\n_", ".+\n*\n..", "999999"));
}

#[test]
fn what_runs_differently_in_the_original_is_a_hazard() {
    let hazards = |code: &str| bench().compile(code.into()).unwrap().hazards();
    for code in [
        "a\n$.()",
        "a\n$?&",
        "a\n$2147483648",
        "L,99999999999`.",
        "/,/r%`.+",
        "P\"\"`a",
        "axC`a#c",
        "C$`a\nb",
        "#!retina\na",
        "a\r",
        "(a)?(?(1)b)c",
        r"(?i:a)|\p{Lu}",
        "i`[Ö-Ø]",
        "a(?:b?)+?",
        "(a()+?)b",
        "r`(a)(?<2-1>b)",
        "[[:alpha:]]",
        r"[+-\-]",
        r"ei`\w",
        "(?>b+){2}",
        "(?<-1>.+a|(c+))",
        r"i`\P{IsBasicLatin}",
        "/a/&`(",
    ] {
        assert!(!hazards(code).is_empty(), "{code}");
    }
    for code in [r"i`^(.)*.?(?<-1>\1)*(?(1)^)$", "(.+?)a*?\n$.(*$1", r"T`l`L`\b."] {
        assert_eq!(hazards(code), Hazards::empty(), "{code}");
    }
}
