//! The references are `sh`, coreutils and the binary itself.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::common::{Folder, Outcome, RETINA};
use crate::harness::support::{IDENTITY, SUM};

fn folder(program: &str) -> Folder {
    Folder::of(&[("p.ret", program), ("a.txt", "1 2"), ("b.txt", "b")])
}

fn compare(folder: &Folder, command: &str, flags: &[&str]) -> Outcome {
    folder.run(&[&["compare", "--program", "p.ret", "--against", command], flags].concat(), "")
}

#[test]
fn each_given_input_gets_a_verdict_and_both_times() {
    let (folder, inputs) = (folder("b\nc "), ["--input", "b.txt", "--input", "a.txt"]);
    compare(&folder, "tr b c", &inputs).exits(1).shows("  - c\n  + c·\n").shows("1 of 2").shows("ms for the reference");
    let report = compare(&folder, "tr b c", &[&inputs[..], &["--json"]].concat()).exits(1).json();
    let keys = ["name", "verdict", "output", "reference_output"].map(|key| &report["comparisons"][0][key]);
    assert_eq!(json!(keys), json!(["b.txt", "disagrees", "c ", "c"]));
    assert_eq!((&report["agrees"], &report["comparisons"][1]["verdict"]), (&json!(false), &json!("agrees")));
    assert!(report["seconds"].as_f64() > Some(0.0) && report["reference_seconds"].as_f64() > Some(0.0));
}

#[test]
fn the_command_is_split_like_a_shell_but_not_expanded() {
    let folder = folder("K`a b|$HOME|*");
    compare(&folder, r#"printf '%s|%s|%s\n' a\ b "$HOME" *"#, &["--input", "a.txt"]).exits(0);
    compare(&folder, "cat | sort", &["--input", "a.txt"]).exits(1).shows("sh -c");
}

#[test]
fn cases_give_their_inputs() {
    let folder = Folder::of(&[("p.ret", SUM), ("p.toml", "case = [{ input = '3' }, { input = '4', name = 'four' }]")]);
    compare(&folder, "cat", &[]).exits(0).shows("2 of 2");
    compare(&folder, "echo 3", &["--cases", "p.toml"]).exits(1).shows("On four (p.toml:1)");
}

#[test]
fn the_first_disagreement_shrinks_to_an_input_that_still_matches() {
    for (program, regex, smallest) in [
        ("77\n7", r"\d{1,30}", "77"),
        ("x\ny", r"(\w+)=\1", "x=x"),
        ("z\n", "(?:<[xz]x>){2,9}", "<xx><zx>"),
        ("^$\n!", "a*", ""),
        ("^.{30,}$\n", "a{1,90}", &"a".repeat(30)),
    ] {
        let outcome = compare(&folder(program), "cat", &["--random", "500", "--generate", regex, "--json"]);
        let found = outcome.exits(1).json()["counterexample"]["input"].as_str().unwrap().to_owned();
        assert!(found.len() == smallest.len() && smallest.chars().all(|part| found.contains(part)), "{regex}: {found}");
    }
}

#[test]
fn a_golf_agrees_with_its_longer_version() {
    let folder = Folder::of(&[("p.ret", SUM), ("long.ret", "\\d+\n$&*_\nC`_")]);
    let flags = ["--random", "20", "--generate", r"\d\d?( \d\d?)*", "--timeout", "30s"];
    compare(&folder, &format!("'{RETINA}' long.ret"), &flags).exits(0).shows("No difference on 20 random inputs");
}

#[test]
fn a_reference_that_gives_no_answer_is_no_disagreement() {
    let folder = folder(IDENTITY);
    for (command, timeout, verdict, reason) in [
        ("./missing", "30", "reference fails", "cannot run ./missing"),
        ("p.ret", "30", "reference fails", "--against 'retina p.ret'"),
        ("./p.ret", "30", "reference fails", "--against 'retina ./p.ret'"),
        ("sh -c 'cat; echo why >&2; exit 3'", "30", "reference fails", "exit status: 3\n    why"),
        ("sh -c 'kill -9 $$'", "30", "reference fails", "SIGKILL"),
        ("sleep 60", "0.2", "reference hangs", "200ms"),
        ("sh -c 'exec >&-; sleep 60'", "0.2", "reference hangs", "200ms"),
        ("sh -c 'cat; sleep 60 &'", "0.2", "reference hangs", "200ms"),
        ("yes", "30", "reference floods", "stdout"),
        ("sh -c 'yes &'", "30", "reference floods", "stdout"),
        ("sh -c 'yes >&2'", "30", "reference floods", "stderr"),
    ] {
        for inputs in [&["--input", "a.txt"][..], &["--random", "9", "--generate", "a"]] {
            let report =
                compare(&folder, command, &[inputs, &["--timeout", timeout, "--json"]].concat()).exits(1).json();
            let failure = &report["reference_failure"];
            assert!(failure["verdict"] == verdict && failure["reason"].as_str().unwrap().contains(reason), "{report}");
            assert_eq!(report["counterexample"], json!(null));
        }
    }
}

#[test]
fn a_program_that_fails_is_told_from_one_that_disagrees() {
    compare(&folder("("), "cat", &["--input", "a.txt"]).exits(1).shows("p.ret fails: ");
    compare(&folder("/^/+K`a"), "cat", &["--input", "a.txt", "--timeout", "1"]).exits(1).shows("p.ret times out: ");
}

#[test]
fn a_long_input_blocks_neither_side() {
    let folder = Folder::of(&[("p.ret", IDENTITY), ("long.txt", &"line\n".repeat(100_000))]);
    compare(&folder, "cat", &["--input", "long.txt", "--timeout", "30"]).exits(0);
    compare(&folder, "true", &["--input", "long.txt", "--timeout", "30"]).exits(1).shows("disagrees");
}

/// The reference's child holds a FIFO open, so reading it ends only when that child does.
#[test]
fn no_process_outlives_a_timeout_or_an_interrupt() {
    let signals = [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT];
    for (timeout, signal) in [("1", None)].into_iter().chain(signals.map(|signal| ("60", Some(signal)))) {
        let folder = folder(IDENTITY);
        assert!(Command::new("mkfifo").arg(folder.path("held")).status().unwrap().success());
        let mut command = Command::new(RETINA);
        command.args(["compare", "--program", "p.ret", "--input", "a.txt", "--timeout", timeout]);
        command
            .args(["--against", "sh -c 'sleep 100 > held & wait'"])
            .current_dir(folder.path(""))
            .stdout(Stdio::null());
        let (mut retina, started) = (command.spawn().unwrap(), Instant::now());
        let held = std::fs::File::open(folder.path("held")).unwrap();
        signal.into_iter().for_each(|signal| kill_process(Pid::from_child(&retina), signal).unwrap());
        std::io::read_to_string(held).unwrap();
        assert_eq!(retina.wait().unwrap().signal(), signal.map(Signal::as_raw));
        assert!(started.elapsed() < Duration::from_secs(50));
    }
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let folder = Folder::of(&[("p.ret", IDENTITY), ("\x1b.ret", "K`\x1b"), ("\x1b.txt", "\x1b[2J")]);
    for command in [r"printf '\033[1m\302\233'", r#"sh -c 'printf "\033" >&2; false'"#, "\x1b"] {
        for json in [&[][..], &["--json"]] {
            compare(&folder, command, &[&["--input", "\x1b.txt"], json].concat()).exits(1).has_no_controls();
        }
        compare(&folder, command, &["--random", "1", "--generate", r"\e"]).exits(1).has_no_controls();
    }
    folder.run(&["compare", "digits", "--program", "\x1b.ret"], "").exits(1).shows(r"\u{1b}.ret").has_no_controls();
    folder.run(&["compare", "digits", "--program", "\x1b", "\x1b.txt"], "").exits(1).has_no_controls();
    folder.run(&["compare", "digits", "\x1b.txt"], "").exits(1).has_no_controls();
}

#[test]
fn wrong_usage_is_named() {
    let folder = folder(IDENTITY);
    for (command, flags, mention) in [
        ("cat", &[][..], "give inputs"),
        ("cat", &["--random", "5"], "--generate"),
        ("cat", &["--generate", "a"], "--random"),
        ("cat", &["--random", "5", "--generate", "("], "never closed"),
        ("cat", &["--random", "5", "--generate", "(?!)"], "--generate"),
        ("cat", &["digits"], "cannot be used with"),
        ("'cat", &["--input", "a.txt"], "unclosed"),
        (" ", &["--input", "a.txt"], "empty"),
    ] {
        compare(&folder, command, flags).exits(2).says(&[mention]);
    }
    folder.run(&["compare", "--against", "cat"], "").exits(2).says(&["--program"]);
    folder.run(&["compare", "--program", "p.ret"], "").exits(2).says(&["--against"]);
}

#[test]
#[cfg(target_os = "linux")]
fn nohup_still_holds() {
    let (folder, reference) = (folder(IDENTITY), "sh -c 'kill -HUP $PPID; cat'");
    let mut command = Command::new("nohup");
    command.args([RETINA, "compare", "--program", "p.ret", "--input", "a.txt", "--against", reference]);
    assert!(command.current_dir(folder.path("")).output().unwrap().status.success());
}

#[test]
fn each_random_input_counts_once() {
    let random = |regex, flags: &[&str]| {
        compare(&folder(IDENTITY), "cat", &[&["--random", "1000", "--generate", regex], flags].concat())
    };
    random("[1-9]", &[]).exits(0).shows("on 9 random inputs: no others can be drawn from the regex.").shows("9 of 9");
    random("a*", &[]).exits(0).shows("on 41 random inputs: drawing from the regex gave no others.");
    let report = random("[ab]{2}", &["--json"]).json();
    assert_eq!(json!([report["compared"], report["tried_all"]]), json!([4, true]));
}

#[test]
fn drawing_ends_at_the_timeout() {
    let flags = ["--random", "9", "--generate", "(a|aa){500}(?<=b)", "--timeout", "0.05"];
    compare(&folder(IDENTITY), "cat", &flags).exits(2).says(&["was drawn in 50ms"]);
}

#[test]
fn the_case_file_gives_the_regex() {
    let other = "generate = '[xy]'\n[[case]]\ninput = 'z'";
    let files =
        [("p.ret", IDENTITY), ("p.toml", "generate = '[abc]'"), ("q.toml", other), ("r.toml", "generate = '('")];
    let run = |flags: &[&str]| compare(&Folder::of(&files), "cat", &[&["--random", "9"], flags].concat());
    run(&[]).exits(0).shows("on 3 random inputs").shows("3 of 3");
    run(&["--generate", "a"]).exits(0).shows("on 1 random input:");
    run(&["--cases", "q.toml"]).exits(0).shows("on 2 random inputs").shows("3 of 3");
    run(&["--cases", "r.toml"]).exits(1).says(&["`generate` in r.toml: invalid regex"]);
}
