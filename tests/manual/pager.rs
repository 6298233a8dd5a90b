use crate::common::{on_a_terminal, retina};

fn paged_by(pager: &str) -> String {
    let mut command = retina(&["manual", "stages", "count"]);
    command.env("PAGER", pager).env("NO_COLOR", "1");
    on_a_terminal(command, "").exits(0).stdout.clone()
}

#[test]
fn the_pager_is_a_shell_command() {
    assert_eq!(paged_by("head -n 1 | tr 'a-z ' \"A-Z$NO_COLOR\"; echo 'a  b'"), "COUNT\na  b\n");
}

#[test]
fn without_a_pager_the_text_is_still_shown() {
    for pager in ["", " ", "/no/such/pager -R"] {
        assert_eq!(paged_by(pager).matches("Count\n-----\n").count(), 1, "{pager:?}");
    }
}

#[test]
fn a_pager_may_quit_without_reading() {
    assert_eq!(paged_by("true"), "");
}
