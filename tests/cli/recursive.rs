//! `--recursive` and `--glob`.

use crate::cli::backups::{self, SLIPS};
use crate::cli::support::{ENDLESS_PRINTING, latin1, marked_forms, native, with_identity};
use crate::common::{Folder, Outcome};

fn tree() -> Folder {
    let folder = Folder::new();
    #[cfg(unix)]
    folder.shell("ln -s top.txt link.txt; ln -s src linked; mkfifo pipe").gives("");
    let skipped = [".git/config", ".hidden.txt", "target/built.rs", "src/deep/x.log", "src/private.txt"];
    let folder = skipped.into_iter().fold(folder, |folder, name| folder.with(name, "a skipped\n"));
    folder
        .with(".gitignore", "target/\n*.log\n")
        .with("src/.ignore", "private.txt\n")
        .with("image.txt", "a\n".repeat(10_000) + "\0")
        .with("top.txt", "a top\n")
        .with("src/lib.rs", "a lib\n")
        .with("src/deep/none.rs", "none\n")
}

fn replacing(folder: &Folder, arguments: &[&str]) -> Outcome {
    folder.run(&[&["-r", "-e", "a", "-e", "o"], arguments].concat(), "")
}

#[test]
fn what_ripgrep_skips_is_skipped() {
    for folders in [&[][..], &["."], &["src", "top.txt"]] {
        replacing(&tree(), folders).gives("none\no lib\no top\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_named_is_taken() {
    replacing(&tree(), &[".hidden.txt", "link.txt", "target", "linked/deep"])
        .gives("o skipped\no top\no skipped\nnone\n");
}

#[test]
fn globs_only_narrow_the_walk() {
    let cases: [(&[&str], &str); 5] = [
        (&["-g", "*.txt"], "o top\n"),
        (&["-g", "*"], "none\no lib\no top\n"),
        (&["-g", "!deep"], "o lib\no top\n"),
        (&["-g", "*.{rs,txt}", "--glob", "!lib.*"], "none\no top\n"),
        (&["-g", "src/*.rs", "src"], "o lib\n"),
    ];
    for (arguments, output) in cases {
        replacing(&tree(), arguments).gives(output);
    }
    replacing(&tree(), &["-g", "[\x1b"]).exits(2).says(&["glob"]);
}

#[test]
fn an_edit_names_the_changed_files_and_the_total() {
    let folder = tree();
    let outcome = replacing(&folder, &["-i", ".", "src", if cfg!(unix) { "link.txt" } else { "top.txt" }]);
    assert_eq!(
        outcome.exits(0).prints("").stderr,
        native("changed src/lib.rs\nchanged top.txt\n2 files changed, of 3 read\n")
    );
    folder.holds("top.txt", "o top\n").holds("src/lib.rs", "o lib\n").holds(".git/config", "a skipped\n");
    replacing(&folder, &["-i"]).exits(0).says(&["0 files changed"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_diff_is_one_patch() {
    let patch = "--- src/lib.rs\n+++ src/lib.rs\n@@ -1 +1 @@\n-a lib\n+o lib\n\
                 --- top.txt\n+++ top.txt\n@@ -1 +1 @@\n-a top\n+o top\n";
    let folder = tree();
    replacing(&folder, &["--diff", "."]).gives(patch);
    folder.shell("retina -r --diff -e a -e o > written.patch").gives("");
    folder.holds("written.patch", patch).holds("top.txt", "a top\n");
}

#[test]
fn the_order_does_not_depend_on_threads_or_sizes() {
    let text = |index: usize| format!("{index}\n").repeat(if index % 100 == 50 { 300_000 } else { 1 });
    let folder = (0..300).fold(Folder::new(), |folder, index| folder.with(format!("{index:03}"), text(index)));
    for options in [&["--threads", "1"], &["--threads", "2"], &["--threads", "7"], &["--max-memory", "64Mi"]] {
        folder.run(&with_identity(&["-r", options[0], options[1]]), "").gives((0..300).map(text).collect::<String>());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_result_streams() {
    let folder = Folder::new().with("f", "1").with("g", "2");
    folder
        .run(&["-r", "--threads=2", "-e", ".", "-e", "3000000*$&"], "")
        .gives("1".repeat(3_000_000) + &"2".repeat(3_000_000));
    folder
        .shell(&format!(
            "retina -r --threads=2 -e '{}' | head -n 1",
            ENDLESS_PRINTING.replace('y', "$&").replace("$&", &"y".repeat(999))
        ))
        .gives("y".repeat(999) + "\n");
}

#[test]
fn an_edit_refuses_a_slip() {
    for (program, _, meant) in SLIPS {
        let folder = backups::folder();
        folder.run(&[&["-q", "-r", "-i"], program].concat(), "").exits(1).says(&[meant, "no file is changed"]);
        assert_eq!(folder.holds("f", "a grey cat\n").names(), ["f", "saved.ret"]);
    }
}

#[test]
fn the_program_and_the_backups_are_not_edited() {
    let folder = Folder::new().with("p.ret", "a\naa").with("f", "a");
    for _ in 0..3 {
        folder.run(&["-q", "-r", "-i", "--backup", "p.ret"], "").gives("");
    }
    folder.holds("f", "a".repeat(8)).holds("f.bak", "a").holds("f.bak.1", "aa").holds("p.ret", "a\naa");
    assert_eq!(folder.names(), ["f", "f.bak", "f.bak.1", "f.bak.2", "p.ret"]);
}

#[test]
fn marked_files_are_text() {
    for (old, new) in marked_forms("aé\n").into_iter().zip(marked_forms("oé\n")) {
        let folder = Folder::new().with("f", old);
        replacing(&folder, &["-qi"]).gives("");
        folder.holds("f", new);
    }
}

#[test]
fn a_file_that_cannot_be_decoded_is_an_error_only_if_it_would_change() {
    let folder = Folder::new().with("f", latin1("thé")).with("g", "a");
    replacing(&folder, &["-i"]).exits(0).says(&["warning: f is not valid UTF-8", "changed g"]);
    let folder = folder.with("h", latin1("café")).with("i", "a");
    replacing(&folder, &["-i"]).exits(1).says(&["cannot edit h", "--encoding", "changed i"]);
    folder.holds("f", latin1("thé")).holds("h", latin1("café"));
}

#[test]
fn a_tree_of_crlf_files_gets_one_warning() {
    let folder = Folder::new().with("f", "a\r\n").with("g", "a\r\n").with("h", "a\r\n");
    let outcome = replacing(&folder, &[]);
    assert_eq!(outcome.says(&["line 1 of f", "2 more warnings"]).stderr.matches("warning:").count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn names_stay_text() {
    replacing(&Folder::new().with("\x1b[2J", "a"), &["-i"]).exits(0).says(&[r"changed \u{1b}[2J"]);
}

#[test]
fn mixed_line_ends_are_an_error_only_if_the_file_would_change() {
    let folder = Folder::of(&[("f", "x\r\ny\n"), ("g", "a\r\n"), ("h", "x\ny\r\n")]);
    replacing(&folder, &["--crlf=auto"]).exits(0).says(&["warning: f mixes line ends"]);
    replacing(&folder, &["-i", "--crlf=auto"]).exits(0).says(&["warning: f mixes line ends", "changed g"]);
    let folder = folder.with("i", "a\r\ny\n");
    replacing(&folder, &["-i", "--crlf=auto"]).exits(1).says(&["cannot edit i: it mixes"]);
    folder.holds("f", "x\r\ny\n").holds("g", "o\r\n").holds("h", "x\ny\r\n").holds("i", "a\r\ny\n");
}

#[cfg(target_os = "linux")]
#[test]
fn more_threads_than_files_do_no_harm() {
    replacing(&Folder::of(&[("f", "a"), ("g", "a")]), &["--threads", "1024"]).gives("oo");
    // The threads of a run are there for as long as its output waits to be read.
    let folder = Folder::new().with("f", "a\n".repeat(600_000));
    let mut child = folder.spawn(&["-r", "--threads", "1024", "-e", "a", "-e", "o"]);
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
    assert!(threads <= 2 + std::thread::available_parallelism().unwrap().get(), "{threads}");
    assert!(child.wait_with_output().unwrap().status.success());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs prlimit and setpriv"]
fn no_thread_is_needed() {
    let folder = Folder::of(&[("tree/f", "a\n"), ("tree/g", &"a\n".repeat(600_000)), ("tree/.git/HEAD", "")]);
    // Root is exempt from the limit.
    let script = r#"cp "$(command -v retina)" .; chmod -R a+rwX .
        [ "$(id -u)" = 0 ] && as="setpriv --reuid=65534 --regid=65534 --clear-groups"
        $as prlimit --nproc=1 ./retina -r -i --timeout 100 -e a -e o tree"#;
    folder.shell(script).exits(0).says(&["2 files changed"]);
    folder.holds("tree/f", "o\n").holds("tree/g", "o\n".repeat(600_000));
}
