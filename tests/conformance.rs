//! Programs against what the original interpreters printed.

use retina_regex::testing::cases;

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

macro_rules! suites {
    ($($(#[$attribute:meta])* $name:ident: $cases:expr, $dialect:ident;)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            cases::check_all(&$cases, |case| fault(case, Dialect::$dialect));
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
    #[ignore = "needs the external cases"]
    external: cases::external("retina-1.2.jsonl"), V1_2;
    #[ignore = "needs the external cases"]
    old_external: cases::external("retina-0.8.2.jsonl"), V0_8_2;
}
