//! Hovers, completion, going to a definition, and renaming.

use serde_json::{Value, json};

use super::editor::Editor;

#[test]
fn a_hover_shows_the_program_as_text() {
    let mut editor = Editor::new();
    let hover = editor.ask_at("hover", "(a)\n😀$.‸1", json!({})).unwrap();
    let stage = "belongs to the replace stage on line 1, which replaces each match";
    assert_eq!(hover["contents"]["value"], format!("`$.1`: the length of group 1 in the match\n- {stage}"));
    assert_eq!(editor.text_in(&hover["range"]), "$.1");
    let hover = editor.ask_at("hover", "\"![a](b)<i>*\"‸&`a", json!({})).unwrap();
    let value = hover["contents"]["value"].as_str().unwrap();
    assert!(value.starts_with(r#"conditional stage: runs if "!\[a\](b)\<i>\*" occurs"#), "{value}");
}

/// The text after each completion, with its meaning.
fn completed(editor: &mut Editor, marked: &str, trigger: u8) -> Vec<(String, String)> {
    let list = editor.ask_at("completion", marked, json!({ "trigger": trigger })).unwrap();
    let apply = |item: &Value| (editor.edited(&json!([item["textEdit"]])), item["detail"].as_str().unwrap().to_owned());
    list["items"].as_array().unwrap().iter().map(apply).collect()
}

#[test]
fn completions_have_their_meanings() {
    let mut editor = Editor::new();
    for (marked, result, meaning) in [
        ("‸", "L`", "list: lists the matches"),
        ("i‸`a", "iG`a", "grep: keeps the lines that match"),
        ("a\nb\n%‸", "a\nb\n%+", "loop: repeats until a round changes nothing"),
        ("#!retina\na\nb\n‸", "#!retina\na\nb\nv", "matches may overlap, one for each start"),
        ("S‸`,", "S!_`,", "drops empty pieces"),
        ("(a)\n😀$‸", "(a)\n😀$1", "group 1 in the match"),
        ("(a)\n$$‸", "(a)\n$$$n", "a line feed"),
        ("(a)\n$.<‸", "(a)\n$.<&", "the length of the separator before the match"),
        ("(?<name>a)\n${n‸}", "(?<name>a)\n${name}", "group `name` in the match"),
        ("(?<name>a)\n$‸", "(?<name>a)\n${#name}", "the number of captures of group `name` in the match"),
        ("O`\na\n$+‸", "O`\na\n$+1", "the result of the sort stage on line 1"),
        ("\"$‸\"+`a\nb", "\"$+\"+`a\nb", "the program's input"),
        ("(?<name>a)\\k<‸", "(?<name>a)\\k<name>", "matches the text of group `name`"),
        ("#!retina -E\na\n$‸", "#!retina -E\na\n$t", "a tab"),
        ("#!retina --arg x=1\na\n$‸", "#!retina --arg x=1\na\n${x}", "the argument `x`"),
        ("#!retina --dialect 0.8.2\n‸", "#!retina --dialect 0.8.2\nM`", "match: counts the matches"),
        ("#!retina --dialect 0.8.2\na\n$‸", "#!retina --dialect 0.8.2\na\n$_", "the whole text"),
    ] {
        let all = completed(&mut editor, marked, 1);
        assert!(all.contains(&(result.into(), meaning.into())), "{marked:?} gives {all:#?}");
        assert!(all.iter().all(|(_, meaning)| !meaning.is_empty() && !meaning.contains("unknown")), "{all:#?}");
    }
}

#[test]
fn nothing_is_offered_that_would_mean_something_else() {
    let mut editor = Editor::new();
    for (marked, trigger) in
        [("L`a‸", 1), ("hello‸", 1), ("/a‸/&`b", 1), ("K`$‸", 1), ("#!retina\n## $‸\na", 1), ("a$‸", 2), ("a\n$$‸", 2)]
    {
        assert_eq!(completed(&mut editor, marked, trigger), [], "{marked:?}");
    }
    for (marked, absent) in [
        ("a\n$‸", "$t"),
        ("a\n$‸", "$_"),
        ("a\n$‸", "$1"),
        ("a\n$+‸", "$+1"),
        ("#!retina --dialect 0.8.2\na\n$‸", "$^"),
    ] {
        assert!(completed(&mut editor, marked, 1).iter().all(|(text, _)| !text.ends_with(absent)), "{absent}");
    }
}

#[test]
fn a_reference_leads_to_its_group_or_stage() {
    let mut editor = Editor::new();
    for (marked, expected) in [
        ("😀(a)(b)\r\n$‸2", "😀(a)«(»b)\r\n$2"),
        ("(?<n>a)(b)\n$2‸", "«(?<n>»a)(b)\n$2"),
        ("(?<n>a)|(?'n'b)\\k<‸n>", "«(?<n>»a)|«(?'n'»b)\\k<n>"),
        ("(?n:(a))(?(b)c)(d)\\‸1", "(?n:(a))(?(b)c)«(»d)\\1"),
        ("#2`(a)\n$1\n(b)\n‸$1", "#2`(a)\n$1\n«(»b)\n$1"),
        ("/(a)\\‸1/&`(b)", "/«(»a)\\1/&`(b)"),
        ("(a)(b\n‸$1", "«(»a)(b\n$1"),
        ("O`\n+`a\nb\nc\n$+‸3", "O`\n«+»`a\nb\nc\n$+3"),
        ("G`a\nO`\nc\n$‸-1", "«G`a»\nO`\nc\n$-1"),
        ("#!retina --dialect 0.8.2\n(a)(b)\n‸$+", "#!retina --dialect 0.8.2\n(a)«(»b)\n$+"),
        ("(a)\n$‸2", "(a)\n$2"),
    ] {
        let found = editor.ask_at("definition", marked, json!({})).unwrap();
        assert_eq!(editor.marked(&found), expected);
    }
    let found = editor.ask_at("references", "‸(a)\\1\n$#1$2\n(b)\n$1", json!({})).unwrap();
    assert_eq!(editor.marked(&found), "«(»a)«\\1»\n«$#1»$2\n(b)\n$1");
}

#[test]
fn a_named_group_is_renamed_throughout_its_stage() {
    let mut editor = Editor::new();
    let mut rename = |marked: &str, name: &str| {
        editor.ask_at("rename", marked, json!({ "newName": name })).map(|edit| editor.edited(&edit))
    };
    for (marked, expected) in [
        (
            "😀(?<‸k>k)(?<j-k>)(?'k-j')(?<-k>)\\k<k>\\k'k'(?(k)k)\\1\nk${k}${.#k}$1\n(?<k>)\n${k}",
            "😀(?<new>k)(?<j-new>)(?'new-j')(?<-new>)\\k<new>\\k'new'(?(new)k)\\1\nk${new}${.#new}$1\n(?<k>)\n${k}",
        ),
        ("#!retina -E\n(?<a>.)+\n$a{a‸}", "#!retina -E\n(?<new>.)+\n$a{new}"),
        ("#!retina --dialect 0.8.2\n(?<a>.)\n$.{‸a}", "#!retina --dialect 0.8.2\n(?<new>.)\n$.{new}"),
    ] {
        assert_eq!(rename(marked, "new").as_deref(), Ok(expected));
    }
    for (marked, name, refusal) in [
        ("‸(a)", "new", "only a named group"),
        ("a\n‸${a}", "new", "no group of that name"),
        ("(?<‸a>.)(?<b>.)", "b", "already in use"),
        ("(?<‸a>.)\n${b}", "b", "already in use"),
        ("#!retina --arg b=1\n(?<‸a>.)", "b", "already in use"),
        ("(?<‸a>.)", "1a", "does not start with a digit"),
    ] {
        assert!(rename(marked, name).unwrap_err().contains(refusal), "{marked}");
    }
}
