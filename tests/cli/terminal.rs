//! What differs on a terminal.

use crate::common::{Folder, on_a_terminal};

/// What the screen shows when all three streams are one terminal.
fn screen(arguments: &[&str], environment: &[(&str, &str)]) -> String {
    let folder = Folder::new().with("f", "a\n");
    let mut command = folder.command(arguments);
    command.env_remove("NO_COLOR").env("TERM", "xterm").envs(environment.iter().copied());
    on_a_terminal(command, "").stdout
}

#[test]
fn the_input_is_empty() {
    assert_eq!(screen(&["-e", "."], &[]), "0\n");
}

#[test]
fn only_a_missing_final_newline_is_supplied() {
    assert_eq!(screen(&["-e", "K`a¶"], &[]), "a\n");
    assert_eq!(screen(&["-e", "K`"], &[]), "");
    assert_eq!(screen(&["-e", "a", "f", "f"], &[]), "1\n1\n");
    assert!(screen(&["-e", ">K`a", "-e", "("], &[("NO_COLOR", "1")]).starts_with("a\nerror"));
}

#[test]
fn colour_needs_a_terminal_and_no_objection() {
    for arguments in [&["-e", "("][..], &["gone"], &["--bogus"], &["--diff", "-e", "a", "f"]] {
        assert!(screen(arguments, &[]).contains('\x1b'), "{arguments:?}");
        assert!(!screen(arguments, &[("NO_COLOR", "1")]).contains('\x1b'), "{arguments:?}");
    }
    Folder::new().shell("CLICOLOR_FORCE=1 retina --bogus").exits(2).says(&["--bogus"]);
}

#[test]
fn the_warnings_of_check_are_given() {
    assert!(screen(&["-e", "(a)", "-e", "$2", "f"], &[]).contains("warning"));
    assert_eq!(screen(&["-q", "-e", "(a)", "-e", "$2", "f"], &[]), "\n");
}

#[test]
fn the_lines_of_a_diff_stay_text() {
    assert!(screen(&["--diff", "-e", "a", "-e", "\t\x1b[2J", "f"], &[("NO_COLOR", "1")]).ends_with("+\t\\u{1b}[2J\n"));
}
