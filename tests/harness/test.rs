use serde_json::json;

use crate::common::Folder;
use crate::harness::support::{IDENTITY, SUM};

const CASES: &str = "# Sums\n[[case]]\ninput = '1 2'\noutput = '3'\n\n[[case]]\nname = 'spaced'\ninput = '2 2'\n\
                     output = '4 ' # A slip\n\n[[case]]\ninput = ''\noutput = '0'\n";

#[test]
fn a_failure_shows_its_diff_and_the_other_cases_still_run() {
    let folder = Folder::of(&[("sum.ret", SUM), ("sum.toml", CASES)]);
    let expected = "FAILED sum.ret: spaced (sum.toml:6)\n  input: 2·2\n  --- expected\n  +++ actual\n  - 4·\n  + 4\n\n\
                    sum.ret, 7 bytes: 2 passed, 1 failed\n";
    assert_eq!(folder.run(&["test", "sum.ret"], "").exits(1).stdout, expected);
    let report = folder.run(&["test", "sum.ret", "--json"], "").exits(1).json();
    assert_eq!((&report["passed"], &report["failed"]), (&json!(2), &json!(1)));
    let keys = ["name", "passed", "input", "expected", "actual", "error"].map(|key| &report["cases"][1][key]);
    assert_eq!(json!(keys), json!(["spaced", false, "2 2", "4 ", "4", null]));
}

#[test]
fn one_program_does_not_stop_the_others() {
    let folder = Folder::of(&[("sum.ret", SUM), ("broken.ret", "#2`a"), ("c.toml", &CASES.replace("4 ", "4"))]);
    let outcome = folder.run(&["test", "broken.ret", "missing.ret", "sum.ret", "--cases", "c.toml"], "");
    outcome.exits(1).says(&["2 patterns"]).says(&["missing.ret"]).shows("In all: 3 passed, 6 failed");
    let report = folder.run(&["test", "broken.ret", "--cases", "c.toml", "--json"], "").exits(1).json();
    assert_eq!((&report["failed"], &report["cases"][2]["passed"]), (&json!(3), &json!(false)));
    folder.run(&["test", "missing.ret"], "").exits(1).says(&["no program missing.ret"]);
    folder.run(&["test", "sum.ret", "sum.ret", "--cases", "c.toml"], "").exits(0).shows("6 passed, 0 failed");
}

#[test]
fn no_cases_is_a_failure() {
    let folder =
        Folder::of(&[("a.ret", SUM), ("b.ret", SUM), ("b.toml", "# Later\n"), ("c.ret", SUM), ("c.toml", "\n[")]);
    folder.run(&["test", "a.ret"], "").exits(1).says(&["there is no a.toml"]);
    folder.run(&["test", "b.ret", "--update"], "").exits(1).says(&["no cases in b.toml"]);
    folder.run(&["test", "c.ret"], "").exits(1).says(&["c.toml: line 2"]);
    folder.run(&["test", "b.toml"], "").exits(1).says(&["name the program"]);
    assert_eq!(folder.run(&["test", "b.ret", "--json"], "").exits(1).json()["cases"], json!([]));
}

#[test]
fn a_case_that_hangs_floods_or_errs_fails_alone() {
    let program = "/hang/+K`hang\n/flood/+*\\`^\n99999*_\n/err/&`(\n";
    let cases = "[[case]]\ninput = 'hang'\noutput = ''\ntimeout = 0.1\n[[case]]\ninput = 'flood'\noutput = ''\n\
                 timeout = 60\n[[case]]\ninput = 'err'\noutput = ''\n[[case]]\ninput = 'ok'\noutput = 'ok'";
    let folder = Folder::of(&[("p.ret", program), ("p.toml", cases)]);
    let outcome = folder.run(&["test", "p.ret", "--update"], "");
    outcome.exits(1).shows("timed out after 100ms").shows("16 MiB").shows("invalid regex").shows("1 passed, 3 failed");
    assert_eq!(folder.read("p.toml"), cases);
    folder.run(&["test", "p.ret", "--timeout", "50ms"], "").shows("timed out after 50ms");
}

#[test]
fn an_update_writes_the_outputs_and_keeps_the_rest() {
    let folder = Folder::of(&[("sum.ret", SUM), ("sum.toml", &format!("{CASES}[[case]]\ninput = '5'\n"))]);
    folder.run(&["test", "sum.ret"], "").exits(1).shows("no `output`");
    folder.run(&["test", "sum.ret", "--update"], "").exits(0).shows("4 passed, 0 failed, 2 updated");
    assert_eq!(folder.read("sum.toml"), CASES.replace("'4 '", "\"4\"") + "[[case]]\ninput = '5'\noutput = \"5\"\n");
    folder.run(&["test", "sum.ret"], "").exits(0);
    folder.run(&["test", "sum.ret", "sum.ret", "--cases", "sum.toml", "--update"], "").exits(2);
}

#[cfg(unix)]
#[test]
fn an_update_goes_through_a_link_and_keeps_the_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::of(&[("sum.ret", SUM), ("real.toml", CASES)]);
    std::fs::set_permissions(folder.path("real.toml"), PermissionsExt::from_mode(0o664)).unwrap();
    symlink("real.toml", folder.path("sum.toml")).unwrap();
    folder.run(&["test", "sum.ret", "--update"], "").exits(0);
    assert!(folder.path("sum.toml").is_symlink() && folder.read("real.toml").contains("\"4\""));
    assert_eq!(folder.path("real.toml").metadata().unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn a_program_runs_as_it_would_on_its_own() {
    let case = |output: &str| format!("[[case]]\ninput = \"1 2\\n3\"\noutput = \"{output}\"");
    let script = format!("#!/usr/bin/env -S retina -n\n{SUM}\n");
    let folder =
        Folder::of(&[("n.ret", &script), ("n.toml", &case("3\\n3\\n")), ("old.ret", "\\d"), ("old.toml", &case("3"))]);
    folder.run(&["test", "n.ret", "old.ret"], "").exits(0);
    folder.run(&["test", "old.ret", "--dialect", "0.8.2"], "").exits(1).shows("Only the final newline differs");
}

#[test]
fn random_stages_repeat() {
    let folder = Folder::of(&[("p.ret", "O?`."), ("p.toml", "[[case]]\ninput = 'abcdefghijklmnop'")]);
    folder.run(&["test", "p.ret", "--update"], "").exits(0);
    folder.run(&["test", "p.ret"], "").exits(0);
    folder.run(&["test", "p.ret", "--seed", "1"], "").exits(1);
}

#[cfg(unix)]
#[test]
fn no_control_character_reaches_the_terminal() {
    let cases = r#"case = [{ name = "\u001b", input = "\u001b\u009b", output = "\u0007" }]"#;
    let folder = Folder::of(&[("\x1b.ret", IDENTITY), ("\x1b.toml", cases)]);
    folder.run(&["test", "\x1b.ret", "\x1bnone"], "").exits(1).shows(r"FAILED \u{1b}.ret: \u{1b}").has_no_controls();
    let outcome = folder.run(&["test", "\x1b.ret", "--json"], "");
    assert_eq!(outcome.has_no_controls().json()["cases"][0]["actual"], "\x1b\u{9b}");
}

#[test]
fn a_file_named_like_a_new_command_still_runs() {
    for name in ["test", "share"] {
        let folder = Folder::of(&[(name, SUM), ("in.txt", "1 2")]);
        assert_eq!(folder.run(&[name], "").exits(0).stdout, "0");
        assert_eq!(folder.run(&[name, "in.txt", "-l"], "").exits(0).stdout, "3\n");
        folder.run(&[name, "--help"], "").shows("--in-place");
        let folder = Folder::new();
        std::fs::create_dir(folder.path(name)).unwrap();
        folder.run(&[name], "").exits(2).says(&["PROGRAM"]);
    }
}

#[test]
fn a_truthy_case_takes_any_positive_number() {
    let cases = |rows: [(&str, bool); 5]| {
        let rows = rows.map(|(input, truthy)| format!("[[case]]\ninput = \"{input}\"\ntruthy = {truthy}\n"));
        format!("generate = '.*'\n{}", rows.concat())
    };
    let before = cases([("20", true), ("0\\n", false), ("0", true), ("3", false), ("-1", true)]);
    let folder = Folder::of(&[("p.ret", IDENTITY), ("p.toml", &before)]);
    let outcome = folder.run(&["test", "p.ret"], "");
    outcome.exits(1).shows("2 passed, 3 failed").shows("must be a positive number\n  printed: 0").shows("must be 0");
    folder.run(&["test", "p.ret", "--update"], "").exits(1).shows("4 passed, 1 failed, 2 updated");
    assert_eq!(folder.read("p.toml"), cases([("20", true), ("0\\n", false), ("0", false), ("3", true), ("-1", true)]));
    for (cases, mention) in [
        ("[[case]]\ninput = ''\ntruthy = 'true'", "line 3: `truthy` must be true or false"),
        ("[[case]]\ninput = ''\noutput = ''\ntruthy = true", "either `output` or `truthy`"),
        ("[[case]]\ninput = ''\ngenerate = 'a'", "`generate` goes before all cases"),
        ("generate = 1", "`generate` must be a string"),
    ] {
        Folder::of(&[("p.ret", IDENTITY), ("p.toml", cases)]).run(&["test", "p.ret"], "").exits(1).says(&[mention]);
    }
}

#[test]
fn an_update_keeps_the_mark_and_the_encoding() {
    let saved = |output: &str| format!("\u{FEFF}[[case]]\r\ninput = 'é'\r\noutput = {output}\r\n");
    let as_utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for encode in [String::into_bytes, as_utf16] {
        let folder = Folder::of(&[("p.ret", IDENTITY)]).with("p.toml", encode(saved("''")));
        folder.run(&["test", "p.ret", "--update"], "").exits(0);
        folder.holds("p.toml", encode(saved("\"é\"")));
    }
}

#[cfg(unix)]
#[test]
fn cases_that_are_saved_during_an_update_are_not_overwritten() {
    let folder = Folder::of(&[("p.toml", CASES)]);
    // The program is read after the cases, so opening its pipe shows that they have been.
    let outcome =
        folder.shell("mkfifo p.ret; { echo '# Saved' > p.toml; printf 'K`1'; } > p.ret & retina test p.ret --update");
    outcome.exits(1).says(&["changed it during the run"]);
    folder.holds("p.toml", "# Saved\n");
}

#[test]
fn a_case_that_only_the_final_newline_fails_says_so() {
    let cases = "[[case]]\ninput = '1 2'\noutput = '3'\n[[case]]\ninput = '1'\noutput = '7'\n";
    for (program, hints) in
        [("\\d+\n*\n_\n", 1), ("\\d+\r\n*\r\n_\r\n", 1), ("#!retina\n\\d+\n*\n_\n\n", 1), ("\\d+\n*\n.", 0)]
    {
        let folder = Folder::of(&[("p.ret", program), ("p.toml", cases)]);
        let run = folder.run(&["test", "p.ret"], "");
        assert_eq!(run.exits(1).stdout.matches("would pass without the program's final newline").count(), hints);
        let json = folder.run(&["test", "--json", "p.ret"], "").json();
        assert_eq!(json["cases"][0]["passes_without_final_newline"], hints == 1, "{program:?}");
    }
}
