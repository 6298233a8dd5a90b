use std::collections::BTreeSet;

use retina::Options;
use retina::harness::{GenerateError, Generator};

fn try_to_draw(regex: &str, count: usize) -> Result<Vec<String>, GenerateError> {
    Generator::new(regex, &Options::new())?.inputs(0).take(count).collect()
}

fn distinct(regex: &str) -> BTreeSet<String> {
    try_to_draw(regex, 200).unwrap().into_iter().collect()
}

#[test]
fn a_small_language_is_drawn_whole() {
    for (regex, language) in [
        ("a|bc?|", &["", "a", "b", "bc"][..]),
        ("[a-e-[bd]]", &["a", "c", "e"]),
        (r"([ab])([xy])\2\1", &["axxa", "ayya", "bxxb", "byyb"]),
        ("^(?!b)[a-c]$", &["a", "c"]),
        (r"(?=hello)\w{5}", &["hello"]),
        ("[ab]{2}(?<=a)", &["aa", "ba"]),
        ("(a)?(?(1)b|c)", &["ab", "c"]),
        ("(a){1,3}(?<-1>b)+(?(1)(?!))", &["aaabbb", "aabb", "ab"]),
        ("(?x) a ¶ b # comment", &["ab"]),
        ("`¶\n", &["`\n\n"]),
        ("é|😀|[α-γ]", &["é", "α", "β", "γ", "😀"]),
        (r"\s", &["\t", "\n", " "]),
        (r"\d", &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"]),
    ] {
        let mut drawn = try_to_draw(regex, 200).unwrap();
        drawn.sort();
        assert_eq!(drawn, language, "{regex}");
        let listed = Generator::new(regex, &Options::new()).unwrap().all().map(<[_]>::len);
        assert!(listed == Some(language.len()) || listed.is_none() && regex.contains(['+', '5']), "{regex}");
    }
}

#[test]
fn texts_that_are_seldom_drawn_still_come() {
    assert_eq!(try_to_draw("a|(b|(c|(d|(e|(f|(g|(h|(i|(j|(k|[0-9]{2}))))))))))", 200).unwrap().len(), 111);
}

#[test]
fn lengths_cover_their_range() {
    let lengths = |regex| distinct(regex).iter().map(String::len).collect::<BTreeSet<_>>();
    let bounded = lengths("a{3,500}");
    assert!(bounded.first() == Some(&3) && bounded.last() == Some(&500) && bounded.len() > 40);
    assert!(lengths("a*").contains(&0) && lengths("a*").last() >= Some(&30));
    assert!(lengths("(((((a+)+)+)+)+)+").last() < Some(&20_000));
}

#[test]
fn wide_classes_stay_readable() {
    assert!(distinct(r".\w\D[^a]").iter().all(|text| text.bytes().all(|byte| (b' '..=b'~').contains(&byte))));
    assert!(distinct(r"\p{IsGreek}").iter().all(|text| ('\u{370}'..'\u{400}').contains(&text.chars().next().unwrap())));
}

#[test]
fn a_hopeless_regex_is_an_error() {
    assert!(matches!(try_to_draw("a)(b", 1), Err(GenerateError::Syntax(_))));
    assert!(matches!(try_to_draw("a(?<!a)", 1), Err(GenerateError::NoMatch)));
    assert!(matches!(try_to_draw(r"\uD800", 1), Err(GenerateError::NoMatch)));
    assert!(matches!(try_to_draw("((a{9999}){9999}){9999}", 1), Err(GenerateError::TooLong)));
}
