//! The conformance programs are short, so here they run with every tier and fast path in use from the start.

use crate::regex::Tuning;
use crate::regex::testing::cases;
use crate::run::Thresholds;
use crate::{Dialect, Options, Program, Source};

fn check(file: &str, dialect: Dialect) {
    let mut options = Options::new().threads(1);
    options.thresholds = Thresholds { piece_len: 8, vector_len: 0, loop_rounds: 1, loop_len: 0, search_cost: 0 };
    let mut cases = cases::own(file);
    cases.retain(|case| {
        ["program", "input", "output"].iter().all(|&field| case[field].is_string()) && case.get("error").is_none()
    });
    cases::check_all(&cases, |case| {
        let [program, input, expected] =
            ["program", "input", "output"].map(|field| case[field].as_str().unwrap().as_bytes());
        let mut output = Vec::new();
        let outcome = Program::with_tuning(&Source::new(program).with_dialect(dialect), Tuning::EAGER)
            .and_then(|program| program.runner(&options).run_reader(&mut &*input, &mut output));
        (outcome.is_err() || output != expected).then(|| format!("{outcome:?}, {:?}", String::from_utf8_lossy(&output)))
    });
}

#[test]
fn programs_print_what_the_original_does() {
    for file in ["programs-generated.jsonl", "programs-realistic.jsonl", "programs-corners.jsonl"] {
        check(file, Dialect::V1_2);
    }
}

#[test]
fn so_do_those_of_the_old_dialect() {
    check("dialect-0.8.2-generated.jsonl", Dialect::V0_8_2);
}
