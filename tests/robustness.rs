//! No program makes the library panic, overflow its stack or outrun its limits. `fuzz/` searches at length for one.

use retina_regex::testing::cases;

use crate::common::exercise;

use std::time::Duration;

use fastrand::Rng;
use retina::{Dialect, ErrorKind, Options, Program, Source};

const ROUNDS: usize = 10_000;

const CONFIGURATION: &str = r#"` ` ` ` ( ) { } + % _ & * ~ > < ; \ . : ! !_ # #2 #-1 $ ^ ? @ = | [ ] , - 0 1 -2 1,2, 99999999999 ' 'x "
    "$&" / /./ /(a)|/r A C D G I K L M N O P R S T V Y a c e i l m n p q r s v w x y d o E ¶ 😀 ٣"#;
const SUBSTITUTION: &str = r#"$ $& $1 $2 $0 $` $' $" $= $+ $+0 $+1 $- $-1 $. $# $: $; $< $> $[ $] $% $? ${ ${n} } $( $.( )
    $^ $\ $l $L $u $U $T $n $$ $* * 0 3 99 99999999999999999999999 & ` ' _ a É ¶ 😀 ٣"#;
const REGEX: &str = r"( ( ) ) ) (?: (?> (?= (?! (?<= (?<! (?<n> (?<-n> (?<m-n> (?<-1> (?(1) (?(n) (?( (?i) (?x: (?# | * + ?
    *? {2} {0,3} {2147483647} {9,} [ [^ ] -[ - ^ $ . \ \1 \k<n> \b \G \Z \w \D \p{L} \p{ \u00e9 \x \c a a b # ¶ 😀 İ";
const INPUT: &str = "a aaa b ab 1 23 -4 \n \n \r , ( ` $& é İ 😀 ٣ \0 \x1b";

fn soup(rng: &mut Rng, tokens: &str, most: usize) -> String {
    let tokens: Vec<&str> = tokens.split(' ').map(|token| token.trim_end_matches('\n')).collect();
    let pick = |rng: &mut Rng| rng.choice(&tokens).map_or("", |&token| if token.is_empty() { "\n" } else { token });
    (0..rng.usize(..=most)).map(|_| pick(rng)).collect()
}

fn stage(rng: &mut Rng) -> String {
    format!("{}`{}\n{}", soup(rng, CONFIGURATION, 5), soup(rng, REGEX, 3), soup(rng, SUBSTITUTION, 5))
}

/// Exercises a target with generated code, and names the case that it panics on.
fn check(target: fn(&[u8]), mut code: impl FnMut(&mut Rng) -> Vec<u8>) {
    let mut rng = Rng::with_seed(1);
    for _ in 0..ROUNDS {
        let case =
            [vec![rng.u8(..)], code(&mut rng), vec![exercise::SEPARATOR], soup(&mut rng, INPUT, 8).into()].concat();
        assert!(std::panic::catch_unwind(|| target(&case)).is_ok(), "on b\"{}\"", case.escape_ascii());
    }
}

#[test]
fn any_program_is_parsed() {
    check(exercise::program, |rng| {
        let mut bytes = soup(rng, CONFIGURATION, 24).into_bytes();
        bytes.insert(rng.usize(..=bytes.len()), rng.u8(..));
        bytes
    });
}

#[test]
fn any_substitution_is_evaluated() {
    check(exercise::substitution, |rng| soup(rng, SUBSTITUTION, 10).into());
}

#[test]
fn any_regex_is_matched() {
    check(exercise::regex, |rng| soup(rng, REGEX, 9).into());
}

#[test]
fn any_stages_run_within_the_limits() {
    check(exercise::executor, |rng| [stage(rng), stage(rng)][..rng.usize(1..=2)].join("\n").into());
}

#[test]
fn spliced_programs_run_within_the_limits() {
    let cases = cases::own("programs-realistic.jsonl");
    let programs: Vec<&[u8]> = cases.iter().map(|case| case["program"].as_str().unwrap().as_bytes()).collect();
    check(exercise::executor, |rng| {
        let [first, second] = [(); 2].map(|()| *rng.choice(&programs).unwrap());
        [&first[..rng.usize(..=first.len())], &second[rng.usize(..=second.len())..]].concat()
    });
}

/// Compiles, runs and drops a program on a thread with a small stack, as an embedder might.
fn run(program: &str, input: &str, dialect: Dialect) -> Result<String, ErrorKind> {
    let work = || {
        let options = Options::new().timeout(Duration::from_secs(120)).max_size(1 << 24);
        let mut output = Vec::new();
        let outcome = Program::new(&Source::exact(program).with_dialect(dialect))
            .and_then(|program| program.runner(&options).run(input, &mut output));
        outcome.inspect_err(exercise::assert_presentable).map_err(|error| error.kind())?;
        Ok(String::from_utf8(output).unwrap())
    };
    let small = std::thread::Builder::new().stack_size(256 << 10);
    std::thread::scope(|scope| small.spawn_scoped(scope, work).unwrap().join().unwrap())
}

fn nested(open: &str, core: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + core + &close.repeat(depth)
}

const GROUPS: [&str; 8] = ["(", "(?:", "(?>", "(?<n>", "(?:b|", "(?i:", "(?=a)(?(a)", "(?=a)(?:"];
const BRACKETS: [(&str, &str); 4] = [("$(", ")"), ("$^", ""), ("$l$(", ")"), ("1*", "")];

#[test]
fn regex_groups_nest_up_to_the_limit() {
    for open in GROUPS {
        assert_eq!(run(&nested(open, "a", ")", 4990), "a", Dialect::V1_2), Ok("1".into()), "{open}");
    }
    for close in [")+", ")?", "){1,2}?", "|b)"] {
        assert_eq!(run(&format!("^{}", nested("(", "a", close, 4990)), "a", Dialect::V1_2), Ok("1".into()), "{close}");
    }
    assert_eq!(run(&nested("(?<=", "a", ")", 4990), "a", Dialect::V1_2), Ok("1".into()));
    assert_eq!(run(&nested("(", "a", ")", 5001), "a", Dialect::V1_2), Err(ErrorKind::NestingLimit));
}

#[test]
fn substitutions_nest_up_to_the_limit() {
    for (open, close) in BRACKETS {
        assert_eq!(
            run(&format!("a\n{}", nested(open, "$&", close, 2490)), "a", Dialect::V1_2),
            Ok("a".into()),
            "{open}"
        );
    }
    assert_eq!(run(&format!("a\n{}", nested("$(", "b", ")", 5001)), "a", Dialect::V1_2), Err(ErrorKind::NestingLimit));
}

#[test]
fn all_kinds_nest_together() {
    let core = format!("{}\n{}", nested("(", "a", ")", 4990), nested("$(", "b$&", ")", 4990));
    for (compound, dialect) in
        [("(", Dialect::V1_2), ("%", Dialect::V1_2), ("_", Dialect::V1_2), ("(", Dialect::V0_8_2)]
    {
        let outcome = run(&format!("{}`{core}", compound.repeat(4990)), "a", dialect);
        assert!(outcome.is_ok_and(|output| output.contains("ba")), "{compound} in {dialect}");
    }
}

#[test]
fn evals_nest_around_the_other_kinds() {
    // The input is a count in unary, this program, and a last program. Each level counts down and evals one of them.
    let level = format!("^x\n\n{}~s`^x+\\73(.*?)\\73.*|^\\73.*?\\73(.*)\n$1$2", "(".repeat(10));
    let last = format!("K`a\n{}`{}\n{}", "(".repeat(4990), nested("(", "a", ")", 4990), nested("$(", "b$&", ")", 4990));
    let with_count = |count| run(&level, &format!("{};{level};{last}", "x".repeat(count)), Dialect::V1_2);
    assert_eq!(with_count(4990), Ok("ba".into()));
    assert_eq!(with_count(5010), Err(ErrorKind::NestingLimit));
}

#[test]
fn evals_inside_deep_stages_meet_a_limit() {
    let program = format!("{}~`^\n", "(".repeat(4990));
    assert_eq!(run(&program, &program, Dialect::V1_2), Err(ErrorKind::NestingLimit));
}

#[test]
fn floods_of_brackets_are_refused_or_run() {
    const COUNT: usize = 200_000;
    let in_regex = ["(", ")", "[", "[a-", "(?:", "(?<=", "(?(", "{"].map(|bracket| bracket.repeat(COUNT));
    let in_configuration = ["(", ")", "{", "}", "%", "+", "~", "*", "/a/&"].map(|bracket| bracket.repeat(COUNT) + "`a");
    let in_substitution =
        ["$(", "$.(", "${", ")", "}", "$^", "1*"].map(|bracket| format!("a\n{}", bracket.repeat(COUNT)));
    let over_lines = ["(G`\n", ")G`\n"].map(|line| line.repeat(COUNT));
    for program in in_regex.iter().chain(&in_configuration).chain(&in_substitution).chain(&over_lines) {
        for dialect in [Dialect::V1_2, Dialect::V0_8_2] {
            assert_ne!(run(program, "a", dialect), Err(ErrorKind::Timeout), "{} in {dialect}", &program[..12]);
        }
    }
}

#[test]
fn a_short_program_cannot_ask_for_a_huge_compilation_or_result() {
    let cases = [
        ("~`.+\n20000000*¶", "a".to_owned()),
        ("~`.+\n10000000*$(a?)", "a".to_owned()),
        (".+\n10000000*$(a?)\n:C`a", "a".to_owned()),
        ("^\n2000000000*", String::new()),
        ("P`.+", "a".repeat(100_000) + &"\nb".repeat(100_000)),
    ];
    for (program, input) in cases {
        let options = Options::new().max_size(1 << 25);
        let error = Program::compile(program).unwrap().runner(&options).run(&input, &mut Vec::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::SizeLimit, "{program}");
    }
}

/// Comparing the literal afresh at each start would take 5·10¹¹ steps.
#[test]
fn a_search_for_a_long_literal_ends() {
    let program = Program::compile(&format!("i`{}b", "a".repeat(50_000))).unwrap();
    let (options, mut output) = (Options::new().timeout(Duration::from_secs(120)), Vec::new());
    program.runner(&options).run(&"a".repeat(10_000_000), &mut output).unwrap();
    assert_eq!(output, b"0");
}
