//! Programs and inputs as people save them give the clean result, or a message that names the cause.

use std::io::{BufRead, BufReader, Write};

use crate::cli::support::{ENDLESS_SILENCE, latin1, marked_forms, run, utf16, utf32, with_identity};
use crate::common::{Folder, Outcome, spawn};

const PROGRAM: &str = "é\ne\nm`e$\n¶!";
const INPUT: &str = "café\nthé vert\n";
const RESULT: &str = "caf\n!\nthe vert\n";

fn run_saved(program: impl AsRef<[u8]>, input: impl AsRef<[u8]>, options: &[&str]) -> Outcome {
    Folder::new().with("p.ret", program).with("in.txt", input).run(&[options, &["p.ret", "in.txt"]].concat(), "")
}

fn unmarked_forms(text: &str) -> [(&'static str, Vec<u8>); 3] {
    [
        ("utf-16le", utf16(text, u16::to_le_bytes)),
        ("utf-16be", utf16(text, u16::to_be_bytes)),
        ("utf-32le", utf32(text, u32::to_le_bytes)),
    ]
}

#[test]
fn programs_that_give_the_clean_result() {
    for text in [PROGRAM.to_owned(), PROGRAM.replace('\n', "\r\n")] {
        for program in marked_forms(&text).into_iter().chain([latin1(&text), text.into_bytes()]) {
            run_saved(program, INPUT, &[]).gives(RESULT);
        }
    }
    run_saved("K`é\u{FFFD}", "", &[]).gives("é\u{FFFD}");
}

#[test]
fn programs_that_are_warned_of() {
    let mut cases = vec![
        (PROGRAM.replace('\n', "\r").into_bytes(), "CR but no LF"),
        (PROGRAM.replacen('\n', "\r\n", 1).into_bytes(), "mixes LF and CRLF"),
        (b"a\n\x93b\x94".into(), "0x93 at line 2"),
        (b"\xC3\xA9\n\xE9".into(), "not valid UTF-8 at line 2"),
        (b"\xEF\xBB\xBFa\n\xE9".into(), "not valid UTF-8 at line 2"),
    ];
    cases.extend(unmarked_forms("a\nb").map(|(_, program)| (program, "no byte order mark")));
    for (program, cause) in cases {
        run_saved(&program, INPUT, &[]).exits(0).says(&["warning", "p.ret", cause]);
        assert_eq!(run_saved(&program, INPUT, &["-q"]).stderr, "");
    }
}

#[test]
fn a_final_newline_counts_and_is_explained() {
    for program in ["K`Hello\n", "K`Hello\r\n"] {
        run_saved(program, "", &[]).exits(0).prints("6").says(&["warning", "newline", "Count"]);
        run_saved(program, "", &["--quiet"]).gives("6");
    }
    run_saved("a\n", "banana", &[]).gives("bnn");
}

#[test]
fn inputs_that_give_the_clean_result() {
    for input in marked_forms(INPUT) {
        run_saved(PROGRAM, input, &[]).gives(RESULT);
    }
    run_saved(PROGRAM, INPUT.trim_end(), &[]).gives(RESULT.trim_end());
    for input in ["a\0b", "one\0two\0three\0", "\0\0\0\0\0\0\0\0", "a\rb\n", "\u{FFFD}"] {
        run(&with_identity(&[]), input).gives(input);
    }
}

#[test]
fn crlf_input_is_warned_of_and_the_advice_works() {
    let input = INPUT.replace('\n', "\r\n");
    for input in marked_forms(&input).into_iter().chain([input.into_bytes()]) {
        run_saved(PROGRAM, &input, &[]).exits(0).prints("cafe\r\nthe vert\r\n").says(&["line 1 of in.txt", "--crlf"]);
        run_saved(PROGRAM, &input, &["--crlf"]).gives(RESULT.replace('\n', "\r\n"));
    }
    for options in [&[][..], &["--crlf=auto"], &["--diff"]] {
        run_saved(PROGRAM, INPUT.replace('\n', "\r"), options).exits(0).says(&["CR alone"]);
    }
}

#[test]
fn a_program_that_mentions_cr_is_not_warned() {
    for line in [r"\r", r"[\x0D]", r"\u000d", r"\\?\r", "\r"] {
        run(&["-e", line], "a\r\n").gives("1");
    }
    for program in [r"\\r", "x\r\ny", "#!retina\n## No \\r here\nx\n"] {
        run_saved(program, "a\r\n", &[]).says(&["--crlf"]);
    }
}

#[test]
fn latin1_input_is_warned_of_and_the_advice_works() {
    let outcome = run_saved(PROGRAM, latin1(INPUT), &[]);
    outcome.exits(0).prints("caf\u{FFFD}\nth\u{FFFD} vert\n").says(&[
        "in.txt",
        "line 1",
        "offset 3",
        "--encoding latin1",
    ]);
    assert_eq!(outcome.stderr.matches("warning").count(), 1);
    run_saved(PROGRAM, latin1(INPUT), &["--encoding", "latin1"]).gives(RESULT);
    run(&["-q", "-e", "a"], b"\xE9\r\n").gives("0");
}

#[test]
fn accents_in_the_other_form_are_warned_of() {
    let decomposed = |text: &str| text.replace('é', "e\u{301}");
    run_saved(PROGRAM, decomposed(INPUT), &[]).exits(0).says(&["line 1 of in.txt has accents as combining marks"]);
    run_saved(decomposed(PROGRAM), INPUT, &[]).exits(0).says(&["line 1 of in.txt has accents as single characters"]);
    run_saved(decomposed(PROGRAM), decomposed(INPUT), &[]).gives(RESULT);
    run_saved(r"é|e\p{M}", decomposed(INPUT), &[]).gives("2");
    run_saved("¶|×", decomposed(INPUT), &[]).gives("2");
}

#[test]
fn unmarked_wide_input_is_warned_of_and_the_advice_works() {
    for text in [INPUT, "plain\n", "привет, мир\n"] {
        for (label, input) in unmarked_forms(text) {
            run(&with_identity(&[]), &input).exits(0).says(&["byte order mark", &format!("--encoding {label}")]);
            run(&with_identity(&["--encoding", label]), &input).gives(&input);
        }
    }
}

#[test]
fn what_spans_two_reads_is_judged_whole() {
    // The first read takes 1,024 bytes.
    for offset in 1019..1026 {
        let after_padding = |bytes: &[u8]| run(&["-e", "y"], ["\n".repeat(offset).as_bytes(), bytes].concat());
        let line = format!("line {}", offset + 1);
        after_padding("😀é".as_bytes()).gives("0");
        after_padding(b"\r\n").says(&[&line, "--crlf"]);
        after_padding(b"\xF0\x9F\x98x").says(&[&line, &format!("offset {offset})")]);
        after_padding(b"\xF0\x9F\x98").says(&[&line, &format!("offset {offset})")]);
    }
}

#[test]
fn a_fault_far_into_the_input_is_placed() {
    let input = ["é€😀\n".repeat(200_000).as_bytes(), b"\xFF\n\r\n"].concat();
    run(&["-e", "€"], input).prints("200000").says(&["line 200001 (byte offset 2000000)", "line 200002"]);
}

#[test]
fn a_warning_does_not_wait_for_the_program_to_end() {
    let mut child = spawn(&["--timeout", "60", "-e", ENDLESS_SILENCE]);
    child.stdin.take().unwrap().write_all(b"a\r\n").unwrap();
    let mut warning = String::new();
    BufReader::new(child.stderr.take().unwrap()).read_line(&mut warning).unwrap();
    assert!(warning.contains("CRLF") && child.try_wait().unwrap().is_none(), "{warning}");
    child.kill().unwrap();
    child.wait().unwrap();
}
