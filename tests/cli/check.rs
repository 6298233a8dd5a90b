//! `--check` and `--deny-warnings`.

use crate::cli::support::{native, run};
use crate::common::{Folder, Outcome};

fn folder() -> Folder {
    Folder::of(&[("f", "a\n"), ("same", "b"), ("sub/\x7f", "a\n")])
}

fn check(folder: &Folder, arguments: &[&str]) -> Outcome {
    folder.run(&[&["--check", "-e", "a", "-e", "o"], arguments].concat(), "")
}

#[test]
fn the_files_that_would_change_are_named_and_stay() {
    let folder = folder();
    for options in [&[][..], &["-i"], &["-i", "--backup"], &["-n"], &["-q"], &["--require-match"]] {
        assert_eq!(check(&folder, &[options, &["-r"]].concat()).exits(4).prints(native("f\nsub/\\u{7f}\n")).stderr, "");
        check(&folder, &[options, &["-e", "b", "-e", "b", "same"]].concat()).gives("");
    }
    check(&folder, &["--diff", "same", "f"]).exits(4).prints("--- f\n+++ f\n@@ -1 +1 @@\n-a\n+o\n");
    assert_eq!(folder.holds("f", "a\n").names(), ["f", "same", "sub"]);
}

#[test]
fn an_error_or_a_missing_match_comes_before_a_change() {
    check(&folder(), &["f", "gone"]).exits(1).prints("f\n");
    folder().run(&["--check", "--require-match", "-e", "G`z", "f"], "").exits(3).prints("");
    check(&folder(), &[]).exits(2).says(&["--check", "stdin"]);
}

#[test]
fn a_reader_who_has_gone_changes_no_verdict() {
    let folder = folder();
    let mut command = folder.command(&["--check", "-e", "a", "-e", "o", "f"]);
    Outcome::of(command.stdout(std::io::pipe().unwrap().1), "").exits(4);
}

#[test]
fn a_denied_warning_stops_everything() {
    let folder = folder().with("script", "#!/usr/bin/env -S retina --deny-warnings\na\n$1\n");
    let programs: [&[&str]; 4] = [
        &["--deny-warnings", "-e", "a", "-e", "$1"],
        &["--deny-warnings", "-q", "-S", "-e", "(a)", "-e", r"\1"],
        &["--deny-warnings", "-e", "/z/&`(", "-e", ""],
        &["script"],
    ];
    for (program, options) in programs.into_iter().flat_map(|program| [(program, "-l"), (program, "-i")]) {
        let outcome = folder.run(&[program, &[options, "gone", "f"]].concat(), "");
        assert!(!outcome.exits(1).prints("").says(&["^", "--deny-warnings"]).stderr.contains("gone"));
    }
    folder.run(&["--deny-warnings", "-i", "-e", "a", "f"], "").exits(1).says(&["counts"]);
    folder.holds("f", "a\n");
    run(&["--deny-warnings", "-e", "a"], "a").gives("1");
}
