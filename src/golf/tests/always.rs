//! The rules, and the meanings that they rest on, against real runs.

use fastrand::Rng;

use crate::golf::always_steps;
use crate::golf::guesses::GUESSES;
use crate::golf::layout::{Layout, source_of};
use crate::golf::meaning::Reader;
use crate::golf::moves::Mover;
use crate::golf::rules::RULES;
use crate::limits::Clock;
use crate::testing::generate::{self, cases, word};
use crate::{Dialect, ErrorKind, Options, Program};

fn shortened(code: &str, dialect: Dialect) -> String {
    always_steps(code, dialect, &|| true).pop().map_or(code.into(), |step| step.program)
}

#[test]
fn the_rules_know_these_tricks() {
    for (code, short) in [
        ("(?<c>[ab])\\k<c>{0,}\n${.0}${c}", "([ab])\\1*\n$.&$1"),
        ("(?:a|bc)+(x)(?<n>y)\n${n}$1", "(a|bc)+(x)(y)\n$3$2"),
        ("^(\\w+)$\n$1$1$1$.1", "^\\w+$\n3*$&$.&"),
        ("\\d+\n$&*_\nC`_{2,}", "\\d+\n*\n__+"),
        ("(?s)a.[ ]\\n\\]\n$.($&x)", "s`a. ¶]\n$.($&x"),
        ("x`a b # c¶ c{2}\n", "abcc\n"),
        ("Nm$`^.*$\n$.&", "N$`\n$.&"),
        ("T`A-Za-z`N-ZA-Mn-za-m`[A-Za-z]", "T`Ll`N-ZA-Mn-zl"),
        ("{`ab\nb\n}`c\nd", "ab\nb\n}`c\nd"),
        ("C`\\A(a|b|c|d)\\z", "a`[a-d]"),
        ("C`a`b", "`a`b"),
        // Each of these would change something.
        ("[0-9]\n", "[0-9]\n"),
        ("(a)\\1{1}0\n${1}0", "(a)\\1{1}0\n${1}0"),
        ("S`(?:a|bc)d", "S`(?:a|bc)d"),
        ("{\\`ab\nb\n}`c\nd", "{\\`ab\nb\n}`c\nd"),
        ("a\nb\nx\n$+1", "a\nb\nx\n$+1"),
        ("T`a-c`x`[ab]", "T`a-c`x`[ab]"),
    ] {
        assert_eq!(shortened(code, Dialect::V1_2), short);
    }
    assert_eq!(shortened("\\d+\n$&$*1\nM`1{2}", Dialect::V0_8_2), "\\d+\n$*\n11");
    assert_eq!(shortened("a\n$1", Dialect::V0_8_2), "a\n$1");
}

#[test]
fn deep_nesting_has_no_steps() {
    let nested = |opener: &str, closer: &str| opener.repeat(4000) + "a" + &closer.repeat(4000);
    for code in [nested("(", ")"), format!("a\n{}", nested("$(", ")")), "+".repeat(4000) + "`a"] {
        assert_eq!(always_steps(&code, Dialect::V1_2, &|| true), []);
    }
}

/// A regex as someone writes it who is not counting bytes, with the traps that lie next to each rule.
fn wordy_regex(rng: &mut Rng) -> String {
    let item = |_| {
        let atom = word(
            rng,
            r"a a b 1 ␣ . \w [a] [␣] [abc1] [^\n] [a-ba] [\s\S] [\(\)] \n \x61 \] \␣ (a) (a|b) (?:a|b1) (?:ab) (?:a+) (a*) (?<n>\w)
              (?<m>a|b+) (?i:a) (?=(a)) \1 \k<n> (?<-n>) (?(n)a|b) (?#c) (?i) (?s) (a|b|c|1)",
        );
        atom + &word(rng, "~ ~ ~ ~ ~ ~ ~ * + ? +? {0,} {1,} {0,1} {1} {2} {2,} {1,2} {2,2}? {0,}?")
    };
    let body: String = (0..3).map(item).collect::<Vec<_>>()[..rng.usize(1..4)].concat();
    let frame = word(rng, r"@ @ @ @ @ @ (@) (@) ^(@)$ \A@\z ^@$ (?m)^@\Z @|b");
    if rng.u8(..8) == 0 { word(rng, r"^.*$ .+ \w [a-z] .") } else { frame.replace('@', &body) }
}

fn wordy_substitution(rng: &mut Rng, dialect: Dialect) -> String {
    let elements = match dialect {
        Dialect::V0_8_2 => "$& $1 $2 ${1} ${0} ${n} $.{1} $#{n} $+ $n 1 a 2$*a $.&$*1 $&$*1 $.&$* aaaaaa $$ $`",
        _ => {
            "$& $1 $2 ${1} ${0} ${n} ${.m} $#1 $#& $[1 ${$#1} $n 1 a 2*a 2*$1 $1$1$1 $.&*_ $^$& $(a) $.($&) $.($1a) $^$($1b) _____ $) $?1 $+1 $-"
        }
    };
    (0..rng.u8(..4)).map(|_| word(rng, elements)).collect()
}

fn wordy_program(rng: &mut Rng, dialect: Dialect) -> String {
    let (mut lines, is_old) = (Vec::new(), dialect == Dialect::V0_8_2);
    for _ in 0..rng.u8(1..4) {
        let wrapper = word(
            rng,
            if is_old { r"~ ~ ~ ~ ~ % ( ) { } + * \ :" } else { r"~ ~ ~ ~ ~ ~ % ( ) i( 2{ 2} /a/( ?( _ * \ > 2+" },
        );
        let action =
            word(rng, if is_old { "~ ~ R R M M! G S T T O O$ D" } else { "~ ~ R R C L L$ G S T T Y O N$ D V" });
        let options =
            word(rng, if is_old { "~ ~ ~ ~ m i r s n 1 ␣" } else { "~ ~ ~ ~ ~ ~ m i r s n x v w = a ^ 0 ,␣1 !, ␣" });
        let sets = word(rng, "a-z`A-Z` a-zA-Z`b-zaB-ZA` abc1`xxxx` 0-9`9-0` ab`ba` a\\1`__` aab`abc` a-c`a-c1`");
        let sets = if "TY".contains(&*action) && !action.is_empty() { sets } else { String::new() };
        lines.push(format!("{wrapper}{action}{options}`{sets}{}", wordy_regex(rng)));
        let substitutes = action.is_empty() || action == "R" || action.ends_with('$');
        lines.extend(substitutes.then(|| wordy_substitution(rng, dialect)));
    }
    lines.join("\n")
}

/// A program, and what it prints for some inputs.
struct Subject {
    layout: Layout,
    runs: Vec<(String, Option<String>)>,
}

impl Subject {
    fn new(seed: u64) -> Option<(Self, Rng)> {
        let mut rng = Rng::with_seed(seed);
        let dialect = if seed.is_multiple_of(4) { Dialect::V0_8_2 } else { Dialect::V1_2 };
        let code = match seed % 8 {
            0 => generate::old_program(&mut rng),
            1 => generate::program(&mut rng),
            _ => wordy_program(&mut rng, dialect),
        };
        let layout = Layout::new(&code, dialect)?;
        let program = Program::new(&source_of(&code, dialect)).ok()?;
        let runs =
            (0..12).map(|_| generate::text(&mut rng, 8)).map(|input| (input.clone(), run(&program, &input))).collect();
        Some((Self { layout, runs }, rng))
    }

    /// Tells whether any output could be compared.
    fn assert_alike(&self, code: &str) -> bool {
        let program = Program::new(&source_of(code, self.layout.dialect)).unwrap();
        let compare = |(input, expected): &(String, Option<String>)| {
            let (expected, actual) = (expected.as_ref()?, run(&program, input)?);
            assert_eq!(*expected, actual, "{:?} became {code:?}, which differs on {input:?}", self.layout.code);
            Some(())
        };
        self.runs.iter().filter_map(compare).count() > 0
    }
}

/// `None` if it meets a limit.
fn run(program: &Program, input: &str) -> Option<String> {
    let mut options = Options::new().seed(1).max_size(2000).jit(false).timeout(std::time::Duration::from_nanos(200));
    options.clock = Some(Clock::counting());
    let mut output = Vec::new();
    match program.runner(&options).run(input, &mut output).map_err(|error| error.kind()) {
        Err(ErrorKind::Timeout | ErrorKind::SizeLimit) => None,
        outcome => Some(format!("{}{outcome:?}", String::from_utf8_lossy(&output))),
    }
}

#[test]
fn every_rule_fires_and_none_changes_an_output() {
    let (mut reader, mut fired) = (Reader::default(), [0; RULES.len()]);
    for (subject, _) in cases(300).filter_map(Subject::new) {
        let Layout { code, dialect, .. } = &subject.layout;
        let Some(meaning) = reader.meaning(code, *dialect) else { continue };
        for (rule, count) in RULES.iter().zip(&mut fired) {
            for new in rule.savings(&subject.layout).into_iter().filter_map(|edit| edit.apply(code)) {
                if reader.meaning(&new, *dialect).is_some_and(|own| own == meaning) {
                    *count += usize::from(subject.assert_alike(&new));
                }
            }
        }
    }
    let rare: Vec<_> = RULES.iter().zip(fired).filter(|&(_, count)| count < 3).map(|(rule, _)| rule.reason).collect();
    assert!(rare.is_empty(), "these hardly fired: {rare:#?}");
}

#[test]
fn all_the_steps_together_change_no_output() {
    let mut steps = 0;
    for (subject, _) in cases(60).filter_map(Subject::new) {
        let found = always_steps(&subject.layout.code, subject.layout.dialect, &|| true);
        steps += found.last().filter(|last| subject.assert_alike(&last.program)).map_or(0, |_| found.len());
    }
    assert!(steps > 100, "only {steps} steps");
}

/// The rules propose only what is likely to hold. Random edits try the meanings much harder.
#[test]
fn programs_with_equal_meanings_print_the_same() {
    let (mut reader, mut equal) = (Reader::default(), 0);
    for (subject, rng) in cases(200).filter_map(Subject::new) {
        let Layout { code, dialect, .. } = &subject.layout;
        let Some(meaning) = reader.meaning(code, *dialect) else { continue };
        let mut mover = Mover::new(*dialect, vec!['a'], rng);
        mover.arrive(&subject.layout);
        for new in (0..60).filter_map(|_| mover.next(&subject.layout).0.apply(code)).filter(|new| new != code) {
            if reader.meaning(&new, *dialect).is_some_and(|own| own == meaning) {
                equal += usize::from(subject.assert_alike(&new));
            }
        }
    }
    assert!(equal > 100, "only {equal} edits kept the meaning");
}

#[test]
fn every_guess_proposes_edits_that_apply() {
    let odd = ["", "\n", "`", "T`", "#2`a\nb\nc", "#2=`a\nb\nc", "K`😀", "[^a]", "(\n${"]
        .map(|code| Layout::new(code, Dialect::V1_2));
    let generated = cases(20).filter_map(Subject::new).map(|(subject, _)| subject.layout);
    let layouts: Vec<_> =
        odd.into_iter().flatten().chain(Layout::new("a\n1\nb\n2", Dialect::V1_2)).chain(generated).collect();
    for guess in &GUESSES {
        let applied =
            |layout: &Layout| guess.edits(layout).into_iter().filter_map(|edit| edit.apply(&layout.code)).count();
        assert!(layouts.iter().map(applied).sum::<usize>() > 0, "{}", guess.reason);
    }
}
