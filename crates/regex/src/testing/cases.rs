//! Reads files of conformance cases.

use std::path::Path;

use serde_json::Value;

fn read(path: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The cases of a file in `tests/cases`.
pub fn own(name: &str) -> Vec<Value> {
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases").join(name))
}

/// Other people's cases, which are not part of the repository.
///
/// A test that reads them is `#[ignore]`d, and fails without them.
pub fn external(name: &str) -> Vec<Value> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/conformance/external");
    let path = std::env::var_os("RETINA_EXTERNAL_CASES").map_or_else(beside, Into::into).join(name);
    assert!(path.exists(), "there is no {}; RETINA_EXTERNAL_CASES names its folder", path.display());
    read(&path)
}

/// Fails with the first few cases of which `fault` has something to say.
pub fn check_all(cases: &[Value], fault: impl Fn(&Value) -> Option<String>) {
    assert!(!cases.is_empty());
    let faults: Vec<String> = cases.iter().filter_map(|case| Some(format!("{case}\n  {}", fault(case)?))).collect();
    let first = faults[..faults.len().min(12)].join("\n");
    assert!(faults.is_empty(), "{} of {} cases fail:\n{first}", faults.len(), cases.len());
}
