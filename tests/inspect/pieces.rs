//! `explain --regex`

use retina::{Dialect, Source, inspect};
use serde_json::json;

use crate::inspect::{cases, retina};

/// The pieces of all stages, each as `source: meaning`, after a `>` for each level of depth.
fn pieces(source: &Source) -> Vec<String> {
    let pieces = inspect::explain_source(source, true).unwrap().1.into_iter().flat_map(|stage| stage.pieces);
    pieces.map(|piece| format!("{}{}: {}", ">".repeat(piece.depth), piece.source, piece.meaning)).collect()
}

#[track_caller]
fn assert_pieces(table: &[(&str, &[&str])]) {
    for (program, expected) in table {
        assert_eq!(pieces(&Source::new(program)), *expected, "{program:?}");
    }
}

#[test]
fn a_quantifier_takes_one_character_of_plain_text() {
    assert_pieces(&[
        (r"a\.b*?", &[r#"a\.: "a.""#, r#"b*?: "b", any number of times, as few as possible"#]),
        (r"¶{2}\t?", &["¶{2}: a line feed, exactly 2 times", r"\t?: a tab, if possible"]),
        ("a😀+", &[r#"a: "a""#, r#"😀+: "😀", with its second half one or more times"#]),
        ("xC`a {2,3} #c", &[r#"a {2,3}: "a", 2 to 3 times"#, " #c: a comment"]),
    ]);
}

#[test]
fn the_words_follow_the_flags_in_force() {
    assert_pieces(&[
        ("^.", &["^: at the start of the text", ".: any character but a line feed"]),
        ("ms(C`^.", &["^: at the start of a line", ".: any character"]),
        ("a(?i)a1", &[r#"a: "a""#, "(?i): from here on, `i` (ignore case) is on", r#"a1: "a1" (ignoring case)"#]),
        ("nC`()", &["(: a group without a capture", "): the end of the group without a capture"]),
    ]);
}

#[test]
fn a_class_is_told_as_it_was_read() {
    assert_pieces(&[
        (r"[+-x\d]", &[r#"[+-x\d]: a character from "+" to "x" or a digit"#]),
        (
            r"[^,\s]\W",
            &[r#"[^,\s]: any character but "," or a white-space character"#, r"\W: any character but a word character"],
        ),
        (r"[^\S][\p{Lu}-[A]]", &[r"[^\S]: white space", r#"[\p{Lu}-[A]]: an uppercase letter (Lu), except for "A""#]),
    ]);
}

#[test]
fn groups_have_their_numbers_and_names() {
    let expected = [
        "(?<n>: group `n`",
        ">(: group 1",
        ">): the end of group 1",
        ")+: the end of group `n`, which is matched one or more times",
        "(?(n): a conditional: if group `n` has a capture, matches what follows",
        r">\2: the text that group `n` has captured",
        ">|: otherwise",
        "): the end of the conditional",
        "|: or",
        r"\q: an error: unknown escape",
    ];
    assert_pieces(&[(r"(?<n>())+(?(n)\2|)|\q", &expected)]);
}

#[test]
fn a_substitution_shows_what_it_implies() {
    assert_pieces(&[
        ("\n*", &[r#"*: "_", as often as the first number in the match says"#]),
        ("\n$^", &["$^: the match, reversed"]),
        (
            "\n$.($1*x)",
            &[
                "$.(: the length of its content",
                ">$1: group 1 in the match",
                ">*: `x`, as often as the first number in `$1` says",
                r#">>x: "x""#,
                "): the end of that content",
            ],
        ),
    ]);
    let old = Source::new("\n$*").with_dialect(Dialect::V0_8_2);
    assert_eq!(pieces(&old), [r#"$*: "1", as often as the first number in the match says"#]);
}

#[test]
fn options_are_taken_apart_and_plain_texts_are_not() {
    assert_pieces(&[
        (r#"/\d/&"$+0"+K`\w"#, &[r"\d: a digit", "$+0: the program's input"]),
        (r"T`\w`d`\d", &[r"\d: a digit"]),
        (r":C`\d", &[]),
    ]);
}

#[test]
fn the_pieces_of_a_regex_spell_it_out() {
    for case in cases::own("programs-realistic.jsonl") {
        let source = Source::new(case["program"].as_str().unwrap());
        for stage in inspect::explain_source(&source, true).unwrap().1.iter().filter(|it| !it.flags.contains('x')) {
            for pieces in stage.pieces.chunk_by(|one, next| one.detail == next.detail) {
                let spelled: String = pieces.iter().map(|piece| &*piece.source).collect();
                let is_cut = spelled.contains("...") || spelled.contains("(?x");
                assert!(is_cut || spelled == stage.details[pieces[0].detail].1, "{spelled:?} of {case}");
            }
        }
    }
}

#[test]
fn json_has_the_pieces_only_on_request() {
    let stage =
        |flags: &[&str]| retina(&[&["explain", "--json"], flags].concat(), "a\n😀$&", "").json()["stages"][1].clone();
    let piece =
        json!({ "of": "substitution", "line": 2, "column": 2, "depth": 0, "source": "$&", "meaning": "the match" });
    assert_eq!(stage(&["--regex"])["pieces"][2], piece);
    assert!(stage(&[]).get("pieces").is_none());
}
