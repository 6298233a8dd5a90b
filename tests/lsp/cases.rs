//! The cases that run on saving.

use serde_json::{Value, json};

use super::editor::{CASES, Editor};
use crate::common::Folder;

fn editor(cases: &str) -> Editor {
    Editor::with(Folder::new().with(CASES, cases), json!(null))
}

/// Each as its underlined text and its message.
fn failures(editor: &mut Editor) -> Vec<String> {
    let is_case = |found: &Value| found["code"] == "case";
    let found = editor.diagnostics_when(|found| found.iter().any(is_case));
    let show = |it: &Value| format!("{} | {}", editor.text_in(&it["range"]), it["message"].as_str().unwrap());
    found.iter().filter(|found| is_case(found)).map(show).collect()
}

#[test]
fn a_failure_stays_until_the_next_save() {
    let mut editor =
        editor("[[case]]\ninput = 'x'\noutput = 'x'\n\n[[case]]\nname = 'two'\ninput = 'a a'\noutput = 'c c'\n");
    assert_eq!(editor.write("a\nb").save().tally(), "1 of 2 cases pass");
    let failure = "case `two` fails: it prints `b·b` instead of `c·c`\ninput: a·a";
    assert_eq!(failures(&mut editor), [format!("b | {failure}")]);
    let case = &editor.diagnostics()[0]["relatedInformation"][0]["location"];
    assert_eq!(
        (&case["uri"], &case["range"]["start"]["line"]),
        (&json!(editor.uri.replace(".ret", ".toml")), &json!(4))
    );

    assert_eq!(failures(editor.write("a\nc")), [format!("c | {failure}")]);
    assert_eq!(editor.save().tally(), "2 of 2 cases pass");
    assert_eq!(editor.diagnostics(), [] as [Value; 0]);

    std::fs::write(editor.folder.path(CASES), "[[case]]\ninput = 'a'\ntruthy = true").unwrap();
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": case["uri"], "type": 2 }] }));
    assert_eq!(failures(&mut editor), ["c | case 1 fails: it prints `c` instead of a positive number\ninput: a"]);
}

#[test]
fn a_run_that_reaches_a_limit_is_shown_at_its_stage() {
    for (program, timeout, start) in [
        ("/a/+`b\nb\nO`", 0.1, "case 1 fails: line 1, column 1: timed out"),
        ("#!retina --max-steps 1\nO`\nG`a\nV`", 100.0, "G`a | case 1 fails: "),
        ("a\n900000000*é😀\nO`", 100.0, "a | case 1 fails: "),
        ("a\n17000000*", 100.0, "the output passes the limit of 16 MiB"),
    ] {
        let mut editor = editor(&format!("[[case]]\ninput = 'a'\noutput = 'a'\ntimeout = {timeout}"));
        let found = failures(editor.write(program).save());
        assert!(found[0].contains(start), "{found:?}");
    }
}

#[test]
fn a_final_newline_is_named_when_it_is_to_blame() {
    let mut editor = editor("[[case]]\ninput = '1 2'\noutput = '3'\n[[case]]\ninput = '1'\noutput = '0'");
    assert_eq!(editor.write("\\d+\n*\n_\n").save().tally(), "0 of 2 cases pass");
    let is_blamed: Vec<bool> = failures(&mut editor).iter().map(|it| it.contains("final newline")).collect();
    assert_eq!(is_blamed, [true, false]);
}

#[test]
fn an_endless_case_holds_up_nothing() {
    let mut editor = editor("[[case]]\ninput = 'a'\noutput = 'b'\ntimeout = 100000");
    assert_eq!(editor.write("/a/+`b\nb").save().list("foldingRange").len(), 1);
    assert_eq!(editor.write("a\nb").save().tally(), "1 of 1 case passes");
}

#[test]
fn the_cases_end_with_the_server() {
    let folder =
        Folder::of(&[("p.ret", "/a/+`b\nb"), ("p.toml", "[[case]]\ninput = 'a'\noutput = 'b'\ntimeout = 100000")]);
    folder.run(&["lsp", "--cases-of", "p.ret"], "").gives("");
}

#[test]
fn cases_that_cannot_run_say_why() {
    for (program, cases, why) in [
        ("a", "[[case]]\ninput = ", "my é.toml, line 2: "),
        ("a", "", "my é.toml has no `[[case]]`"),
        ("#3`a", "[[case]]\ninput = ''\noutput = ''", "the program cannot be loaded"),
    ] {
        let found = failures(editor(cases).write(program).save());
        assert!(found[0].contains(&format!("the cases did not run: {why}")), "{found:?}");
    }
}

#[test]
fn the_cases_run_in_the_dialect_and_with_the_options_of_the_program() {
    let folder = Folder::new().with(CASES, "[[case]]\ninput = \"2\\n\"\noutput = \"11\\n\\n\"");
    let mut editor = Editor::with(folder, json!({ "dialect": "0.8.2" }));
    assert_eq!(editor.write("\\d\n$*").save().tally(), "1 of 1 case passes");
    assert_eq!(editor.write("#!retina -l --arg x=1\n\\d\n*${x}¶\n").save().tally(), "1 of 1 case passes");
}
