//! Holds `README.md` and `docs/*.md` to what they say: runs their examples, and follows their links.
//!
//! Two kinds of fenced block are run, `console` and `example`; the modules of those names describe them.

#[cfg(unix)]
mod console;
mod example;
mod page;

use std::collections::HashSet;

use page::Page;

/// These pages must have something to run, so that a change of notation cannot switch their tests off.
const WITH_EXAMPLES: [&str; 7] =
    ["cheat-sheet", "language", "stages", "compounds", "substitutions", "regex", "dialect-0.8.2"];
#[cfg(unix)]
const WITH_SESSIONS: [&str; 6] = ["golf", "tutorial", "sed", "command-line", "debugging", "puzzles"];

fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} in all:\n\n{}\n", faults.len(), faults.join("\n\n"));
}

#[test]
fn examples_give_the_output_shown() {
    for name in WITH_EXAMPLES {
        assert!(!example::all_in(&Page::topic(name)).is_empty(), "{name} has no examples");
    }
    let examples = Page::all().iter().flat_map(example::all_in).collect::<Vec<_>>();
    assert_none(&examples.iter().filter_map(example::Example::fault).collect::<Vec<_>>());
}

#[cfg(unix)]
#[test]
fn console_sessions_give_the_output_shown() {
    for name in WITH_SESSIONS {
        assert!(Page::topic(name).fences.iter().any(|fence| fence.tag == "console"), "{name} has no sessions");
    }
    let pages = Page::all();
    let faults: Vec<String> = std::thread::scope(|scope| {
        let runs: Vec<_> = pages.iter().map(|page| scope.spawn(|| console::faults(page))).collect();
        runs.into_iter().flat_map(|run| run.join().unwrap()).collect()
    });
    assert_none(&faults);
}

#[test]
fn no_example_hides_in_a_block_that_is_not_run() {
    let mut faults = Vec::new();
    for page in Page::all() {
        for fence in &page.fences {
            let has_prompt = fence.lines.first().is_some_and(|line| line.starts_with("$ "));
            let has_arrow = fence.lines.iter().any(|line| line.contains(example::ARROW));
            let is_run = fence.tag == "console" || example::dialects(&fence.tag).is_some();
            if (has_prompt || has_arrow) && !is_run && fence.tag != "sh" {
                faults.push(format!("{}: a block tagged `{}` is not run", page.place(fence.first_line), fence.tag));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn every_stage_type_and_option_has_an_example() {
    let examples = ["language", "stages", "compounds", "substitutions"].map(|name| example::all_in(&Page::topic(name)));
    let lines = examples.iter().flatten().flat_map(|example| &example.program);
    let configurations: Vec<&str> = lines.filter_map(|line| Some(line.split_once('`')?.0)).collect();
    let tokens = r#"R C L I S G A K O N D V P T Y ( ) { } + % _ & * ~ > < ; \ c e i m n r s x a l v w q p y
                    $ = : ^ ? @ . [ | ] " ' / #2 #-2 !_ !- !| !, !. !#"#;
    let missing = tokens.split_whitespace().filter(|token| !configurations.iter().any(|line| line.contains(token)));
    assert_eq!(missing.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn relative_links_resolve() {
    let mut faults = Vec::new();
    let mut followed = HashSet::new();
    for page in Page::all() {
        for (line, target) in page.links().into_iter().filter(|(_, target)| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((&target, ""));
            let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            if !path.exists() || !(anchor.is_empty() || Page::read(path).anchors().iter().any(|it| it == anchor)) {
                faults.push(format!("{}: nothing at {target}", page.place(line)));
            }
            followed.insert(target);
        }
    }
    assert!(followed.contains("language.md#limits"), "the links were not found");
    assert_none(&faults);
}
