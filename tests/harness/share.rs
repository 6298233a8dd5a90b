use pulldown_cmark::{Event, Parser, Tag};
use retina::Dialect;
use retina::share::Submission;

use crate::common::Folder;
use crate::harness::support::{SUM, awkward_texts};

fn shared(program: &str, flags: &[&str]) -> String {
    let folder = Folder::of(&[("p.ret", program), ("in.txt", "1 2\n3 4")]);
    folder.run(&[&["share", "p.ret"], flags].concat(), "").exits(0).stdout.trim_end().into()
}

#[test]
fn a_post_has_its_heading_code_and_link() {
    let flags = ["--header", "%(G`", "--footer", "-", "--input", "in.txt"];
    let link = shared(SUM, &[&flags[..], &["--format", "tio"]].concat());
    let expected = format!(
        "# [Retina], 7 bytes\n\n    \\d+\n    *\n    _\n\n[Try it online!]({link})\n\n\
         [Retina]: https://github.com/m-ender/retina/wiki/The-Language"
    );
    assert_eq!(shared(SUM, &flags), expected);
    let [header, code, footer, input] = ["%(G`", SUM, "-", "1 2\n3 4"].map(String::from);
    let submission = Submission { dialect: Dialect::V1_2, header, code, footer, input };
    assert_eq!(Submission::from_link(&link).as_ref(), Ok(&submission));
    assert_eq!(Submission::from_link(&shared(SUM, &[&flags[..], &["--format", "ato"]].concat())), Ok(submission));
    let old = shared("a", &["--dialect", "0.8.2"]);
    assert!(old.starts_with("# [Retina 0.8.2], 1 byte\n"));
    assert!(old.ends_with("/The-Language/a950ad7d925ec9316e3e2fb2cf5d49fd15d23e3d"));
}

#[test]
fn the_explanation_goes_through_the_code_stage_by_stage() {
    let expected = r#"## Explanation

<pre><code>2{`^(a)+
&lt;$1</code></pre>

The loop stage around this one and the next repeats at most 2 times, stopping early if a round changes nothing. This stage replaces each match.

- Its regex:
  - `^`: at the start of the text
  - `(`: group 1
    - `a`: `"a"`
  - `)+`: the end of group 1, which is matched one or more times
- Its substitution:
  - `<`: `"<"`
  - `$1`: group 1 in the match

<pre><code>)O^`</code></pre>

This stage sorts the matches as text.

- It has no regex, and so matches each line
- Its option `^`: in reverse order

<pre><code>\d</code></pre>

This stage counts the matches.

- Its regex is `\d`: a digit

[Retina]:"#;
    let post = shared("2{`^(a)+\n<$1\n)O^`\n\\d", &["--explain"]);
    assert!(post.contains(expected), "{post}");
}

#[test]
fn no_program_puts_markup_into_its_explanation() {
    let pieces =
        ["`", "``", "\"", "\\", "<b>", "*", "_", "[a](b)", "&lt;", "$", " ", "\n", "\n", "¶", "/", "&", "L|", "'", "#"];
    let (mut random, mut explained) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..2000 {
        let code: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let Ok(markdown) = (Submission { code, ..Submission::default() }).explanation() else { continue };
        for event in Parser::new(&markdown) {
            match event {
                Event::Html(html) => assert!(!html.contains("<b>"), "{markdown}"),
                Event::Start(Tag::Paragraph | Tag::List(None) | Tag::Item | Tag::HtmlBlock) => {}
                other => assert!(matches!(other, Event::Text(_) | Event::Code(_) | Event::End(_)), "{markdown}"),
            }
        }
        explained += 1;
    }
    assert!(explained > 1000);
}

#[test]
fn bytes_are_counted_as_the_code_can_be_saved() {
    for (program, bytes) in [("", "0"), ("¶é\nÿ", "4"), ("¶→", "5"), ("\u{feff}a\r\nb", "3"), ("a\n", "2")] {
        assert_eq!(shared(program, &["--format", "bytes", "--header", "G`"]), bytes, "{program:?}");
    }
    assert!(shared("¶→", &[]).contains("UTF-8, since U+2192 is not in ISO 8859-1"));
    let folder = Folder::of(&[("p.ret", "→")]);
    folder.run(&["share", "p.ret", "--format", "bytes"], "").says(&["U+2192"]);
    std::fs::write(folder.path("p.ret"), b"\xb6\nx").unwrap();
    folder.run(&["share", "p.ret"], "").shows("3 bytes\n\n    ¶\n    x\n");
}

#[test]
fn a_script_is_shared_as_the_original_can_run_it() {
    let script = "#!/usr/bin/env -S retina --dialect 0.8.2\n## Unary\n.+\n$*\n";
    let submission = Submission::from_link(&shared(script, &["--format", "tio"])).unwrap();
    assert_eq!((submission.dialect, &*submission.code), (Dialect::V0_8_2, ".+\n$*"));
    let folder = Folder::of(&[("old.ret", script), ("lines.ret", "#!/usr/bin/env -S retina -n\na\n")]);
    assert_eq!(folder.run(&["share", "old.ret"], "").stderr, "");
    folder.run(&["share", "old.ret", "--format", "ato"], "").exits(1).says(&["only Retina 1.2"]);
    folder.run(&["share", "lines.ret"], "").exits(0).says(&["without `-n`"]);
}

#[test]
fn slips_are_reported() {
    let folder = Folder::of(&[("newline.ret", "a\nb\n"), ("broken.ret", "#2`a"), ("mixed.ret", "a\r\nb\nc")]);
    folder.run(&["share", "mixed.ret"], "").exits(0).says(&["mixes LF and CRLF"]);
    folder.run(&["share", "newline.ret"], "").exits(0).says(&["newline"]);
    folder.run(&["share", "broken.ret"], "").exits(0).says(&["does not run"]);
    folder.run(&["share", "\x1b.ret"], "").exits(1).has_no_controls();
    folder.run(&["share", "newline.ret", "--input", "none"], "").exits(1).says(&["cannot read none"]);
}

/// The text of the first block of code, as a browser shows it.
fn rendered_code(post: &str) -> String {
    let events =
        Parser::new(post).skip_while(|event| !matches!(event, Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock)));
    let (mut text, mut html) = (String::new(), String::new());
    for event in events.skip(1) {
        match event {
            Event::Text(part) => text += &part,
            Event::Html(part) => html += &part,
            _ => break,
        }
    }
    if !html.is_empty() {
        let inside = html.strip_prefix("<pre><code>").unwrap().strip_suffix("</code></pre>\n").unwrap();
        assert!(!inside.contains('<'));
        let mut parts = inside.split('&');
        text += parts.next().unwrap();
        for (entity, rest) in parts.map(|part| part.split_once(';').unwrap()) {
            text.push(match entity {
                "amp" => '&',
                "lt" => '<',
                "gt" => '>',
                number => match number[1..].parse().unwrap() {
                    0 | 0x80..0xA0 => panic!("HTML reads &{number}; as another character"),
                    number => char::from_u32(number).unwrap(),
                },
            });
            text += rest;
        }
    }
    text.strip_suffix('\n').unwrap_or(&text).into()
}

#[test]
fn markdown_shows_any_code_as_it_is() {
    for code in awkward_texts(500).chain(["</code></pre>\n".into(), "a\n\n\nb".into(), "a\n \nb".into()]) {
        let post = Submission { code: code.clone(), ..Submission::default() }.post(None);
        assert_eq!(rendered_code(&post), code.replace('\0', "⟨U+0000⟩").replace('\u{85}', "⟨U+0085⟩"), "{post}");
        assert_eq!(post.contains("stands for one character"), code.contains(['\0', '\u{85}']));
        assert!(!post.contains(|character: char| character.is_control() && character != '\n'));
    }
}

#[test]
fn only_a_count_that_a_file_can_achieve_is_given() {
    for (code, bytes) in [("K`×¶x", 7), ("K`×¶¶", 5), ("ÿþa", 5), ("ï»¿¶", 8), ("\u{feff}a", 7), ("a\u{fffd}", 7)]
    {
        let count = retina::share::ByteCount::of(code);
        assert_eq!((count.bytes, count.reason().is_some()), (bytes, bytes != code.chars().count()), "{code}");
    }
}

#[test]
fn lines_stand_for_the_file_and_a_cr_gets_a_warning() {
    let folder = Folder::of(&[("in.txt", "a\r\nb")]);
    folder.run(&["share", "-e", "-", "-e", "+"], "").exits(0).shows("3 bytes\n\n    -\n    +\n");
    folder.run(&["share", "p.ret", "-e", "a"], "").exits(2);
    folder
        .run(&["share", "-e", "K`a\rb"], "")
        .exits(0)
        .says(&["each CR into an LF, so the link runs with another program"]);
    folder.run(&["share", "-e", "a", "--input", "in.txt", "--format", "tio"], "").exits(0).says(&["another input"]);
    assert_eq!(folder.run(&["share", "-e", "K`a\rb", "--format", "ato"], "").stderr, "");
}
