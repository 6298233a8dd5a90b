//! Seeded generators of patterns and texts, biased towards the shapes that have fast paths.

use fastrand::Rng;

/// How many cases a property test tries: `usual`, times `RETINA_TEST_EFFORT` if that is set.
pub fn cases(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("RETINA_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// One of the space-separated words. `~` stands for nothing, and `␣` for a space.
pub fn word(rng: &mut Rng, words: &str) -> String {
    let words: Vec<&str> = words.split_whitespace().collect();
    words[rng.usize(..words.len())].replace('~', "").replace('␣', " ")
}

pub fn text(rng: &mut Rng, longest: usize) -> String {
    let alphabet = rng.choice(["a", "aab", "ab\n", "aaab c1\n", "(()a)", "aAbBé É1", "abж 1\nЖ", "a😀b\n"]).unwrap();
    let alphabet: Vec<char> = alphabet.chars().collect();
    let mut text = String::new();
    for _ in 0..rng.usize(..=longest) {
        let count = if rng.u8(..40) == 0 { rng.usize(..45) } else { 1 };
        text.extend(std::iter::repeat_n(alphabet[rng.usize(..alphabet.len())], count));
    }
    text
}

const UNITS: &str = r"a a a b b c 1 ␣ ж É \( \) \n . . [ab] [^a] [^()] \w \w \d \s \S \W [a-zж] (?s:.) (?i:a)";
const QUANTIFIERS: &str = "* * + + ? *? +? ?? {2} {2,} {0,2} {1,3}? {3,5} {0} {1}";
const ASSERTIONS: &str = r"\b \b \B ^ $ $ \z (?m:^) (?m:$)";

/// A pattern that fancy-regex could be given, unless it repeats something empty.
pub fn regular_pattern(rng: &mut Rng, depth: usize, assertions: bool) -> String {
    let item = |_| {
        let atom = match rng.u8(..10) {
            0 if assertions => return word(rng, ASSERTIONS),
            1 | 2 if depth > 0 => {
                let branches: Vec<_> = (0..rng.u8(1..4)).map(|_| regular_pattern(rng, depth - 1, assertions)).collect();
                format!("({})", branches.join("|"))
            }
            _ => word(rng, UNITS),
        };
        if rng.u8(..3) == 0 { atom + &word(rng, QUANTIFIERS) } else { atom }
    };
    (0..2 + depth).map(item).collect()
}

/// Any pattern. It may refer to groups that it lacks.
pub fn pattern(rng: &mut Rng, depth: usize) -> String {
    (0..rng.u8(1..5)).map(|_| item(rng, depth)).collect()
}

fn item(rng: &mut Rng, depth: usize) -> String {
    let inner = |rng: &mut Rng| {
        if depth > 0 && rng.bool() { pattern(rng, depth - 1) } else { item(rng, depth.saturating_sub(1)) }
    };
    let atom = match rng.u8(..if depth > 0 { 22 } else { 13 }) {
        0..6 => word(rng, UNITS),
        6 => word(rng, r"(?:) (?:a+) ab aa abc aaab ba␣ aж (?:ab|ba) (aa|b1|aж) (?:\(\)|aab|ж␣)"),
        7 => return word(rng, &format!(r"{ASSERTIONS} \G (?!\1) (?(1)(?!))")),
        8 | 9 => word(rng, r"\1 \1 \1 \2 (\1) (?i:\1)"),
        10 => format!("({}{})", word(rng, UNITS), word(rng, "~ ~ + +? * {2}")),
        11 => format!("(?<{}>{})", word(rng, "-1 -1 -2 1 2 2-1"), word(rng, UNITS)),
        12 => {
            let branch = |_| word(rng, r"\( (?<1>\() (?<-1>\)) \) [^()] a (?<2>a) (?<-2>\w) (?<2>\))(?<-1>) . a+ ab");
            let branches: Vec<_> = (0..3).map(branch).collect();
            return format!("({}{}){}", word(rng, "?: ?> ~"), branches.join("|"), word(rng, "* +"));
        }
        13..16 => format!("({})", inner(rng)),
        16 | 17 => format!("({}{}|{})", word(rng, "?: ?> ~"), inner(rng), inner(rng)),
        18..21 => format!("(?{}{})", word(rng, "= ! <= <! > : i:"), inner(rng)),
        _ => format!("(?({}){}|{})", word(rng, "1 2 a ?=b ?<!a"), inner(rng), inner(rng)),
    };
    if rng.u8(..5) < 2 { atom + &word(rng, QUANTIFIERS) } else { atom }
}
