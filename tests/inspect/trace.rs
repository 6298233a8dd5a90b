//! `--trace`

use std::process::Stdio;

use serde_json::{Value, json};

use crate::common;
use crate::inspect::{OLD, assert_has, cases, retina};

fn events(name: &str, program: &str, input: &str) -> Vec<Value> {
    let trace = retina(&["--trace=json", "--seed=1"], program, input).stderr;
    trace
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|event| event["event"] == name)
        .collect()
}

#[test]
fn a_counted_loop_says_that_it_stopped_early() {
    let expected = r#"line 1: loop  "$+0"+
  round 1
    line 1: replace  "$+0"+`5
      before "5"
      match  0..1 "5"
      after  "6"  (1 match)
  round 2
    line 1: replace  "$+0"+`5
      before "6"
      unchanged  (0 matches)
  loop ended after 2 of 5 rounds: the last round changed nothing (a negative count runs every round)
"#;
    let run = retina(&["--trace"], "\"$+0\"+`5\n6", "5");
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (Some(0), "6", expected));
}

#[test]
fn every_loop_says_why_it_ended() {
    for (options, reason, words) in [
        ("", "unchanged", "3 rounds: the last round changed nothing\n"),
        ("1", "count", "1 round: it reached its count"),
        ("/aa/", "condition", "2 rounds: its regex condition"),
        ("?", "chance", "a coin toss"),
    ] {
        let program = format!("{options}+`aa\na");
        assert_eq!(events("loop_end", &program, "aaaa")[0]["reason"], reason);
        assert_has(&retina(&["--trace", "--seed=1"], &program, "aaaa").stderr, &[words]);
    }
}

#[test]
fn an_eval_shows_its_source_and_the_stages_of_that() {
    // `$$&` was meant.
    let program = "~`.+\n.¶<$&>";
    let nested = "  generated source\n    1 | .\n    2 | <ab>\n    generated line 1: replace  .\n      before \"ab\"\n";
    assert_has(&retina(&["--trace"], program, "ab").stderr, &[nested]);
    assert_eq!(events("generated", program, "ab")[0]["program"], ".\n<ab>");
    let inner = &events("leave", program, "ab")[1];
    assert_eq!(json!([inner["generated"], inner["depth"], inner["after"]]), json!([true, 1, "<ab><ab>"]));
}

#[test]
fn json_gives_the_line_the_round_and_both_texts() {
    let second = &events("leave", "#!/bin/retina\n## Halve\n+`aa\na\n", "aaaa")[1];
    let keys = ["line", "type", "round", "before", "after", "matches", "changed"];
    assert_eq!(json!(keys.map(|key| &second[key])), json!([3, "replace", 2, "aa", "a", 1, true]));
}

#[test]
fn each_match_is_shown_with_its_captures() {
    let (program, input) = ("(?<key>\\w)+=(\\d)(!)?\n$1", "ab=1 😀c=2");
    let expected = r#"line 1: replace  (?<key>\w)+=(\d)(!)?
  before "ab=1 😀c=2"
  match  0..4 "ab=1"  1: 3..4 "1"  key: 0..1 "a", 1..2 "b"
  match  7..10 "c=2"  1: 9..10 "2"  key: 7..8 "c"
  after  "1 😀2"  (2 matches)
"#;
    assert_eq!(retina(&["--trace"], program, input).stderr, expected);
    let found = &events("matches", program, input)[0];
    let groups = json!([
        { "number": 1, "name": "1", "captures": [{ "start": 9, "end": 10, "text": "2" }] },
        { "number": 3, "name": "key", "captures": [{ "start": 7, "end": 8, "text": "c" }] },
    ]);
    assert_eq!(found["matches"][1], json!({ "start": 7, "end": 10, "text": "c=2", "groups": groups }));
    assert_eq!((&found["count"], &events("leave", program, input)[0]["matches"]), (&2.into(), &2.into()));
}

#[test]
fn the_matches_are_those_that_the_stage_works_on() {
    let describe = |found: &Value| {
        let captures =
            found["groups"].as_array().unwrap().iter().flat_map(|group| group["captures"].as_array().unwrap());
        let texts: Vec<_> = [found].into_iter().chain(captures).map(|place| place["text"].as_str().unwrap()).collect();
        format!("{}:{}", found["start"], texts.join("/"))
    };
    for (program, input, expected) in [
        ("1,`(\\d)\nx", "1 2 3", "2:2/2 4:3/3"),
        ("rL`(\\w)+", "ab c", "0:ab/b/a 3:c/c"),
        ("=`(,)\nx", "a,b", "0:a 2:b"),
        ("#-2`(a)\n$#1\n(b)(c)\n$#&", "bca", "0:bc/b/c 2:a/a"),
        ("S`(,)", "a,b", "1:,/,"),
        ("S!-`(,)", "a,b", "1:,/,"),
        ("wL`(a)+", "aa", "0:a/a 0:aa/a/a 1:a/a"),
        (":C`xay", "(a)", "1:a/a"),
        ("G`(b)", "a\nb", "2:b/b"),
        ("T`a`b", "ca", "0:ca"),
        ("~K`C`(a)", "ba", "1:a/a"),
        ("C`z", "a", ""),
    ] {
        let found = &events("matches", program, input)[0]["matches"];
        assert_eq!(found.as_array().unwrap().iter().map(describe).collect::<Vec<_>>().join(" "), expected, "{program}");
    }
}

#[test]
fn only_so_many_matches_and_captures_are_shown() {
    let input = "a".repeat(30_000);
    let many = &events("matches", "C`a", &input)[0];
    assert_eq!((&many["count"], many["matches"].as_array().unwrap().len()), (&30_000.into(), 1000));
    let deep = &events("matches", "C`(a)+", &input)[0]["matches"][0]["groups"][0]["captures"];
    assert_eq!((deep.as_array().unwrap().len(), &deep[9999]["end"]), (10_000, &30_000.into()));
    for (program, cut) in [("C`a", "and 29992 more"), ("C`(a)+", "1: ..., 29992..29993")] {
        let trace = retina(&["--trace"], program, &input).stderr;
        assert!(trace.contains(cut) && trace.len() < 600, "{trace}");
    }
}

#[test]
fn a_long_text_is_shown_around_its_first_change() {
    let input = format!("{0}b{0}", "a".repeat(5000));
    let trace = retina(&["--trace"], "b\ncc", &input).stderr;
    assert_has(&trace, &["before ...\"aaa", "aabaa", "aaccaa", "\"... (10002 characters)"]);
    assert!(trace.len() < 450);
    assert_eq!(events("leave", "b\ncc", &input)[0]["offset"], 4980);
}

#[test]
fn compounds_tell_what_their_stages_do_not() {
    let trace = retina(&["--trace"], "/z/&K`x\n%C`.\n(", "a\nbc").stderr;
    assert_has(&trace, &["skipped: no stage inside ran", "  result \"1\\n2\"", "  failed\n", "error: invalid regex"]);
}

#[test]
fn the_old_dialect_is_traced_in_its_own_terms() {
    let run = retina(&["--trace", OLD], "+`aa\na\nM`a", "aa");
    assert_eq!(run.stdout, "1\n");
    assert_has(&run.stderr, &["line 1: loop", "loop ended after 2 rounds", "line 3: match  M`a"]);
}

#[test]
fn watching_changes_no_output() {
    let sample: Vec<Value> = cases::own("programs-realistic.jsonl").into_iter().step_by(4).collect();
    cases::check_all(&sample, |case| {
        let field = |name: &str| case[name].as_str().unwrap();
        let output = retina(&["--trace=json", "--profile"], field("program"), field("input")).stdout;
        (output != field("output")).then_some(output)
    });
}

fn closed_pipe() -> std::io::PipeWriter {
    std::io::pipe().unwrap().1
}

#[test]
fn a_run_outlasts_the_reader_of_its_trace() {
    let output = common::retina(&["--trace", "--profile", "-e", "K`done"]).stderr(closed_pipe()).output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"done"[..]));
}

#[cfg(unix)]
#[test]
fn an_endless_run_ends_with_the_reader_of_both_streams() {
    let pipe = closed_pipe();
    let mut endless = common::retina(&["--trace", "--max-steps=1000000", "-e", "//+G`"]);
    endless.stdin(Stdio::null());
    assert_eq!(endless.stdout(pipe.try_clone().unwrap()).stderr(pipe).status().unwrap().code(), Some(0));
}

#[test]
fn check_and_explain_outlast_their_readers() {
    for words in [&["check"][..], &["check", "--json"], &["explain"], &["explain", "--json"]] {
        let status = common::retina(words).args(["-e", "Cz`a"]).stdout(closed_pipe()).stderr(closed_pipe()).status();
        assert_eq!(status.unwrap().code(), Some(0), "{words:?}");
    }
}
