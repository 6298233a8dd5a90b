//! The command. What a search finds in a given time depends on the machine, so the library's tests hold it to that.

use serde_json::json;

use crate::common::{Folder, Outcome};

const PLAIN_SUM: &str = "[0-9]+\n$&*_\nC`_";
const SUM_CASES: &str = "[[case]]\ninput = '1 22'\noutput = '23'\n";
const DIGITS: &str = r"\d\d?( \d\d?)*";

/// With no inputs there is no search, and the command ends as soon as the rules are done.
fn golf(folder: &Folder, flags: &[&str]) -> Outcome {
    let time = if folder.path("p.toml").exists() { "0.3" } else { "1000" };
    folder.run(&[&["golf", "p.ret", "--time", time], flags].concat(), "")
}

#[test]
fn with_no_inputs_only_the_rules_apply() {
    let folder = Folder::of(&[("p.ret", PLAIN_SUM)]);
    let outcome = golf(&folder, &[]);
    outcome.exits(0).says(&["only `always` steps"]).shows("3 bytes, always: An operator").shows("  - $&*_\n  + *\n");
    assert!(
        outcome.stdout.ends_with("p.ret: from 15 to 10 bytes. It prints the same for every input.\n\n[0-9]+\n*\n_\n")
    );
    let report = golf(&folder, &["--json"]).json();
    assert_eq!(json!([report["program"], report["bytes"], report["original_bytes"]]), json!(["[0-9]+\n*\n_", 10, 15]));
    let keys = ["saved", "trust", "program"].map(|key| &report["steps"][0][key]);
    assert_eq!(json!(keys), json!([3, "always", "[0-9]+\n*\nC`_"]));
    assert_eq!(folder.names(), ["p.ret"]);
}

#[test]
fn cases_alone_get_a_warning_and_a_regex_does_not() {
    let folder = Folder::of(&[("p.ret", PLAIN_SUM), ("p.toml", SUM_CASES), ("q.toml", "generate = '[1-3]'")]);
    golf(&folder, &[]).exits(0).says(&["1 case proves little", "--generate"]);
    for flags in [["--generate", DIGITS], ["--cases", "q.toml"]] {
        let outcome = golf(&folder, &[&flags[..], &["--json"]].concat());
        let report = outcome.exits(0).json();
        assert!(outcome.stderr.is_empty() && report["inputs"].as_u64() > Some(0), "{outcome:?}");
        assert!(report["steps"].as_array().unwrap().iter().all(|step| step["trust"] != "cases"));
    }
}

#[test]
fn a_program_that_cannot_be_golfed_is_an_error() {
    let folder = |program: &str, cases| Folder::of(&[("p.ret", program), ("p.toml", cases)]);
    golf(&folder("\\d", SUM_CASES), &[]).exits(1).says(&["p.ret: the program fails case 1: it prints `3`, not `23`"]);
    golf(&folder("(", SUM_CASES), &[]).exits(1).says(&["fails case 1", "never closed"]);
    golf(&folder("(", "generate = 'a'"), &[]).exits(1).says(&["p.ret:1", "never closed"]);
    golf(&folder("#2`a", SUM_CASES), &[]).exits(1).says(&["p.ret:1"]);
    golf(&folder("a", "[[case]]\ninput = ''"), &[]).exits(1).says(&["has no `output`"]);
    golf(&folder("a", "generate = '('"), &[]).exits(1).says(&["`generate` in p.toml"]);
    golf(&folder("a", "generate = 'a'"), &["--generate", "(?!)"]).exits(2).says(&["--generate"]);
    golf(&folder(&"a".repeat(20_000), "generate = 'a'"), &[]).exits(1).says(&["10000 bytes"]);
    golf(&folder("a", ""), &["--cases", "none.toml"]).exits(1).says(&["there is no none.toml"]);
    folder("a", "").run(&["golf", "-", "--write"], "a").exits(2);
}

#[test]
fn writing_keeps_a_backup_and_the_way_that_the_file_was_saved() {
    for (old, new) in [
        (&b"a{1,}\n\\n"[..], &b"a+\n\\n"[..]),
        (b"\\n{1,}\r\nb", "¶+\r\nb".as_bytes()),
        (b"\xb6{1,}\nb", b"\xb6+\nb"),
        (
            b"#!/usr/bin/env -S retina --dialect 0.8.2\n## Unary\n.+\n$&$*1\n",
            b"#!/usr/bin/env -S retina --dialect 0.8.2\n.+\n$*\n",
        ),
    ] {
        let folder = Folder::new().with("p.ret", old);
        golf(&folder, &["--write"]).exits(0).says(&["p.ret.bak"]);
        golf(&folder, &["--write"]).exits(0).shows("nothing shorter");
        assert_eq!(folder.holds("p.ret", new).holds("p.ret.bak", old).names(), ["p.ret", "p.ret.bak"]);
    }
}

#[test]
fn a_script_is_golfed_as_it_would_be_posted() {
    let folder = Folder::of(&[("p.ret", "#!/usr/bin/env -S retina -n\n## Count\nC`a\n")]);
    assert_eq!(golf(&folder, &["--json"]).says(&["without `-n`"]).json()["program"], "a");
    golf(&folder, &["--write"]).exits(2).says(&["without `-n`"]);
}

#[test]
fn a_file_named_golf_still_runs() {
    Folder::of(&[("golf", "K`fore")]).run(&["golf"], "").gives("fore");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let folder = Folder::of(&[("p.ret", "\x1b{1,}\n\u{9b}")]);
    golf(&folder, &[]).exits(0).has_no_controls();
    assert_eq!(golf(&folder, &["--json"]).has_no_controls().json()["program"], "\x1b+\n\u{9b}");
}

/// The case file is a FIFO, so the command is known to have started when the signal comes.
#[test]
#[cfg(unix)]
fn an_interrupt_ends_the_search_with_a_result() {
    use rustix::process::{Pid, Signal, kill_process};
    let folder = Folder::of(&[("p.ret", PLAIN_SUM)]);
    folder.shell("mkfifo p.toml").exits(0);
    let child = folder.spawn(&["golf", "p.ret", "--time", "1000", "--json"]);
    std::fs::write(folder.path("p.toml"), format!("generate = '{DIGITS}'")).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(Outcome::from(child.wait_with_output().unwrap()).exits(0).json()["original_bytes"], 15);
}

#[test]
#[cfg(unix)]
fn a_terminal_shows_each_gain_as_it_comes() {
    let folder = Folder::of(&[("p.ret", "C`a"), ("p.toml", "[[case]]\ninput = 'ab'\noutput = '1'")]);
    let mut command = folder.command(&["golf", "p.ret", "--time", "3"]);
    command.env("TERM", "xterm");
    crate::common::on_a_terminal(command, "").exits(0).shows("1 byte  A stage replaces").shows("Ctrl+C stops");
}
