//! Seeded generators of programs, biased towards the shapes that have fast paths.

use fastrand::Rng;

pub use crate::regex::testing::generate::*;

fn substitution(rng: &mut Rng) -> String {
    let elements = r"$& $& $1 $1 $2 x ␣ ж ¶ $.& $#1 $#& $:& $;& $.` $%` $.%' $<& $[1 $]& $- $+ $+1 $^$& $U$& 2*$1 $.&* $.(*$&) ${$#1}";
    (0..rng.u8(..3)).map(|_| word(rng, elements)).collect()
}

/// A Retina 1.2 program. Most of its stages could run line by line, and the others differ from those in one way.
pub fn program(rng: &mut Rng) -> String {
    let mut lines = Vec::new();
    for _ in 0..rng.u8(1..4) {
        let wrapper = word(rng, r"~ ~ ~ ~ ~ ~ ~ ~ ~ ~ % % %( ( ) ) 2+ + { } /a/+ /a/& _ \ .%\ 1% ^% ?& * /b/* *\");
        let wrapper =
            if rng.u8(..20) == 0 { wrapper + rng.choice(["~", "~", "^~", "\"$&$&\"~"]).unwrap() } else { wrapper };
        let action = word(rng, "R R R R C L L$ G G A S T T Y O N D V I P K");
        let options =
            word(rng, "~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ m i r x n ic v w q p y : ^ = 0 1, ,␣1 -1 !_ |, a l @ ? #2 #-2");
        let regex = |rng: &mut Rng| match rng.u8(..4) {
            0 => word(rng, r"~ \w+ . a (.)\1 \b (a)|b z \S+"),
            1 => pattern(rng, 1),
            _ => regular_pattern(rng, 0, true),
        };
        let first = match &*action {
            "T" | "Y" => word(rng, r"ab`ba l`L a a`ж ¶`x \n_a`1 ab`ba`\w+ a`b`.. l`Rl`b+"),
            "K" => word(rng, r"~ ab a¶b O` a¶$&b %V` +`a¶"),
            _ => regex(rng),
        };
        let second = options.contains('#').then(|| regex(rng));
        for line in [format!("{wrapper}{action}{options} `{first}")].into_iter().chain(second) {
            lines.push(line);
            lines.extend(matches!(&*action, "R" | "L$").then(|| substitution(rng)));
        }
    }
    lines.join("\n")
}

/// A loop whose stages mostly read and edit a few units, and go on doing so for many rounds.
pub fn local_loop(rng: &mut Rng) -> String {
    let regex = |rng: &mut Rng| match rng.u8(..8) {
        0 => pattern(rng, 1),
        1 => regular_pattern(rng, 0, true),
        2 | 3 => word(
            rng,
            r"(?<=c)[ab] a(?=..c) (?<=c[^1]{3})a|b(?=[^1]{2}c) (?<=c[^1]{24})a|b(?=.{23}c) (?<!a)b\b (?m:^)a b$ ^. (.)(?!\1)(?i:\1) (a)(.)\1 ~",
        ),
        4 => word(rng, r"c(a*)b \((\w*)\) (a+)(b) (?<=c\w*)(a) (b)(?=a*c) c(.*?)\n (a+)c\1 (\w)\1*c"),
        _ => word(rng, r"ba (b)(a) c(.) (.)c c(a) c(b) ab \(\) aa c b a(\w) ([bc])(a) ␣ \n"),
    };
    let mut lines = Vec::new();
    let stages = rng.u8(1..5);
    for index in 0..stages {
        let opening = if index == 0 { word(rng, "{ { { { { 9{ -40{ /c/{ /1/^{ %{ \"$.&\"{") } else { String::new() };
        let wrapper = word(rng, r"~ ~ ~ ~ ~ ~ ~ ~ + + 3+ /ab/+ /cb/& /aaa/^& /ac/( ( /ca/&\ /cb/&?& /ba/&%");
        let options = word(rng, "~ ~ ~ ~ ~ ~ 0 0 1 ,2 1,2,5 -1 i s r");
        if rng.u8(..7) == 0 {
            let sets = word(rng, r"ab`ba a`_ b`ж ж`a ab`ba`c. a`c`(?<=c)a");
            lines.push(format!("{opening}{wrapper}T{}`{sets}", word(rng, "~ ~ ~ 0")));
            continue;
        }
        lines.push(format!("{opening}{wrapper}{options}`{}", regex(rng)));
        lines.push(word(rng, r"~ ~ ab ba $1c c$1 $2$1 $1 $& c c b a bc cb ac ca ж c$&b $^$& $.&c $1$1 $+0 $-1 $?&"));
    }
    if rng.u8(..6) == 0 {
        lines.push(word(rng, "}`c¶c¶$¶$+1 }`z¶¶$¶$-2 }`z¶¶$¶$+0").replace('¶', "\n"));
    }
    lines.join("\n")
}

/// A loop of few rounds with stages that list their matches, work on lines, or seldom have anything to do.
pub fn mixed_loop(rng: &mut Rng, dialect_is_old: bool) -> String {
    let regex = |rng: &mut Rng| match rng.u8(..8) {
        0 => pattern(rng, 1),
        1 => word(
            rng,
            r"\1(.) \1+(a) (?<=\1.(.)) (a)\1+c c(a*) (\w*)c ~ \b b? ^. .$ (?m:^)a (?<=c[^1]{24})a|b(?=.{23}c)",
        ),
        _ => word(rng, r"a a aa b ab ba (b)(a) c(.) (.)c c(a) (a)c c(b) (b)c cc ␣ \n c\n \nc"),
    };
    let value = |rng: &mut Rng| word(rng, r"~ ab b b a $1c c$1 $1c c$1 $& c bc cb ac ca ж ¶ c¶ $.&c $1$1");
    let mut lines = Vec::new();
    for index in 0..rng.u8(1..4) {
        let opening =
            if index > 0 { String::new() } else { word(rng, if dialect_is_old { "{" } else { "12{ 25{ -20{" }) };
        let (options, patterns) = match rng.u8(..7) {
            0..3 if dialect_is_old => (word(rng, "R rR r1R r2R R-1= rR-1= rR1> rR-2"), 1),
            _ if dialect_is_old => (word(rng, "A G S O D S_ A1 Ar"), 1),
            0 | 1 => (word(rng, "R rR rR r0R r1R r-1R -1R -1R -2R -3,-1R 1,R ^0R 0,,-1R r,2,R -1T r0T"), 1),
            2 => (word(rng, "#2R #-2R #-2R r#-2R r#2R 0#-2R -1#-2R -1#2R #-2T #-2A #2A #2V"), 2),
            3 | 4 => (word(rng, "A A A G G G S 0A rA ^A !_S %R %R %rR %0R %G %V %2+R"), 1),
            5 => (word(rng, "V O D N P Y vR wR ^R qR =R ,␣1R O^ L C ,␣0A"), 1),
            _ => (word(rng, "R"), 1),
        };
        for pattern in 0..patterns {
            let sets = if pattern == 0 && options.contains(['T', 'Y']) { "abc`bca`" } else { "" };
            let regex = if options.contains('G') && rng.bool() { word(rng, r"a . \w ^ [^c]") } else { regex(rng) };
            lines.push(if pattern == 0 { format!("{opening}{options}`{sets}{regex}") } else { regex });
            lines.extend(options.contains('R').then(|| value(rng)));
        }
    }
    lines.join("\n")
}

/// A text for [`local_loop`]: few markers among many letters.
pub fn tape(rng: &mut Rng, longest: usize) -> String {
    let alphabet: Vec<char> =
        rng.choice(["a", "ab", "ab", "aabAB", "aaabb ()\n1", "((a))", "aabж", "aaab\n"]).unwrap().chars().collect();
    (0..rng.usize(..=longest))
        .map(|_| if rng.u8(..25) == 0 { 'c' } else { alphabet[rng.usize(..alphabet.len())] })
        .collect()
}

/// A Retina 0.8.2 program.
pub fn old_program(rng: &mut Rng) -> String {
    let mut lines = Vec::new();
    for _ in 0..rng.u8(1..4) {
        let wrapper = word(rng, r"~ ~ ~ ~ % %( ( ) + { * \ : ;");
        let action = word(rng, "R R R M M! M!& M@ G G A S S_ O D");
        lines.push(format!("{wrapper}{action}{}`{}", word(rng, "~ ~ ~ ~ r m 1 -1="), regular_pattern(rng, 0, true)));
        lines.extend((action == "R").then(|| word(rng, "~ x $& $1 $+ $.&$* $%` $_")));
    }
    lines.join("\n")
}
