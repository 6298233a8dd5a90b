//! Programs against what the original interpreters printed.

#[path = "common/cases.rs"]
mod cases;

use std::collections::HashMap;

use retina::{Dialect, Options, Program, Source};
use serde_json::Value;

fn bytes(case: &Value, field: &str) -> Vec<u8> {
    match case[format!("{field}_hex")].as_str() {
        Some(hex) => (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect(),
        None => case[field].as_str().unwrap().into(),
    }
}

fn fault(case: &Value, dialect: Dialect) -> Option<String> {
    let mut output = Vec::new();
    // The default limit would make the cases that outgrow it take gigabytes.
    let options = Options::new().max_size(1 << 24);
    let outcome = Program::new(&Source::new(bytes(case, "program")).with_dialect(dialect))
        .and_then(|program| program.runner(&options).run_reader(&mut &bytes(case, "input")[..], &mut output));
    match (outcome, case.get("error")) {
        (Err(error), Some(_)) => error.position().is_none().then(|| format!("`{error}` has no position")),
        (Err(error), None) => Some(error.to_string()),
        (Ok(()), None) if output == bytes(case, "output") => None,
        (Ok(()), _) => Some(format!("printed {:?}", String::from_utf8_lossy(&output))),
    }
}

fn check(cases: Option<Vec<Value>>, dialect: Dialect) {
    if let Some(cases) = cases {
        cases::check_all(&cases, |case| fault(case, dialect));
    }
}

macro_rules! suites {
    ($($name:ident: $cases:expr, $dialect:ident;)*) => {$(
        #[test]
        fn $name() {
            check($cases.into(), Dialect::$dialect);
        }
    )*};
}

suites! {
    generated: cases::own("programs-generated.jsonl"), V1_2;
    realistic: cases::own("programs-realistic.jsonl"), V1_2;
    corners: cases::own("programs-corners.jsonl"), V1_2;
    failures: cases::own("programs-failures.jsonl"), V1_2;
    files: cases::own("files.jsonl"), V1_2;
    old_generated: cases::own("dialect-0.8.2-generated.jsonl"), V0_8_2;
    old_groups: cases::own("dialect-0.8.2-groups.jsonl"), V0_8_2;
    external: cases::external("retina-1.2.jsonl"), V1_2;
    old_external: cases::external("retina-0.8.2.jsonl"), V0_8_2;
}

/// Each listed outcome, and all the others together, must come within five standard deviations of its share.
fn distribution_fault(case: &Value) -> Option<String> {
    const RUNS: usize = 4000;
    let program = Program::compile(case["program"].as_str().unwrap()).unwrap();
    let mut runner = program.runner(&Options::new().seed(1));
    let mut seen: HashMap<Vec<u8>, f64> = HashMap::new();
    for _ in 0..RUNS {
        let mut output = Vec::new();
        runner.run(case["input"].as_str().unwrap(), &mut output).unwrap();
        *seen.entry(output).or_default() += 1.0 / RUNS as f64;
    }
    let outcomes = case["outcomes"].as_object().unwrap().iter();
    let mut shares: Vec<(&str, f64, f64)> = outcomes
        .map(|(output, chance)| (&**output, chance.as_f64().unwrap(), seen.remove(output.as_bytes()).unwrap_or(0.0)))
        .collect();
    let listed: f64 = shares.iter().map(|share| share.1).sum();
    shares.push(("anything else", (1.0 - listed).max(0.0), seen.values().sum()));
    shares.into_iter().find_map(|(output, chance, share)| {
        let tolerance = 5.0 * (chance * (1.0 - chance) / RUNS as f64).sqrt() + 1e-9;
        ((share - chance).abs() > tolerance).then(|| format!("{output:?} has the share {share}"))
    })
}

#[test]
fn external_random() {
    if let Some(cases) = cases::external("retina-1.2-random.jsonl") {
        cases::check_all(&cases, distribution_fault);
    }
}
