//! What only Windows has: wildcards that reach the program, and backslashes in paths.

use std::fs;

use crate::cli::support::with_identity;
use crate::common::{Folder, RETINA};

fn folder() -> Folder {
    let names = ["b.txt", "A.TXT", "[é].txt", ".hidden.txt", "c.md", "d/s/x.txt", "d/t/x.txt", "d/u u/y.txt"];
    names.into_iter().fold(Folder::new(), |folder, name| folder.with(name, format!("{name}\n")))
}

#[test]
fn wildcards_in_files_are_expanded() {
    let folder = folder();
    let absolute = fs::canonicalize(folder.path("d")).unwrap().display().to_string();
    assert!(absolute.starts_with(r"\\?\"));
    let cases = [
        ("*.txt", "A.TXT\n[é].txt\nb.txt\n"),
        ("[?].*", "[é].txt\n"),
        (r".\.h*", ".hidden.txt\n"),
        (r"d\*\x.txt", "d/s/x.txt\nd/t/x.txt\n"),
        ("d/u*/*", "d/u u/y.txt\n"),
        (&format!(r"{absolute}\s\*"), "d/s/x.txt\n"),
        (&format!(r"{absolute}\s\x.txt"), "d/s/x.txt\n"),
    ];
    for (pattern, texts) in cases {
        folder.run(&with_identity(&[pattern]), "").gives(texts);
    }
}

#[test]
fn a_wildcard_that_matches_nothing_is_an_error() {
    let outcome = folder().run(&with_identity(&["*.none", "c.*"]), "stdin");
    outcome.exits(1).prints("c.md\n").says(&["no file matches *.none"]);
}

#[test]
fn a_regex_is_no_wildcard() {
    let folder = folder();
    folder.run(&["-i", "-e", "b.*", "-e", "c?md", "b.*"], "").gives("");
    folder.holds("b.txt", "c?md\n");
}

#[test]
fn check_and_test_take_wildcards() {
    let case = "[[case]]\ninput = 'a'\noutput = '1'\n";
    let folder = Folder::of(&[("p.ret", "a"), ("p.toml", case), ("q.ret", "("), ("q.toml", case)]);
    folder.run(&["check", "*.ret"], "").exits(1).says(&["q.ret:1", "1 error"]);
    folder.run(&["test", "p*.ret"], "").exits(0).shows("1 passed");
}

#[test]
fn a_reference_keeps_its_backslashes() {
    let folder = Folder::of(&[(r"my programs\p.ret", r"\d"), ("in", "1 2")]);
    for command in [format!(r#""{RETINA}" "my programs\p.ret""#), format!(r"'{RETINA}' -e \d")] {
        let arguments = ["compare", "--program", r"my programs\p.ret", "--input", "in", "--against", &command];
        folder.run(&arguments, "").exits(0).shows("agree");
    }
}

#[test]
fn a_diff_names_files_with_slashes() {
    let outcome = folder().run(&["--diff", "-r", "-e", "txt", "-e", "md", r".\d"], "");
    outcome.exits(0).shows("--- d/s/x.txt\n+++ d/s/x.txt\n").shows("--- \"d/u u/y.txt\"\n");
}

#[test]
fn a_glob_may_have_backslashes() {
    folder().run(&with_identity(&["-r", "-g", r"d\s\*.txt"]), "").gives("d/s/x.txt\n");
}

#[test]
fn a_read_only_file_is_edited_and_stays_read_only() {
    let folder = Folder::new().with("f", "a");
    let permissions = || fs::metadata(folder.path("f")).unwrap().permissions();
    let mut read_only = permissions();
    read_only.set_readonly(true);
    fs::set_permissions(folder.path("f"), read_only).unwrap();
    folder.run(&["-i", "--backup", "-e", "a", "-e", "o", "f"], "").gives("");
    assert_eq!(folder.holds("f", "o").holds("f.bak", "a").names(), ["f", "f.bak"]);
    assert!(permissions().readonly());
}
