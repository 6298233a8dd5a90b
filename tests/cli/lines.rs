//! `--chomp`, `--each-line` and `--crlf`.

use std::io::{BufRead, BufReader, Read, Write};

use crate::cli::support::{marked_forms, run, with_identity};
use crate::common::{Folder, Outcome, spawn};

fn bracketed(options: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    run(&[options, &["-e", r"s`\A.*", "-e", "<$&>"]].concat(), input)
}

#[test]
fn chomp_drops_one_lf_and_adds_one() {
    for (input, output) in [("", "<>\n"), ("\n", "<>\n"), ("a", "<a>\n"), ("a\n", "<a>\n"), ("a\n\n", "<a\n>\n")] {
        bracketed(&["-l"], input).gives(output);
    }
    run(&["-l", "-e", "¶"], "\n".repeat(100_000)).gives("99999\n");
    run(&["-l", "-e", "("], "").exits(1).prints("");
}

#[test]
fn each_line_prints_a_line_for_a_line() {
    for (input, output) in [("", ""), ("\n", "<>\n"), ("a\n\nb", "<a>\n<>\n<b>\n"), ("é😀\n", "<é😀>\n")] {
        bracketed(&["-n"], input).gives(output);
        bracketed(&["-nl"], input).gives(output);
    }
    run(&["-n", "-e", "G`a"], "a\nb\n").gives("a\n\n");
}

#[test]
fn each_line_starts_afresh() {
    run(&["-n", "-e", "K`x", "-e", "x", "-e", "$+0"], "a\nb\n").gives("a\nb\n");
}

#[test]
fn each_line_joins_lines_that_span_reads() {
    let input: String = (0..400).map(|len| "é".repeat(len * 7) + "\n").chain(["x".repeat(200_000) + "\n"]).collect();
    run(&with_identity(&["-n"]), &input).gives(&input);
}

#[test]
fn each_line_decodes_by_the_mark() {
    for input in marked_forms("a\n\u{FEFF}Ċ\n") {
        bracketed(&["-n"], input).gives("<a>\n<\u{FEFF}Ċ>\n");
    }
    bracketed(&["-n"], b"a\n\xE9\n").prints("<a>\n<\u{FFFD}>\n").says(&["line 2"]);
}

#[test]
fn each_line_names_the_line_that_failed() {
    run(&["-n", "-e", ":C`aa"], "a\n(\na\n").exits(1).prints("2\n").says(&["line 2 of <stdin>"]);
}

#[test]
fn each_line_answers_before_the_next_line_comes() {
    for options in [&["-n"][..], &["-n", "--crlf", "--encoding", "latin1"]] {
        let mut child = spawn(&[options, &["-e", "a"]].concat());
        let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        for count in 0..200 {
            stdin.write_all(("a".repeat(count) + "\n").as_bytes()).unwrap();
            let mut answer = String::new();
            stdout.read_line(&mut answer).unwrap();
            assert_eq!(answer.trim_end(), count.to_string());
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn each_line_holds_little_of_a_long_stream() {
    let mut child = spawn(&["-n", "-e", "x+"]);
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let megabyte = ("x".repeat(999) + "\n").repeat(1000);
    let mut peak_kilobytes_after = |megabytes| {
        for _ in 0..megabytes {
            stdin.write_all(megabyte.as_bytes()).unwrap();
            stdout.read_exact(&mut [0; 2000]).unwrap();
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
        peak.trim().parse::<u32>().unwrap()
    };
    // Most of the peak is the binary's own code, whose size depends on how it was built.
    let (early, late) = (peak_kilobytes_after(1), peak_kilobytes_after(30));
    assert!(late < early + 5_000, "from {early} to {late} kB");
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn crlf_is_undone_on_the_way_in_and_redone_on_the_way_out() {
    run(&["--crlf", "-e", "m`$", "-e", "!"], "a\r\nb\nc\rd\r").gives("a!\r\nb!\r\nc\rd\r!");
    bracketed(&["--crlf", "-l"], "a\r\n").gives("<a>\r\n");
    bracketed(&["--crlf", "-n"], "a\r\r\nb\r\n").gives("<a\r>\r\n<b>\r\n");
    run(&["--crlf", "-e", r"\r"], "a\r\r\n\r".repeat(50_000)).gives("100000");
}

#[test]
fn auto_follows_the_input() {
    for (input, output) in [("a\r\nb\r\n", "<a\r\nb>\r\n"), ("a\nb\r", "<a\nb\r>\n"), ("a", "<a>\n"), ("", "<>\n")] {
        bracketed(&["--crlf=auto", "-l"], input).gives(output);
    }
    bracketed(&["--crlf=auto", "-n"], "a\r\nb").gives("<a>\r\n<b>\r\n");
    bracketed(&["--crlf=auto"], "a\r\nb\n").exits(1).prints("").says(&["mixes", "line 2"]);
    Folder::new().with("auto", "a\n").run(&with_identity(&["--crlf", "auto"]), "").gives("a\r\n");
}

#[test]
fn records_may_end_in_nul() {
    bracketed(&["-nz"], "a\0b\0c\nd\0\0e").gives("<a>\0<b>\0<c\nd>\0<>\0<e>\0");
    bracketed(&["-l", "--null"], "a\0b\n\0").gives("<a\0b\n>\0");
    bracketed(&["-lz"], "a\n").gives("<a\n>\0");
}

#[test]
fn an_empty_result_may_be_skipped() {
    run(&["-n", "--skip-empty", "-e", "G`a"], "a\nb\n\nca").gives("a\nca\n");
    run(&["-nz", "--skip-empty", "-e", "G`a"], "b\0a\0").gives("a\0");
    run(&["-l", "--skip-empty", "-e", "G`a"], "b\n").gives("");
    run(&["-l", "--skip-empty", "-e", "G`a"], "b\na\n").gives("a\n");
}

#[test]
fn a_filter_is_live() {
    let mut child = spawn(&["-n", "--skip-empty", "-e", "G`ERROR"]);
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    stdin.write_all(b"fine\nERROR one\nfine\nunfinish").unwrap();
    assert_eq!(stdout.lines().next().unwrap().unwrap(), "ERROR one");
    drop(stdin);
    assert!(child.wait().unwrap().success());
}
