use serde_json::json;

use crate::harness::support::{Folder, IDENTITY, SUM};

const CASES: &str = "# Sums\n[[case]]\ninput = '1 2'\noutput = '3'\n\n[[case]]\nname = 'spaced'\ninput = '2 2'\n\
                     output = '4 ' # A slip\n\n[[case]]\ninput = ''\noutput = '0'\n";

#[test]
fn a_failure_shows_its_diff_and_the_other_cases_still_run() {
    let folder = Folder::with(&[("sum.ret", SUM), ("sum.toml", CASES)]);
    let expected = "FAILED sum.ret: spaced (sum.toml:6)\n  input: 2·2\n  --- expected\n  +++ actual\n  - 4·\n  + 4\n\n\
                    sum.ret, 7 bytes: 2 passed, 1 failed\n";
    assert_eq!(folder.run(&["test", "sum.ret"]).ends(1).stdout, expected);
    let report = folder.run(&["test", "sum.ret", "--json"]).ends(1).json();
    assert_eq!((&report["passed"], &report["failed"]), (&json!(2), &json!(1)));
    let keys = ["name", "passed", "input", "expected", "actual", "error"].map(|key| &report["cases"][1][key]);
    assert_eq!(json!(keys), json!(["spaced", false, "2 2", "4 ", "4", null]));
}

#[test]
fn one_program_does_not_stop_the_others() {
    let folder = Folder::with(&[("sum.ret", SUM), ("broken.ret", "#2`a"), ("c.toml", &CASES.replace("4 ", "4"))]);
    let outcome = folder.run(&["test", "broken.ret", "missing.ret", "sum.ret", "--cases", "c.toml"]);
    outcome.ends(1).says("2 patterns").says("missing.ret").prints("In all: 3 passed, 6 failed");
    let report = folder.run(&["test", "broken.ret", "--cases", "c.toml", "--json"]).ends(1).json();
    assert_eq!((&report["failed"], &report["cases"][2]["passed"]), (&json!(3), &json!(false)));
    folder.run(&["test", "missing.ret"]).ends(1).says("no program missing.ret");
    folder.run(&["test", "sum.ret", "sum.ret", "--cases", "c.toml"]).ends(0).prints("6 passed, 0 failed");
}

#[test]
fn no_cases_is_a_failure() {
    let folder =
        Folder::with(&[("a.ret", SUM), ("b.ret", SUM), ("b.toml", "# Later\n"), ("c.ret", SUM), ("c.toml", "\n[")]);
    folder.run(&["test", "a.ret"]).ends(1).says("there is no a.toml");
    folder.run(&["test", "b.ret", "--update"]).ends(1).says("no cases in b.toml");
    folder.run(&["test", "c.ret"]).ends(1).says("c.toml: line 2");
    folder.run(&["test", "b.toml"]).ends(1).says("name the program");
    assert_eq!(folder.run(&["test", "b.ret", "--json"]).ends(1).json()["cases"], json!([]));
}

#[test]
fn a_case_that_hangs_floods_or_errs_fails_alone() {
    let program = "/hang/+K`hang\n/flood/+*\\`^\n99999*_\n/err/&`(\n";
    let cases = "[[case]]\ninput = 'hang'\noutput = ''\ntimeout = 0.1\n[[case]]\ninput = 'flood'\noutput = ''\n\
                 timeout = 60\n[[case]]\ninput = 'err'\noutput = ''\n[[case]]\ninput = 'ok'\noutput = 'ok'";
    let folder = Folder::with(&[("p.ret", program), ("p.toml", cases)]);
    let outcome = folder.run(&["test", "p.ret", "--update"]);
    outcome
        .ends(1)
        .prints("timed out after 100ms")
        .prints("16 MiB")
        .prints("invalid regex")
        .prints("1 passed, 3 failed");
    assert_eq!(folder.read("p.toml"), cases);
    folder.run(&["test", "p.ret", "--timeout", "50ms"]).prints("timed out after 50ms");
}

#[test]
fn an_update_writes_the_outputs_and_keeps_the_rest() {
    let folder = Folder::with(&[("sum.ret", SUM), ("sum.toml", &format!("{CASES}[[case]]\ninput = '5'\n"))]);
    folder.run(&["test", "sum.ret"]).ends(1).prints("no `output`");
    folder.run(&["test", "sum.ret", "--update"]).ends(0).prints("4 passed, 0 failed, 2 updated");
    assert_eq!(folder.read("sum.toml"), CASES.replace("'4 '", "\"4\"") + "[[case]]\ninput = '5'\noutput = \"5\"\n");
    folder.run(&["test", "sum.ret"]).ends(0);
    folder.run(&["test", "sum.ret", "sum.ret", "--cases", "sum.toml", "--update"]).ends(2);
}

#[cfg(unix)]
#[test]
fn an_update_goes_through_a_link_and_keeps_the_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("sum.ret", SUM), ("real.toml", CASES)]);
    std::fs::set_permissions(folder.path("real.toml"), PermissionsExt::from_mode(0o664)).unwrap();
    symlink("real.toml", folder.path("sum.toml")).unwrap();
    folder.run(&["test", "sum.ret", "--update"]).ends(0);
    assert!(folder.path("sum.toml").is_symlink() && folder.read("real.toml").contains("\"4\""));
    assert_eq!(folder.path("real.toml").metadata().unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn a_program_runs_as_it_would_on_its_own() {
    let case = |output: &str| format!("[[case]]\ninput = \"1 2\\n3\"\noutput = \"{output}\"");
    let script = format!("#!/usr/bin/env -S retina -n\n{SUM}\n");
    let folder = Folder::with(&[
        ("n.ret", &script),
        ("n.toml", &case("3\\n3\\n")),
        ("old.ret", "\\d"),
        ("old.toml", &case("3")),
    ]);
    folder.run(&["test", "n.ret", "old.ret"]).ends(0);
    folder.run(&["test", "old.ret", "--dialect", "0.8.2"]).ends(1).prints("Only the final newline differs");
}

#[test]
fn random_stages_repeat() {
    let folder = Folder::with(&[("p.ret", "O?`."), ("p.toml", "[[case]]\ninput = 'abcdefghijklmnop'")]);
    folder.run(&["test", "p.ret", "--update"]).ends(0);
    folder.run(&["test", "p.ret"]).ends(0);
    folder.run(&["test", "p.ret", "--seed", "1"]).ends(1);
}

#[cfg(unix)]
#[test]
fn no_control_character_reaches_the_terminal() {
    let cases = r#"case = [{ name = "\u001b", input = "\u001b\u009b", output = "\u0007" }]"#;
    let folder = Folder::with(&[("\x1b.ret", IDENTITY), ("\x1b.toml", cases)]);
    folder.run(&["test", "\x1b.ret", "\x1bnone"]).ends(1).prints(r"FAILED \u{1b}.ret: \u{1b}").has_no_controls();
    let outcome = folder.run(&["test", "\x1b.ret", "--json"]);
    assert_eq!(outcome.has_no_controls().json()["cases"][0]["actual"], "\x1b\u{9b}");
}

#[test]
fn a_file_named_like_a_new_command_still_runs() {
    for name in ["test", "share"] {
        let folder = Folder::with(&[(name, SUM), ("in.txt", "1 2")]);
        assert_eq!(folder.run(&[name]).ends(0).stdout, "0");
        assert_eq!(folder.run(&[name, "in.txt", "-l"]).ends(0).stdout, "3\n");
        folder.run(&[name, "--help"]).prints("--in-place");
        let folder = Folder::with(&[]);
        std::fs::create_dir(folder.path(name)).unwrap();
        folder.run(&[name]).ends(2).says("PROGRAM");
    }
}
