//! The stored format.

use std::time::Duration;

use retina::harness::CaseFile;
use retina::{Options, Program};

use crate::harness::support::{IDENTITY, awkward_texts};

const FROZEN: &str = include_str!("fixtures/release-1.toml");

fn parse(text: &str) -> CaseFile {
    CaseFile::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// A case's name, input, output and timeout.
type Fields<'a> = (Option<&'a str>, &'a str, Option<&'a str>, Option<Duration>);

fn contents(file: &CaseFile) -> Vec<Fields<'_>> {
    file.cases.iter().map(|case| (case.name.as_deref(), &*case.input, case.output.as_deref(), case.timeout)).collect()
}

#[test]
fn a_file_of_the_first_release_opens_whole() {
    let expected = [
        (None, "plain", None),
        (Some("literal strings"), "C:\\temp \"quoted\"", Some(30.0)),
        (Some("several lines"), "one\n  two\n", None),
        (Some("several literal lines, and no final newline"), "\\d+\n'x' ", None),
        (Some("escapes"), "\t\r\n\0é😀", Some(2.5)),
        (Some("a joined line"), "ab", None),
        (Some("empty"), "", None),
    ];
    let file = parse(FROZEN);
    let expected = expected.map(|(name, text, seconds)| (name, text, Some(text), seconds.map(Duration::from_secs_f64)));
    assert_eq!(contents(&file), expected);
    let identity = Program::compile(IDENTITY).unwrap();
    assert!(file.cases.iter().all(|case| case.passes(&case.run(&identity, &Options::new()))));
}

#[test]
fn how_a_file_was_saved_makes_no_difference() {
    let windows = format!("\u{feff}{}", FROZEN.replace('\n', "\r\n"));
    let saved: [Vec<u8>; 4] = [
        FROZEN.trim_end().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ];
    for bytes in saved {
        assert_eq!(contents(&CaseFile::parse(&bytes).unwrap()), contents(&parse(FROZEN)));
    }
}

#[test]
fn a_slip_is_named_with_its_line() {
    let deep = format!("case = {}", "[".repeat(100_000));
    for (text, line, mention) in [
        (&b"[[case]]\ninput = 'a'\nouput = 'b'"[..], 3, "unknown key \"ouput\""),
        (b"\n[[cases]]\ninput = 'a'", 2, "`[[case]]`"),
        (b"[case]\ninput = 'a'", 1, "double brackets"),
        (b"case = [1]", 1, "double brackets"),
        (b"input = 'a'", 1, "`[[case]]`"),
        (b"[[case]]\ninput = ''\n\n[[case]]\noutput = 'b'", 4, "no `input`"),
        (b"[[case]]\ninput = '1'\noutput = 1", 3, "put it in quotes"),
        (b"[[case]]\ninput.a = '1'", 2, "put it in quotes"),
        (b"[[case]]\ninput = ''\ntimeout = 0", 3, "above 0"),
        (b"[[case]]\ninput = ''\ntimeout = nan", 3, "above 0"),
        (b"[[case]]\ninput = \"\\d\"", 2, "'single quotes'"),
        ("[[case]]\ninput = “a”".as_bytes(), 2, "straight quotes"),
        ("[[case]]\ninput =\u{a0}'a'".as_bytes(), 2, r"input·=\u{a0}'a'"),
        (b"[[case]]\ninput = 'a'\ninput = 'b'", 3, "duplicate"),
        (b"[[case]]\ninput = 'caf\xe9'", 2, "UTF-8"),
        (b"[\0[\0", 1, "UTF-8"),
        (b"\xff\xfe\n\0#\0\0\xd8\n\0", 2, "UTF-8"),
        (b"\xfe\xff\0#\0", 1, "UTF-8"),
        (b"\xff\xfe\0\0\n\0\0\0\0\0\x11\0", 2, "UTF-8"),
        (b"# \xef\xbf\xbd\n# \xff", 2, "UTF-8"),
        (deep.as_bytes(), 1, "invalid TOML"),
    ] {
        let error = CaseFile::parse(text).unwrap_err();
        assert!(error.line == line && error.problem.contains(mention), "{error}, not {mention}");
    }
}

#[test]
fn an_update_changes_only_the_outputs() {
    let before = "# Top\n[[case]] # A\n  output='old' # B\ninput='1'\n\n[[case]]\ninput = '''\n2''' # C\n# D\n[[case]]\n\
                  input = '3'\noutput = '''same'''\n[[case]]\ninput = '4'";
    let after = "# Top\n[[case]] # A\n  output=\"new\" # B\ninput='1'\n\n[[case]]\ninput = '''\n2''' # C\n\
                 output = \"\"\"\nx\ny\"\"\"\n# D\n[[case]]\ninput = '3'\noutput = '''same'''\n[[case]]\ninput = '4'\n\
                 output = \"a \\n\"";
    let outputs = [Some("new"), Some("x\ny"), Some("same"), Some("a \n")];
    assert_eq!(parse(before).with_outputs(&outputs), after);
    assert_eq!(parse(&before.replace('\n', "\r\n")).with_outputs(&outputs), after.replace('\n', "\r\n"));
    assert_eq!(parse(before).with_outputs(&[None; 4]), before);
}

#[test]
fn any_output_comes_back_from_an_update() {
    let files =
        ["[[case]]\ninput = ''", "[[case]]\r\ninput = ''\r\noutput = 'x'\r\n", "case = [{ input = '' }]"].map(parse);
    for text in awkward_texts(3000) {
        for file in &files {
            assert_eq!(parse(&file.with_outputs(&[Some(&text)])).cases[0].output.as_ref(), Some(&text));
            let extended = parse(&file.with_case(&text, &text));
            assert_eq!(contents(&extended), [contents(file)[0], (None, &*text, Some(&*text), None)]);
        }
    }
}

#[test]
fn a_first_case_can_be_added() {
    for empty in ["", "# None yet", "case = []"] {
        assert_eq!(contents(&parse(&parse(empty).with_case("a", "b"))), [(None, "a", Some("b"), None)]);
    }
}
