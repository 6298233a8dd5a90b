//! `--timeout`, `--max-steps`, `--max-size`, `--max-memory` and nesting.

use std::io::Read;

use crate::cli::support::{ENDLESS_PRINTING, ENDLESS_SILENCE, run};
use crate::common::{Folder, Outcome, spawn};

/// On forty `a`s and a `b`.
const ENDLESS_SEARCH: &str = r"^(?:(a)|(?<2>a))+\1\2$";

#[test]
fn a_timeout_stops_one_regex_search_and_names_the_stage() {
    let outcome = run(&["--timeout", "0.2", "-e", r"\G`", "-e", ENDLESS_SEARCH], "a".repeat(40) + "b");
    outcome.exits(1).prints("a".repeat(40) + "b\n").says(&["timed out", "<-e>:2:1", ENDLESS_SEARCH]);
    run(&["--timeout", "1e300", "-e", "a"], "a").gives("1");
}

#[cfg(target_os = "linux")]
#[test]
fn a_timeout_stops_a_wait_for_input() {
    let mut child = spawn(&["--timeout", "0.1", "-e", "a"]);
    let _open = child.stdin.take();
    Outcome::from(child.wait_with_output().unwrap()).exits(1).says(&["timed out", "waiting for input"]);
    Folder::new().shell("mkfifo pipe; retina --timeout 0.1 pipe").exits(1).says(&["timed out"]);
}

#[test]
fn a_timeout_stops_a_wait_for_a_reader() {
    let mut child = spawn(&["--timeout", "0.2", "-e", "^", "-e", "1000000*"]);
    let _unread = child.stdout.take();
    Outcome::from(child.wait_with_output().unwrap()).exits(1).says(&["timed out"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_timeout_holds_when_even_its_message_cannot_be_written() {
    let (mut unread, pipe) = std::io::pipe().unwrap();
    let folder = Folder::new();
    let mut command = folder.command(&["--timeout", "0.2", "-e", "^", "-e", "1000000*", "/dev/null"]);
    assert_eq!(command.stdout(pipe.try_clone().unwrap()).stderr(pipe).status().unwrap().code(), Some(1));
    drop(command);
    assert!(unread.read_to_end(&mut Vec::new()).unwrap() < 1_000_000);
}

#[test]
fn the_step_limit_keeps_what_was_printed() {
    let outcome = run(&["--max-steps", "2k", "-e", ENDLESS_PRINTING], "");
    outcome.exits(1).says(&["2000 steps", "<-e>:1:"]);
    assert_eq!(outcome.stdout.len(), 2 * 999);
}

#[test]
fn limits_span_the_lines_of_an_input_but_not_its_neighbours() {
    run(&["-n", "--max-steps", "2", "-e", "a"], "a\na\na\n").exits(1).prints("1\n1\n").says(&["line 3"]);
    let folder = Folder::new().with("endless", "y").with("short", "x");
    let program = ENDLESS_SILENCE.replace('^', "y");
    folder.run(&["--max-steps", "99", "-e", &program, "endless", "short"], "").exits(1).prints("x").says(&["endless"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_size_limit_stops_a_growing_text_and_an_endless_input() {
    run(&["--max-size", "1Ki", "-e", "+`.+", "-e", "$&$&"], "a").exits(1).says(&["1024", "--max-size"]);
    for options in [&["-q"][..], &["-n"], &["-l", "--crlf", "--encoding", "latin1"]] {
        run(&[options, &["--max-size", "100k", "-e", "a", "/dev/zero"]].concat(), "").exits(1).says(&["100000"]);
    }
    run(&["-n", "--max-size", "3", "-e", "."], "€€€\n€€€€\n").exits(1).prints("3\n").says(&["line 2"]);
}

#[test]
fn deep_nesting_is_refused_briefly() {
    let cases = [("(".repeat(200_000), ""), (format!("a\n{}", "$(".repeat(200_000)), "a"), ("~`^\n".into(), "~`^\n")];
    for (program, input) in cases {
        let outcome = Folder::new().with("p", program).run(&["p"], input);
        assert!(outcome.exits(1).says(&["5000"]).stderr.len() < 1000, "{}", outcome.stderr);
    }
}

#[test]
fn durations_and_counts_have_several_spellings() {
    for timeout in ["0.05", "0.05s", "50ms"] {
        run(&["--timeout", timeout, "-e", ENDLESS_SILENCE], "").exits(1).says(&["after 50ms"]);
    }
    for steps in ["1000", "1_000", "1e3", "10^3", "1K"] {
        run(&["--max-steps", steps, "-e", ENDLESS_SILENCE], "").exits(1).says(&["1000 steps"]);
    }
    run(&["--max-steps", &"9".repeat(50), "--max-memory", "1e30GiB", "--no-jit", "-e", "a"], "a").gives("1");
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_budget_covers_what_the_binary_holds() {
    let folder = Folder::new().with("long", "a".repeat(3_000_000)).with("lines", "a\n".repeat(100_000));
    let cases: [&[&str]; 5] = [
        &["-e", "a", "/dev/zero"],
        &["-n", "-e", "a", "/dev/zero"],
        &["--diff", "-e", "a", "-e", "o", "long"],
        &["--diff", "-e", "a", "-e", "o", "lines"],
        &["long"],
    ];
    for arguments in cases {
        folder.run(&[&["--max-memory", "4Mi"], arguments].concat(), "").exits(1).prints("").says(&["--max-memory"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_too_large_for_the_budget_is_not_compiled() {
    let folder = Folder::new().with("p", ("%".repeat(4000) + "`a\n").repeat(200));
    folder.shell("ulimit -v 120000; retina --max-memory 16Mi p").exits(1).says(&["--max-memory"]);
}

#[test]
fn a_file_larger_than_the_budget_is_edited_as_a_stream() {
    let folder = Folder::new().with("f", "banana bread and jam\n".repeat(500_000));
    folder.run(&["--max-memory", "8Mi", "--diff", "-e", "x", "-e", "y", "f"], "").gives("");
    folder.run(&["--max-memory", "8Mi", "-i", "-e", "jam", "-e", "ham", "f"], "").gives("");
    folder.holds("f", "banana bread and ham\n".repeat(500_000));
}
