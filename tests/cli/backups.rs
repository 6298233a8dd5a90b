//! `--backup`, and the signs of a slip for which `-i` keeps one unasked.

use std::fs::{self, Permissions};
#[cfg(target_os = "linux")]
use std::os::unix::fs::{MetadataExt, PermissionsExt};
#[cfg(target_os = "linux")]
use std::os::unix::process::ExitStatusExt;

#[cfg(target_os = "linux")]
use rustix::process::{Pid, Signal, kill_process};

use crate::common::Folder;

const TEXT: &str = "a grey cat\n";

/// Each with the result, and a word of what was probably meant.
pub const SLIPS: [(&[&str], &str, &str); 4] = [
    (&["-e", "s/a/b/g"], "0", "sed"),
    (&["-e", "grey"], "1", "count"),
    (&["saved.ret"], "12", "newline"),
    (&["-e", ".`a", "-e", "b"], "", "print"),
];

pub fn folder() -> Folder {
    Folder::new().with("saved.ret", "grey\ngray\n").with("f", TEXT)
}

#[test]
fn a_slip_goes_ahead_but_is_explained_and_the_text_is_kept() {
    for (program, result, meant) in SLIPS {
        let folder = folder();
        let outcome = folder.run(&[&["-i"], program, &["f"]].concat(), "");
        assert_eq!(outcome.exits(0).says(&[meant, "help", "kept in f.bak"]).stderr.matches("warning").count(), 2);
        folder.holds("f", result).holds("f.bak", TEXT);
    }
}

#[test]
fn silence_does_not_lose_the_text() {
    for option in ["-q", "--exact"] {
        let folder = folder();
        folder.run(&[option, "-i", "-e", "grey", "f"], "").gives("");
        folder.holds("f", "1").holds("f.bak", TEXT);
    }
}

#[test]
fn a_count_that_was_asked_for_is_no_slip() {
    let folder = folder();
    folder.run(&["-i", "-e", "C`a", "f"], "").gives("");
    assert_eq!(folder.holds("f", "2").names(), ["f", "saved.ret"]);
}

#[test]
fn diff_explains_a_slip_and_keeps_nothing() {
    let folder = folder();
    folder.run(&["--diff", "--backup", "-e", "grey", "f"], "").exits(0).says(&["count"]);
    assert_eq!(folder.holds("f", TEXT).names(), ["f", "saved.ret"]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_earlier_backup_is_overwritten() {
    let folder = folder();
    folder.shell("ln -s elsewhere f.bak.1").gives("");
    for kept in ["f.bak", "f.bak.2", "f.bak.3"] {
        folder.run(&["-i", "-e", "grey|1", "-e", "$&$&", "-e", "grey|1", "f"], "").exits(0).says(&[kept]);
        if kept == "f.bak.2" {
            fs::write(folder.path("f"), "grey").unwrap();
        }
    }
    folder.holds("f.bak", TEXT).holds("f.bak.2", "2").holds("f.bak.3", "grey");
    assert!(!folder.path("elsewhere").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_backup_has_the_bytes_mode_and_time_of_a_file_that_changes() {
    let old = "\u{FEFF}".to_owned() + &TEXT.repeat(100_000);
    for (option, name) in [("--backup", "f.bak"), ("--backup=~", "f~")] {
        let folder = Folder::new().with("f", &old).with("same", "none");
        fs::set_permissions(folder.path("f"), Permissions::from_mode(0o640)).unwrap();
        let attributes = |name| fs::metadata(folder.path(name)).map(|it| (it.mode(), it.modified().unwrap())).unwrap();
        let before = attributes("f");
        folder.run(&["-i", "-e", "grey", "-e", "gray", option, "f", "same"], "").gives("");
        assert_eq!(folder.holds(name, &old).holds("f", old.replace("grey", "gray")).names(), ["f", name, "same"]);
        assert_eq!(attributes(name), before);
    }
}

#[test]
fn a_path_may_be_longer_than_the_260_characters_of_windows() {
    let (folder, deep) = (Folder::new(), ["d".repeat(100), "e".repeat(100), "f".repeat(100)].join("/"));
    fs::create_dir_all(folder.path(&deep)).unwrap();
    fs::write(folder.path(format!("{deep}/f")), "grey").unwrap();
    folder.run(&["-i", "--backup", "-e", "grey", "-e", "gray", &format!("{deep}/f")], "").gives("");
    folder.holds(&format!("{deep}/f"), "gray").holds(&format!("{deep}/f.bak"), "grey");
}

#[test]
fn without_its_backup_a_file_stays() {
    let name = "n".repeat(255);
    let folder = Folder::new().with(&name, TEXT);
    folder.run(&["-i", "-e", "grey", &name], "").exits(1).says(&["cannot keep a backup"]);
    assert_eq!(folder.holds(&name, TEXT).names(), [&*name]);
}

#[test]
fn an_edit_gives_the_warnings_of_check() {
    let run = |option| folder().run(&[option, "-e", "(grey)", "-e", r"\1", "f"], "");
    for option in ["-i", "--diff"] {
        run(option).exits(0).says(&["warning", "$1"]);
    }
    run("-l").gives("a \\1 cat\n");
}

#[test]
fn each_sign_of_a_slip_keeps_the_text_and_says_why() {
    const CODE: &str = "mul(x, y) `Foo`\n";
    let cases: [(&[&str], &str, &str); 10] = [
        (&["--dialect=0.8.2", "-e", "G`zzz"], "\n", "printed nothing"),
        (&["-e", ";`foo", "-e", "bar"], "", "printed nothing"),
        (&["-l", "-e", "G`zzz"], "\n", "printed nothing"),
        (&["-n", "--skip-empty", "-e", "G`zzz"], "", "printed nothing"),
        (&["-S", "-e", "(?s).+", "-e", ""], "", "printed nothing"),
        (&["-e", r"mul\((\w+), (\w+)\)", "-e", "$1*$2"], " `Foo`\n", "held no digit"),
        (&["-n", "-e", r"mul\((\w+), \w+\)", "-e", "*const $1"], "onst x `Foo`\n", "held no digit"),
        (&["--dialect=0.8.2", "-e", r"\`mul(.)", "-e", "$1$*x"], "x, y) `Foo`\n", "held no digit"),
        (&["-e", "`Foo`", "-e", "[`Foo`]"], "mul(x, y) `[`Foo`]\n", "may have a mistake"),
        (&["-e", "mul", "-e", "$1"], "(x, y) `Foo`\n", "may have a mistake"),
    ];
    for (program, result, reason) in cases {
        for options in [&["-i", "f"][..], &["-ri"], &["-qi", "f"]] {
            let folder = Folder::new().with("f", CODE);
            let outcome = folder.run(&[program, options].concat(), "");
            if options[0] == "-qi" {
                outcome.gives("")
            } else {
                _ = outcome.exits(0).says(&[reason, "kept in f.bak"])
            }
            folder.holds("f", result).holds("f.bak", CODE);
        }
    }
}

#[test]
fn a_run_is_judged_for_each_file_alone() {
    let folder = Folder::of(&[("a", "x"), ("b", "2"), ("c", "0y"), ("d", "1\n")]);
    folder.run(&["-qi", "-e", r"^.", "-e", "$&*x", "a", "b", "c"], "").gives("");
    folder.run(&["-qin", "-e", r"\d", "-e", "one", "d"], "").gives("");
    assert_eq!(folder.holds("b", "xx").holds("c", "y").names(), ["a", "a.bak", "b", "c", "d"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_no_hidden_file() {
    let old = "a line\n".repeat(200_000);
    for (signal, first) in [(Signal::TERM, "0.bak"), (Signal::INT, "0.bak"), (Signal::TERM, "2.bak")] {
        let folder = (0..6).fold(Folder::new(), |folder, name| folder.with(name.to_string(), &old));
        // The last file never ends, so the signal always finds the process alive.
        let folder = folder.with("last", "hang");
        let mut child = folder.spawn(&["-qri", "--backup", "-e", "^a", "-e", "the", "-e", "/^hang/+K`hang"]);
        while !folder.path(first).exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert!(folder.names().iter().all(|name| !name.starts_with('.')), "{:?}", folder.names());
        for name in (0..6).map(|name| name.to_string()) {
            assert_eq!(folder.read(&name) != old, folder.path(name + ".bak").exists());
        }
    }
}
