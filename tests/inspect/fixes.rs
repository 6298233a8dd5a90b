//! The edits that diagnostics carry.

use retina::{Dialect, Program, Source, inspect};
use serde_json::json;

use crate::inspect::retina;

/// The program after the fix of its first diagnostic.
fn fixed(program: &str, dialect: Dialect) -> Option<String> {
    let found = inspect::check(&Source::new(program).with_dialect(dialect));
    let fix = found.first()?.fix()?;
    let mut units: Vec<u16> = program.encode_utf16().collect();
    units.splice(fix.range.clone(), fix.replacement.encode_utf16());
    Some(String::from_utf16(&units).unwrap())
}

#[track_caller]
fn assert_fixes(dialect: Dialect, table: &[(&str, &str)]) {
    for &(program, expected) in table {
        assert_eq!(fixed(program, dialect).as_deref(), Some(expected), "{program:?}");
        let left = inspect::check(&Source::new(expected).with_dialect(dialect));
        assert!(left.is_empty(), "{expected:?} gives {left:?}");
    }
}

#[test]
fn a_fix_leaves_a_program_without_findings() {
    assert_fixes(
        Dialect::V1_2,
        &[
            ("K`a\n", "K`a"),
            ("K`a\r\n", "K`a"),
            ("#!retina\nK`a\n\n", "#!retina\nK`a\n"),
            ("#!retina\nO`\n\na\nb\n", "#!retina\nO`\n##\na\nb\n"),
            ("g`a\nb", "`a\nb"),
            ("L1z2`a", "L1 2`a"),
            ("C^`a", "C`a"),
            ("LC`a", "C`a"),
            ("iiC`a", "iC`a"),
            ("L+`a", "+L`a"),
            ("L0,2`a", "L,2`a"),
            (".K`a", "K`a"),
            ("\\d+`\nx", "`\\d+`\nx"),
            ("`Foo`\n[`Foo`]", "``Foo`\n[`Foo`]"),
            ("foo`\nx", "R`foo`\nx"),
            ("a\r\nC`b", "a\r\n\r\nC`b"),
            ("O`\n\nL`a", "O`\nL`a"),
            ("(😀)\n😀$10", "(😀)\n😀${1}0"),
            ("(?<name>a)\n$name", "(?<name>a)\n${name}"),
            ("(a)\n\\1", "(a)\n$1"),
            ("(a)\n\\12", "(a)\n${1}2"),
            ("(.),(.)\n$1*,$2*", "(.),(.)\n$1*_,$2*"),
            ("T`_o`10", "T`\\_\\o`10"),
            ("T`+-=`abc", "T`+\\-=`abc"),
            (",\na\\nb", ",\na$nb"),
            (",\n\\t", ",\n\t"),
            (".+\nSELECT * FROM t", ".+\nSELECT $* FROM t"),
            (".+\n¶* $&", ".+\n¶$* $&"),
            ("\\w+\n**$&**", "\\w+\n$*$*$&$*$*"),
            ("a\n$Logger", "a\n$$Logger"),
            ("C`a)", "C`a\\)"),
            ("C`*a", "C`\\*a"),
            ("C`\\_", "C`_"),
            ("aC`(?P<n>a)", "aC`(?<n>a)"),
            ("C`(?<n>a)(?P=n)", "C`(?<n>a)\\k<n>"),
            ("/\\pL/&C`a", "/\\p{L}/&C`a"),
            ("C`[\\h,]", "C`[\\t\\p{Zs},]"),
        ],
    );
    assert_fixes(
        Dialect::V0_8_2,
        &[("Mz`a", "M`a"), ("(.),(.)\n$1$*,$2$*", "(.),(.)\n$1$*1,$2$*"), ("s/a/*/", "%1`a\n*")],
    );
}

#[test]
fn a_fixed_program_does_what_was_meant() {
    for (program, input, expected) in [
        ("s/a/b/", "aa\naa", "ba\nba"),
        ("s/^a/b/gi", "Aa\naa", "ba\nba"),
        ("s/(a)\\/b/[&\\10*$]\\n/g", "a/b", "[a/ba0*$]\n"),
        ("s/a//g\n", "aba", "b"),
        ("y/dov-/1234/", "dove-5", "123e45"),
        ("/^#/d", "a\n#b\nc", "a\nc"),
        ("L`[😀a😁]", "😁😂a", "😁\na"),
        ("L`[^😀a]", "😀😂ab", "😂\nb"),
        ("L`😀+", "😀😀", "😀😀"),
        ("L`[😀-🙏]", "🌍😀🙏🚀", "😀\n🙏"),
        ("L`[🌍-🤖]", "🌌🌍😀🤖🤗", "🌍\n😀\n🤖"),
        ("L`\\x{20000}+", "𠀀𠀀𠀁", "𠀀𠀀"),
        ("L`\\p{Han}", "a漢", "漢"),
        ("S`\\R", "a\r\nb", "a\nb"),
    ] {
        let fixed = fixed(program, Dialect::V1_2).unwrap_or_else(|| panic!("{program:?} has no fix"));
        assert_eq!(Program::compile(&fixed).unwrap().run(input).unwrap(), expected, "{fixed:?}");
    }
}

#[test]
fn there_is_no_fix_where_the_intent_is_open() {
    for program in ["C`(a", "(a)\n$2", "s/\\(a\\)/\\1/", "C`a\\Kb", "aC`)", "G$`a\nb", "#-2)`a", "C`[❤️😀-]"] {
        assert!(!inspect::check(&Source::new(program)).is_empty(), "{program:?}");
        assert_eq!(fixed(program, Dialect::V1_2), None, "{program:?}");
    }
}

#[test]
fn json_gives_both_ends_and_the_fix() {
    let found = &retina(&["check", "--json"], "(a)\n😀$10", "").json()["diagnostics"][0];
    assert_eq!(json!(["line", "column", "end_line", "end_column"].map(|key| &found[key])), json!([2, 2, 2, 5]));
    let fix = json!({ "title": "write `${1}0`", "line": 2, "column": 2, "end_line": 2, "end_column": 5, "replacement": "${1}0" });
    assert_eq!(found["fix"], fix);
    assert_eq!(inspect::check(&Source::new("(a)\n😀$10"))[0].range(), 6..9);
}
