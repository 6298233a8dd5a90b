use crate::puzzles::support::run;

#[test]
fn an_escape_character_never_reaches_the_terminal() {
    for (arguments, input) in [
        ("solve octopus a\x1b[2Jb", ""),
        ("solve passwords a\x1b[2Jb", ""),
        ("solve passwords", "a\x1b[2Jb"),
        ("solve resistors --svg missing/a\x1b[2Jb", ""),
        ("solve northcott --position a\x1b[2Jb", ""),
        ("play northcott --planks a\x1b[2Jb", ""),
        ("play northcott", "a\x1b[2Jb\n"),
    ] {
        let outcome = run(arguments, input);
        let shown = outcome.stdout + &outcome.stderr;
        assert!(shown.contains(r"a\u{1b}[2Jb") && !shown.contains('\x1b'), "{arguments:?}: {shown:?}");
    }
}
