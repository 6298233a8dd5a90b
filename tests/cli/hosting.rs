//! The lines of `docs/compatibility.md` for sites that run strangers' programs.

use crate::common::{Folder, Outcome};

const PAGE: &str = include_str!("../../docs/compatibility.md");

const VISITORS: [&str; 12] = [
    "",
    "-e ^ -e '' secret",
    "-i -e s -e X secret",
    "-r -i -F -e s -e X .",
    "secret",
    "-- secret",
    "check secret",
    "run --help",
    "--max-memory 99G --timeout 999 --threads 99",
    "--trace --profile -l --dialect 0.8.2",
    "'-n -l' script",
    "--exact script --link x",
];

fn shell_blocks() -> Vec<&'static str> {
    let (_, hosting) = PAGE.split_once("## Hosting").unwrap();
    hosting.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0).collect()
}

fn site(program: &str) -> Folder {
    let folder = Folder::new().with("secret", "secret").with("script", "#!retina -n -l\nK`other");
    folder.with("code", program).with("input", "banana")
}

fn hosted(folder: &Folder, visitor: &str) -> Outcome {
    let line = shell_blocks()[0].replace("PROGRAM", "code");
    folder.shell(&line.replace("OPTIONS...", visitor).replace("ARGUMENTS...", visitor))
}

#[test]
fn nothing_that_a_visitor_passes_counts() {
    for visitor in VISITORS {
        let folder = site("#!retina -i --max-memory 99G secret|a\no");
        hosted(&folder, visitor).gives("bonono");
        assert_eq!(folder.holds("secret", "secret").names(), ["code", "input", "script", "secret"]);
    }
}

#[test]
fn a_visitor_cannot_lift_a_limit() {
    hosted(&site("^\n999999999*"), "--max-memory 99G --max-size 2G").exits(1).prints("").says(&["--max-memory"]);
}

#[test]
fn the_wrapper_needs_only_the_path() {
    let folder = site("a\no").with("wrapper", shell_blocks()[1]).with("-i", "a\nu");
    folder.shell("sh wrapper code -e ^ secret < input; sh wrapper -i secret < input").gives("bononobununu");
}
