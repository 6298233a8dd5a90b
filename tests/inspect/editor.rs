//! Tokens, the roles of lines, and descriptions of places.

use retina::{Dialect, Source, inspect};

fn v0_8(program: &str) -> Source {
    Source::new(program).with_dialect(Dialect::V0_8_2)
}

fn name(kind: impl std::fmt::Debug) -> String {
    format!("{kind:?}").to_lowercase()
}

/// Each token as `kind:text`.
fn tokens(program: &str, source: &Source) -> String {
    let units: Vec<u16> = program.encode_utf16().collect();
    let show =
        |token: inspect::Token| format!("{}:{}", name(token.kind), String::from_utf16(&units[token.range]).unwrap());
    inspect::tokens(source).into_iter().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_part_of_a_program_has_its_tokens() {
    for (program, expected) in [
        ("i+1,L|\", \"`a", "flag:i compound:+ limit:1, stage:L string:|\", \" delimiter:`"),
        ("/a+/i&K`(", "delimiter:/ quantifier:+ delimiter:/ flag:i compound:& stage:K delimiter:`"),
        (
            r"^😀(?<n>[a-z]|\d)+?\n\k<n>.(?#c)",
            r"anchor:^ group:(?<n> class:[a-z] alternation:| class:\d group:) quantifier:+? escape:\n reference:\k<n> class:. comment:(?#c)",
        ),
        ("x(`a #b\nc", "flag:x compound:( delimiter:` comment: #b"),
        (
            "a\n$1$$x$^$.(2*${n})${$1}*",
            "reference:$1 escape:$$ operator:$^ group:$.( operator:* reference:${n} group:) group:${ reference:$1 group:} operator:*",
        ),
        (
            r"T`a-z\`_`d`\b",
            r"stage:T delimiter:` class:a-z escape:\` class:_ delimiter:` class:d delimiter:` anchor:\b",
        ),
        ("#!retina -E\r\n## Note\r\na\r\n$t\r\n", "comment:#!retina -E\r comment:## Note\r escape:$t"),
    ] {
        assert_eq!(tokens(program, &Source::new(program)), expected);
    }
    let program = "+2=M!`a*\n(a)\n$1$*1*$_";
    let expected = "compound:+ limit:2 limit:= stage:M flag:! delimiter:` quantifier:* group:( group:) reference:$1 operator:$* reference:$_";
    assert_eq!(tokens(program, &v0_8(program)), expected);
}

#[test]
fn tokens_go_on_past_errors() {
    for (program, expected) in [
        (r"(a)\q\1)b+[c", r"group:( group:) error:\q reference:\1 error:) quantifier:+ error:[c"),
        ("(a\n$(b$1", "group:( group:$( reference:$1"),
        ("L|`\nC`.", "error:L|` stage:C delimiter:` class:."),
    ] {
        assert_eq!(tokens(program, &Source::new(program)), expected);
    }
}

#[test]
fn a_program_that_is_too_large_has_no_answers() {
    let source = Source::new("a".repeat(5 << 20));
    assert!(inspect::line_roles(&source).is_empty() && inspect::describe_at(&source, 0).is_none());
}

#[test]
fn each_line_has_its_role() {
    let roles = |source: &Source| {
        let show = |it: inspect::LineRole| {
            format!("{} {} {}", it.stage.unwrap_or(0), it.stage_type.unwrap_or("-"), name(it.role))
        };
        inspect::line_roles(source).into_iter().map(show).collect::<Vec<_>>().join(", ")
    };
    for (program, expected) in [
        ("a\n\n", "1 replace regex, 1 replace substitution, 2 count regex"),
        ("{K`a\nT`a`b\nR`a", "1 constant text, 2 transliterate sets, 3 replace regex"),
        ("=#2`a\nb\nc", "1 replace regex, 1 replace regex, 1 replace substitution"),
        ("#!retina\nO$`(\n## Key\n$&\n", "0 - script, 1 sort regex, 0 - comment, 1 sort substitution, 0 - blank"),
    ] {
        assert_eq!(roles(&Source::new(program)), expected);
    }
    assert_eq!(roles(&v0_8("O#$`a\nb\nc")), "1 sort regex, 1 sort substitution, 2 match regex");
}

#[test]
fn a_place_is_described_for_the_stage_that_owns_it() {
    let program = "i3+^0 1,L$`(a)\n$.1*";
    let describe = |offset| inspect::describe_at(&Source::new(program), offset).unwrap();
    for (offset, range, title) in [
        (0, 0..1, "`i`: ignore case"),
        (1, 1..2, "`3`: the loop's count"),
        (2, 2..3, "loop stage: repeats at most 3 times, stopping early if a round changes nothing"),
        (4, 3..5, "`^0`: of the matches, all but the first"),
        (6, 6..8, "`1,`: of the characters of each value, only the 2nd to the last"),
        (8, 8..9, "list stage: lists the substitution for each match"),
        (11, 11..12, "`(`: group 1"),
        (14, 0..14, "list stage: lists the substitution for each match"),
        (16, 15..18, "`$.1`: the length of group 1 in the match"),
    ] {
        let description = describe(offset);
        assert_eq!((description.range, &*description.title), (range, title));
    }
    assert!(describe(0).details[0].starts_with("belongs to the loop stage on line 1"));
    assert!(describe(8).details.contains(&"flag: i (ignore case): inherited from the loop `i3+` on line 1".to_owned()));
    assert_eq!(inspect::describe_at(&Source::new("P^`a"), 1).unwrap().title, "`^`: pads on the left");
    let in_option = inspect::describe_at(&Source::new("/\\d+/&O`a"), 2).unwrap();
    assert!(
        in_option.range == (1..4) && in_option.details[0].starts_with("belongs to the conditional"),
        "{in_option:?}"
    );
    assert_eq!(inspect::describe_at(&v0_8("O#`a"), 1).unwrap().title, "`#`: sorts by number");
    assert!(inspect::describe_at(&Source::new("#!retina\n## Note\na\n"), 12).is_none());
}

#[test]
fn a_watcher_is_told_where_each_match_was_replaced() {
    let replacements = |program: &str, input: &str| {
        let (program, mut places) = (retina::Program::compile(program).unwrap(), Vec::new());
        let mut runner = inspect::watch_matches(&program, &retina::Options::new(), |_, event| {
            if let inspect::Event::Matched(matches) = event {
                places.extend(matches.listed().into_iter().map(|place| place.replacement));
            }
        });
        let mut output = Vec::new();
        runner.run(input, &mut output).unwrap();
        drop(runner);
        assert_eq!(output, program.run(input).unwrap().as_bytes());
        places
    };
    assert_eq!(replacements("\\w+\n$& $&", "a b c"), [Some(0..3), Some(4..7), Some(8..11)]);
    assert_eq!(replacements("O`\\w+", "bb a"), [Some(0..1), Some(2..4)]);
    assert_eq!(replacements("D`\\w", "a a b"), [Some(0..1), Some(2..2), Some(3..4)]);
    assert_eq!(replacements("L`\\w", "a b"), [None, None]);
}
