//! Diagnostics, their fixes, and the hints of the golfer.

use serde_json::{Value, json};

use super::editor::Editor;
use crate::common::Folder;

fn found(editor: &mut Editor, program: &str) -> String {
    let diagnostics = editor.write(program).diagnostics();
    let show =
        |it: &Value| format!("{} {} `{}`", it["severity"], it["code"].as_str().unwrap(), editor.text_in(&it["range"]));
    diagnostics.iter().map(show).collect::<Vec<_>>().join(", ")
}

fn fixed(editor: &mut Editor) -> Vec<String> {
    editor.list("codeAction").iter().map(|action| editor.edited(&action["edit"])).collect()
}

#[test]
fn findings_are_at_the_right_columns() {
    let mut editor = Editor::new();
    for (program, expected) in [
        ("(a)\n$1", ""),
        ("(a)\n😀😀$2", "2 missing-group `$2`"),
        ("a\r\nb\r\n😀(\r\nc", "1 invalid-regex `(`"),
        ("\u{feff}a\\q", "1 invalid-regex `\\q`"),
        ("a\r\\q", "1 invalid-regex `\\q`"),
        ("#!/usr/bin/env -S retina --arg x=1 -n\n## Note\n\\k<x>\n${x}${y}\n", "2 missing-group `${y}`"),
        ("#!retina --bogus\na\nb\n", "1 invalid-option `#!retina --bogus`"),
    ] {
        assert_eq!(found(&mut editor, program), expected, "{program:?}");
    }
    let message = editor.write("(a)\n$2").diagnostics()[0]["message"].clone();
    assert_eq!(message, "`$2` refers to a group that does not exist\nit is always empty\nthe pattern has only group 1");
}

#[test]
fn fixes_are_code_actions() {
    let mut editor = Editor::new();
    for (program, expected) in [("a\r\nb\r\n", "a\r\nb"), ("(a)\n😀\\1", "(a)\n😀$1")] {
        assert_eq!(fixed(editor.write(program)), [expected]);
    }
    let first_line = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 0, "character": 1 } });
    let params =
        json!({ "textDocument": { "uri": editor.uri }, "range": first_line, "context": { "diagnostics": [] } });
    assert_eq!(editor.request("textDocument/codeAction", params), Ok(json!([])));
}

#[test]
fn the_dialect_is_a_setting_unless_the_program_is_a_script() {
    let mut editor = Editor::with(Folder::new(), json!({ "dialect": "0.8.2" }));
    let stage = |editor: &mut Editor| editor.list("inlayHint")[0]["label"].clone();
    assert_eq!(stage(editor.write("a")), "match: regex (1 byte)");
    assert_eq!(stage(editor.write("#!retina\na")), "count: regex (1 byte)");
    editor
        .write("a")
        .notify("workspace/didChangeConfiguration", json!({ "settings": { "retina": { "dialect": 1.2 } } }));
    assert_eq!(stage(&mut editor), "count: regex (1 byte)");
    editor.notify("workspace/didChangeConfiguration", json!({ "settings": { "dialect": "2" } }));
    assert_eq!(stage(editor.write("#!retina --dialect 0.8.2\na")), "match: regex (1 byte)");
    assert_eq!(editor.warnings, [r#"Retina's setting `dialect` is "1.2" or "0.8.2", not "2"."#]);
}

#[test]
fn golf_hints_are_off_until_asked_for_and_each_applies_alone() {
    let mut editor = Editor::new();
    assert_eq!(found(&mut editor, "a{1,}\nb"), "");
    editor.notify("workspace/didChangeConfiguration", json!({ "settings": { "golfHints": true } }));
    let hint = &editor.diagnostics_when(|found| !found.is_empty())[0];
    assert_eq!((&hint["severity"], editor.text_in(&hint["range"])), (&json!(4), "{1,}"));
    assert!(hint["message"].as_str().unwrap().starts_with("save 3 bytes: "));

    let script = "#!retina\r\n😀a{1,}\r\n## Note\r\nx\r\nb{0,1}c\r\ny\r\n";
    editor.write(script).diagnostics_when(|found| !found.is_empty());
    let all = fixed(&mut editor);
    assert!(all.contains(&script.replace("{1,}", "+")) && all.contains(&script.replace("{0,1}", "?")), "{all:?}");
}

#[test]
fn a_huge_file_gets_one_message_and_no_answers() {
    let mut editor = Editor::new();
    assert_eq!(found(&mut editor, &"\n".repeat(60_000)), "2 too-large ``");
    assert_eq!(editor.ask("semanticTokens/full", json!({})), Ok(Value::Null));
    assert_eq!(found(&mut editor, "a"), "");
}
