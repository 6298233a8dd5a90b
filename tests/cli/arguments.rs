//! Naming programs and inputs, wrong usage, and `--exact`.

use std::ffi::OsStr;
#[cfg(target_os = "linux")]
use std::os::unix::ffi::OsStrExt;

use crate::cli::support::{run, with_identity};
use crate::common::Folder;

fn folder() -> Folder {
    Folder::new().with("p.ret", "a\no").with("one", "banana\n").with("two", "cat\n")
}

#[test]
fn a_program_runs_on_stdin_or_on_each_file() {
    let folder = folder();
    folder.run(&["p.ret"], "a").gives("o");
    folder.run(&["run", "p.ret", "one", "-", "two"], "a\n").gives("bonono\no\ncot\n");
    folder.run(&["-l", "-e", "a", "one", "two"], "").gives("3\n1\n");
    folder.run(&["-", "two"], "a\nu").gives("cut\n");
}

#[test]
fn a_program_named_like_a_command_needs_run() {
    let folder = Folder::new().with("solve", "K`mine").with("run", "K`also").with("-x", "K`too");
    folder.run(&["run", "solve"], "").gives("mine");
    folder.run(&["run", "run"], "").gives("also");
    folder.run(&["--", "-x"], "").gives("too");
}

#[test]
fn a_line_may_look_like_anything() {
    for line in ["-", "--", "-1", "--help", "--exact", "-e", "run", "=x", "a b"] {
        run(&["-e", "x", "-e", line], "x").gives(line);
    }
    run(&["-e", "-+", "-e", ""], "a--b").gives("ab");
}

#[test]
fn help_and_version_go_to_stdout() {
    for arguments in [&["--version"][..], &["run", "-V"]] {
        run(arguments, "").gives(concat!("retina ", env!("CARGO_PKG_VERSION"), "\n"));
    }
    for arguments in [&["--help"][..], &["-h"], &["run", "--help"], &["help", "run"], &["p.ret", "--help"]] {
        let outcome = run(arguments, "");
        assert!(outcome.exits(0).stdout.contains("--each-line"), "{arguments:?}");
    }
}

#[test]
fn wrong_usage_has_status_2() {
    let cases: [(&[&str], &str); 22] = [
        (&["--hidden", "p.ret"], "--recursive"),
        (&["--no-ignore", "p.ret"], "--recursive"),
        (&["--backup", "p.ret", "one"], "--in-place"),
        (&["-i", "--backup=/x", "p.ret", "one"], "--backup"),
        (&["-g", "*", "p.ret"], "--recursive"),
        (&["-z", "p.ret"], "-n or -l"),
        (&["--skip-empty", "p.ret"], "-n or -l"),
        (&["--crlf=never", "p.ret"], "auto"),
        (&["--max-memory", "lots", "p.ret"], "whole number"),
        (&[], "Usage:"),
        (&["run"], "PROGRAM"),
        (&["-q"], "PROGRAM"),
        (&["-e"], "-e"),
        (&["--chmop", "p.ret"], "--chomp"),
        (&["--dialect", "2", "p.ret"], "0.8.2"),
        (&["--encoding", "klingon", "p.ret"], "latin1"),
        (&["--timeout", "nan", "p.ret"], "seconds"),
        (&["--timeout", "-1", "p.ret"], "seconds"),
        (&["--max-size", "1.5G", "p.ret"], "whole number"),
        (&["--threads", "99999", "p.ret"], "--threads"),
        (&["-i", "p.ret"], "FILE"),
        (&["--diff", "p.ret", "-"], "stdin"),
    ];
    for (arguments, part) in cases {
        folder().run(arguments, "").exits(2).prints("").says(&[part]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_unreadable_program_is_named() {
    run(&["missing.ret"], "").exits(1).says(&["missing.ret"]);
    run(&["s/a/b/"], "").exits(1).says(&["-e"]);
    run(&["."], "").exits(1).says(&["directory"]);
    run(&["/dev/zero"], "").exits(1).says(&["limit"]);
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    folder()
        .run(&["p.ret", "one", "gone", ".", "two"], "")
        .exits(1)
        .prints("bonono\ncot\n")
        .says(&["gone", "directory"]);
}

#[test]
fn a_mistake_is_underlined_once_however_many_files_it_fails_on() {
    let outcome = folder().with("bad.ret", "x\ny\na**").run(&["bad.ret", "one", "two"], "");
    outcome.exits(1).says(&["bad.ret:3:3", "a**", "^", "one", "two"]);
    assert_eq!(outcome.stderr.matches("a**").count(), 1);
}

#[test]
fn the_dialect_and_the_seed_are_passed_on() {
    run(&["--dialect", "0.8.2", "-e", ".+", "-e", "$*"], "3").gives("111\n");
    let shuffle = |seed| run(&["--seed", seed, "-e", "V?`.+"], "abcdefghijklmnop").stdout;
    assert_eq!(shuffle("1"), shuffle("1"));
    assert_ne!(shuffle("1"), shuffle("2"));
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    for threads in ["0", "1", "3"] {
        run(&["--threads", threads, "-e", "a", "-e", "oo"], "banana\n".repeat(400_000))
            .gives("boonoonoo\n".repeat(400_000));
    }
}

#[test]
fn exact_ignores_whatever_follows_the_program() {
    for rest in [&["one"][..], &["--bogus", "-i", "one"], &["--help"], &["-e"], &["--max-steps", "0"], &["--", ""]] {
        let folder = folder();
        folder.run(&[&["--exact", "--max-steps", "9", "p.ret"], rest].concat(), "a").gives("o");
        folder.holds("one", "banana\n");
    }
    folder().run(&["run", "--exact", "--", "p.ret", "--bogus"], "a").gives("o");
    folder().run(&["--exact", "-e", "a", "one"], "").gives("3");
}

#[test]
fn exact_repairs_nothing_and_warns_of_nothing() {
    let exact = |program: &str, input: &[u8]| Folder::new().with("p", program).run(&["--exact", "p"], input);
    exact("a\r\no", b"banana").gives("banana");
    exact("#!retina\nx", b"#!retina").gives("x");
    exact("K`Hello\n", b"\xE9\r\n").gives("6");
}

#[cfg(target_os = "linux")]
#[test]
fn control_characters_in_messages_are_escaped() {
    let name = "a\x1b[2J\u{202e}\nb";
    let shown = r"a\u{1b}[2J\u{202e}\nb";
    run(&[name], "").exits(1).says(&[shown]);
    run(&with_identity(&[name]), "").exits(1).says(&[shown]);
    run(&["--encoding", name, "p"], "").exits(2).says(&[shown]);
    Folder::new().with(name, "\x07\x1b(").run(&[name], "").exits(1).says(&[shown, r"\u{7}\u{1b}("]);
    Folder::new().with(name, b"\xFF\r\n").run(&with_identity(&[name]), "").exits(0).says(&[shown]);
    run(&["-e", "~`^", "-e", ""], "\x1b]0;(").exits(1).says(&[r"\u{1b}]0;("]);
    run(&["--encoding", "latin1", "-e", "K`\u{80}"], "").exits(1).says(&[r"\u{80}"]);
}

#[cfg(target_os = "linux")]
#[test]
fn arguments_need_not_be_utf8() {
    let [program, input, gone] = [&b"p\xFF"[..], b"in\xFE", b"gone\xFD"].map(OsStr::from_bytes);
    let folder = Folder::new().with(program, "a").with(input, "aa");
    folder.run(&[program, input, gone], "").exits(1).prints("2").says(&[r"gone\xfd"]);
    folder.run(&["-e".as_ref(), program], "").exits(2).says(&["UTF-8"]);
    folder.run(&[OsStr::from_bytes(b"--\xFF")], "").exits(2).says(&["unexpected"]);
}
