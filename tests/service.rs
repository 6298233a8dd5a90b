//! What a service needs of the library: mistakes found ahead, and a runner that it can keep for any number of requests.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use retina::{ErrorKind, Options, Program, Runner};

fn runner(source: &str, options: &Options) -> Runner<'static> {
    source.parse::<Program>().unwrap().runner(options)
}

fn answer(runner: &mut Runner<'_>, input: &str) -> Result<String, ErrorKind> {
    let mut output = Vec::new();
    runner.run(input, &mut output).map(|()| String::from_utf8(output).unwrap()).map_err(|error| error.kind())
}

#[test]
fn a_runner_outlives_its_program_on_another_thread() {
    let mut runner = runner("V`", &Options::new());
    assert_eq!(std::thread::spawn(move || answer(&mut runner, "abc")).join().unwrap().unwrap(), "cba");
}

#[test]
fn checking_finds_the_error_that_a_run_would() {
    for source in ["(", "a\nb\nG`[b-a]", "T`a`b`(", "#2C`a\n(?<", "(`a\nb\n)`\\k<x>", "(\n\n)"] {
        let program: Program = source.parse().unwrap();
        assert_eq!(program.check_regexes().unwrap_err().to_string(), program.run("").unwrap_err().to_string());
    }
    let huge_sets: Program = format!("T`{}`a", "\0-\u{FFFF}".repeat(300)).parse().unwrap();
    assert_eq!(huge_sets.check_regexes().unwrap_err().kind(), ErrorKind::SizeLimit);
}

#[test]
fn checking_takes_in_unreached_stages_but_no_plain_text() {
    let unreached: Program = "/x/&C`(".parse().unwrap();
    assert_eq!(unreached.run("a").unwrap(), "a");
    assert_eq!(unreached.check_regexes().unwrap_err().position(), Some((1, 7)));
    for source in ["K`(", ":C`(", "T`(`)", "a\n("] {
        assert!(source.parse::<Program>().unwrap().check_regexes().is_ok(), "{source}");
    }
}

#[test]
fn steps_and_chance_start_afresh_only_if_asked() {
    for per_run in [false, true] {
        let mut counted = runner("a\nb", &Options::new().max_steps(1).per_run(per_run));
        assert_eq!([(); 2].map(|()| answer(&mut counted, "a").is_ok()), [true, per_run]);
        let mut seeded = runner("V?`", &Options::new().seed(1).per_run(per_run));
        let [first, second] = [(); 2].map(|()| answer(&mut seeded, "abcdefghijklmnop").unwrap());
        assert_eq!(first == second, per_run);
    }
}

#[test]
fn each_run_has_the_whole_timeout() {
    let now = Arc::new(AtomicU64::new(0));
    let looks = now.clone();
    let options = Options::new().clock(move || Duration::from_secs(looks.fetch_add(1, Relaxed)));
    let mut runner = runner(r"^(?:(a)|(?<2>a))+\1\2$", &options.timeout(Duration::from_secs(500)).per_run(true));
    for _ in 0..2 {
        now.fetch_add(1000, Relaxed);
        // This search is long enough to look at the clock itself.
        assert_eq!(answer(&mut runner, &("a".repeat(14) + "b")).unwrap(), "0");
        assert_eq!(answer(&mut runner, &("a".repeat(60) + "b")), Err(ErrorKind::Timeout));
    }
}

#[test]
fn a_large_run_leaves_the_next_one_the_whole_budget() {
    let (deep, long) = ("ab".repeat(4 << 20), "x".repeat(6 << 20));
    let mut runner =
        runner("x\nyy\n^(a|b|ab)*?(?<-1>)$", &Options::new().max_memory(24 << 20).threads(1).per_run(true));
    for _ in 0..2 {
        assert_eq!(answer(&mut runner, &deep), Err(ErrorKind::MemoryLimit));
        assert_eq!(answer(&mut runner, &long).unwrap(), "0");
    }
}
