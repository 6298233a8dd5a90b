//! `--profile`

use crate::inspect::{OLD, assert_has, retina};

/// The line, runs and matches of the first row whose stage has this text.
fn counts<'a>(profile: &'a str, stage: &str) -> Vec<&'a str> {
    profile.lines().find(|row| row.contains(stage)).unwrap().split_whitespace().take(3).collect()
}

#[test]
fn each_stage_has_its_runs_matches_and_time() {
    let run = retina(&["--profile"], "#!/bin/retina\n## Halve\n+`aa\na\n%G`a\n", "aaaa\nb");
    assert_eq!(run.stdout, "a\n");
    assert_has(
        &run.stderr,
        &["profile of p.ret", "line  runs  matches  own ms  share  total ms  stage", "slowest: line "],
    );
    assert_eq!(counts(&run.stderr, "loop"), ["3", "1", "-"]);
    assert_eq!(counts(&run.stderr, "replace"), ["3", "3", "3"]);
    assert_eq!(counts(&run.stderr, "grep"), ["5", "2", "1"]);
    let shares = run.stderr.split_whitespace().filter_map(|cell| cell.strip_suffix('%')?.parse::<u32>().ok());
    assert!((97..=103).contains(&shares.sum::<u32>()), "{}", run.stderr);
}

#[test]
fn each_stage_names_the_tiers_that_its_own_regexes_used() {
    let input = "a".repeat(40) + "b";
    let profile = retina(&["--profile"], "/(a)\\1/&*C`^(a+)+$\nK`x", &input).stderr;
    let column = profile.lines().nth(1).unwrap().find("search").unwrap();
    let tiers = |stage| profile.lines().find(|row| row.contains(stage)).unwrap().get(column..).unwrap_or("");
    assert_eq!([tiers("conditional"), tiers("dry-run"), tiers("constant")], ["interpreter", "", ""], "{profile}");
    assert!(tiers("count").contains("memo") || tiers("count").contains("automaton"), "{profile}");
}

#[test]
fn a_run_that_is_stopped_has_a_profile_too() {
    let run = retina(&["--profile", "--max-steps=100", OLD], "+`$\nx", "");
    assert_eq!((run.status, counts(&run.stderr, "replace  +")), (Some(1), vec!["1", "100", "99"]));
}

#[test]
fn the_runs_of_each_line_add_up() {
    assert_eq!(counts(&retina(&["--profile", "-n"], "a", "aa\na\nb\n").stderr, "count"), ["1", "3", "3"]);
}

#[test]
fn generated_programs_share_a_bounded_number_of_rows() {
    let numbers: String = (1..=3000).map(|number| format!("{number}\n")).collect();
    let distinct = retina(&["--profile"], "%~`.+\nC`$&", numbers.trim_end()).stderr;
    assert_eq!(counts(&distinct, "generated line 1: count"), ["1", "3000", "3000"]);
    assert!(distinct.lines().count() < 12, "{distinct}");

    let long = retina(&["--profile"], "~`.+\n$&*$(G`¶)G`", "1000").stderr;
    assert_has(&long, &["other generated stages"]);
    assert!(long.lines().count() < 220);
}
