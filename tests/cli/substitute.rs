//! `--substitute`.

use crate::cli::support::run;
use crate::common::Folder;

#[test]
fn the_rest_of_the_language_is_plain_text() {
    for (regex, replacement, input, output) in [
        (r"mul\((\w+), (\w+)\)", "$1*$2", "mul(x, y)", "x*y"),
        ("`Foo`", "[$&]", "`Foo`", "[`Foo`]"),
        (r"(?<type>u\d)", "*const ${type} $$1 $n $U$0 $", "u8", "*const u8 $1 $n $Uu8 $"),
        (r"¶|\¶|[¶]", "¶\n", "\n¶", "\n¶\n"),
        ("a\nb", r"\n${ } $(x)", "a\nb", r"\n${ } $(x)"),
        ("(?x) a # a comment\n b", "-", "ab a", "- a"),
        ("(a)|b", "${1}0", "ab", "a00"),
    ] {
        run(&["-S", "-E", "--dialect=0.8.2", "-e", regex, "-e", replacement], input).gives(output);
    }
}

#[test]
fn pairs_follow_each_other_and_take_arguments() {
    run(&["-S", "--arg", "v=$1*", "-e", "a", "-e", "<${v}>", "-e", r"\k<v>", "-e", "$&$&"], "a").gives("<$1*$1*>");
}

#[test]
fn a_missing_group_is_an_error_before_anything_changes() {
    let folder = Folder::new().with("f", "a");
    for (replacement, help) in
        [("$2", "only group 1"), ("${HOME}", "`$$`"), ("$10", "`${1}0`"), ("${1a}", "`$$`"), ("$99999999999", "`$$`")]
    {
        folder.run(&["-qiS", "-e", "(a)", "-e", replacement, "f"], "").exits(1).says(&["error", help]);
    }
    folder.run(&["-iS", "-e", "a", "-e", "b", "-e", "(", "-e", "", "f"], "").exits(1).says(&["never closed"]);
    assert_eq!(folder.holds("f", "a").names(), ["f"]);
}

#[test]
fn a_reference_of_another_tool_is_warned_of() {
    let diff =
        |replacement| Folder::new().with("f", "a").run(&["--diff", "-S", "-e", "(?<n>a)", "-e", replacement, "f"], "");
    diff("$n").exits(0).shows("+$n").says(&["write `${n}`"]);
    diff(r"\1").exits(0).says(&["write `$1`"]);
    assert_eq!(diff("$$n $other").shows("+$n $other").stderr, "");
}

#[test]
fn the_values_come_in_pairs() {
    run(&["-S", "-e", "a"], "").exits(2).says(&["pairs"]);
    run(&["-S", "-e", "", "-e", "b"], "").exits(2).says(&["empty"]);
    run(&["-SF", "-e", "a", "-e", "b"], "").exits(2).says(&["--fixed-strings"]);
    Folder::new().with("p", "a\nb").run(&["-S", "p"], "").exits(2).says(&["-e"]);
}
