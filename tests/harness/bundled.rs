//! The cases of the programs in `programs/`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{Outcome, retina};

fn programs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("programs")
}

#[test]
fn every_program_passes_its_cases() {
    for folder in [programs(), programs().join("showpieces")] {
        let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let names: Vec<String> = names.filter(|name| name.ends_with(".ret")).collect();
        let mut arguments = vec!["test", "--json", "--timeout", "60"];
        arguments.extend(names.iter().map(String::as_str));
        let report = Outcome::of(retina(&arguments).current_dir(&folder), "").exits(0).json();
        assert!(names.len() >= 4 && report["passed"].as_u64().unwrap() >= 3 * names.len() as u64, "{report}");
    }
}

/// With the test above, this holds the expected outputs to the native solvers.
#[test]
fn the_native_solvers_agree_on_the_same_cases() {
    for name in
        ["digits", "northcott", "octopus", "passwords-1", "passwords-2", "passwords-1-robust", "passwords-2-robust"]
    {
        let (program, cases, words) =
            (format!("{name}.ret"), format!("{name}.toml"), name.split('-').collect::<Vec<_>>());
        let mut arguments =
            vec!["compare", words[0], "--program", &program, "--cases", &cases, "--json", "--timeout", "60s"];
        arguments.extend(words.get(1).into_iter().flat_map(|&part| ["--part", part]));
        assert!(
            Outcome::of(retina(&arguments).current_dir(programs()), "").exits(0).json()["comparisons"]
                .as_array()
                .unwrap()
                .len()
                >= 3
        );
    }
}
