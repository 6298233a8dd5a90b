//! Output as it is printed, and streams that are closed, full or slow.

use std::io::{Read, Write};

#[cfg(target_os = "linux")]
use rustix::fs::{OFlags, fcntl_setfl};

use crate::cli::support::{ENDLESS_PRINTING, ENDLESS_SILENCE, IDENTITY};
use crate::common::{Folder, Outcome, spawn};

#[test]
fn output_appears_though_the_program_goes_on_in_silence() {
    for prints in [1, 1000] {
        let printing = format!(r"-{prints}+\K`y");
        let mut child = spawn(&["--timeout", "60", "-e", &printing, "-e", ENDLESS_SILENCE]);
        drop(child.stdin.take());
        let mut printed = vec![0; 2 * prints];
        child.stdout.as_mut().unwrap().read_exact(&mut printed).unwrap();
        assert!(printed == b"y\n".repeat(prints) && child.try_wait().unwrap().is_none());
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn small_and_large_prints_keep_their_order() {
    let program = ["-e", r"-3{-100+\K`y", "-e", r"\`y", "-e", "20000*"];
    Folder::new()
        .run(&program, "")
        .gives(("y\n".repeat(100) + &"_".repeat(20_000) + "\n").repeat(3) + &"_".repeat(20_000));
}

#[test]
fn a_closed_pipe_ends_the_run_silently() {
    let folder = Folder::new();
    for options in [&["-q"][..], &["-n"], &["--crlf", "--encoding", "latin1"]] {
        let mut child = folder.spawn(&[options, &["-e", ENDLESS_PRINTING]].concat());
        child.stdin.take().unwrap().write_all(b"\n").unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
        Outcome::from(child.wait_with_output().unwrap()).gives("");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_one_error() {
    let folder = Folder::new().with("f", "a\n");
    let cases = ["-e a f f", "-n -e a f", "--diff -e a -e o f f", "--help", "--version"];
    for command in cases.map(|case| format!("retina {case} >/dev/full")).into_iter().chain(["retina -e a f 1<f".into()])
    {
        assert_eq!(folder.shell(&command).exits(1).says(&["cannot "]).stderr.lines().count(), 1, "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_late_is_an_error_too() {
    for ending in ["-e a".to_owned(), format!("-e '{ENDLESS_SILENCE}'")] {
        let script = format!(r"ulimit -f 1; retina --timeout 60 -e '-2000+\K`y' {ending} >out");
        assert_eq!(Folder::new().shell(&script).exits(1).says(&["cannot write"]).stderr.lines().count(), 1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_useless_stderr_or_stdin_changes_no_status() {
    let folder = Folder::new().with("f", b"\xFF\r\n");
    for stderr in ["2>/dev/full", "2>&-"] {
        let script =
            format!("exec {stderr}; retina -e a f; echo \" $?\"; retina -e '(' f; echo $?; retina --no; echo $?");
        folder.shell(&script).gives("0 0\n1\n2\n");
    }
    folder.shell("retina -e '' <&-").gives("1");
    folder.shell("retina -e '' <.").exits(1).says(&["cannot read <stdin>"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_output_is_not_read_back_as_input() {
    let folder = Folder::new().with("f", "a\n");
    folder.shell("retina -n -e a f >>f").exits(1).says(&["also the output", "--in-place"]);
    folder.holds("f", "a\n");
}

#[cfg(target_os = "linux")]
#[test]
fn non_blocking_pipes_are_waited_for() {
    let ((stdin, mut feed), (mut drain, stdout)) = (std::io::pipe().unwrap(), std::io::pipe().unwrap());
    fcntl_setfl(&stdin, OFlags::NONBLOCK).unwrap();
    fcntl_setfl(&stdout, OFlags::NONBLOCK).unwrap();
    let folder = Folder::new();
    let mut child = folder.command(&IDENTITY).stdin(stdin).stdout(stdout).spawn().unwrap();
    let feeder = std::thread::spawn(move || feed.write_all(&vec![b'x'; 2_000_000]));
    assert_eq!(drain.read_to_end(&mut Vec::new()).unwrap(), 2_000_000);
    assert!(feeder.join().unwrap().is_ok() && child.wait().unwrap().success());
}
