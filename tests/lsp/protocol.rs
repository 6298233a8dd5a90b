//! The server's life, and its answers to what no editor should send and to half-typed programs.

use std::io::Write;

use retina_regex::testing::cases;
use serde_json::{Value, json};

use super::editor::Editor;
use super::views::tokens;
use crate::common::Folder;

#[test]
fn a_file_named_lsp_is_run_unless_an_editor_asks() {
    let folder = Folder::of(&[("lsp", "a\nb")]);
    folder.run(&["lsp"], "aa").gives("bb");
    assert_eq!(Editor::with(folder, json!(null)).write("a").list("inlayHint").len(), 1);
}

#[test]
fn the_status_tells_whether_it_was_shut_down() {
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let mut editor = Editor::new();
        if shuts_down {
            assert_eq!(editor.request("shutdown", json!(null)), Ok(Value::Null));
            assert_eq!(editor.ask("hover", json!({})), Err("the server has shut down".into()));
        }
        editor.notify("exit", json!(null));
        assert_eq!(editor.server.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn it_goes_on_after_a_bad_message() {
    let mut editor = Editor::new();
    editor.stdin.as_mut().unwrap().write_all(b"Content-Length: 3\r\n\r\n\"\xff\"").unwrap();
    editor.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    assert!(editor.ask("formatting", json!({})).unwrap_err().contains("not supported"));
    assert!(editor.ask("hover", json!({})).unwrap_err().contains("position"));
    let unopened = json!({ "textDocument": { "uri": "untitled:1" } });
    assert_eq!(editor.request("textDocument/foldingRange", unopened), Ok(Value::Null));
    let beyond = json!({ "position": { "line": 9, "character": u32::MAX } });
    assert!(editor.write("a").ask("hover", beyond).unwrap().is_object());
    assert_eq!(editor.warnings.len(), 1);
}

/// Reads every range in an answer, which fails for one that is not in the text.
fn read_ranges(editor: &Editor, answer: &Value) -> usize {
    match answer {
        Value::Object(fields) if fields.contains_key("start") => editor.text_in(answer).len().min(1),
        Value::Object(fields) => fields.values().map(|value| read_ranges(editor, value)).sum(),
        Value::Array(items) => items.iter().map(|value| read_ranges(editor, value)).sum(),
        _ => 0,
    }
}

#[test]
fn any_half_typed_text_has_answers_within_it() {
    const PIECES: [&str; 24] = [
        "😀",
        "\r\n",
        "\n",
        "\r",
        "¶",
        "`",
        "$",
        "${",
        "(?<a>",
        "(?<b-a>",
        "\\k<",
        "${a}",
        "$+1",
        "\"",
        "'",
        "/",
        "{",
        ")",
        "#2",
        "[",
        "\\",
        "\n## ",
        "!",
        "\"$😀\"\"$\"+",
    ];
    const STARTS: [&str; 6] = ["", "", "", "\u{feff}", "#!retina -E --arg b=1\n", "#!retina --dialect 0.8.2\n"];
    let effort: usize = std::env::var("RETINA_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let (programs, mut rng) = (cases::own("programs-corners.jsonl"), fastrand::Rng::with_seed(1));
    let (mut editor, mut ranges) = (Editor::with(Folder::new(), json!({ "golfHints": true })), 0);
    for _ in 0..300 * effort {
        let program = rng.choice(&programs).unwrap()["program"].as_str().unwrap();
        let mut pieces: Vec<String> = program.chars().take(rng.usize(..60)).map(String::from).collect();
        for _ in 0..rng.u8(..5) {
            pieces.insert(rng.usize(..=pieces.len()), rng.choice(PIECES).unwrap().into());
        }
        pieces.insert(rng.usize(..=pieces.len()), "‸".into());
        let marked = rng.choice(STARTS).unwrap().to_owned() + &pieces.concat();
        for method in ["hover", "completion", "references", "rename", "inlayHint", "documentSymbol", "codeAction"] {
            let answer = editor.ask_at(method, &marked, json!({ "newName": "c" })).unwrap_or_default();
            ranges += read_ranges(&editor, &answer);
        }
        let diagnostics = editor.diagnostics().into();
        ranges += read_ranges(&editor, &diagnostics);
        tokens(&mut editor);
    }
    assert!(ranges > 1000, "{ranges}");
}
