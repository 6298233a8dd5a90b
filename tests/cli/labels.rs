//! `--with-filename`.

use std::io::{BufRead, BufReader, Write};

use crate::cli::support::{native, run, utf16, with_identity};
use crate::common::{Folder, spawn};

#[test]
fn each_line_has_its_file_and_each_file_ends_a_line() {
    let folder = Folder::of(&[("d/e", ""), ("f", "a\n\nba"), ("g\x7f", "c\n")]);
    folder.run(&["-rH", "-e", "a"], "").gives(native("d/e:0\nf:2\ng\\u{7f}:0\n"));
    folder.run(&with_identity(&["-H", "d/e", "f", "-"]), "z\n").gives("f:a\nf:\nf:ba\n<stdin>:z\n");
    folder.run(&["-Hl", "-e", "G`b", "f"], "").gives("f:ba\n");
    folder.run(&["-H", "-e", ">K`x", "-e", "(", "f", "d/e"], "").exits(1).prints("f:x\nd/e:x\n");
    folder.run(&["-Hi", "-e", "a", "-e", "o", "f"], "").exits(2).says(&["--with-filename"]);
}

#[test]
fn each_line_mode_adds_the_number_of_the_input_line() {
    let folder = Folder::of(&[("f", "a\n\nba"), ("g", "a\r\n")]);
    folder.run(&["-Hn", "-e", "L`.", "f"], "").gives("f:1:a\nf:2:\nf:3:b\nf:3:a\n");
    folder.run(&["-rHn", "--skip-empty", "--crlf=auto", "-e", "G`a$"], "").gives("f:1:a\nf:3:ba\ng:1:a\r\n");
    run(&with_identity(&["-Hnz"]), "a\nb\0c").gives("<stdin>:1:a\nb\0<stdin>:2:c\0");
    let wide = |text| utf16(text, u16::to_le_bytes);
    run(&with_identity(&["-Hn", "--encoding=utf-16le"]), wide("é")).gives(wide("<stdin>:1:é\n"));
}

#[test]
fn a_streamed_text_is_labelled_across_its_pieces() {
    let folder = Folder::new().with("f", "aé\n".repeat(200_000));
    folder.run(&["-H", "-e", "a", "-e", "o", "f"], "").gives("f:oé\n".repeat(200_000));
}

#[test]
fn a_line_is_answered_before_the_next_comes() {
    let mut child = spawn(&["-Hn", "-e", "a"]);
    child.stdin.as_mut().unwrap().write_all(b"aa\n").unwrap();
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap(), "<stdin>:1:2");
    assert!(child.wait().unwrap().success());
}
