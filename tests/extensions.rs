//! Arguments, the extensions and fixed strings, through the library.

use retina::{Argument, Dialect, ErrorKind, Options, Program, Source};

fn run(source: &Source, input: &str) -> String {
    Program::new(source).and_then(|program| program.run(input)).unwrap_or_else(|error| format!("error: {error}"))
}

fn with_x(program: &str, value: &str) -> Source {
    Source::exact(program).with_argument(Argument::new("x", value).unwrap())
}

fn extended(program: &str) -> Source {
    Source::exact(program).with_extensions(true)
}

/// Seeded texts made of what is special somewhere.
fn awkward_texts(seed: u64) -> impl FnMut(usize) -> String {
    let pieces = [
        "a", "A", "b", "İ", "i", "1", "$", "*", "\\", "`", "¶", "\n", "\r", "(", ")", "}", "[", ".", " ", "#", "n",
        "😀", "\u{FEFF}",
    ];
    let mut random = fastrand::Rng::with_seed(seed);
    move |longest| {
        let first = random.usize(..pieces.len() - 2);
        (0..random.usize(..=longest)).map(|_| pieces[first + random.usize(..3)]).collect()
    }
}

#[test]
fn an_argument_is_a_group_that_has_captured() {
    for (program, value, input, expected) in [
        ("a\n${x}", "$&*\n¶`", "a", "$&*\n¶`"),
        ("\\k<x>+\n-", "a.", "a.a.ab", "-ab"),
        ("ixL`\\k'x' \\<x>", "a #", "A #a #", "A #a #"),
        ("rL`(?<=\\k<x>).", "ab", "abcbad", "c"),
        ("C`a\\k<x>*b", "", "ab", "1"),
        ("(?(x)a|(b))(c)\n$2", "", "acbc", "cbc"),
        ("a\n${.x},${#x},${?x},$.(${x}*_)", "12", "a", "2,1,12,12"),
        ("a\n(${[x})", "v", "aa", "()(v)"),
        ("(?<y>a)\\k<x>(b)\n$1$2,$3,$#&", "-", "a-b", "ba,,2"),
        ("S`\\k<x>", ",", "a,b", "a\nb"),
        (".\n${$&}", "v", "xy", "v"),
        ("=`,\n${x}", "v", "a,b", "v,v"),
        ("/\\k<x>/&K`yes", "(", "a(", "yes"),
        ("\"${x}\"+`$\n!", "3", "", "!!!"),
        ("~K`\\k<x>¶<${x}>", "*", "a*", "a<*>"),
        (":C`a.", ".", "\\k<x>", "1"),
        ("aC`(?x)\\k<x> # comment", "a b", "a b", "1"),
    ] {
        assert_eq!(run(&with_x(program, value), input), expected, "{program:?}");
    }
    let old = with_x("\\k<x>(a)\n${x}$.{x}$#{x}$+${y}", "$*").with_dialect(Dialect::V0_8_2);
    assert_eq!(run(&old, "$*a"), "$*21a${y}\n");
    let long = "$".repeat(1000);
    assert_eq!(run(&with_x("a\n<${x}>", &long), "a"), format!("<{long}>"));
}

#[test]
fn an_argument_matches_what_a_captured_group_would() {
    let mut text = awkward_texts(1);
    let mut matched = 0;
    for _ in 0..300 {
        let (value, input) = (text(2), text(12));
        for (flags, regex) in [("", r"\k<x>"), ("i", r"\k<x>+?."), ("ci", r"\k<x>*."), ("x", r"\k<x>{2}|(?(x)a|b)")] {
            let program = |before: &str| format!("{flags}L$`(?<=^{before}~(?s:.*))(?:{regex})\n$.',$.&");
            let given = run(&with_x(&program(""), &value), &format!("~{input}"));
            let captured = run(&Source::exact(program("(?<x>[^~]*)")), &format!("{value}~{input}"));
            assert_eq!(given, captured, "{flags}`{regex} {value:?} {input:?}");
            matched += usize::from(!given.is_empty());
        }
    }
    assert!(matched > 400, "{matched}");
}

#[test]
fn a_name_cannot_be_both_an_argument_and_a_group() {
    for program in ["\\K`a\nC`(?<x>a)", "0+C`(?'x'a)", "C`(?<-x>a)", "/(?<x>a)/&C`a", "T`a`b`(?<x>a)"] {
        let error = Program::new(&with_x(program, "v")).unwrap_err();
        assert!(error.to_string().ends_with("this group has the name of an argument"), "{error}");
    }
    assert!(run(&with_x("~K`C`(?<x>a)", "v"), "").ends_with("this group has the name of an argument"));
}

#[test]
fn an_argument_has_the_name_of_a_group() {
    for assignment in ["x", "=v", "1=v", "1a=v", "a-b=v", "a b=v"] {
        assert!(assignment.parse::<Argument>().is_err(), "{assignment}");
    }
    let source = Source::new("#!retina --arg é_1=a --arg=y='b c'\n^\n${é_1}${y}\n");
    assert_eq!(run(&source, ""), "ab c");
    assert_eq!(run(&source.with_argument("y==".parse().unwrap()), ""), "a=");
}

#[test]
fn each_extension_has_its_value() {
    for (program, input, expected) in [
        ("(?:(\\w)-?)+\n$a1|$.a1|$a&", "a-b-c", "abc|3|a-b-c"),
        ("(?:(?<d>\\d)|.)+\n$a{d}0,$a{d}*_,<$a{e}$a2>", "1x2", "120,____________,<>"),
        ("(a)?b\n<$a1$.a1>", "b", "<0>"),
        ("(\\w)+\n$]a1", "ab cd", "cd "),
        (".+\n$o$&", "Hé😀", "72 233 128512"),
        (".\n$oab", "x", "97b"),
        (".\n$o", "😀", "5535756832"),
        (".+\n$c$&", "72 105,128512", "Hi😀"),
        (".+\n$c$.($($o$&)*__)$.($o$&)", "a", "b2"),
        ("^\n$c65$c$(0066)$c$(55357 56832)$cx", "", "AB😀"),
        ("(a)*b\n$:1/$;1 ", "aabbab", "0/1 2/1 2/0 "),
        ("(?<n>a)*b\n${:n}${;n}$:&$;&<$:2>,", "abaab", "0201<>,1010<>,"),
        ("^`(a)*b\n$:1", "abaabb", "310"),
        ("#-2`(a)\n$:1\n(b)(b)\n$:1$;2", "abba", "0102"),
        ("=`(,)+\n$>:1", "a,,b,c", "0,,2,3"),
        ("(a)\n${:$.&}", "aaa", "012"),
        (",\n$t$r$n", "a,b", "a\t\r\nb"),
        ("~K`,¶$t", "a,b", "a\tb"),
        ("^\n$a $a{ $$t ${a1}", "", "$a $a{ $t "),
    ] {
        assert_eq!(run(&extended(program), input), expected, "{program:?}");
    }
    for (program, input, expected) in [
        ("(?:(?<d>\\d)|.)+\n$a{d}$t$.a1$r$a2", "1x2", "12\t2\r$a2\n"),
        ("(a)*b\n$:1$;1,", "aabab", "01,20,\n"),
        (".\n$o$&,$oab$c52$*x$c$o", "1", "49,97bxxxx1\n"),
    ] {
        assert_eq!(run(&extended(program).with_dialect(Dialect::V0_8_2), input), expected, "{program:?}");
    }
}

#[test]
fn extensions_are_off_unless_asked_for() {
    let program = "(a)+\n$a1$o$&$c1$t$r$:1$;1${:1}";
    assert_eq!(run(&Source::new(program), "aa"), "$a1$oaa$c1$t$raaa");
    assert_eq!(run(&Source::new(program).with_dialect(Dialect::V0_8_2), "aa"), "$a1$oaa$c1$t$r$:1$;1${:1}\n");
    for (options, expected) in
        [("-E", "\t"), ("-lE", "\t"), ("--extensions", "\t"), ("-gE", "$t"), ("--arg x=-E", "$t")]
    {
        assert_eq!(run(&Source::new(format!("#!retina {options}\n^\n$t\n")), ""), expected, "{options}");
    }
}

#[test]
fn code_points_turn_back_into_their_text() {
    let (program, mut text) = (Program::new(&extended("s`.+\n$c$o$&")).unwrap(), awkward_texts(2));
    for input in (0..200).map(|_| text(10)) {
        assert_eq!(program.run(&input).unwrap(), input);
    }
    for number in ["1114112", "99999999999999999999999"] {
        assert!(run(&extended(".+\n$c$&"), number).ends_with("the highest code point"));
    }
}

/// At this size a count from the start for each match would keep the test from ending.
#[test]
fn counts_span_a_long_text() {
    let result = run(&extended("L$`(a)\n$:1,$;1"), &"a\n".repeat(200_000));
    assert!(result.lines().enumerate().all(|(index, line)| line == format!("{index},{}", 199_999 - index)));
    assert_eq!(result.lines().count(), 200_000);
}

#[test]
fn extensions_keep_to_the_size_limit() {
    for program in ["^(?:(?=(.*)).)*\n$a1", ".+\n$o$o$o$o$o$&"] {
        let program = Program::new(&extended(program)).unwrap();
        let error = program.runner(&Options::new().max_size(2000)).run(&"a".repeat(100), &mut Vec::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::SizeLimit);
    }
}

#[test]
fn fixed_strings_replace_as_plain_text() {
    let mut text = awkward_texts(3);
    let mut changed = 0;
    for _ in 0..2000 {
        let pairs = [(text(2), text(4)), (text(2), text(4))].map(|(find, replace)| (find + "a", replace));
        let input = format!("{}{}{}{}", text(5), pairs[0].0, text(5), pairs[1].0);
        let expected = pairs.iter().fold(input.clone(), |text, (find, replace)| text.replace(find, replace));
        let source = Source::fixed_strings(pairs.iter().map(|(find, replace)| (&**find, &**replace)));
        let source = source.with_extensions(true).with_dialect(Dialect::V0_8_2);
        assert_eq!(run(&source, &input), expected, "{pairs:?} {input:?}");
        assert!(retina::inspect::check(&source).is_empty());
        changed += usize::from(expected != input);
    }
    assert!(changed > 1500, "{changed}");
}

#[test]
fn substitutions_give_the_plain_replacement() {
    let reference = fancy_regex::Regex::new(r"\$(?:(\$)|(&)|([0-9]+)|\{([[:word:]٣]+)\})").unwrap();
    let pieces: Vec<&str> = r"$ $ $ $$ $& $0 $1 $2 $3 ${1} ${n} ${x} ${ { } ( ) * ` ¶ \ n U t a 1 ٣ . # % ' + - < 😀"
        .split(' ')
        .chain(["\n", "\r", " "])
        .collect();
    let (mut random, mut text, mut counts) = (fastrand::Rng::with_seed(4), awkward_texts(4), [0; 2]);
    for _ in 0..3000 {
        let replacement: String = (0..random.usize(..8)).map(|_| *random.choice(&pieces).unwrap()).collect();
        let (found, mut is_missing) = (text(3) + "7", false);
        let expected = reference.replace_all(&replacement, |parts: &fancy_regex::Captures<'_, str>| {
            let name = parts.iter().skip(1).flatten().next().unwrap().as_str();
            match (name, name.parse()) {
                ("$", _) => "$",
                ("&", _) | (_, Ok(0)) | (_, Ok(1)) => &found,
                ("n", _) | (_, Ok(2)) => "",
                ("x", _) => "$1*",
                _ => {
                    is_missing = true;
                    ""
                }
            }
            .to_owned()
        });
        let regex = format!("({})(?<n>!)?", fancy_regex::escape(&found));
        let source = Source::substitutions([(&*regex, &*replacement)]).with_extensions(random.bool());
        let source = source.with_argument(Argument::new("x", "$1*").unwrap());
        let has_error = retina::inspect::check(&source).iter().any(|found| found.is_error());
        assert_eq!(has_error, is_missing, "{regex:?} {replacement:?}");
        if !is_missing {
            assert_eq!(run(&source, &format!("<{found}>")), format!("<{expected}>"), "{regex:?} {replacement:?}");
        }
        counts[usize::from(is_missing)] += 1;
    }
    assert!(counts[0] > 2000 && counts[1] > 200, "{counts:?}");
}
