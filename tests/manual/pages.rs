use std::fs;
use std::path::Path;

use crate::common::{Folder, retina};
use crate::manual::support::{manual, stdout_of};

/// The name and text of each page in `docs/`.
fn pages() -> Vec<(String, String)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap().map(Result::unwrap);
    let page = |file: fs::DirEntry| {
        let name = file.file_name().to_str()?.strip_suffix(".md")?.to_owned();
        Some((name, fs::read_to_string(file.path()).unwrap()))
    };
    let pages: Vec<_> = files.filter_map(page).collect();
    assert!(!pages.is_empty());
    pages
}

#[test]
fn every_page_is_a_topic() {
    let contents = manual(&[]);
    for (name, markdown) in pages() {
        assert!(contents.contains(&format!("\n  {name} ")), "add {name} to src/cli/manual/topics.rs");
        let title = markdown.lines().next().unwrap().trim_start_matches("# ").replace('`', "");
        assert!(manual(&[&name]).replace(['‘', '’'], "").starts_with(&format!("{title}\n=")), "{name}");
    }
}

#[test]
fn pages_keep_their_code_and_lose_their_markup() {
    for (name, markdown) in pages() {
        let shown = manual(&[&name]);
        for markup in ["```", ".md)", ".md#", "](#", "|---", "\x1b"] {
            assert!(!shown.replace("(README.md", "").contains(markup), "{name} shows {markup:?}");
        }
        for line in markdown.split("\n```").skip(1).step_by(2).flat_map(|code| code.lines().skip(1)) {
            assert!(shown.contains(line.trim_end()), "{name} lacks {line:?}");
        }
    }
}

#[test]
fn prose_and_tables_fit_the_width() {
    let widest = |text: String| text.lines().map(|line| line.chars().count()).max().unwrap();
    assert!((70..=80).contains(&widest(manual(&["language", "configuration"]))));
    assert!((100..=110).contains(&widest(stdout_of(retina(&["manual", "language"]).env("COLUMNS", "110")))));
}

#[test]
fn a_closed_pipe_is_no_error() {
    for arguments in [&["manual"][..], &["manual", "language"], &["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = retina(arguments).stdout(writer).output().unwrap();
        assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
    }
}

#[test]
fn man_pages_describe_each_command() {
    let folder = Folder::new().with("file", "");
    folder.run(&["manual", "--man-pages", "man/man1"], "").gives("");
    assert!(folder.read("man/man1/retina.1").contains(r"\-\-in\-place"));
    assert!(folder.read("man/man1/retina-check.1").contains(r"\-\-deny\-warnings"));
    folder.run(&["manual", "--man-pages", "file"], "").exits(1).says(&["cannot write man pages to file"]);
}
