//! The flags that make or feed a program: `-F`, `--arg`, `-E` and `--link`; and `--require-match`.

use retina::Dialect;
use retina::share::Submission;

use crate::cli::support::run;
use crate::common::Folder;

const AWKWARD: [&str; 9] = ["$1*", "a`b", "¶", "\n", "(?", r"\d", "😀", "-e", "\u{FEFF}${x} ) }#"];

#[test]
fn fixed_strings_are_never_code() {
    for (old, new) in AWKWARD.into_iter().zip(AWKWARD.into_iter().rev()) {
        run(&["-F", "-e", old, "-e", new], format!("<{old}|{old}>")).gives(format!("<{new}|{new}>"));
    }
    run(&["-F", "--dialect", "0.8.2", "-e", "a", "-e", "b.", "-e", ".", "-e", ""], "a.c").gives("bc");
}

#[test]
fn fixed_strings_come_in_pairs() {
    run(&["-F", "-e", "a"], "").exits(2).says(&["pairs"]);
    run(&["-F", "-e", "", "-e", "b"], "").exits(2).says(&["empty"]);
    Folder::new().with("p", "a\nb").run(&["-F", "p"], "").exits(2).says(&["-e"]);
}

#[test]
fn an_argument_is_never_code() {
    for value in AWKWARD {
        let argument = format!("v=={value}");
        run(&["--arg", &argument, "-e", r"(x)\k<v>", "-e", "${v}$1"], format!("x={value}")).gives(format!("={value}x"));
    }
}

#[test]
fn an_argument_needs_a_name_of_its_own() {
    for argument in ["v", "=x", "1=x", "a b=x"] {
        run(&["--arg", argument, "-e", "a"], "").exits(2).says(&["--arg"]);
    }
    run(&["--arg", "v=x", "-e", "(?<v>a)"], "a").exits(1).says(&["the name of an argument"]);
}

#[test]
fn a_script_may_give_an_argument_its_default_and_ask_for_extensions() {
    let folder = Folder::new().with("s", "#!/usr/bin/env -S retina -E --arg v=old\n^\n${v}$t\n");
    folder.run(&["s"], "").gives("old\t");
    folder.run(&["--arg", "v=new", "s"], "").gives("new\t");
}

#[test]
fn extensions_are_off_unless_asked_for() {
    run(&["-e", "(.)+", "-e", "$a1$t"], "xy").gives("$a1$t");
    run(&["-E", "-e", "(.)+", "-e", "$a1$t"], "xy").gives("xy\t");
    run(&["check", "--deny-warnings", "-E", "--arg", "v=x", "-e", "(.)+", "-e", "$a1${v}"], "").gives("");
}

#[test]
fn require_match_looks_at_every_input() {
    let folder = Folder::new().with("yes", "a\n").with("no", "b\n");
    let run = |arguments: &[&str]| folder.run(&[&["--require-match", "-e", "a", "-e", "o"], arguments].concat(), "");
    for options in [&[][..], &["-n"], &["-l"]] {
        run(&[options, &["no", "yes", "no"]].concat()).gives("b\no\nb\n");
        run(&[options, &["no", "no"]].concat()).exits(3).prints("b\nb\n");
    }
    run(&["-r"]).gives("b\no\n");
    run(&["-r", "-g", "nothing"]).exits(3);
    run(&["no", "gone"]).exits(1);
    run(&["-i", "no"]).exits(3);
    folder.run(&["--require-match", "-i", "-e", "a", "-e", "a", "yes"], "").gives("");
}

fn links(dialect: Dialect, code: &str) -> Vec<String> {
    let mut submission = Submission::default();
    (submission.dialect, submission.code) = (dialect, code.into());
    (submission.header, submission.footer, submission.input) = ("%(G`".into(), "$\n!".into(), "2\n3".into());
    [Some(submission.tio_link()), submission.ato_link()].into_iter().flatten().collect()
}

#[test]
fn a_link_gives_the_program_its_dialect_and_its_input() {
    for link in links(Dialect::V1_2, ".+\n*") {
        run(&["--link", &link], "9").gives("__!\n___!");
        Folder::new().with("f", "1").run(&["run", "--link", &link, "f", "-"], "4").gives("_!____!");
    }
    run(&["--link", &links(Dialect::V0_8_2, ".+\n$*")[0]], "").gives("11!\n111!\n");
}

#[test]
fn a_link_can_be_checked_and_explained() {
    let link = &links(Dialect::V1_2, "(\nx")[0];
    run(&["--link", link], "").exits(1).says(&["<link>:2:"]);
    run(&["check", "--link", link], "").exits(1).says(&["<link>:2:"]);
    let outcome = run(&["explain", "--link", &links(Dialect::V1_2, "needle\nx")[0]], "");
    outcome.exits(0).shows("needle");
}

#[test]
fn a_link_that_is_cut_or_foreign_is_an_error() {
    let link = &links(Dialect::V1_2, "a\nb")[0];
    for command in ["run", "check", "explain"] {
        for link in [&link[..link.len() - 9], "https://example.com/\x1b"] {
            run(&[command, "--link", link], "").exits(1).prints("").says(&["cannot read the program <link>"]);
        }
        run(&[command, "--link", link, "-e", "a"], "").exits(2);
    }
}
