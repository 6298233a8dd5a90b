//! Programs with a `#!` line.

use crate::common::{Folder, RETINA};

#[cfg(target_os = "linux")]
#[test]
fn options_apply_however_the_script_is_started() {
    let body = "\n## To unary\n##\n\\`.+\n$*\n";
    let first_lines = [
        format!("#!{RETINA} -n --dialect 0.8.2"),
        format!("#!{RETINA} run -n  --dialect=0.8.2 --"),
        "#!/usr/bin/env -S retina --dialect '0.8.2' -n".to_owned(),
    ];
    for first_line in first_lines {
        let folder = Folder::new().with("text", first_line + body).with("in", "2\n3\n");
        // The shell makes the executable, which a thread of this process could otherwise still hold open.
        folder
            .shell("cp text s; chmod +x s; ./s in; ./s -q <in; retina s in; retina run s <in")
            .gives("11\n111\n".repeat(4));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_script_may_have_crlf_line_ends() {
    let folder = Folder::new().with("text", format!("#!{RETINA} -l\r\n## Note\r\na\r\no\r\n"));
    folder.shell("cp text s; chmod +x s; echo a | ./s; echo a | retina s").gives("o\no\n");
}

#[test]
fn the_command_line_wins() {
    let folder = Folder::new().with("s", "#!retina -l --max-steps 1 --dialect 0.8.2\n.+\n*\n_\n");
    folder.run(&["s"], "3").exits(1).says(&["1 step"]);
    folder.run(&["-l", "--max-steps", "9", "s", "--dialect", "1.2"], "3").gives("3\n");
}

#[test]
fn diff_previews_a_script_that_edits() {
    let folder = Folder::new().with("s", "#!retina -i\na\no\n").with("f", "a\n");
    folder.run(&["--diff", "s", "f"], "").gives("--- f\n+++ f\n@@ -1 +1 @@\n-a\n+o\n");
    folder.holds("f", "a\n").run(&["s", "f"], "").gives("");
    folder.holds("f", "o\n");
}

#[test]
fn messages_keep_the_line_numbers_of_the_file() {
    Folder::new().with("s", "#!retina\n## One\n## Two\n(\n").run(&["s"], "").exits(1).says(&["s:4:"]);
}

#[test]
fn wrong_options_are_traced_to_the_first_line() {
    for options in ["--bogus", "--seed x", "--seed", "other.ret", "-e a", "--exact", "'-l", "--\x1b[2J"] {
        let folder = Folder::new().with("s.ret", format!("#!retina {options}\na\n"));
        folder.run(&["s.ret"], "").exits(2).prints("").says(&["`#!` line of s.ret"]);
    }
}
