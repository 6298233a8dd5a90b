//! Colours, hints, the outline and folds.

use serde_json::{Value, json};

use super::editor::Editor;

/// Each token as `type:text`, where the type is its index in the legend.
pub fn tokens(editor: &mut Editor) -> String {
    let data: Vec<u64> =
        serde_json::from_value(editor.ask("semanticTokens/full", json!({})).unwrap()["data"].take()).unwrap();
    let (mut line, mut start, mut end) = (0, 0, 0);
    let show = |token: &[u64]| {
        (line, start) = if token[0] == 0 { (line, start + token[1]) } else { (line + token[0], token[1]) };
        assert!(token[2] > 0 && (token[0] > 0 || start >= end), "{:?}", editor.text);
        end = start + token[2];
        let range = json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } });
        format!("{}:{}", token[3], editor.text_in(&range))
    };
    data.chunks(5).map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn tokens_stay_within_their_lines_and_characters() {
    let program = "#!retina\r\n## Note\r\n2+`😀\\d*\r\n😀$&é\r\nK`x\r\n";
    let expected = r"9:#!retina 9:## Note 2:2 0:+ 0:` 6:\d 4:* 3:😀 8:$& 3:é 0:K 0:` 3:x";
    assert_eq!(tokens(Editor::new().write(program)), expected);
}

#[test]
fn each_line_ends_in_its_role_and_the_last_in_the_byte_count() {
    let mut editor = Editor::new();
    let hints = editor.write("#!retina\r\nO$`¶\r\n## Key\r\n$&\r\nT`a`b\r\n").list("inlayHint");
    let insert = |hint: &Value| {
        let range = json!({ "start": hint["position"], "end": hint["position"] });
        json!({ "range": range, "newText": format!(" {}", hint["label"].as_str().unwrap()) })
    };
    let expected =
        "#!retina\r\nO$`¶ sort: regex\r\n## Key\r\n$& substitution\r\nT`a`b transliterate: sets (13 bytes)\r\n";
    assert_eq!(editor.edited(&hints.iter().map(insert).collect()), expected);
}

fn outline(symbols: &Value) -> String {
    let show = |it: &Value| {
        let inner = if it["children"].is_array() { format!(" [{}]", outline(&it["children"])) } else { String::new() };
        format!(
            "{} {}-{}{inner}",
            it["name"].as_str().unwrap(),
            it["range"]["start"]["line"],
            it["range"]["end"]["line"]
        )
    };
    symbols.as_array().unwrap().iter().map(show).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_stages_are_symbols_and_folds() {
    let mut editor = Editor::new();
    let symbols = editor.write("G`x\n{`a\nb\n%)O`\n+`c\nd").list("documentSymbol");
    let expected = "grep x 0-0, per-line 1-3 [loop 1-3 [replace a 1-2, sort 3-3]], loop 4-5 [replace c 4-5]";
    assert_eq!(outline(&symbols.into()), expected);
    assert_eq!(
        editor.list("foldingRange"),
        [json!({ "startLine": 1, "endLine": 3 }), json!({ "startLine": 4, "endLine": 5 })]
    );

    let deep = outline(&editor.write(&format!("{}`a", "+".repeat(2000))).list("documentSymbol").into());
    assert_eq!(deep.matches("loop").count(), 2000);
}
