//! `--diff`.

use crate::cli::support::{latin1, marked_forms};
use crate::common::{Folder, Outcome};

fn diff(name: &str, content: impl AsRef<[u8]>, options: &[&str]) -> Outcome {
    let folder = Folder::new().with(name, &content);
    let outcome = folder.run(&[options, &["--diff", "-e", "a", "-e", "o", name]].concat(), "");
    folder.holds(name, content);
    outcome
}

#[test]
fn changes_come_in_hunks_with_context() {
    let expected = "--- f\n+++ f\n@@ -1,4 +1,4 @@\n-a\n+o\n 1\n 2\n 3\n@@ -7,4 +7,4 @@\n 6\n 7\n 8\n\
                    -a\n\\ No newline at end of file\n+o\n\\ No newline at end of file\n";
    diff("f", "a\n1\n2\n3\n4\n5\n6\n7\n8\na", &[]).gives(expected);
    diff("f", "nothing\n", &["-i"]).gives("");
}

#[test]
fn an_empty_side_has_an_empty_range() {
    let folder = Folder::new().with("empty", "").with("full", "x\n");
    folder.run(&["--diff", "-e", "K`x¶", "empty"], "").gives("--- empty\n+++ empty\n@@ -0,0 +1 @@\n+x\n");
    folder.run(&["--diff", "-e", "K`", "full"], "").gives("--- full\n+++ full\n@@ -1 +0,0 @@\n-x\n");
}

#[test]
fn lines_keep_their_bytes() {
    diff("f", "a\rb\r\n", &["--crlf"]).gives("--- f\n+++ f\n@@ -1 +1 @@\n-a\rb\r\n+o\rb\r\n");
    diff("f", latin1("aé\n"), &["--encoding", "latin1"]).gives(latin1("--- f\n+++ f\n@@ -1 +1 @@\n-aé\n+oé\n"));
}

#[test]
fn wide_encodings_are_shown_as_utf8() {
    for content in &marked_forms("aé\n")[..4] {
        diff("f", content, &[]).gives("--- f\n+++ f\n@@ -1 +1 @@\n-aé\n+oé\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_awkward_name_is_quoted() {
    diff("a b\x1b", "a\n", &[]).gives("--- \"a b\\033\"\n+++ \"a b\\033\"\n@@ -1 +1 @@\n-a\n+o\n");
}

#[test]
fn what_in_place_would_refuse_is_refused() {
    diff("f", latin1("aé\n"), &[]).exits(1).prints("").says(&["--encoding"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs git and patch"]
fn patch_and_git_apply_it_with_p0() {
    let files: [(&str, &[u8]); 6] = [
        ("a.txt", b"a\n"),
        ("sub/a.txt", b"a\nb\n"),
        ("sub/no end", b"b\na"),
        ("sub/\"é\t\\", b"a\r\nb\rc\r\n"),
        ("sub/marked", b"\xEF\xBB\xBFa\n"),
        ("sub/emptied", b"gone\n"),
    ];
    let program = "-q -e a -e o -e 'gone¶' -e ''";
    for apply in ["patch -s -p0", "git apply -p0 --whitespace=nowarn"] {
        for (start, inputs) in [("", "-r"), ("git init -q;", "-r ./sub"), ("git init -q; cd sub;", "*"), ("", "sub/*")]
        {
            let [patched, edited] = [(); 2].map(|()| {
                let folder = Folder::new();
                std::fs::create_dir(folder.path("sub")).unwrap();
                files.iter().fold(folder, |folder, (name, content)| folder.with(name, content))
            });
            patched.shell(&format!("{start} retina --diff {program} {inputs} | {apply}")).gives("");
            edited.shell(&format!("{start} retina -i {program} {inputs}")).gives("");
            for (name, _) in files {
                patched.holds(name, std::fs::read(edited.holds("sub/a.txt", "o\nb\n").path(name)).unwrap());
            }
        }
    }
}
