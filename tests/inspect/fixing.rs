//! `check --fix`

use retina::{Dialect, Options, Program, Source, inspect};
use serde_json::json;

use crate::common::Folder;
use crate::inspect::{OLD, cases, retina};

#[test]
fn it_makes_the_safe_fixes() {
    for (program, expected) in [
        ("K`a\n", "K`a"),
        ("g`(a)(?P<n>b)\n\\1\\1$n$10$nx\n", "`(a)(?<n>b)\n\\1\\1$n${1}0$nx"),
        ("(a)\n\\1\\1\\1", "(a)\n$1$1$1"),
        ("Cz^z`😀+", "C`(?:😀)+"),
        (
            "#!retina -E\r\n##\r\n## \\1\r\n2{`(a)\r\n\\1$t\r\n}O`\r\n\r\n",
            "#!retina -E\r\n##\r\n## \\1\r\n2{`(a)\r\n$1$t\r\n)O`\r\n",
        ),
        ("~`\\d\nL$`.¶$$&", "~`\\d\nL$$`.¶$$&"),
    ] {
        let folder = Folder::of(&[("p.ret", program)]);
        folder.run(&["check", "--fix", "p.ret"], "").exits(0).says(&["fixed p.ret:"]);
        assert_eq!(folder.holds("p.ret", expected).names(), ["p.ret"]);
    }
}

#[test]
fn it_leaves_what_may_be_meant() {
    for program in [
        "(.),(.)\n$1*,$2*",
        ",\n\\n",
        "it`s\nx",
        "L0,2`a",
        ".K`a",
        "T`_o`10",
        "C`a)",
        "s/a/b/",
        "2{`a\nb\n}O`\n.\n$+4",
        // The comment makes a substitution of the regex, and the 0.8.2 program has a use for its flags.
        "#!retina\n# note\n(a)\\1\nb\n(c)\n\\1\n",
        "M!`a\n",
    ] {
        let folder = Folder::of(&[("p.ret", program)]);
        folder.run(&["check", "--fix", "--deny-warnings", "p.ret"], "").exits(1);
        folder.holds("p.ret", program);
    }
    let folder = Folder::of(&[("p.ret", "(a)\n$10")]);
    folder.run(&["check", "--fix", OLD, "p.ret"], "").says(&["1 warning"]);
    folder.holds("p.ret", "(a)\n$10");
}

#[test]
fn a_file_keeps_its_encoding() {
    let utf16 = |text: &str| ["\u{feff}", text].concat().encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (old, new) in [
        (b"K`\xb6\x85\n".to_vec(), b"K`\xb6\x85".to_vec()),
        ("\u{feff}K`é\n".into(), "\u{feff}K`é".into()),
        (utf16("K`😀\n"), utf16("K`😀")),
        // Without the first flag, these bytes would be read as UTF-8.
        (b"C\xe9`\xd7\xb6".to_vec(), "C`×¶".into()),
    ] {
        let folder = Folder::new().with("p.ret", old);
        folder.run(&["check", "--fix", "p.ret"], "").exits(0);
        folder.holds("p.ret", new);
    }
    let damaged = b"\xef\xbb\xbfK`\xff\n";
    let folder = Folder::new().with("p.ret", damaged);
    folder.run(&["check", "--fix", "p.ret"], "").exits(1).says(&["cannot write p.ret: line 1 is not valid"]);
    folder.holds("p.ret", damaged);
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_mode_and_its_link() {
    let folder = Folder::of(&[("p.ret", "K`a\n")]);
    let script = "chmod 555 p.ret; ln -s p.ret link; retina check --fix link 2>/dev/null; ls -l p.ret | cut -c1-10; readlink link";
    folder.shell(script).gives("-r-xr-xr-x\np.ret\n");
    folder.holds("p.ret", "K`a");
}

#[test]
fn it_needs_a_file_and_reports_what_is_left() {
    let folder = Folder::of(&[("p.ret", "(a)\n$2\n")]);
    folder.run(&["check", "--fix", "-e", "a"], "").exits(2);
    folder.run(&["check", "--fix", "-"], "a\nb\n").exits(2).says(&["stdin"]);
    folder.run(&["check", "p.ret"], "").says(&["`retina check --fix` would put 1 of these right"]);
    let report = folder.run(&["check", "--fix", "--json", "none.ret", "p.ret"], "").exits(1).json();
    let codes = |key: &str| report[key].as_array().unwrap().iter().map(|it| it["code"].clone()).collect::<Vec<_>>();
    assert_eq!(
        json!([codes("fixed"), codes("diagnostics")]),
        json!([["final-newline"], ["unreadable", "missing-group"]])
    );
    assert_eq!(retina(&["check", "--json"], "K`a\n", "").json()["diagnostics"][0]["fix_is_safe"], true);
}

#[test]
fn removing_what_is_ignored_changes_no_result() {
    let mut compared = 0;
    for (name, dialect) in
        [("programs-generated.jsonl", Dialect::V1_2), ("dialect-0.8.2-generated.jsonl", Dialect::V0_8_2)]
    {
        for case in cases::own(name).iter().filter(|case| case.get("error").is_none()) {
            let source = |text: &str| Source::new(text).with_dialect(dialect);
            let (old, input) = (case["program"].as_str().unwrap(), case["input"].as_str().unwrap());
            let new = inspect::fix(&source(old));
            if !new.fixed.is_empty()
                && new.fixed.iter().all(|it| ["ignored-option", "unknown-flag"].contains(&it.code()))
            {
                let run = |text: &str| {
                    let mut output = Vec::new();
                    Program::new(&source(text))
                        .unwrap()
                        .runner(&Options::new())
                        .run(input, &mut output)
                        .map(|()| output)
                };
                assert_eq!(run(&new.text).unwrap(), run(old).unwrap(), "{old:?} became {:?}", new.text);
                compared += 1;
            }
        }
    }
    assert!(compared > 20, "{compared}");
}
