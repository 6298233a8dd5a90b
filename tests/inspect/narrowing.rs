//! `--trace-line`, `--trace-full`, `--stop-at`, and the working text at a limit.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use retina::{Options, Program};

use crate::common::Folder;
use crate::inspect::{OLD, assert_has, retina};

const LOOP: &str = "{0`a\nb\n)T`b`c\nC`c";

#[test]
fn a_trace_of_some_lines_says_which_run_and_round_it_shows() {
    let expected = r#"line 3: transliterate  )T`b`c  (run 1, in round 1)
  before "b"
  match  0..1 "b"
  after  "c"  (1 match)
line 3: transliterate  )T`b`c  (run 2, in round 2)
  before "c"
  match  0..1 "c"
  unchanged  (1 match)
"#;
    let run = retina(&["--trace-line", "3"], LOOP, "a");
    assert_eq!((&*run.stdout, &*run.stderr), ("1", expected));
}

#[test]
fn any_line_of_a_stage_names_it() {
    let lines = |flags: &[&str], program: &str| {
        let trace = retina(&[&["--trace=json"], flags].concat(), program, "a").stderr;
        let events = trace.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let atomic = events.filter(|event| event["event"] == "matches");
        atomic
            .map(|event| format!("{}{}", event["line"], if event["generated"] == true { "g" } else { "" }))
            .collect::<Vec<_>>()
    };
    let script = "#!retina\n## Note\na\nb\nO`\n~`b\nC`a\nG`\n";
    assert_eq!(lines(&["--trace-line=4"], script), ["3"]);
    assert_eq!(lines(&["--trace-line=1-3,8"], script), ["3", "8"]);
    assert_eq!(lines(&["--trace-line=5", "--trace-line=7"], script), ["5", "6", "1g"]);
    assert_eq!(lines(&[OLD, "--trace-line=3-99"], "a\nb\nb"), ["3"]);
}

#[test]
fn a_line_without_a_stage_is_wrong_usage() {
    let script = "#!retina\n## Note\na\n";
    retina(&["--trace-line=2,3"], script, "").exits(2).says(&["--trace-line: the program has no stage on line 2"]);
    retina(&["--stop-at=9"], script, "").exits(2).says(&["--stop-at: the program has no stage on line 9"]);
    for flag in
        ["--trace-line=0", "--trace-line=3-2", "--trace-line=", "--trace-line=a", "--stop-at=3:0", "--stop-at=3-4"]
    {
        retina(&[flag], script, "").exits(2).says(&["expected a line"]);
    }
}

#[test]
fn a_full_trace_cuts_nothing_and_shows_a_grid_as_one() {
    let grid = "  before 3 lines\n    |#. |\n    |\\t#|\n    ||\n  match  1..2 \".\"\n  after  3 lines  (1 match)\n    |#o |\n";
    assert_has(&retina(&["--trace-full"], "\\.\no", "#. \n\t#\n").stderr, &[grid]);
    let long = "a".repeat(5000);
    let trace = retina(&["--trace-full"], "~`a+\nK`$&", &long).stderr;
    assert!(!trace.contains("characters)") && trace.matches(&long).count() == 5, "{trace}");
    assert_has(&retina(&["--trace=json", "--trace-full"], "a+\nb", &long).stderr, &[&format!("\"before\":\"{long}\"")]);
}

#[test]
fn a_run_stops_before_the_counted_run_of_a_stage() {
    for (stop, text) in [("1", "aa"), ("2:2", "ca"), ("3", "ba"), ("3:2", "cb"), ("4", "cc")] {
        retina(&["--stop-at", stop], LOOP, "aa").gives(text);
    }
    retina(&["-l", "--stop-at=2"], ">K`a\n(", "").gives("aa\n");
    retina(&["-n", "--stop-at=1:2"], "C`.", "a\nbc\nd\n").gives("1\nbc\n");
    retina(&["--stop-at=1:2"], "%C`.", "a\nbc\nd").gives("bc");
    retina(&["--stop-at=1:1000"], "+`$\nx", "").gives("x".repeat(999));
    let traced = retina(&["--trace", "--stop-at=3"], LOOP, "a");
    assert!(traced.stderr.ends_with("after  \"b\"  (1 match)\n"), "{}", traced.stderr);
}

#[test]
fn a_stop_that_is_not_reached_is_told() {
    retina(&["--stop-at=3:9"], LOOP, "aa").exits(0).prints("2").says(&["line 3 ran only 3 times"]);
    retina(&["--stop-at=1"], "/x/&K`a", "b").exits(0).prints("b").says(&["line 1 never ran"]);
}

#[test]
fn a_stopped_run_replaces_no_file() {
    let folder = Folder::of(&[("p.ret", LOOP), ("text", "aa")]);
    folder.run(&["-i", "--stop-at=3", "p.ret", "text"], "").exits(2).says(&["--stop-at"]);
    folder.holds("text", "aa");
}

#[test]
fn a_step_limit_shows_the_working_text() {
    retina(&["--max-steps=3"], "+`$\nx", "\u{1b}").exits(1).says(&[r#"the working text was "\u{1b}xx""#]);
    let report = |program: &str, input: &str, steps| {
        let program = Program::compile(program).unwrap();
        program.runner(&Options::new().max_steps(steps)).run(input, &mut Vec::new()).unwrap_err().report("p", false)
    };
    // A loop on a long text, and a repetition that is only counted, never hold their text in one piece.
    assert_has(&report("+`xa\nbx", &format!("x{}", "a".repeat(99_999)), 151), &[&format!("\"{}xaaa", "b".repeat(150))]);
    assert_has(&report("\\d+\n*\nC`_", "5000 b", 1), &["had 5002 characters, and began \"_"]);
}

#[test]
fn a_timeout_shows_the_working_text() {
    retina(&["--timeout=0.05"], "/^/+K`ab", "ab").exits(1).says(&["timed out", r#"the working text was "ab""#]);
    for program in [
        "/^/+`b\nb",
        "/b$/+O`.",
        "/^/+%`c\nd",
        "/^/+/a/_`c\nd",
        "/^/+~K`G`",
        "/^/+T`a`a",
        "/^/+>G`",
        "/^/+\"$&\"+G`",
        r"/^/+*C`(.+)\1\b",
    ] {
        let program = Program::compile(program).unwrap();
        for (len, looks) in [1, 3000].into_iter().flat_map(|len| (0..12).map(move |looks| (len, looks))) {
            let now = AtomicU64::new(0);
            let options = Options::new().clock(move || Duration::from_secs(now.fetch_add(1, Ordering::Relaxed)));
            let mut runner = program.runner(&options.timeout(Duration::from_secs(looks)));
            let error = runner.run(&"ab".repeat(len), &mut Vec::new()).unwrap_err();
            // Time can also run out while the input is read.
            let expected = if error.position().is_some() { "the working text" } else { "timed out after 0ns" };
            assert_has(&error.report("p", false), &[expected]);
        }
    }
}
