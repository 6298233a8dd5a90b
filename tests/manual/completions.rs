//! Types into the real shells, and sees what the tab key offers.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::common::{on_a_terminal, retina};
use crate::manual::support::stdout_of;

/// What is typed, what must be offered, and what must not.
const CASES: &[(&str, &[&str], &[&str])] = &[
    ("p", &["play", "prog.ret"], &["check"]),
    ("", &["check", "manual", "prog.ret", "my notes.txt"], &["--help"]),
    ("--dia", &["--dialect"], &[]),
    ("-l p", &["prog.ret"], &["play"]),
    ("prog.ret m", &["my notes.txt"], &["manual"]),
    ("prog.ret --in-", &["--in-place"], &[]),
    ("-e a -e check --in-", &["--in-place"], &[]),
    ("run p", &["prog.ret"], &["play"]),
    ("check ", &["prog.ret"], &["--json"]),
    ("check --deny", &["--deny-warnings"], &[]),
    ("explain p", &["prog.ret"], &["play"]),
    ("te", &["test"], &[]),
    ("test p", &["prog.ret"], &["play"]),
    ("test prog.ret --up", &["--update"], &[]),
    ("test prog.ret --cases m", &["my notes.txt"], &[]),
    ("sh", &["share"], &[]),
    ("share p", &["prog.ret"], &["play"]),
    ("share prog.ret --format t", &["tio"], &[]),
    ("compare --program p", &["prog.ret"], &["passwords"]),
    ("compare --ag", &["--against"], &[]),
    ("solve r", &["raptors", "resistors"], &[]),
    ("solve raptors --lo", &["--lone"], &[]),
    ("solve submarine --strategy p", &["prime-lanes"], &["prog.ret"]),
    ("solve octopus --svg m", &["my notes.txt"], &[]),
    ("compare passwords p", &["prog.ret"], &[]),
    ("play northcott --mo", &["--mover"], &[]),
    ("manual su", &["substitutions"], &[]),
    ("completions z", &["zsh"], &[]),
];

/// `retina` is replaced by a function that records its arguments, and the tab key inserts every completion.
const RECORD: &str = r#"retina() { printf '%s\t' "$@" >>.offers; echo >>.offers; }"#;
const BASH_SETUP: &str = "source .script; bind 'TAB: insert-completions'";
const ZSH_KEYS: &str = "zle -C all complete-word _generic; bindkey -e '^I' all
zstyle ':completion:all:*' completer _all_matches _complete; zstyle ':completion:all:*' insert true";

fn check_offers(shell: &str, offers_in: impl FnOnce(&Path) -> String) {
    let folder = tempfile::tempdir().unwrap();
    let script = stdout_of(&mut retina(&["completions", shell]));
    for (name, text) in [("prog.ret", ""), ("my notes.txt", ""), (".script", &script)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let offers = offers_in(folder.path());
    assert_eq!(offers.lines().count(), CASES.len(), "{offers}");
    for ((typed, wanted, unwanted), line) in CASES.iter().zip(offers.lines()) {
        let finished_words = typed.matches(' ').count();
        let offered: Vec<_> = line.split('\t').skip(finished_words).map(|word| word.trim_end_matches('=')).collect();
        let is_right = wanted.iter().all(|it| offered.contains(it)) && !unwanted.iter().any(|it| offered.contains(it));
        assert!(is_right, "{shell}: `retina {typed}` offers {offered:?}");
    }
}

fn type_into(shell: &[&str], setup: &str, folder: &Path) -> String {
    fs::write(folder.join(".setup"), format!("{setup}\n{RECORD}\n")).unwrap();
    let lines: String = CASES.iter().map(|(typed, ..)| format!("retina {typed}\t\n")).collect();
    // In a session of its own, the shell cannot take over the terminal that the tests were started from.
    let mut command = Command::new("setsid");
    command.args(["--wait", "--ctty"]).args(shell).current_dir(folder);
    command.env("HOME", folder).env("TERM", "xterm").env("INPUTRC", "/dev/null");
    let screen = on_a_terminal(command, &format!("source ./.setup\n{lines}exit\n")).exits(0).stdout.clone();
    fs::read_to_string(folder.join(".offers")).expect(&screen)
}

#[test]
#[ignore = "needs bash and setsid"]
fn bash() {
    check_offers("bash", |folder| type_into(&["bash", "--norc", "-i"], BASH_SETUP, folder));
}

#[test]
#[ignore = "needs zsh and setsid"]
fn zsh_with_the_script_sourced_or_autoloaded() {
    let compinit = "autoload -U compinit; compinit -D -u";
    let autoloaded = format!("mkdir .functions; cp .script .functions/_retina; fpath+=($PWD/.functions); {compinit}");
    for setup in [format!("{compinit}; source ./.script"), autoloaded] {
        check_offers("zsh", |folder| type_into(&["zsh", "-f", "-i"], &format!("{setup}\n{ZSH_KEYS}"), folder));
    }
}

#[test]
#[ignore = "needs fish"]
fn fish() {
    check_offers("fish", |folder| {
        let offer = |(typed, ..): &(&str, _, _)| {
            let finished = "word\\t".repeat(typed.matches(' ').count());
            format!("printf '{finished}'; printf '%s\\t' (complete -C 'retina {typed}' | string split -f1 \\t); echo\n")
        };
        let script = "function retina; end; source .script\n".to_owned() + &CASES.iter().map(offer).collect::<String>();
        let mut fish = Command::new("fish");
        stdout_of(fish.args(["--no-config", "-c", &script]).current_dir(folder).env("HOME", folder))
    });
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = stdout_of(&mut retina(&["completions", shell]));
        assert!(script.contains("dialect") && script.contains("manual"), "{shell}");
    }
    assert!(stdout_of(&mut retina(&["completions", "bash"])).contains("tutorial"));
}
