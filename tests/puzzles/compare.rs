use serde_json::Value;

use crate::common::Outcome;
use crate::puzzles::support::{as_people_save_it, assert_rejected, command, run, stdout};
use crate::puzzles::{octopus, passwords};

const PUZZLES: [&str; 7] = ["passwords", "octopus", "northcott", "submarine", "digits", "resistors", "raptors"];

fn with_program(source: impl AsRef<[u8]>, arguments: &str, input: &str) -> Outcome {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("mine.ret"), source).unwrap();
    Outcome::of(command(&format!("compare {arguments} --program mine.ret")).current_dir(&directory), input)
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

/// The verdict of each row, on one's own input.
#[track_caller]
fn verdicts(puzzle: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let report = parse(&stdout(&format!("compare {puzzle} - --json"), input));
    report["comparisons"][0]["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["verdict"].as_str().unwrap().into())
        .collect()
}

#[test]
fn all_seven_agree_away_from_the_repository() {
    let directory = tempfile::tempdir().unwrap();
    let outcome = Outcome::of(command("compare").current_dir(&directory), "");
    assert_eq!(outcome.status, Some(0), "{}", outcome.stdout);
    for puzzle in PUZZLES {
        let rows = || outcome.stdout.lines().filter(|line| line.starts_with(&format!("{puzzle} ")));
        assert!(rows().any(|row| row.contains("check: ")), "{puzzle}");
        assert!(rows().all(|row| row.contains("native: ") || row.ends_with(" agrees")), "{puzzle}");
    }
    assert_eq!(outcome.stdout.matches("Retina: ").count(), 7);
    assert_eq!(outcome.stdout.matches("as published, does not apply to").count(), 2);
}

#[test]
fn every_solution_and_check_agrees_on_random_inputs() {
    for (puzzle, count) in PUZZLES.into_iter().zip([300, 60, 150, 60, 60, 25, 25]) {
        let report = stdout(&format!("compare {puzzle} --random {count} --seed 7"), "");
        assert!(report.starts_with(&format!("{puzzle}: all agree on {count} ")), "{report}");
    }
}

#[test]
fn the_solutions_agree_on_the_known_inputs() {
    assert_eq!(verdicts("passwords", passwords::every_line("abc", 5).trim()), ["agrees"; 5]);
    for (rows, ..) in octopus::KNOWN {
        assert_eq!(verdicts("octopus", rows.replace('/', "\n")), ["agrees"; 2]);
    }
    for (puzzle, input) in [
        ("northcott", "1:3, 2:6\n4:7,05:012"),
        ("northcott", "0:1"),
        ("digits", "1000000000000000000"),
        ("digits", "0"),
        ("digits", "1e3\r\n"),
        ("digits", "10^2"),
    ] {
        assert_eq!(verdicts(puzzle, input), ["agrees"; 2]);
    }
    assert_eq!(verdicts("raptors", "acceleration=4\nradius=0.5"), ["agrees"]);
    assert_eq!(verdicts("raptors", "lone=40 side=3"), ["agrees"]);
    assert_eq!(verdicts("submarine", "x0=1 plane=100 limit=5"), ["agrees"]);
}

#[test]
fn the_robust_solutions_take_whatever_the_solver_takes() {
    let odd = "2-3 😀: 😁😀x\n01-2\t1:  12 1\n1-4000000000 .: .a\n2-2 :: a::\n1-2 1: 1-2 1: 1";
    for input in as_people_save_it(passwords::SAMPLE).into_iter().chain([odd.into(), Vec::new()]) {
        let verdicts = verdicts("passwords", input);
        assert_eq!([&verdicts[1], &verdicts[3], &verdicts[4]], ["agrees"; 3]);
    }
    for input in as_people_save_it("41\n43\n33\n77\n61") {
        assert_eq!(verdicts("octopus", input), ["agrees"; 2]);
    }
}

#[test]
fn the_published_programs_are_excused_openly() {
    let report = stdout("compare passwords", "1-3 a: abcde\n1-9 z: moon\n");
    assert!(report.contains("passwords-1.ret does not apply: line 3 is a blank line"), "{report}");
    assert!(report.contains("passwords-2.ret does not apply: line 2 has a position past the end"), "{report}");
}

#[test]
fn a_check_that_would_take_too_long_is_skipped() {
    assert_eq!(verdicts("northcott", "3:900,0:700,5:80"), ["agrees", "skipped"]);
}

#[test]
fn the_two_published_flaws_are_found_and_shrunk() {
    for seed in 0..5 {
        let shrunk = |part| {
            let flags = format!("--program programs/passwords-{part}.ret --part {part} --random 30 --seed {seed}");
            let outcome = run(&format!("compare passwords {flags} --json"), "");
            assert_eq!(outcome.status, Some(1));
            parse(&outcome.stdout)["counterexample"]["input"].as_str().unwrap().to_owned()
        };
        assert_eq!(shrunk(1).split('\n').filter(|line| !line.is_empty()).collect::<Vec<_>>(), ["1-1 a: a"]);
        assert!(shrunk(1).contains('\n'));
        let line = shrunk(2);
        let (high, password) = (line[2..3].parse::<usize>().unwrap(), &line[7..]);
        assert!(high > password.len() && password.len() <= 3, "{line}");
    }
}

#[test]
fn a_wrong_program_fails_and_a_right_one_passes() {
    let wrong = with_program("C`.+", "passwords --part 1", "");
    assert_eq!(wrong.status, Some(1));
    assert!(wrong.stdout.contains("disagrees: it prints 3 where the native solver has 2"), "{}", wrong.stdout);
    for (source, arguments, input, status) in [
        ("K`1656", "octopus --part 1", "", 0),
        ("K`1656", "octopus --part 2", "", 1),
        ("K`1656", "octopus", "", 1),
        ("K`1656", "octopus --part 1 --random 5", "", 1),
        ("K`11, 12", "digits -", "13", 0),
        ("K`11, 12", "digits -", "12", 1),
        ("#!/usr/bin/env retina\r\n## A guess.\r\nK`none\r\n", "northcott -", "0:2,0:2", 0),
        (".+\n2$*", "digits - --dialect 0.8.2", "12", 0),
        (".+\n2$*", "digits -", "12", 1),
        ("(", "digits", "", 1),
    ] {
        assert_eq!(with_program(source, arguments, input).status, Some(status), "{source} on {arguments}");
    }
}

#[test]
fn a_regex_can_replace_a_puzzle_s_own_inputs() {
    let report = with_program("K`11", "digits --random 50 --generate [1-9]\\d --timeout 5s --json", "");
    assert_eq!(parse(&report.stdout)["counterexample"]["input"], "10");
    assert_rejected("compare digits --random 5 --generate x", "", 1, "refuses random input 1");
}

#[test]
fn an_endless_program_is_stopped() {
    for arguments in ["digits", "digits --random 3"] {
        let outcome = with_program("/^/+`^\n", &format!("{arguments} --timeout 0.1"), "");
        assert_eq!(outcome.status, Some(1));
        assert!(outcome.stdout.contains("times out"), "{}", outcome.stdout);
    }
}

#[test]
fn bad_input_and_wrong_usage_are_named() {
    for (arguments, input, status, mention) in [
        ("passwords", "1-3 a: b\nnonsense", 1, "stdin: line 2"),
        ("northcott -", "0:4\n3;3", 1, "line 2"),
        ("northcott -", "3:3", 1, "plank 1"),
        ("digits -", "-5", 1, "line 1"),
        ("raptors -", "\nsped=3", 1, "line 2"),
        ("submarine -", "x0=NaN", 1, "x0"),
        ("digits --program missing.ret", "", 1, "missing.ret"),
        ("passwords --program programs/passwords-1.ret", "", 2, "--part"),
        ("raptors --program programs/digits.ret", "", 2, "--program"),
        ("digits --part 2", "", 2, "--part"),
        ("digits --random 0", "", 2, "--random"),
        ("digits --timeout NaN", "", 2, "--timeout"),
        ("sudoku", "", 2, "raptors"),
    ] {
        assert_rejected(&format!("compare {arguments}"), input, status, mention);
    }
}
