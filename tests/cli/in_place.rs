//! `--in-place` loses nothing.

use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader};
#[cfg(target_os = "linux")]
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

#[cfg(target_os = "linux")]
use rustix::fs::{XattrFlags, getxattr, setxattr};

use crate::cli::support::{ENDLESS_PRINTING, latin1, marked_forms, utf16};
use crate::common::{Folder, Outcome};

fn edit(folder: &Folder, arguments: &[&str]) -> Outcome {
    folder.run(&[&["-i", "-e", "a", "-e", "o"], arguments].concat(), "")
}

#[cfg(target_os = "linux")]
fn set_mode(folder: &Folder, name: &str, mode: u32) {
    fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
}

#[test]
fn each_file_is_replaced_and_nothing_is_left_beside_it() {
    // Wine 8 fails on a path of much more than 260 characters.
    let long_name = "n".repeat(if cfg!(windows) { 200 } else { 255 });
    let folder = Folder::new().with("f", "banana\n").with(&long_name, "cat");
    edit(&folder, &["f", &long_name]).gives("");
    folder.holds("f", "bonono\n").holds(&long_name, "cot");
    assert_eq!(folder.names(), ["f", &long_name]);
}

#[test]
fn a_change_may_come_late_or_only_shorten_or_lengthen() {
    let start = "line\n".repeat(250_000);
    for (regex, substitution, end) in [("end", "END", "END"), ("end", "", ""), (r"\z", "!", "end!")] {
        let folder = Folder::new().with("f", format!("{start}end"));
        folder.run(&["-i", "-e", regex, "-e", substitution, "f"], "").gives("");
        folder.holds("f", format!("{start}{end}"));
    }
    let folder = Folder::new().with("f", "text");
    folder.run(&["-qi", "-e", "K`", "f"], "").gives("");
    folder.holds("f", "");
}

#[cfg(target_os = "linux")]
#[test]
fn an_unchanged_file_is_not_touched() {
    let texts = ["\u{FEFF}none", "", "\n", "lf\n\n", "crlf\r\n", "mixed\r\nends\nx\r", &"long\n".repeat(250_000)];
    for text in texts {
        let folder = Folder::new().with("f", text);
        let identity = || fs::metadata(folder.path("f")).map(|it| (it.ino(), it.modified().unwrap())).unwrap();
        let before = identity();
        let options: [&[&str]; 7] = [&[], &["--crlf"], &["-l"], &["-n"], &["-l", "--crlf"], &["-nz"], &["-lz"]];
        for options in &options[..if text.len() > 100 { 2 } else { 7 }] {
            edit(&folder, &[options, &["-q", "--backup", "f"][..]].concat()).gives("");
            edit(&folder, &[options, &["-q", "--diff", "f"][..]].concat()).gives("");
            assert!(identity() == before && folder.names() == ["f"], "{options:?}");
        }
    }
}

#[test]
fn a_changed_file_gets_the_line_ends_that_were_asked_for() {
    let cases = [("--crlf", "a\nb\n", "o\r\nb\r\n"), ("-l", "a", "o\n"), ("-n", "b\na", "b\no\n")];
    for (option, old, new) in cases {
        let folder = Folder::new().with("f", old);
        edit(&folder, &[option, "f"]).gives("");
        folder.holds("f", new);
    }
    let folder = Folder::new().with("f", "b\n\nc\n");
    edit(&folder, &["-n", "--skip-empty", "f"]).gives("");
    folder.holds("f", "b\nc\n");
}

#[test]
fn each_file_keeps_its_own_line_ends_under_auto() {
    let late = "a\r\n".repeat(100_000) + "a\n";
    let folder =
        Folder::new().with("lf", "a\nb").with("crlf", "a\r\nb\r\n").with("mixed", "a\nb\r\n").with("late", &late);
    let outcome = folder.run(&["-i", "--crlf=auto", "-e", "m`a$", "-e", "x¶y", "lf", "mixed", "late", "crlf"], "");
    outcome.exits(1).says(&["edit mixed: it mixes", "line 2 has CRLF", "line 100001 has LF"]);
    folder.holds("lf", "x\ny\nb").holds("crlf", "x\r\ny\r\nb\r\n").holds("mixed", "a\nb\r\n").holds("late", late);
}

#[test]
fn a_split_character_is_refused() {
    for text in ["😀 hi".to_owned(), "x\n".repeat(400_000) + "😀 hi\n"] {
        for options in [&["-i"][..], &["--diff"], &["-i", "-n"]].into_iter().take(if text.len() > 100 { 1 } else { 3 })
        {
            let folder = Folder::new().with("f", &text);
            let outcome = folder.run(&[options, &["-e", "m`^.", "-e", "", "f"]].concat(), "");
            outcome.exits(1).prints("").says(&["splits a character", r"(?:\p{Cs}{2}|.)"]);
            folder.holds("f", &text);
        }
    }
    let folder = Folder::new().with("f", "😀\u{FFFD} hi");
    folder.run(&["-i", "-e", r"m`^(?:\p{Cs}{2}|.)", "-e", "", "f"], "").gives("");
    folder.holds("f", "\u{FFFD} hi");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_edited_once_under_any_of_its_names() {
    let folder = Folder::new().with("f", "a\n");
    folder.shell("ln -s f link; ln -s . here; ln f hard").gives("");
    let absolute = folder.path("f");
    let arguments = ["-q", "-e", "a", "-e", "aa", "f", "f", "./f", "link", "here/f", absolute.to_str().unwrap()];
    folder.run(&[&["--diff"], &arguments[..]].concat(), "").gives("--- f\n+++ f\n@@ -1 +1 @@\n-a\n+aa\n");
    folder.run(&[&["-i"], &arguments[..], &["hard"]].concat(), "").gives("");
    folder.holds("f", "aa\n").holds("hard", "aa\n");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs setfacl, and a file system that has access control lists"]
fn access_stays_in_a_folder_with_a_default_list() {
    let folder = Folder::new().with("plain", "a").with("listed", "a");
    folder.shell("chmod 640 plain; setfacl -m u:12345:r listed; setfacl -d -m u:54321:rw .").gives("");
    let access = |names| folder.shell(&format!("getfacl --omit-header {names}")).exits(0).stdout.clone();
    let before = access("plain listed");
    edit(&folder, &["--backup", "plain", "listed"]).gives("");
    folder.holds("plain", "o").holds("listed", "o");
    assert_eq!([access("plain listed"), access("plain.bak listed.bak")], [&*before; 2]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_mode_stays_even_of_a_read_only_file() {
    for mode in [0o444, 0o600, 0o751, 0o4755] {
        let folder = Folder::new().with("f", "a");
        set_mode(&folder, "f", mode);
        edit(&folder, &["f"]).gives("");
        assert_eq!(fs::metadata(folder.holds("f", "o").path("f")).unwrap().mode() & 0o7777, mode);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_owner_and_the_extended_attributes_stay() {
    let folder = Folder::new().with("f", "a");
    let path = folder.path("f");
    // Only root can give a file away, and not every file system has the attributes.
    _ = chown(&path, Some(12345), Some(54321));
    _ = setxattr(&path, "user.note", b"kept", XattrFlags::empty());
    let attributes = || {
        let (metadata, mut note) = (fs::metadata(&path).unwrap(), [0; 4]);
        _ = getxattr(&path, "user.note", &mut note[..]);
        (metadata.uid(), metadata.gid(), note)
    };
    let before = attributes();
    edit(&folder, &["f"]).gives("");
    assert_eq!(attributes(), before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_only_folder_is_reported() {
    let folder = Folder::new().with("f", "a").with("same", "b");
    set_mode(&folder, ".", 0o555);
    let is_root = File::create(folder.path("probe")).is_ok();
    edit(&folder, &["same"]).gives("");
    let outcome = edit(&folder, &["f"]);
    set_mode(&folder, ".", 0o755);
    outcome.exits((!is_root).into()).says(if is_root { &[] } else { &["cannot edit f", "permission denied"] });
    folder.holds("f", if is_root { "o" } else { "a" });
}

#[cfg(target_os = "linux")]
#[test]
fn a_symlink_stays_and_its_target_changes() {
    let folder = Folder::new();
    fs::create_dir(folder.path("inner")).unwrap();
    let folder = folder.with("inner/real", "a");
    symlink("real", folder.path("inner/near")).unwrap();
    symlink("inner/near", folder.path("far")).unwrap();
    edit(&folder, &["far"]).gives("");
    folder.holds("inner/real", "o");
    assert!(folder.path("far").is_symlink() && folder.path("inner/near").is_symlink());
}

#[cfg(target_os = "linux")]
#[test]
fn a_broken_hard_link_is_warned_of() {
    let folder = Folder::new().with("f", "a");
    fs::hard_link(folder.path("f"), folder.path("g")).unwrap();
    edit(&folder, &["f"]).exits(0).says(&["hard link"]);
    folder.holds("f", "o").holds("g", "a");
}

#[test]
fn the_encoding_and_the_mark_stay() {
    for (old, new) in marked_forms("aé😀\r\n").into_iter().zip(marked_forms("oé😀\r\n")) {
        for options in [&["-q"][..], &["--crlf", "-n"], &["--crlf", "-l", "--encoding", "latin1"]] {
            let folder = Folder::new().with("f", &old);
            edit(&folder, &[options, &["f"]].concat()).gives("");
            folder.holds("f", &new);
        }
    }
    let folder = Folder::new().with("f", latin1("café"));
    edit(&folder, &["--encoding", "latin1", "f"]).gives("");
    folder.holds("f", latin1("cofé"));
}

#[test]
fn a_file_that_cannot_be_decoded_is_refused() {
    let cases: [(Vec<u8>, &[&str], &str); 6] = [
        (latin1("café"), &[], "--encoding"),
        (latin1("café"), &["-q"], "--encoding"),
        (latin1(&("a\n".repeat(400_000) + "é")), &["-n"], "line 400001"),
        (utf16("cat", u16::to_le_bytes), &[], "--encoding utf-16le"),
        (b"\xFF\xFEa\0\0\xD8".into(), &[], "UTF-16LE"),
        (b"a\x87\x90".into(), &["--encoding", "shift_jis"], "written back"),
    ];
    for (content, options, cause) in cases {
        let folder = Folder::new().with("f", &content);
        edit(&folder, &[options, &["f"]].concat()).exits(1).says(&["cannot edit f", cause]);
        assert_eq!(folder.holds("f", &content).names(), ["f"]);
    }
}

#[test]
fn a_run_that_fails_midway_changes_nothing() {
    let cases: [(&[&str], &str); 7] = [
        (&["--encoding", "shift_jis", "-e", "K`¥"], "U+00A5"),
        (&["--encoding", "ascii", "-e", "K`é"], "U+00E9"),
        (&["-e", r"\K`printed", "-e", "("], "left unchanged"),
        (&["-n", "-e", ":C`a"], "line 2 of f"),
        (&["--timeout", "0.05", "-e", ENDLESS_PRINTING], "timed out"),
        (&["--max-size", "1000", "-e", ENDLESS_PRINTING], "size limit"),
        (&["--encoding", "latin1", "-e", "K`a→"], "U+2192"),
    ];
    for (arguments, cause) in cases {
        let folder = Folder::new().with("f", "a\n(\n");
        folder.run(&[arguments, &["-i", "f"]].concat(), "").exits(1).prints("").says(&[cause]);
        assert_eq!(folder.holds("f", "a\n(\n").names(), ["f"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_changes_nothing() {
    for len in [5_000, 1_500_000] {
        let folder = Folder::new().with("f", "a".repeat(len)).with("small", "a");
        folder.shell("ulimit -f 4; retina -i -e a -e o f small").exits(1).says(&["cannot edit f"]);
        assert_eq!(folder.holds("f", "a".repeat(len)).holds("small", "o").names(), ["f", "small"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_killed_while_writing_changes_nothing() {
    let folder = Folder::new().with("f", "a");
    let program = ["-e", r"\`.+", "-e", "2000000*", "-e", "5000+`_*$", "-e", "x"];
    let mut child = folder.spawn(&[&["-q", "-i", "--trace"], &program[..], &["f"]].concat());
    // The trace has gone well past the print, and cannot end until its pipe is drained.
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(messages.nth(100).is_some());
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert_eq!(folder.holds("f", "a").names(), ["f"]);
}

#[test]
fn a_file_that_changes_during_the_run_is_not_overwritten() {
    let folder = Folder::new().with("f", "a\r\n");
    // The warning shows that the file has been read, and the trace cannot end until its pipe is drained.
    let mut child = folder.spawn(&["-i", "--backup", "--trace", "-e", "5000+`$", "-e", "x", "f"]);
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(messages.next().unwrap().contains("CRLF"));
    let folder = folder.with("f", "newer");
    assert!(messages.last().unwrap().contains("changed it during the run"));
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(folder.holds("f", "newer").names(), ["f"]);
}

#[cfg(target_os = "linux")]
#[test]
fn one_bad_file_does_not_stop_the_others() {
    let folder = Folder::new().with("first", "a").with("latin", latin1("aé")).with("last", "a");
    folder.shell("mkfifo pipe; mkdir folder; ln -s nowhere dangling").gives("");
    let outcome = edit(&folder, &["first", "latin", "gone", "pipe", "folder", "dangling", "last"]);
    outcome.exits(1).says(&["edit latin", "edit gone", "edit pipe", "edit folder", "edit dangling"]);
    folder.holds("first", "o").holds("latin", latin1("aé")).holds("last", "o");
}

#[test]
fn with_status_3_no_file_has_changed() {
    for files in [&["f", "g"][..], &["-r"]] {
        let folder = Folder::of(&[("f", "a\n"), ("g", "b\n")]);
        let outcome = folder.run(&[&["-i", "--require-match", "-e", "G`zzz"], files].concat(), "");
        outcome.exits(3).says(&["no file changes"]);
        assert_eq!(folder.holds("f", "a\n").holds("g", "b\n").names(), ["f", "g"]);
    }
}

#[test]
fn a_match_in_a_later_file_lets_the_earlier_ones_change() {
    for files in [&["f", "g", "h"][..], &["-r"]] {
        let folder = Folder::of(&[("f", "a\r\n"), ("g", "b\nc"), ("h", "d")]);
        let outcome = folder.run(&[&["-i", "--require-match", "-e", "G`c"], files].concat(), "");
        assert_eq!(outcome.exits(0).stderr.matches("ends in CRLF").count(), 1);
        outcome.says(if files == ["-r"] { &["3 files changed, of 3 read"] } else { &[] });
        folder.holds("f", "").holds("g", "c").holds("h", "");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs unshare, and the right to mount in a namespace"]
fn a_mounted_file_is_explained() {
    let folder = Folder::of(&[("f", ""), ("real", "a")]);
    let outcome = folder.shell("unshare -rm sh -c 'mount --bind real f && retina -i --backup -e a -e o f'");
    outcome.exits(1).says(&["mount point", "`cp`"]);
    assert_eq!(folder.holds("real", "a").names(), ["f", "real"]);
}
