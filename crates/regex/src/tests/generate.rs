//! Patterns and texts aimed at the tiers: long enough for vectors, and shaped for tries, memos and arithmetic.

use fastrand::Rng;

use crate::Flags;
use crate::testing::generate::{self, word};

pub fn flags(rng: &mut Rng) -> Flags {
    word(rng, "~ ~ ~ ~ ~ ~ r r i m s e ic im x n").chars().filter_map(Flags::from_letter).collect()
}

pub fn pattern(rng: &mut Rng) -> String {
    let sets = r"a a b . . \w [ab] [^b] (?s:.) \S [a-zж] [^\n␣] \W [\dé(] [ЖжÉ1b)]";
    let any_count = "* + + *? +? {2,} {0,40} {5} {3,9} {1,70}? {33} ? {2}";
    let run = |rng: &mut Rng| word(rng, sets) + &word(rng, any_count);
    let edge = |rng: &mut Rng| word(rng, r"~ ~ ~ ^ $ \b (?m:^) (?m:$) b ␣ (?!a) (?<=b) \n c1");
    let middle = match rng.u8(..13) {
        0..4 => return generate::pattern(rng, 2),
        4 | 5 => generate::regular_pattern(rng, 2, true),
        6 => {
            let piece = |rng: &mut Rng| word(rng, r"a a a b b ab ж Ж É c ␣ 1 \w [ab] \d\d a{3} \b a+ (b) ~");
            let branch = |rng: &mut Rng| (0..rng.u8(1..6)).map(|_| piece(rng)).collect::<String>();
            format!("(?:{})", Vec::from_iter((0..rng.u8(3..20)).map(|_| branch(rng))).join("|"))
        }
        7 => format!(
            "({}){}{}",
            run(rng),
            word(rng, r"~ .* .*? \w* (?s:.*?) (?s:.+) ␣ b"),
            word(rng, r"\1 \1+ \1* \1{2,3} (\1)* (?i:\1)")
        ),
        8 => {
            format!("(a{}){}", word(rng, "+ * +? a+ {2}"), word(rng, r"\1 \1+ \1*b\1+ \1* (\1)+a \1{2} (?=\1+$) \1*?b"))
        }
        9 => format!("({}{}|{}){}", word(rng, "?: ~ ?>"), run(rng), run(rng), word(rng, "* + *? {2,} {1,4}")),
        10 => format!("(?{}{}{}){}", word(rng, "= ! <= <!"), run(rng), edge(rng), run(rng)),
        11 => {
            let counting = "(?<1>a) (?<-1>a) (?<2>a)(?<-1>)(?<-2>) (?<2>a) (?<1>b) (?<-1>b) (?<-2>b) a b [^a] [^ab] ab";
            let branches = Vec::from_iter((0..rng.u8(2..6)).map(|_| word(rng, counting))).join("|");
            format!("(){{0}}(){{0}}({}{branches})*{}", word(rng, "?: ?>"), word(rng, "~ ~ (?(1)(?!)) (?(2)b)"))
        }
        _ => format!(
            "{}{}{}",
            run(rng),
            word(rng, &format!("b ab aab (?i:ab) (?i:жa) c1␣ {}", "a".repeat(70))),
            run(rng)
        ),
    };
    edge(rng) + &middle + &edge(rng)
}

/// A pattern that reads the same long stretches from many starts, or looks through them for a copy.
pub fn far_reaching_pattern(rng: &mut Rng) -> String {
    let far = |rng: &mut Rng| {
        word(rng, r". . . (?s:.) \w [^c] a [aж] (.) (?:..) (?:a|ab) (?:\w+␣) (?:[^b]*b) (?:a|b?)")
            + &word(rng, "* * * + *? *? +? {2,} {2,}? {0,99}")
    };
    let near =
        |rng: &mut Rng| word(rng, r"~ b b c bc cb ␣ ж \b \n ^ $ (?m:^) (b) (?=a) (?<!a) [bc] \G (?(1)b|c) (?>a+)");
    let (first, rest) = (near(rng), near(rng));
    let body = match rng.u8(..10) {
        0 | 8 | 9 => {
            let (group, copies) =
                (word(rng, "a+ aa+ a+? aa+? a{3,} a* a{2,20} a{2,20}?"), word(rng, r"\1+ \1* (\1)+ \1{2} \1"));
            return format!(
                "{}({group}){copies}{}",
                word(rng, r"~ ^ \b b"),
                word(rng, r"$ \b b (?!a) b\1+\b (?m:$) a")
            );
        }
        1 | 2 => {
            let (group, copy) = (word(rng, r"(.) (..) (\w+) (b*) (.)+ (?:(b)|a) (.+?)"), word(rng, r"\1 \1 \1+ \1?"));
            let (run, negation) = (far(rng), word(rng, "= = !"));
            return match rng.u8(..3) {
                0 => format!("{group}(?{negation}{run}{first}{copy}{rest})"),
                1 => format!("{group}(?<{negation}{rest}{copy}{first}{run}.)"),
                _ => format!("{group}{}{first}{copy}{rest}", if rng.bool() { &run } else { "" }),
            };
        }
        3 => [far(rng), first, far(rng), rest].concat(),
        4 => format!("(?:{}{first}){}{rest}", far(rng), word(rng, "+ * {2} ?")),
        5 => format!("{}(?{}{first}{}{rest})", far(rng), word(rng, "= ! <= <!"), far(rng)),
        _ => [first, far(rng), rest].concat(),
    };
    let opener = word(rng, "?= ?= ?! ?<= ?<= ?<! ?> ?:");
    format!("(){{0}}{}({opener}{body}){}", word(rng, r"~ a . (?<1>b)?"), word(rng, r"~ ~ a . \1"))
}

/// A pattern whose rarer part comes after something of varying length.
pub fn pattern_with_a_lead(rng: &mut Rng) -> String {
    let branch = |rng: &mut Rng| {
        let lead =
            r"~ a* a+ \w+␣+ .{0,2} .{2,4} [ab]{0,9}? (?:a␣|b)+ (a*) (?:a+b){2} \b\w* (?<=b)a* (?>a*b?) (?:ab)? .*?";
        let rare = r"c bc cb c (?i:c) (?i:bж) [c1] c|1 (?:cc|b1|ж) (?=c) (?<=c) c\b (?m:$) \b1 (.)\1 c{2} (?:a*c|b+1)";
        [word(rng, "~ ~ ~ b (?m:^)"), word(rng, lead), word(rng, rare), word(rng, r"~ ~ ~ a* ␣ .?b $")].concat()
    };
    Vec::from_iter((0..rng.choice([1, 1, 1, 2, 3]).unwrap()).map(|_| branch(rng))).join("|")
}

/// Few or many branches with a literal each. It is not regular, so its automaton is a relaxed one.
pub fn pattern_with_keywords(rng: &mut Rng) -> String {
    let branch = |rng: &mut Rng| {
        let lead = r"~ ~ ~ a* \w+␣+ -{0,40} .{2,4} (?:a␣|b)+ (?<=-)a{0,2} (?<!a)[a-]* \b(?=a) a+b+c* -{20} (?<=(.))\1";
        let literal = "bc cb c1 1c cc aa aa ab ab ba aaa (?i:cb) (?i:cж) [c1]b b(?:c|1a) 1aaa aaaaaaab a{3}c ca{2} 1␣";
        [word(rng, lead), word(rng, literal), word(rng, r"~ a a* .?b (?=a) (?!b) -{0,300}a \b - ␣ b")].concat()
    };
    let branches = Vec::from_iter((0..rng.choice([1, 1, 9, 12]).unwrap()).map(|_| branch(rng)));
    format!("(?:{})(?!1b)", branches.join("|"))
}

/// Stretches of one filler, some of them long enough for blocks of vectors, with little else between them.
pub fn sparse_text(rng: &mut Rng) -> String {
    let filler = word(rng, "- - -␣ ¶- ¶a");
    let piece = |_| {
        let gap = rng.choice([0, 3, 20, 60, 300]).unwrap();
        let more: String = (0..rng.u8(..7)).map(|_| word(rng, "a a aaa ab b b c c C 1 ␣ ¶")).collect();
        filler.repeat(rng.usize(..=gap) / filler.len()) + &more + if rng.u8(..24) == 0 { "ж" } else { "" }
    };
    (0..9).map(piece).collect::<String>().replace('¶', "\n")
}

/// Mostly `a`s, in lines that are long enough for vectors.
pub fn long_lines(rng: &mut Rng) -> String {
    let others = *rng.choice(&["b", "b c", "b b c bc ␣ ¶", "b ␣ ␣ ab ¶", "b c ж жж ␣"]).unwrap();
    let longest = rng.choice([3, 8, 40, 70]).unwrap();
    let len = rng.usize(..160);
    let mut text = String::new();
    while text.len() < len {
        text += &("a".repeat(rng.usize(..longest)) + &word(rng, others).replace('¶', "\n"));
    }
    text + &"a".repeat(rng.usize(..longest))
}

/// A pattern that is rich in assertions, and that short texts of `a`, spaces and LFs can tell from most others.
pub fn tiny_pattern(rng: &mut Rng, depth: u8) -> String {
    let piece = |rng: &mut Rng| {
        let atom = match rng.u8(..if depth > 0 { 9 } else { 7 }) {
            0 | 1 => return word(rng, r"^ $ $ \A \z (?m:^) (?m:$) \b \B"),
            2 if rng.u8(..4) == 0 => word(rng, r"\1 (?<-1>) (?<-1>a) (?(1)a|\n) \G"),
            2..7 => word(rng, r"a a ␣ \n . (?s:.) \s \W [^␣] (a)"),
            _ => format!("({}{})", word(rng, "~ ~ ~ ?: ?: ?: ?> ?= ?! ?<= ?<!"), tiny_pattern(rng, depth - 1)),
        };
        atom + &word(rng, "~ ~ ~ ~ ~ ? ?? * *? + +? {2} {0,2}")
    };
    let branch = |rng: &mut Rng| (0..rng.u8(1..4)).map(|_| piece(rng)).collect::<String>();
    Vec::from_iter((0..rng.u8(1..3)).map(|_| branch(rng))).join("|")
}

/// An alternation of words, and a text of those words, their beginnings and their other cases.
pub fn word_list(rng: &mut Rng) -> (String, String) {
    let letters: Vec<char> = rng.choice(["abcde", "abcd1 ", "abAé\0ÿ", "aKkжрЖ\u{212A}"]).unwrap().chars().collect();
    let shortest = rng.choice([2, 2, 3, 4, 5, 8, 9]).unwrap();
    let words: Vec<Vec<char>> = (0..rng.u8(12..40))
        .map(|_| (0..shortest + rng.usize(..4)).map(|_| letters[rng.usize(..letters.len())]).collect())
        .collect();
    let mut spell = |letter: &char| match rng.u8(..12) {
        0 => word(rng, r"[@b] (@) @{1,2} (?:@|bc) (?>@|b) (?i:@) @(?!1) (?<=[^1])@ @c? (?:|1)@")
            .replace('@', &letter.to_string()),
        _ => letter.to_string(),
    };
    let branches = Vec::from_iter(words.iter().map(|word| word.iter().map(&mut spell).collect::<String>()));
    let pattern = format!("{}(?:{}){}", word(rng, r"~ ~ \b (?i)"), branches.join("|"), word(rng, r"~ ~ \b b*"));
    let piece = |_| {
        let word = &words[rng.usize(..words.len())];
        match rng.u8(..4) {
            0 => String::from_iter(&word[..rng.usize(..word.len())]),
            1 => String::from_iter(word).to_uppercase() + " ",
            _ => String::from_iter(word),
        }
    };
    (pattern, (0..12).map(piece).collect())
}

pub fn text(rng: &mut Rng) -> String {
    match rng.u8(..8) {
        0..3 => generate::text(rng, 16),
        3..6 => generate::text(rng, 150),
        6 => generate::text(rng, 5).repeat(rng.usize(..30)) + &generate::text(rng, 5),
        _ => (0..rng.u8(1..5))
            .map(|_| "a".repeat(rng.usize(..90)) + &word(rng, "b b ␣ ж ÿ ~").replace("ÿ", "\n"))
            .collect(),
    }
}
