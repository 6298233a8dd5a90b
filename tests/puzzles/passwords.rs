use std::io::Write;

use serde_json::json;

use crate::puzzles::support::{as_people_save_it, assert_rejected, command, solve};

pub const SAMPLE: &str = "1-3 a: abcde\n1-3 b: cdefg\n2-9 c: ccccccccc";

/// Every line with a password of `length` letters and two different positions in it.
pub fn every_line(letters: &str, length: usize) -> String {
    let longer = |words: Vec<String>, _| {
        words.iter().flat_map(|word| letters.chars().map(move |c| format!("{word}{c}"))).collect()
    };
    let mut text = String::new();
    for password in (0..length).fold(vec![String::new()], longer) {
        for (low, high) in (1..=length).flat_map(|high| (1..high).map(move |low| (low, high))) {
            text.extend(letters.chars().map(|letter| format!("{low}-{high} {letter}: {password}\n")));
        }
    }
    text
}

#[test]
fn known_tallies() {
    for (input, rule1, rule2) in [
        ("1-3 n: banana\n10-12 q: qqqqqqqqqqxy\n1-9 m: mat", 3, 3),
        ("1-5 k: kayak\n2-4 k: kayak\n2-2 e: bee", 3, 0),
        ("1-9 z: moon", 0, 0),
        (SAMPLE, 2, 1),
        (&every_line("ab", 4), 130, 96),
        (&every_line("abc", 5), 3822, 3240),
        ("", 0, 0),
        ("2-3 .: ab.", 0, 1),
        ("1-3 é: 😀aé\n2-3 😀: 😁😀x", 1, 2),
        ("1-18446744073709551615 a: a b", 1, 1),
    ] {
        assert_eq!(solve("passwords --check", input), json!({"rule1": rule1, "rule2": rule2}), "{input}");
    }
}

#[test]
fn the_way_a_file_is_saved_does_not_matter() {
    for input in as_people_save_it(SAMPLE) {
        assert_eq!(solve("passwords", input), solve("passwords programs/passwords.in", ""));
    }
}

#[test]
fn a_bad_line_is_named() {
    for line in
        ["0-3 a: b", "3-1 a: b", "1-3 a b", "1-3 ab: c", "1-3 a:", "-1-3 a: b", "1-99999999999999999999 a: b", "é"]
    {
        assert_rejected("solve passwords", format!("1-2 a: a\r\n\r\n{line}\r\n"), 1, "stdin: line 3: ");
    }
    assert_rejected("solve passwords", b"1-2 a: a\n1-2 \xe9: \xe8", 1, "line 2: not valid UTF-8");
    assert_rejected("solve passwords", b"\xff\xfe\n\0\0\xd8", 1, "line 2: not valid UTF-8");
    assert_rejected("solve passwords missing.txt", "", 1, "missing.txt");
}

#[test]
fn a_closed_pipe_ends_the_command_silently() {
    let mut child = command("solve passwords").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(SAMPLE.as_bytes()).unwrap();
    // The command waits for the end of its input, so the pipe is closed before it writes.
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_robust_program_for_rule_2_copes_with_long_passwords_and_huge_positions() {
    let rule2 = retina::Program::compile(include_str!("../../programs/passwords-2-robust.ret")).unwrap();
    let long = "a😀".repeat(25_000);
    for (policy, count) in [("49999-50000 a", "1"), ("2-50000 😀", "0"), ("50000-999999999999999999 😀", "1")] {
        assert_eq!(rule2.run(&format!("{policy}: {long}")).unwrap(), count);
    }
    assert_eq!(rule2.run("1-3 _: _ 1:\n2-9 1: 11 _ 2:\n1-2 !: !!").unwrap(), "2");
}
