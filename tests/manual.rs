//! `retina manual` and `retina completions`.

#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::Command;

fn retina(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_retina"));
    command.args(arguments).env_remove("COLUMNS").env_remove("CLICOLOR_FORCE");
    command
}

fn stdout_of(command: &mut Command) -> String {
    let run = command.output().unwrap();
    assert!(run.status.success() && run.stderr.is_empty(), "{command:?}: {run:?}");
    String::from_utf8(run.stdout).unwrap()
}

fn manual(words: &[&str]) -> String {
    stdout_of(retina(&["manual"]).args(words))
}

fn refusal(words: &[&str]) -> String {
    let run = retina(&["manual"]).args(words).output().unwrap();
    assert_eq!((run.status.code(), run.stdout.len()), (Some(2), 0), "{run:?}");
    String::from_utf8(run.stderr).unwrap()
}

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
fn a_section_is_shown_with_its_subsections_only() {
    let shown = manual(&["stages", "transliterate"]);
    assert!(shown.starts_with("Transliterate\n") && shown.contains("\nCharacter sets\n"), "{shown}");
    assert!(!manual(&["stages", "sort"]).contains("Deduplicate"));
}

#[test]
fn a_topic_may_be_shortened_or_be_a_heading() {
    assert_eq!(manual(&["Subst"]), manual(&["docs/substitutions.md"]));
    assert_eq!(manual(&["balancing"]), manual(&["regex", "balancing-groups"]));
    assert_eq!(manual(&["--trace"]), manual(&["debugging", "trace"]));
    assert!(manual(&["--help"]).contains("Usage: retina manual"));
    assert_eq!(manual(&["dry", "run"]), manual(&["compounds", "dry-run"]));
}

#[test]
fn an_unknown_topic_gets_advice() {
    assert!(refusal(&["tutorail"]).contains("Did you mean:\n  retina manual tutorial"));
    assert!(refusal(&["$^"]).contains("retina manual substitutions operators"));
    assert!(refusal(&["T"]).contains("retina manual stages transliterate"));
    assert!(refusal(&["xyzzy"]).contains("The topics are:\n  retina manual tutorial"));
    assert!(refusal(&["stages", "xyzzy"]).contains("retina manual stages pad"));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = stdout_of(&mut retina(&["completions", shell]));
        assert!(script.contains("dialect") && script.contains("manual"), "{shell}");
    }
    assert!(stdout_of(&mut retina(&["completions", "bash"])).contains("tutorial"));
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
