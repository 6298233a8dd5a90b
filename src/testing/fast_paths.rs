//! Every fast path of the executor gives the plain path's result.

use fastrand::Rng;

use crate::regex::Tuning;
use crate::{Dialect, ErrorKind, Options, Program, Source};

use super::generate;

/// What a run printed, and the message if it failed. `None` if a limit stopped it.
fn outcome(source: &Source, tuning: Tuning, options: &Options, input: &str) -> Option<(String, Option<String>)> {
    let mut output = Vec::new();
    // Some generated patterns backtrack for ever. Those cases are dropped, so the result does not hang on the clock.
    let options = options.clone().seed(7).timeout(std::time::Duration::from_millis(200));
    let mut options = options;
    if tuning == Tuning::PLAIN {
        options.fast_paths = crate::run::FastPaths::empty();
    }
    let result = Program::with_tuning(source, tuning)
        .and_then(|program| program.runner(&options).run_reader(&mut input.as_bytes(), &mut output));
    let is_limit = result.as_ref().is_err_and(|error| error.kind() != ErrorKind::Program);
    (!is_limit).then(|| (String::from_utf8(output).unwrap(), result.err().map(|error| error.to_string())))
}

/// Tiny pieces make short texts take the paths that long ones do: streaming, and threads.
fn cut_small(rng: &mut Rng, threads: usize) -> Options {
    let mut options = Options::new().threads(threads);
    options.piece_len = rng.usize(1..12);
    options
}

fn check(cases: u64, longest_input: usize, dialect: Dialect, program: impl Fn(&mut Rng) -> String) {
    let seeds = generate::cases(cases);
    let mut compared = 0;
    for seed in seeds.clone() {
        let rng = &mut Rng::with_seed(seed);
        let (text, input) = (program(rng), generate::text(rng, longest_input));
        let source = Source::exact(&text).with_dialect(dialect);
        let Some(plain) = outcome(&source, Tuning::PLAIN, &Options::new(), &input) else { continue };
        for options in [Options::new(), cut_small(rng, 1), cut_small(rng, 3)] {
            if let Some(tuned) = outcome(&source, Tuning::TUNED, &options, &input) {
                assert_eq!(tuned, plain, "{text:?} on {input:?} with {options:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 2 * seeds.end, "only {compared} runs ended");
}

#[test]
fn tuning_streaming_and_threads_change_nothing() {
    check(2500, 30, Dialect::V1_2, generate::program);
}

#[test]
fn nor_do_they_in_the_old_dialect() {
    check(800, 30, Dialect::V0_8_2, generate::old_program);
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
    check(20, 8000, Dialect::V1_2, |rng| rng.choice(stages).unwrap().to_owned());
}

#[test]
fn evals_that_draw_random_numbers_draw_the_same_on_threads() {
    check(40, 60, Dialect::V1_2, |rng| rng.choice(["%~K`O?`.", "%~K`L@`.", "%~K`V`"]).unwrap().to_owned());
}
