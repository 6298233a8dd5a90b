//! Every fast path of the executor gives the plain path's result.
//!
//! Only the plain run decides which cases count, by fuel and not by the time. A tuned run that hangs is a failure.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use fastrand::Rng;

use crate::limits::Clock;
use crate::regex::Tuning;
use crate::run::{FastPaths, Thresholds};
use crate::{Dialect, ErrorKind, Options, Program, Source};

use super::generate;

/// How often the plain run may look at the clock, and how many times as often a tuned one may.
const FUEL: u64 = 1000;
const TUNED_FUEL: u64 = 1000 * FUEL;
const PLAIN_MAX_SIZE: usize = 1 << 15;

#[derive(Debug, PartialEq)]
struct Outcome {
    printed: String,
    error: Option<(ErrorKind, String)>,
    has_matched: bool,
    printed_lone_surrogate: bool,
    had_digitless_count: bool,
}

struct Case {
    source: Source,
    input: String,
}

impl Case {
    /// Also gives the number of steps, and the fast paths that ran.
    fn run(&self, tuning: Tuning, options: &Options, fuel: u64) -> Option<(Outcome, u64, FastPaths)> {
        let mut options = options.clone().seed(7).timeout(Duration::from_nanos(fuel));
        options.clock = Some(Clock::counting());
        let program = Program::with_tuning(&self.source, tuning).ok()?;
        let (mut runner, mut output) = (program.runner(&options), Vec::new());
        let error = match self.input.len() % 2 {
            0 => runner.run_reader(&mut self.input.as_bytes(), &mut output).err(),
            _ => runner.run(&self.input, &mut output).err(),
        };
        let outcome = Outcome {
            printed: String::from_utf8(output).unwrap(),
            has_matched: error.is_none() && runner.has_matched(),
            printed_lone_surrogate: runner.printed_lone_surrogate(),
            had_digitless_count: error.is_none() && runner.had_digitless_count(),
            error: error.map(|error| (error.kind(), error.to_string())),
        };
        Some((outcome, runner.state.steps, runner.state.taken))
    }

    /// `None` unless the plain path ends by itself, or at the step limit.
    fn expected(&self, options: &Options) -> Option<(Outcome, u64)> {
        let mut options = options.clone().max_size(PLAIN_MAX_SIZE);
        options.fast_paths = FastPaths::empty();
        let (outcome, steps, _) = self.run(Tuning::PLAIN, &options, FUEL)?;
        let counts = matches!(outcome.error, None | Some((ErrorKind::Program | ErrorKind::StepLimit, _)));
        counts.then_some((outcome, steps))
    }

    /// The fast paths that give another result when each is the only one.
    fn culprits(&self, options: &Options, expected: &Outcome) -> FastPaths {
        let is_wrong = |&path: &FastPaths| {
            let mut options = options.clone();
            options.fast_paths = path;
            self.run(Tuning::PLAIN, &options, TUNED_FUEL).is_none_or(|(outcome, ..)| outcome != *expected)
        };
        FastPaths::all().iter().filter(is_wrong).collect()
    }
}

/// With thresholds this low, short texts take the paths that long ones do.
fn eager(rng: &mut Rng, options: &Options) -> Options {
    let mut options = options.clone();
    let (piece_len, loop_rounds, search_cost) = (rng.usize(1..12), rng.u64(1..3), rng.choice([0, 0, 0, 1, 3]).unwrap());
    options.thresholds = Thresholds { piece_len, vector_len: 0, loop_rounds, loop_len: 0, search_cost };
    options
}

/// At least `percent` of the cases have to count, and each of the paths has to run in a twentieth of them.
fn check(
    cases: u64,
    percent: u64,
    paths: FastPaths,
    options: &Options,
    generate: impl Fn(&mut Rng) -> (String, Dialect, String),
) {
    let (seeds, mut taken) = (generate::cases(cases), Vec::new());
    for seed in seeds.clone() {
        let rng = &mut Rng::with_seed(seed);
        let (text, dialect, input) = generate(rng);
        let case = Case { source: Source::exact(&text).with_dialect(dialect), input };
        let Some((expected, steps)) = case.expected(options) else { continue };
        let mut taken_here = FastPaths::empty();
        let [one, several] = [1, 3].map(|threads| eager(rng, options).threads(threads));
        let other = if seed % 4 == 0 { (Tuning::TUNED, options.clone()) } else { (Tuning::TUNED, several) };
        for (tuning, options) in [(if seed % 4 == 1 { Tuning::EAGER } else { Tuning::TUNED }, one), other] {
            let (outcome, tuned_steps, paths) = case.run(tuning, &options, TUNED_FUEL).unwrap();
            let about = || format!("{text:?} on {:?} with {tuning:?} and {options:?}", case.input);
            assert_eq!(outcome, expected, "{}, by {:?}", about(), case.culprits(&options, &expected));
            // Without a limit on them, the steps on pieces are not added up.
            assert!(
                tuned_steps == steps || options.max_steps.is_none(),
                "{tuned_steps} steps, not {steps}, for {}",
                about()
            );
            taken_here |= paths;
        }
        taken.push(taken_here);
    }
    assert!(
        100 * taken.len() as u64 >= percent * seeds.end,
        "only {} of {} cases were compared",
        taken.len(),
        seeds.end
    );
    for path in paths {
        let runs = taken.iter().filter(|taken| taken.contains(path)).count();
        assert!(20 * runs >= taken.len(), "{path:?} ran in only {runs} of {} cases", taken.len());
    }
}

fn check_programs(cases: u64, percent: u64, paths: FastPaths, longest: usize, program: impl Fn(&mut Rng) -> String) {
    check(cases, percent, paths, &Options::new(), |rng| (program(rng), Dialect::V1_2, generate::text(rng, longest)));
}

#[test]
fn tuning_streaming_and_threads_change_nothing() {
    check_programs(1500, 80, FastPaths::STREAMING | FastPaths::THREADS, 30, generate::program);
}

#[test]
fn nor_do_they_in_the_old_dialect() {
    let generate = |rng: &mut Rng| (generate::old_program(rng), Dialect::V0_8_2, generate::text(rng, 30));
    check(600, 80, FastPaths::STREAMING | FastPaths::GREP | FastPaths::EARLY_STOP, &Options::new(), generate);
}

#[test]
fn incremental_loops_keep_results_output_history_steps_and_random_choices() {
    let generate = |rng: &mut Rng| {
        let longest = rng.choice([80, 80, 80, 80, 80, 300, 300, 900]).unwrap();
        (generate::local_loop(rng), Dialect::V1_2, generate::tape(rng, longest))
    };
    let paths = FastPaths::INCREMENTAL | FastPaths::PLAIN_REPLACE | FastPaths::IDLE_STAGES | FastPaths::TABLES;
    check(600, 80, paths, &Options::new().max_steps(250), generate);
}

#[test]
fn so_do_loops_with_several_patterns_limits_from_the_end_and_stages_of_other_kinds() {
    let paths = FastPaths::LISTINGS | FastPaths::SLEEP;
    for (dialect, cases, options) in
        [(Dialect::V1_2, 400, Options::new()), (Dialect::V0_8_2, 150, Options::new().max_steps(150))]
    {
        check(cases, 75, if dialect == Dialect::V1_2 { paths } else { FastPaths::LISTINGS }, &options, |rng| {
            let longest = rng.choice([40, 80, 80, 300]).unwrap();
            (generate::mixed_loop(rng, dialect == Dialect::V0_8_2), dialect, generate::tape(rng, longest))
        });
    }
}

#[test]
fn so_do_loops_whose_stages_get_only_the_lines_that_have_changed() {
    check(300, 90, FastPaths::LINES, &Options::new(), |rng| {
        let edit = generate::word(rng, r"0`a¶b -1`a¶c 1`a¶N 0`\n¶ (?s)c(.)¶$1c 0`b¶ r0`\w¶cc 2`b¶жN");
        let by_line = |rng: &mut Rng| {
            let stages =
                r"A`bb A`c Am`^$ Am`^b G`a G`. G`[^c\n] S`bb S`(c)a V`b.+ %`^b¶a %`c$¶ %0`b¶c %`^c¶cN %O`. %G`a";
            generate::word(rng, stages)
        };
        let program = format!("20{{{edit}¶{}¶{}", by_line(rng), by_line(rng)).replace('¶', "\n").replace('N', "¶");
        let line = |_| (0..rng.u8(..6)).map(|_| generate::word(rng, "a a a a b")).collect::<String>();
        (program, Dialect::V1_2, Vec::from_iter((0..20).map(line)).join("\n") + "c")
    });
}

#[test]
fn so_do_loops_whose_far_reading_stages_sleep_while_a_literal_is_missing() {
    check(400, 90, FastPaths::SLEEP, &Options::new(), |rng| {
        let far = |rng: &mut Rng| {
            let regex = r"\Gx|(?!) \G.*bc (?s).*>c (?s)(?<=>).*?c1 (?=.*>1)b (?<=cb.*)\G (>|1)(c)+.* (?:>c)*\Gb (?!>c)\G. b(>c){2}\G";
            let options = generate::word(rng, "R R R rR %R %0R A V O$ %V -1R");
            let value =
                if options.contains(['R', '$']) { generate::word(rng, "¶ ¶$.` ¶$&c ¶a>") } else { String::new() };
            format!("{options}`{}{value}", generate::word(rng, regex))
        };
        let program = format!("40{{`>(.)¶b>¶{}¶{}", far(rng), far(rng)).replace('¶', "\n");
        let cell = |_| generate::word(rng, "a a a a a a a a a a c c 1 ¶").replace('¶', "\n");
        (program, Dialect::V1_2, (0..30).map(cell).fold(">".into(), |text, cell| text + &cell))
    });
}

#[test]
fn such_loops_go_on_incrementally_to_their_end() {
    let tape = "a".repeat(3000);
    for (source, input, expected) in [
        ("+r`a>\n>a", format!("{tape}>"), format!(">{tape}")),
        ("+-1`a\nb", tape.clone(), "b".repeat(3000)),
        ("+#-2`>a\nb>\n>c\nd>", format!(">{tape}"), "b".repeat(3000) + ">"),
        ("{`>a\nb>\n}A`Q", format!(">{tape}"), "b".repeat(3000) + ">"),
        ("{0`a\nb\n}A`b", "xa\n".repeat(1000) + "c", "c".into()),
        ("{`>a\nb>\n}s`Q(.*)\n$1", format!(">{tape}"), "b".repeat(3000) + ">"),
        ("{`>a\nb>\n}s`(.*)>c\n$.1", format!(">{tape}c"), "3000".into()),
        ("{`>a\nb>\n}%`Q\n", format!(">{tape}"), "b".repeat(3000) + ">"),
        ("{`>a\nb>\n}G`>", format!(">{tape}"), "b".repeat(3000) + ">"),
    ] {
        let program = Program::compile(source).unwrap();
        let (mut runner, mut output) = (program.runner(&Options::new()), Vec::new());
        runner.run(&input, &mut output).unwrap();
        assert_eq!(String::from_utf8(output).unwrap(), expected);
        assert!(runner.state.taken.contains(FastPaths::INCREMENTAL), "{source}");
    }
}

#[test]
fn skipping_cycles_keeps_results_output_history_and_random_choices() {
    check_programs(400, 90, FastPaths::CYCLES, 8, |rng| {
        let body = ["T`ab`ba", "T`abc1`bc1a", "V`", "V?`", "s`(.)(.*)\n$2$1", "0`a|b\n$-", "$\na", "~K`V`", "%~K`O?`."];
        let stages: Vec<_> = (0..rng.u8(1..3))
            .map(|_| {
                let stage = rng.choice(body).unwrap();
                format!(
                    "{}{stage}",
                    if stage.contains('`') { generate::word(rng, "~ ~ ~ ~ > ; * ?& /^a/&") } else { String::new() }
                )
            })
            .collect();
        format!("{}{}+(G`\n{}", rng.choice(["-", "-", ""]).unwrap(), rng.u8(14..40), stages.join("\n"))
    });
}

#[test]
fn a_loop_that_only_goes_round_takes_no_time() {
    let case = Case { source: Source::exact("-1000000000001+T`abc`bca"), input: "ab".into() };
    assert_eq!(case.run(Tuning::TUNED, &Options::new(), FUEL).unwrap().0.printed, "ca");
}

#[test]
fn cycles_are_also_skipped_in_a_loop_that_has_gone_on_incrementally() {
    check(200, 90, FastPaths::CYCLES | FastPaths::INCREMENTAL, &Options::new(), |rng| {
        let aside = generate::word(rng, r"~ ~ ¶T`xy`yx ¶T`xyz`yzx ¶/^>/&\`x¶x ¶/^>/&?&`x¶y");
        let source = format!("-{}+(`>a¶b>¶>(?!a)¶<¶b<¶<a¶^<¶>{aside}", rng.u8(30..150)).replace('¶', "\n");
        (source, Dialect::V1_2, format!(">{}{}", "a".repeat(rng.usize(1..12)), generate::word(rng, "~ ~ x")))
    });
    let case = Case { source: Source::exact("-1000000000001+T`l`b-za`>."), input: format!(">a{}", "-".repeat(3000)) };
    let (outcome, _, paths) = case.run(Tuning::TUNED, &Options::new(), FUEL).unwrap();
    assert!(outcome.printed.starts_with(">p-") && paths.contains(FastPaths::INCREMENTAL), "{paths:?}");
}

#[test]
fn a_regex_that_needs_an_automaton_gets_it_in_a_part_of_the_text_too() {
    let rng = &mut Rng::with_seed(1);
    let input: String = (0..1500).map(|_| rng.choice(['a', 'b', '\n']).unwrap()).collect();
    let source = Source::exact("12{O`(\\w+)(?m:$)(?:( ab.|(c|¶*)+?\\1){2,}^¶*?)\n%0`[ab]\nc");
    let (outcome, _, paths) = Case { source, input }.run(Tuning::TUNED, &Options::new(), 20 * FUEL).unwrap();
    assert_eq!((outcome.error, paths.contains(FastPaths::SLEEP)), (None, true));
}

#[test]
fn vector_code_gives_the_same_as_matching_one_by_one() {
    check_programs(200, 100, FastPaths::VECTORS, 1500, |rng| {
        let sets: Vec<_> = (0..rng.u8(1..4))
            .map(|_| generate::word(rng, r"a b (a) (b) ([^a]) (.) \s [ac1] (?i:b) ж (?<1>\d)"))
            .collect();
        let values = sets.iter().map(|_| generate::word(rng, "a b é $1 $1 $2 ж")).collect::<String>();
        if rng.u8(..4) == 0 { format!("C`{}", sets.concat()) } else { format!("{}\n{values}", sets.concat()) }
    });
}

#[test]
fn text_that_is_not_decoded_gives_the_same() {
    check(400, 100, FastPaths::SCREEN | FastPaths::UNDECODED, &Options::new(), |rng| {
        let regex =
            generate::word(rng, r"aab жa (?i)жab aж|ba1 \bжж\b a+жb (?<=b)жa ж.?aab aab\s+\w \Waab (ж)a\n ^aab жa\S*$");
        let line = |_| {
            generate::word(rng, "~ aab жa Жab ba1 bжa aaжb é ab 😀 жж ж")
                + &generate::word(rng, "~ ␣ ¶ ¶").replace('¶', "\n")
        };
        let input = (0..30).map(line).collect();
        (
            match generate::word(rng, r"C C G L A S \C rL mG L$").as_str() {
                "L$" => format!("L$`{regex}\n{}", generate::word(rng, "$.& é$& $` $& $1")),
                stage => format!("{stage}`{regex}{}", rng.choice(["", "", "\n\nx", "\nO`"]).unwrap()),
            },
            Dialect::V1_2,
            input,
        )
    });
}

#[test]
fn repetitions_count_the_same_whether_or_not_they_are_written_out() {
    check_programs(300, 85, FastPaths::ELISION, 8, |rng| {
        let [wrapper, replace, count] =
            ["~ ~ % \\( 2{", "~ ~ ~ 0 ^ r = v ,␣1", "~ ~ ~ ~ \\ < ; r i 1 q w"].map(|words| generate::word(rng, words));
        let values: String = (0..rng.u8(1..4))
            .map(|_| generate::word(rng, "$.&* 1030*$& 600*$(aж) 0*a 1100*$1 40*30*_ a ¶ $^3*$(_b) $-"))
            .collect();
        let (regex, counted) =
            (generate::word(rng, r"\w+ (a) . z"), generate::word(rng, r"_ a . \w (ж) [^a] __ _+ \b. ~ ("));
        format!("{wrapper}R{replace}`{regex}\n{values}\nC{count}`{counted}{}", rng.choice(["", "\n.+\n*\n."]).unwrap())
    });
}

#[test]
fn matches_in_batches_give_the_same_as_all_at_once() {
    let stages = [
        "(?s:(.))\n<$1>",
        "v`(?s:..)\n$.&",
        "w`(?s:..?)\n-",
        "L`(?s:.)",
        "I^`",
        "S`(a)|\\s",
        "C`",
        "T`a`b`(?s:.)",
        "A'b`a|\\A",
    ];
    check_programs(30, 90, FastPaths::BATCHES, 3000, |rng| rng.choice(stages).unwrap().to_owned());
}

#[test]
fn small_numbers_are_what_the_general_arithmetic_gives() {
    for seed in generate::cases(600) {
        let rng = &mut Rng::with_seed(seed);
        let operand = |rng: &mut Rng| {
            generate::word(rng, "$& $1 $1 $2 $3 $9 $.& $.1 $.2 $#2 $#9 $.#2 ${n} $<1 $% 0 12 _ ж 4294967296 $(1)")
        };
        let term = |rng: &mut Rng| Vec::from_iter((0..rng.u8(1..4)).map(|_| operand(rng))).join("*");
        let sum: String = (0..rng.u8(1..4)).map(|_| term(rng) + &generate::word(rng, "~ _ *_")).collect();
        let value = if rng.bool() { term(rng) } else { format!("$.({sum})") };
        let stage =
            generate::word(rng, r"`(\d+)(a)*(.)? `(\w+)(␣)+|(b) =`(\d)(a)? #-2`(a)¶$.1¶(\d+)(.)").replace('¶', "\n");
        let input: String = (0..8).map(|_| generate::word(rng, "0 7 12 a a b ␣ ␣ 9999999999 ٣ é")).collect();
        // Only the top level of a substitution takes the short way.
        let [short, general] = [value.clone(), format!("$^$^$({value})")].map(|value| {
            let case = Case { source: Source::exact(format!("{stage}\n{value}")), input: input.clone() };
            let (outcome, ..) = case.run(Tuning::TUNED, &Options::new().max_size(1 << 16), TUNED_FUEL).unwrap();
            (outcome.printed, outcome.error)
        });
        assert_eq!(short, general, "{stage:?} with {value} on {input:?}");
    }
}

#[test]
fn evals_that_draw_random_numbers_draw_the_same_on_threads() {
    check_programs(40, 100, FastPaths::THREADS, 60, |rng| {
        rng.choice(["%~K`O?`.", "%~K`L@`.", "%~K`V`"]).unwrap().to_owned()
    });
}

#[test]
fn a_line_that_fails_ends_the_endless_lines_after_it() {
    const ENDLESS: u64 = 1 << 28;
    let input = format!("1\n٣\n{}", "x\n".repeat(50));
    for source in ["%(`\\d\n*\n/x/+`x\nx", "%\\(`\\d\n*\n/x/+`x\nx"] {
        let looks = Arc::new(AtomicU64::new(0));
        let counter = looks.clone();
        let mut options = Options::new().threads(3).timeout(Duration::from_nanos(ENDLESS));
        options.clock = Some(Clock::new(move || Duration::from_nanos(counter.fetch_add(1, Ordering::Relaxed))));
        options.thresholds.piece_len = 8;
        let program = Program::with_tuning(&Source::exact(source), Tuning::TUNED).unwrap();
        let error = program.runner(&options).run_reader(&mut input.as_bytes(), &mut Vec::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Program);
        assert!(looks.load(Ordering::Relaxed) < ENDLESS);
    }
}
