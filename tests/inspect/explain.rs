//! The `explain` command.

use serde_json::{Value, json};

use crate::common::Folder;
use crate::inspect::{OLD, assert_has, retina};

fn stages(flags: &[&str], program: &str) -> Vec<Value> {
    retina(&[&["explain", "--json"], flags].concat(), program, "").json()["stages"].as_array().unwrap().clone()
}

/// The value of a key for each stage of a type.
fn values(program: &str, stage_type: &str, key: &str) -> Value {
    stages(&[], program).iter().filter(|stage| stage["type"] == stage_type).map(|stage| stage[key].clone()).collect()
}

#[test]
fn the_tree_has_types_options_limits_and_history_numbers() {
    let expected = "\
1 | loop: repeats at most 2 times, stopping early if a round changes nothing  [history 2]
1 |   replace: replaces each match  [history 1]
  |       pattern       a
  |       substitution  b
  |       limit         of the matches, only the first
  | output: prints the result (implicit)
3 |   list: lists the matches  [history 3]
  |       pattern       .
  |       option        `^`: in reverse order
  |       option        `|`: joins the list with \",\"
";
    let explain = Folder::new().run(&["explain", "-e", "2+0`a", "-e", "b", "-e", "L^|,`."], "");
    assert_eq!((explain.status, &*explain.stdout, &*explain.stderr), (Some(0), expected, ""));
}

#[test]
fn flags_show_where_they_came_from() {
    assert_eq!(values("a\nb\n}r`c\nd", "replace", "flags"), json!(["", "r"]));
    let slip = "a\nb\nr}`c\nd";
    assert_eq!(values(slip, "replace", "flags"), json!(["r", "r"]));
    assert_eq!(
        values(slip, "replace", "flag_origins")[0],
        json!(["r (right to left): inherited from the loop `r}` on line 3"])
    );
    assert_has(&retina(&["explain"], "(C`a\nm)C`b", "").stdout, &["inherited from the group `m)` on line 2"]);

    let toggled = "i(iC`a\n&C`a\ns&C`a";
    assert_eq!(values(toggled, "count", "flags"), json!(["", "", "s"]));
    assert_has(&retina(&["explain"], toggled, "").stdout, &["off, since giving it here", "but not passed on"]);
}

#[test]
fn a_transliteration_shows_its_mapping() {
    let mapping = |program: &str| stages(&[], program)[1]["mapping"][0].clone();
    assert_eq!(mapping("T`_o`10"), r#""1" -> "0", "0" -> "0""#);
    assert_eq!(mapping("T`lLd`RL\\n_"), r#""a"-"z" -> "Z"-"A", "A" -> "\n", "B"-"Z" -> nothing, "0"-"9" -> nothing"#);
    assert_eq!(mapping("Y`x`d"), r#"["x"] -> ["0"-"9"], both in turn and over again"#);
}

#[test]
fn history_references_name_the_stage_that_they_read() {
    let reads = |program: &str| values(program, "replace", "reads")[0].clone();
    assert_eq!(reads("K`a\nC`b\n.\n$+2"), json!(["`$+2` reads the result of the count stage on line 2"]));
    assert_eq!(reads("G`.\nK`a\nC`b\n.\n$+2"), json!(["`$+2` reads the result of the constant stage on line 2"]));
    assert_eq!(
        reads("K`a\n.\n$-0$-1"),
        json!(["`$-0` reads the result of the constant stage on line 1", "`$-1` reads the program's input"])
    );
    assert_eq!(reads("+`.\n$-"), json!(["`$-` reads the latest result, of whichever stage"]));
    assert_eq!(values("K`a\n!,K`b\n>K`c", "constant", "history"), json!([1, null, 2]));
}

#[test]
fn limits_are_put_in_ordinals() {
    let limits = [
        "of the matches, all but the first 3",
        "of the items of the list, only every 2nd from the 2nd to the last",
        "of the groups, only the 3rd and the 2nd last",
    ];
    assert_eq!(values("S^,2 1,2, 2,,-2`a", "split", "limits"), json!([limits]));
}

#[test]
fn json_links_each_stage_to_its_parent() {
    let places: Vec<Value> = stages(&[], "#!/bin/retina\n## Note\n.(C`a\n)%C`b\n")
        .iter()
        .map(|stage| json!([stage["type"], stage["parent"], stage["line"]]))
        .collect();
    assert_eq!(json!(places), json!([["group", null, 3], ["count", 0, 3], ["per-line", 0, 4], ["count", 2, 4]]));
}

#[test]
fn the_old_dialect_is_explained_in_its_own_terms() {
    let explain = retina(&["explain", OLD], "i(2`a\nb\nO#`\n)M!&2=`.", "");
    assert_has(
        &explain.stdout,
        &[
            "only the first 2",
            "sort: sorts the matches by the first number",
            "match: lists the matches",
            "only the 2nd\n",
            "`&`: matches may overlap",
            "from the group `i(` on line 1",
            "and a newline (implicit)",
        ],
    );
    assert!(!explain.stdout.contains("history"));
}

#[test]
fn errors_fail_it() {
    let unloadable = retina(&["explain"], "()`a", "");
    assert_eq!((unloadable.status, &*unloadable.stdout), (Some(1), ""));
    assert_has(&unloadable.stderr, &["cannot both open and close"]);
    let bad_regex = retina(&["explain"], "(", "");
    assert_eq!(bad_regex.status, Some(1));
    assert_has(&(bad_regex.stdout + &bad_regex.stderr), &["count: counts the matches", "never closed"]);
}

#[test]
fn arguments_and_extensions_are_spelled_out() {
    let program = "\\k<x>(a)+\n${x}$a1$o$&$c65$:1$;1$t$r";
    let stage = &retina(&["explain", "--json", "-E", "--arg", "x=1"], program, "").json()["stages"][1];
    assert_eq!(
        stage["reads"],
        serde_json::json!(["`\\k<x>` matches the argument `x`", "`${x}` reads the argument `x`"])
    );
    let expected = [
        "`$a1` gives all the captures of group 1 in the match, joined",
        "`$o` gives the code point of each character of the next element, with a space between two",
        "`$c` gives the character for each number in the next element",
        "`$:1` gives the number of captures of group 1 before the match",
        "`$;1` gives the number of captures of group 1 after the match",
        "`$t` gives a tab",
        "`$r` gives a carriage return",
    ];
    assert_eq!(stage["extensions"], serde_json::json!(expected));
    assert!(!retina(&["explain"], "(a)\n$a1$t$:1", "").stdout.contains("extension"));
}
