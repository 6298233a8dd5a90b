//! The cases about saved files and about failures, with the statuses that a user sees.

use retina_regex::testing::cases;

use serde_json::Value;

use crate::common::Folder;

fn bytes(case: &Value, field: &str) -> Vec<u8> {
    match case[format!("{field}_hex")].as_str() {
        Some(hex) => (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect(),
        None => case[field].as_str().unwrap().into(),
    }
}

fn fault(case: &Value) -> Option<String> {
    let folder = Folder::new().with("case.ret", bytes(case, "program"));
    // The default limit would make the cases that outgrow it take gigabytes.
    let outcome = folder.run(&["--max-size", "16Mi", "case.ret"], bytes(case, "input"));
    let passes = match case.get("error") {
        Some(_) => outcome.status == Some(1) && outcome.stderr.contains("case.ret:"),
        None => outcome.status == Some(0) && outcome.stdout_bytes == bytes(case, "output"),
    };
    (!passes).then(|| format!("{:?}, `{}`, {}", outcome.status, outcome.stdout_bytes.escape_ascii(), outcome.stderr))
}

#[test]
fn files() {
    cases::check_all(&cases::own("files.jsonl"), fault);
}

#[test]
fn failures() {
    cases::check_all(&cases::own("programs-failures.jsonl"), fault);
}
