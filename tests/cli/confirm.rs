//! `--confirm`, on a pseudo-terminal.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;

use rustix::process::{Pid, Signal, kill_process};

use crate::cli::support::{latin1, marked_forms};
use crate::common::{Folder, Outcome, on_a_terminal, start_on_a_terminal};

const ARGUMENTS: [&str; 6] = ["-ri", "--confirm", "-e", "a", "-e", "o\x1b"];

/// Three lines, far enough apart for a hunk each. Those under a `y` have been changed.
fn text(answers: &str) -> String {
    answers
        .chars()
        .map(|answer| if answer == 'y' { "o\x1b" } else { "a" })
        .collect::<Vec<_>>()
        .join(&("\né".repeat(8) + "\n"))
}

fn confirm(folder: &Folder, options: &[&str], typed: &str) -> Outcome {
    let mut command = folder.command(&[&ARGUMENTS, options].concat());
    command.env("NO_COLOR", "1");
    on_a_terminal(command, typed)
}

#[test]
fn each_hunk_has_its_answer() {
    for (typed, first, second, questions) in [
        ("y\nn\ny\nn\ny\nn\n", "yny", "nyn", 6),
        ("n\nn\nn\nYes\n y\ny\n", "nnn", "yyy", 6),
        ("n\na\n", "nyy", "yyy", 2),
        ("y\nq\n", "ynn", "nnn", 2),
        ("y\n\x04", "ynn", "nnn", 2),
        ("\nwhat\nquit\n", "nnn", "nnn", 3),
    ] {
        let folder = Folder::new().with("f", text("nnn")).with("g", text("nnn")).with("same", "none");
        let outcome = confirm(&folder, &["--backup"], typed);
        outcome.exits(0).shows("-a\n+o\\u{1b}\n").shows("change 1 of 3 in f").has_no_controls();
        assert_eq!(outcome.stdout.matches("[y]es").count(), questions, "{typed:?}");
        folder.holds("f", text(first)).holds("g", text(second));
        assert_eq!(
            [folder.path("f.bak").exists(), folder.path("g.bak").exists()],
            [first, second].map(|it| it != "nnn")
        );
    }
}

#[test]
fn a_partial_edit_keeps_the_encoding_and_the_line_ends() {
    let [old, new] = ["nnn", "nyn"].map(|answers| text(answers).replace('\n', "\r\n"));
    let marked = marked_forms(&old).into_iter().zip(marked_forms(&new)).map(|texts| (texts, "--crlf=auto"));
    for ((old, new), option) in marked.chain([((latin1(&old), latin1(&new)), "--encoding=latin1")]) {
        let folder = Folder::new().with("f", old);
        confirm(&folder, &[option], "n\ny\nn\n").exits(0).shows(" é");
        folder.holds("f", new);
    }
}

#[test]
fn lines_may_be_added_and_removed_at_either_end() {
    let middle = "1\n2\n3\n4\n5\n6\n7\n8\n";
    for (typed, start, end) in [("y\nn\n", "new\n", "old"), ("n\ny\n", "", "")] {
        let folder = Folder::new().with("f", format!("{middle}old"));
        on_a_terminal(folder.command(&["-i", "--confirm", "-e", "^", "-e", "new¶", "-e", "old", "-e", "", "f"]), typed)
            .exits(0);
        folder.holds("f", format!("{start}{middle}{end}"));
    }
}

#[test]
fn an_interrupt_leaves_the_file_in_question_as_it_was() {
    let folder = Folder::new().with("f", "a").with("g", text("nnn"));
    let (mut child, mut terminal) = start_on_a_terminal(folder.command(&ARGUMENTS));
    terminal.write_all(b"y\ny\n").unwrap();
    let mut shown = BufReader::new(&terminal).split(b'?').map(Result::unwrap);
    assert!(shown.any(|question| question.ends_with(b"2 of 3 in g")));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(folder.holds("f", "o\x1b").holds("g", text("nnn")).names(), ["f", "g"]);
}

#[test]
fn it_needs_a_terminal_and_an_edit() {
    let folder = Folder::new().with("f", "a");
    folder.run(&ARGUMENTS, "y\n").exits(2).says(&["terminal"]);
    on_a_terminal(folder.command(&ARGUMENTS[1..]), "").exits(2).shows("--confirm needs --in-place");
    folder.run(&[&ARGUMENTS[..], &["--check"]].concat(), "").exits(4).prints("f\n");
    folder.holds("f", "a");
}
