use retina::harness::{DiffKind, agree, diff, visible};

use crate::harness::support::awkward_texts;

fn shown(expected: &str, actual: &str) -> Vec<String> {
    diff(expected, actual).iter().map(ToString::to_string).collect()
}

#[test]
fn whitespace_is_visible() {
    assert_eq!(shown("a b\nc\n", "a b\nc"), ["  a·b¶", "- c¶", "+ c"]);
    assert_eq!(shown("", "\t \r\n"), ["+ →·␍¶"]);
    assert_eq!(visible("\u{a0}\x1b¶·\u{200b}é"), r"\u{a0}\u{1b}\u{b6}\u{b7}\u{200b}é");
}

#[test]
fn different_texts_never_look_alike() {
    let texts: Vec<String> = awkward_texts(2000).collect();
    for pair in texts.windows(2) {
        let lines = diff(&pair[0], &pair[1]);
        let side = |kind| {
            lines
                .iter()
                .filter(|line| [kind, DiffKind::Same].contains(&line.kind))
                .map(|line| &*line.text)
                .collect::<String>()
        };
        assert_eq!(side(DiffKind::Expected) == side(DiffKind::Actual), pair[0] == pair[1], "{pair:?}");
        assert!(!lines.iter().any(|line| line.text.contains(char::is_control)));
    }
}

#[test]
fn a_long_output_is_shown_where_it_differs() {
    let many = "line\n".repeat(50_000);
    let lines = shown(&format!("{many}a\n{many}"), &format!("{many}b\n{many}"));
    assert_eq!(lines, ["  ... from line 49999:", "  line¶", "  line¶", "- a¶", "+ b¶", "  line¶", "  line¶"]);
    let lines = shown(&"_".repeat(5000), &"_".repeat(5001));
    assert_eq!(lines[1], format!("+ [4960 characters]{}", "_".repeat(41)));
    assert!(shown(&many, &many.replace("line", "other")).len() < 30);
}

#[test]
fn only_one_final_newline_is_forgiven() {
    for (one, other, expected) in
        [("a", "a\n", true), ("", "\r\n", true), ("a", "a\n\n", false), ("a", "a ", false), ("a", "\na", false)]
    {
        assert_eq!((agree(one, other), agree(other, one)), (expected, expected), "{one:?} {other:?}");
    }
}
