//! `check` and `explain` on every conformance program, on garbage and on giants.

use std::path::Path;

use retina::{Dialect, Options, Program, Source, inspect};
use serde_json::Value;

use crate::common::{self, Outcome};
use crate::inspect::{OLD, cases, diagnostics, retina};

fn programs(cases: &[Value]) -> Vec<&str> {
    cases.iter().map(|case| case["program"].as_str().unwrap()).collect()
}

/// Whether a run on the case's input never comes to a stage on this line.
fn never_reaches(case: &Value, program: &Program, line: usize) -> bool {
    let mut is_reached = false;
    let on_event = |stage: inspect::RunningStage<'_>, _: &_| {
        is_reached |= !stage.is_generated() && !stage.is_compound() && stage.line() == line;
    };
    inspect::watch(program, &Options::new(), on_event).run(case["input"].as_str().unwrap(), &mut Vec::new()).unwrap();
    !is_reached
}

/// Returns how many valid cases have a bad regex all the same. That is an error, but one that their input avoids.
fn check_and_explain(cases: &[Value], dialect: Dialect) -> usize {
    let mut lucky = 0;
    let valid: Vec<&Value> = cases.iter().filter(|case| case.get("error").is_none()).collect();
    assert!(!valid.is_empty());
    for case in valid {
        let source = Source::new(case["program"].as_str().unwrap()).with_dialect(dialect);
        let program = Program::new(&source).unwrap();
        assert!(inspect::explain(&program).iter().all(|stage| !stage.summary.is_empty()), "{case}");
        let errors: Vec<_> = inspect::check(&source).into_iter().filter(|found| found.is_error()).collect();
        for error in &errors {
            assert!(error.code() == "invalid-regex" && never_reaches(case, &program, error.position().0), "{case}");
        }
        lucky += usize::from(!errors.is_empty());
    }
    lucky
}

#[test]
fn valid_programs_have_no_errors_in_the_stages_that_they_run() {
    let own = |name, dialect| check_and_explain(&cases::own(name), dialect);
    assert_eq!(own("programs-realistic.jsonl", Dialect::V1_2), 0);
    assert_eq!(own("programs-failures.jsonl", Dialect::V1_2), 0);
    assert_eq!(own("programs-corners.jsonl", Dialect::V1_2), 1);
    assert_eq!(own("programs-generated.jsonl", Dialect::V1_2), 3);
    assert_eq!(own("dialect-0.8.2-generated.jsonl", Dialect::V0_8_2), 0);
}

#[test]
#[ignore = "needs the external cases"]
fn so_do_the_external_programs() {
    for (name, dialect) in [("retina-1.2.jsonl", Dialect::V1_2), ("retina-0.8.2.jsonl", Dialect::V0_8_2)] {
        assert_eq!(check_and_explain(&cases::external(name), dialect), 0);
    }
}

#[test]
fn realistic_and_bundled_programs_have_no_warnings() {
    assert_eq!(diagnostics(&[], &programs(&cases::own("programs-realistic.jsonl"))).concat(), [] as [Value; 0]);

    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("programs")];
    let mut check = common::retina(&["check", "--deny-warnings"]);
    while let Some(path) = pending.pop() {
        pending.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        check.args(path.extension().is_some_and(|extension| extension == "ret").then_some(&path));
    }
    Outcome::of(&mut check, "").gives("");
}

#[test]
fn garbage_is_checked_and_explained() {
    let pieces: Vec<&str> =
        "` ` ` ` \n \n \n ( ) { } + % * _ & ~ < > ; \\ $ $ $* $( ${ $+ $- $1 0 1 2 - , ^ ? @ = : . ! # \" ' / [ ] | \
        T Y K L S G O M C R a i r e y o d l v w ¶ ٣ 😀 \r \u{1b} é 99999999999999999999 \\k<a> ${a} $a $o $c $t s/ (? \\x{ \\p n"
            .split(' ')
            .collect();
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..10_000 {
        let text: String = (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        for dialect in [Dialect::V1_2, Dialect::V0_8_2] {
            let source = Source::new(&text).with_dialect(dialect).with_extensions(random.bool());
            let source = source.with_argument("a=*".parse().unwrap());
            let len = text.encode_utf16().count();
            let tokens = inspect::tokens(&source);
            assert!(tokens.is_sorted_by(|left, right| left.range.end <= right.range.start), "{text:?}");
            assert!(tokens.iter().all(|token| !token.range.is_empty() && token.range.end <= len), "{text:?}");
            assert_eq!(inspect::line_roles(&source).len(), text.split('\n').count(), "{text:?}");
            let description = inspect::describe_at(&source, random.usize(..=len));
            assert!(description.is_none_or(|description| description.range.end <= len), "{text:?}");
            let found = inspect::check(&source);
            let ranges = found
                .iter()
                .flat_map(|found| found.fix().map(|fix| fix.range.clone()).into_iter().chain([found.range()]));
            assert!(ranges.into_iter().all(|range| range.start <= range.end && range.end <= len), "{text:?}");
            let fixed = inspect::fix(&source);
            assert!(fixed.left.iter().all(|found| found.fix().is_none_or(|fix| !fix.is_safe)), "{text:?}");
            let reports: String = found.iter().map(|found| found.report("garbage", false)).collect();
            assert!(!reports.contains(['\u{1b}', '\r']), "{text:?}");
            match inspect::explain_source(&source, true) {
                Ok((_, stages)) => assert!(!stages.is_empty(), "{text:?}"),
                Err(_) => assert!(found.iter().any(|found| found.is_error()), "{text:?}"),
            }
        }
    }
}

/// At these sizes a quadratic step would keep the test from ending.
#[test]
fn giants_are_checked_and_explained() {
    let giants = [
        ("i(".repeat(5000) + "C`a", 0),
        ("i(C`a\n".repeat(4999) + "C`a", 0),
        ("+".repeat(5001) + "C`a", 1),
        ("(".repeat(5000) + &")".repeat(5000), 0),
        ("(".repeat(5001), 1),
        (format!("a\n{}", "$(1*".repeat(5000)), 0),
        (format!("a\n{}", "$^".repeat(5000)), 0),
        (format!("a\n{}", "😀$2$+9$1*,\\1".repeat(10_000)), 0),
        ("zy1 ".repeat(20_000) + "`a\nb", 0),
        ("/\\".repeat(50_000) + "C`a", 1),
        (format!("T`{0}`{0}", "ad_".repeat(20_000)), 0),
        ("Cz`(\n".repeat(5000), 1),
        (format!("a\n{}", "$Uab\\n a*b $t ".repeat(10_000)), 0),
        (format!("C`{}", "[😀]😀+".repeat(10_000)), 0),
        ("L".repeat(20_000) + "+`a\nb", 0),
        (format!("=#5000`{}{}", "(a)\n".repeat(5000), "$<2".repeat(5000)), 0),
    ];
    for (program, status) in &giants {
        for words in [&["check"][..], &["explain"]] {
            let run = retina(words, program, "");
            assert_eq!(run.status, Some(*status), "{words:?} {}", program.chars().take(30).collect::<String>());
            assert!(run.stdout.len() + run.stderr.len() < 5 << 20);
        }
        assert!(retina(&["check", OLD], program, "").status.unwrap() < 2);
    }
    for (program, status) in [&giants[3], &giants[5], &giants[7], &giants[13]] {
        assert_eq!(retina(&["explain", "--regex"], program, "").status, Some(*status));
    }
    let deep = retina(&["--trace", "--profile"], &giants[0].0, "a");
    assert_eq!((deep.status, &*deep.stdout), (Some(0), "1"));
}

#[test]
fn a_program_that_is_too_large_is_refused_at_once() {
    for program in ["\n".repeat(1_000_000), "a".repeat(5_000_000), ("+".repeat(1000) + "G`\n").repeat(1000)] {
        for words in [&["check"][..], &["explain"], &["share", "--explain"]] {
            retina(words, &program, "").exits(1).says(&["too large to check or explain"]);
        }
    }
    let source = Source::new(format!("K`{}", "a".repeat(5_000_000)));
    assert_eq!(inspect::check(&source).iter().map(|found| found.code()).collect::<Vec<_>>(), ["too-large"]);
    assert_eq!(inspect::explain(&Program::new(&source).unwrap())[0].stage_type, "too-large");
}
