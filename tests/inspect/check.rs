//! The `check` command, its errors, and the warning that a run gives.

use retina::{Dialect, Options, Program, Source, inspect};

use crate::common::Folder;
use crate::inspect::{OLD, assert_finds, assert_has, retina};

#[test]
fn a_run_warns_of_a_final_newline() {
    let run = retina(&[], "K`Hello\n", "");
    assert_eq!((run.status, &*run.stdout), (Some(0), "6"));
    assert_has(
        &run.stderr,
        &["warning: the final newline makes an empty last Count stage", "p.ret:1:8", "remove the final newline"],
    );
    assert_has(&retina(&[OLD], "a\nb\n", "").stderr, &["empty last Match stage", "--dialect 0.8.2"]);
    assert_has(&retina(&[], "#!/bin/retina\nK`a\n\n", "").stderr, &["this blank line", "p.ret:3:1"]);
    assert_has(&retina(&[], "K`a\r\n", "").stderr, &["final newline"]);
    for program in ["K`Hello", "a\n", "", "K`a\nC`", "#!/bin/retina\nK`a\n", "z\n$9"] {
        assert_eq!(retina(&[], program, "").stderr, "", "{program:?}");
    }
}

#[test]
fn a_message_underlines_says_what_happens_and_suggests_a_fix() {
    let check = retina(&["check"], "(\\d+),(\\d+)\n$1*,$2*", "");
    let expected = "\
warning: `*` repeats the `,` that follows it, not `_`
 --> p.ret:2:1
  |
2 | $1*,$2*
  | ^^^^ this gives a row of `,`
  |
  = help: write `*_,`; if you do mean to repeat it, write `*$(,)`

0 errors, 1 warning
";
    assert_eq!((check.status, &*check.stdout, &*check.stderr), (Some(0), "", expected));
}

#[test]
fn the_status_tells_errors_from_warnings() {
    let statuses = |program| {
        [&["check"][..], &["check", "--deny-warnings"]].map(|words| retina(words, program, "").status.unwrap())
    };
    assert_eq!([statuses("a"), statuses("Cz`a"), statuses("(")], [[0, 0], [0, 1], [1, 1]]);
    assert_eq!(retina(&["check"], "a", "").stderr, "");
    for usage in [&["check"][..], &["explain"], &["check", "-e", "a", "file"], &["explain", "one", "two"]] {
        assert_eq!(Folder::new().run(usage, "").status, Some(2), "{usage:?}");
    }
}

#[test]
fn lines_can_be_given_with_e() {
    let check = Folder::new().run(&["check", "-e", "(a)", "-e", "-$2", "--json"], "");
    let found = &check.json()["diagnostics"][0];
    assert_eq!((&found["file"], &found["line"], &found["column"]), (&"<-e>".into(), &2.into(), &2.into()));
    assert_eq!((&found["severity"], &*check.stderr), (&"warning".into(), ""));
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let check = retina(&["check", "missing.ret"], "Cz`a", "");
    assert_eq!(check.status, Some(1));
    assert_has(&check.stderr, &["cannot read the program missing.ret", "unknown flag `z`", "1 error, 1 warning"]);
    let report = retina(&["check", "--json", "missing.ret"], "Cz`a", "").json();
    assert_eq!((&report["errors"], &report["diagnostics"][0]["code"]), (&1.into(), &"unreadable".into()));
}

#[test]
fn every_error_is_reported() {
    assert_finds(
        &[],
        &[
            ("C`(\nC`[\n/(/&C`a{2,1}", "invalid-regex 1:3, invalid-regex 2:3, invalid-regex 3:2, invalid-regex 3:8"),
            ("(G)`a\nL|`a\nC`)", "invalid-configuration 1:1, invalid-configuration 2:1, invalid-regex 3:3"),
            ("()`a\n*\nC`*", "invalid-configuration 1:1, invalid-regex 3:3"),
            ("#3C`(\n[", "invalid-configuration 1:1, invalid-regex 1:5, invalid-regex 2:1"),
            ("#2:C`a\nb\nL1٣`a", "invalid-configuration 1:1, invalid-number 3:2"),
            ("/z/&`(\nx", "invalid-regex 1:6"),
            ("0+C`(", "invalid-regex 1:5"),
            ("T`a`b`(", "invalid-regex 1:7"),
            ("n(`(a)\\1\n", "invalid-regex 1:7"),
            ("a\n$٣ ٣*a", "invalid-number 2:1, invalid-number 2:4"),
            ("C$`a\n$٣", "ignored-option 1:2, invalid-number 2:1"),
            (":C`(", ""),
            ("es:C`(", "invalid-regex 1:6"),
            ("K`(", ""),
            ("aL`a)|(?:b", ""),
        ],
    );
    assert_finds(
        &[OLD],
        &[(
            "=M`(\n(G)`[",
            "invalid-configuration 1:1, invalid-regex 1:4, invalid-configuration 2:1, invalid-regex 2:5",
        )],
    );
    let unused = format!("C$`a\n{}", "$(".repeat(5001));
    assert_finds(&[], &[(&unused, "ignored-option 1:2, too-large 2:10001")]);
}

#[test]
fn places_are_the_files_own() {
    assert_finds(
        &[],
        &[
            ("#!/usr/bin/env retina\n## Note\n##\na\n## More\n$1\n", "missing-group 6:1"),
            ("#!/usr/bin/env -S retina --dialect 0.8.2\n## Note\nM`a\n", ""),
            ("a\r\n😀$1", "missing-group 2:2"),
        ],
    );
}

#[test]
fn quoted_text_cannot_drive_a_terminal() {
    let program = "\u{1b}\u{202e}`\u{1b}[2J\n${\u{7}}\u{9b}\n'\u{1b}>T`\u{1b}_`\u{1b}\u{7f}\n~K`K`\u{1b}\u{202e}";
    for words in [&["check"][..], &["explain"], &["--trace", "--profile"]] {
        let run = retina(words, &program.replace("[2J", "c"), "\u{1b}\u{202e}");
        let shown = if words.len() == 1 { run.stdout + &run.stderr } else { run.stderr };
        assert_has(&shown, &["\\u{1b}", "\\u{202e}"]);
        assert!(!shown.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'), "{shown:?}");
    }
}

#[test]
fn check_and_explain_read_the_first_line_as_a_run_does() {
    for options in ["--dialect \"0.8.2\"", "'--dialect=0.8.2'", r"--dialect\_0.8.2", "--dialect 1.2 --dialect 0.8.2"] {
        let script = format!("#!/usr/bin/env -S retina {options}\nM`a\n");
        assert_eq!(retina(&[], &script, "aa").stdout, "2\n", "{options}");
        assert_eq!(retina(&["check"], &script, "").stderr, "", "{options}");
        assert_has(&retina(&["explain"], &script, "").stdout, &["match: counts"]);
    }
    assert_finds(
        &[],
        &[
            ("#!retina # --dialect 0.8.2\nM`a\n", "other-dialect 2:1"),
            ("#!retina 'a\nC`a\n", "invalid-configuration 1:1"),
        ],
    );
}

#[test]
fn the_hint_for_another_engines_syntax_gives_the_dotnet_way() {
    for (regex, parts) in [
        (r"a\Kb", [r"no `\K`", "lookbehind"]),
        (r"\((?R)?\)", ["no recursion", "(?<-open>"]),
        (r"(a(?1)?)", ["no recursion", "balancing groups"]),
        (r"(?<n>a\g<n>?)", ["no recursion", "balancing groups"]),
        (r"\pL", ["needs braces", r"write `\p{L}`"]),
        (r"\x{20000}", ["two UTF-16 units", r"`(?:\uD840\uDC00)`"]),
        (r"[\x{20000}]", ["a class matches only one", r"`\uD840\uDC00`"]),
        ("[a😀-🙏]", ["two units", r"`(?:\uD83D[\uDE00-\uDE4F])`"]),
        (r"\p{Greek}", ["no scripts", r"`\p{IsGreek}`"]),
        (r"a(*SKIP)", ["no such verbs", "(?!)"]),
    ] {
        for words in [&["check"][..], &[]] {
            assert_has(&retina(words, &format!("C`{regex}"), "").stderr, &parts);
        }
    }
}

#[test]
fn only_the_binary_names_flags() {
    let doubling = Program::compile("+`.+\n$&$&").unwrap();
    let error = doubling.runner(&Options::new().max_size(100)).run("a", &mut Vec::new()).unwrap_err();
    assert!(error.report("p", false).ends_with("help: `Options::max_size` sets this limit"));
    assert_eq!(error.range(), Some(0..4));
    assert_has(&retina(&["--max-size=100"], "+`.+\n$&$&", "a").stderr, &["help: `--max-size` sets this limit"]);

    assert_has(inspect::check(&Source::new("M`a"))[0].help().unwrap(), &["for 0.8.2, use that dialect"]);
    let help = &retina(&["check", "--json"], "M`a", "").json()["diagnostics"][0]["help"];
    assert_has(help.as_str().unwrap(), &["for 0.8.2, use `--dialect 0.8.2`"]);
}

#[test]
fn a_result_that_would_destroy_a_file_is_recognised() {
    let code = |program: &str, dialect| {
        let program = Program::new(&Source::new(program).with_dialect(dialect)).unwrap();
        inspect::unintended_result(&program).map_or("", |found| found.code())
    };
    for (program, expected) in [
        ("s/a/b/g", "sed-command"),
        ("grey", "implicit-count"),
        ("", "implicit-count"),
        ("a\nb\ni%`c", "implicit-count"),
        ("(`a\nb\nc", "implicit-count"),
        ("*\\`a", "implicit-count"),
        ("a\nb\n", "final-newline"),
        (".`a\nb", "no-output"),
        ("a\nb\n.G`c", "no-output"),
        ("a\nb", ""),
        ("a\n", ""),
        ("C`a", ""),
        ("a\nb\nC`", ""),
        ("R`a", ""),
        ("*`a", ""),
        (".\\`a\nb", ""),
    ] {
        assert_eq!(code(program, Dialect::V1_2), expected, "{program:?}");
    }
    for (program, expected) in
        [("a", "implicit-count"), (";`a\nb", "no-output"), ("M`a", ""), ("!`a", ""), ("a\nb", "")]
    {
        assert_eq!(code(program, Dialect::V0_8_2), expected, "{program:?}");
    }
}
