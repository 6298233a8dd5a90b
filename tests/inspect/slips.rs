//! Each kind of warning, beside programs that look alike and are right.

use crate::inspect::{OLD, assert_finds, assert_has, retina};

#[test]
fn a_star_that_repeats_punctuation() {
    assert_finds(
        &[],
        &[
            ("(.),(.)\n$1*,$2*", "repeated-punctuation 2:1"),
            ("(.),(.)\n$1* $2*", "repeated-punctuation 2:1"),
            ("(.),(.)\n$1*$n$2*", "repeated-punctuation 2:1"),
            ("(.),(.)\n$1*-$2", "repeated-punctuation 2:1"),
            ("(.),(.)\n$^$(x$.1*;)", "repeated-punctuation 2:6"),
            ("\\d+\n*:", "repeated-punctuation 2:1"),
            ("(.),(.)\n$1*_,$2*", ""),
            ("(.),(.)\n$1*$(,)$2*#", ""),
            (".+\n$.&*-¶3*=$.&* |", ""),
            ("(.),(.)\n$.($1*,$2*)", ""),
        ],
    );
    assert_finds(&[OLD], &[("(.),(.)\n$1$*,$2$*", "repeated-punctuation 2:1"), ("(.),(.)\n$1$*1,$2$*-", "")]);
}

#[test]
fn a_transliteration_that_is_not_what_it_seems() {
    assert_finds(
        &[],
        &[
            ("T`_o`10", "special-in-set 1:3"),
            ("T`01`_o", "special-in-set 1:7"),
            ("T`aeiou`12345", "special-in-set 1:6"),
            ("T`abcd`x", "special-in-set 1:6"),
            ("T`hello`world", "special-in-set 1:5"),
            ("T`lr`<>", "special-in-set 1:3"),
            ("T`LR`RL", "special-in-set 1:3"),
            ("T`NESW`ESWN", "special-in-set 1:4"),
            ("T`bd`db", "special-in-set 1:4"),
            ("T`a_b`x", "special-in-set 1:4"),
            ("T`+-=`abc", "special-in-set 1:3"),
            ("T`_`-", "idle-transliteration 1:3"),
            ("T`o`0", "idle-transliteration 1:3"),
            ("T`l`a-z", "idle-transliteration 1:3"),
            ("T``x", "idle-transliteration 1:3"),
            ("Y`abab`ab", "idle-transliteration 1:3"),
            ("T`\\_\\o`10", ""),
            (
                "T`lL`Ll\nT`zlZL`laLA\nT`_d`d\nT`l`Ro\nT`l`n-za-m\nT`9d`d0\nT`d`x\nT`+d`-#\nT`xyzl`l\nT`zl`lz\nT`fh`h0\nT`p`_",
                "",
            ),
            ("Y`a`ab\nY`x`d\nT`aeiou`eioua\nT`()`Ro", ""),
        ],
    );
    assert_finds(&[OLD], &[("T`_o`10", "special-in-set 1:3"), ("T`uvw`123", "special-in-set 1:5"), ("T`avb`123", "")]);
    assert_has(
        &retina(&["check"], "T`_o`10", "").stderr,
        &[r#"it maps "1" -> "0", "0" -> "0""#, "write `\\_` and `\\o`"],
    );
}

#[test]
fn an_option_that_its_stage_ignores() {
    let ignored = [
        ("#-2)`a\nb", 1),
        ("L+`a", 1),
        ("3(`a\nb", 1),
        ("a{`a\nb", 1),
        ("C^`a", 2),
        ("C0 1`a", 4),
        ("|,`a\nb", 1),
        ("/x/`a\nb", 1),
        ("'xL`a", 1),
        ("!_L`a", 1),
        ("!|S`a", 1),
        ("?`a\nb", 1),
        ("G$`a\nb", 2),
        ("iK`a", 1),
        ("y`a\n$&", 1),
        ("LC`a", 1),
        ("alC`a", 1),
        ("iiC`a", 2),
        ("i+&C`a", 1),
        ("'a/b/&C`a", 1),
        ("2/a/+`a\nb", 1),
        ("^+`a\nb", 1),
        ("1,3+`a\nb", 1),
        ("/a/?&C`a", 1),
        ("/a/>C`a", 1),
        ("^*C`a", 1),
        ("!,(C`a", 1),
        ("?_C`a", 1),
    ];
    let expected = ignored.map(|(_, column)| format!("ignored-option 1:{column}"));
    assert_finds(&[], &ignored.iter().zip(&expected).map(|(row, expected)| (row.0, &**expected)).collect::<Vec<_>>());
    assert_finds(
        &[],
        &[
            ("/a/(K`a\n/b/)K`b", "ignored-option 2:1"),
            ("'a(K`a\n'b)K`b", "ignored-option 2:1"),
            ("^(K`a\n'b)K`b", ""),
            (")#-2`a\nb\nc\nd", ""),
            ("i&C`a\ny`a\n$[&\n/a/^+S0 1 2!_|,`a\n2{`a\nb\nm)P^'0`a", ""),
            (".K`a", "no-output 1:1"),
            (".\\K`a", ""),
            ("L0,2`a", "odd-limit 1:2"),
            ("L3,1`a", "odd-limit 1:2"),
            ("L0 ,2`a\nL3,-1`a", ""),
        ],
    );
    assert_has(&retina(&["check"], "#-2)`a\nb", "").stderr, &["this group stage ignores `#-2`", "move it"]);
    assert_finds(
        &[OLD],
        &[
            ("G!`a", "ignored-option 1:2"),
            ("2)`a\nb", "ignored-option 1:1"),
            ("T{`a\nb", "ignored-option 1:1"),
            ("G1 2`a", "ignored-option 1:4"),
            ("SO`a", "ignored-option 1:1"),
            ("%(G`\ni+1=`a\nb\nO#^$`a\nb\n*)M!&@`a", ""),
        ],
    );
}

#[test]
fn an_unknown_flag() {
    assert_finds(
        &[],
        &[
            ("Cz`a", "unknown-flag 1:2"),
            ("g`a\nb", "unknown-flag 1:1"),
            ("z+C`a", "unknown-flag 1:1"),
            ("L!x`a", "unknown-flag 1:2"),
            ("\"C`a", "unknown-flag 1:1"),
            ("/a/iv&C`a", "unknown-flag 1:5"),
            ("Czzzz`(?<a>)", "backtick-in-regex 1:1"),
            (" C i`a", ""),
        ],
    );
    assert_finds(&[OLD], &[("Mz`a", "unknown-flag 1:2")]);
}

#[test]
fn a_missing_group() {
    assert_finds(
        &[],
        &[
            ("(a)\n$2", "missing-group 2:1"),
            ("(?<name>a)\n${nme}", "missing-group 2:1"),
            ("(a)\n$.2$(x$#3*)${${4}}", "missing-group 2:1, missing-group 2:7, missing-group 2:14"),
            ("(?<name>a)\n$name", "missing-group 2:1"),
            ("(a)\n<\\1>", "missing-group 2:2"),
            ("(a)\n${1 }", "missing-group 2:1"),
            ("(a)\n$<1", "missing-group 2:1"),
            ("=`(a)\n$1$<1", "missing-group 2:1"),
            ("n`(a)\n$1", "missing-group 2:1"),
            ("#2`(a)\n$1\nb\n$[1$1", "missing-group 4:4"),
            ("\"$1\"+`(a)\n$1", "missing-group 1:2"),
            ("(?<n>a)(?<5>b)\n$1${n}$5$0$n${}$$n", ""),
            (":`text\n$7", ""),
        ],
    );
    assert_has(&retina(&["check"], "(a)\n$10", "").stderr, &["always empty", "write `${1}0`"]);
    assert_has(&retina(&["check"], "(a)(?<name>b)\n${nme}", "").stderr, &["the groups 1 and `name`"]);
    assert_has(&retina(&["check", OLD], "(a)\n$2", "").stderr, &["stays in the result as it is written"]);
}

#[test]
fn a_missing_stage() {
    assert_finds(
        &[],
        &[
            ("K`a\n.\n$+3", "missing-stage 3:1"),
            ("K`a\n.\n$+2", "missing-stage 3:1"),
            ("K`a\n.\n$-2", "missing-stage 3:1"),
            ("\"$+1\"+`a\nb", "missing-stage 1:2"),
            ("!#1K`a\n.\n$-1", "missing-stage 3:1"),
            ("K`a\n.\n$+0$+1$-1", ""),
            ("{`a\n$+2$-9\n}K`b", ""),
        ],
    );
}

#[test]
fn a_backtick_in_a_regex() {
    for flags in [&[][..], &[OLD]] {
        let programs =
            ["[^`]+\nx", "\\d+`\nx", "\\w+`\\w+\nx", "don`t\nx", "foo`bar\nx", "`[^`]*`\nx", "\\s*`\nx", "[a-z]+`\nx"];
        assert_finds(flags, &programs.map(|program| (program, "backtick-in-regex 1:1")));
        let quotations = ["`Foo`\n[`Foo`]", "`Foo`\nBar", "`(\\w+)`\n$1", "`\\w+`\n<`$&`>", "`a`, `b`\nx"];
        assert_finds(flags, &quotations.map(|program| (program, "backtick-in-regex 1:1")));
        assert_finds(flags, &[("``Foo`\nx", ""), ("R`Foo`\nx", ""), ("`a`b\nx", "")]);
        assert_finds(flags, &[("`\\d+`\nx", ""), ("``[^`]*`\nx", ""), ("+`a`b\nx", ""), ("\\S`,", "")]);
    }
    assert_finds(&[], &[(".*`\nx", "backtick-in-regex 1:1")]);
    for program in ["a|b`c\nx", "(`)\nx", "(a)`b\nx"] {
        assert_has(&retina(&["check"], program, "").stderr, &["if the whole line is a regex with a backtick in it"]);
    }
}

#[test]
fn a_blank_line_that_spaces_out_a_script() {
    assert_finds(
        &[],
        &[("#!retina\nO`\n\na\nb\n", "blank-line 3:1"), ("#!retina\na\n\n##\n(?:)\nb\n", ""), ("O`\n\nb", "")],
    );
    assert!(retina(&["check"], "O`\n\nL`a", "").stderr.contains("remove the empty line"));
}

#[test]
fn a_stage_that_became_a_substitution() {
    assert_finds(&[], &[("a\nC`b", "swallowed-stage 2:1"), ("a\n\nC`b", ""), ("~`a\nK`b", ""), ("a\nUse `b`", "")]);
}

#[test]
fn a_program_for_the_old_dialect() {
    assert_finds(
        &[],
        &[
            (".+\n$*", "other-dialect 2:1"),
            ("(\\d+),(\\d+)\n$1$*1,$2$*", "other-dialect 2:3"),
            ("a\n$.&$*x", "other-dialect 2:4"),
            ("a\n$_", "other-dialect 2:1"),
            ("(a)+\n$#+", "other-dialect 2:1"),
            ("(?<n>\\d)+\n*_$#{n}", "other-dialect 2:3"),
            ("a\n$%_", "other-dialect 2:1"),
            ("a\n$$#+", ""),
            ("M`a", "other-dialect 1:1"),
            ("M!`a", "invalid-configuration 1:1, other-dialect 1:1"),
            ("!`a", "invalid-configuration 1:1, other-dialect 1:1"),
            ("M!&`a", "other-dialect 1:1"),
            ("O#`\\d+", "other-dialect 1:1"),
            ("O^$#`a\n$.&", "other-dialect 1:1"),
            ("1=`a\nb", "other-dialect 1:1"),
            ("S_`,", "other-dialect 1:1"),
            ("(\\d)x(\\d)\n$1$*$2", ""),
            ("a\n$*", ""),
            ("\\d+\n*\n.+\n$&$*", ""),
            ("O#2`a\nb\nS!_`a\n=1`a\nb\n!#2C`a", ""),
        ],
    );
    assert_has(&retina(&["check"], "O#`", "").stderr, &["looks like Retina 0.8.2", "--dialect 0.8.2", "`N`"]);
}

#[test]
fn a_program_for_the_new_dialect() {
    assert_finds(
        &[OLD],
        &[
            (".+\n*", "other-dialect 2:1"),
            ("(\\d+),(\\d+)\n$1*_$2*", "other-dialect 2:3"),
            ("a\nx$.($&)", "other-dialect 2:2"),
            ("a\n$U$&", "other-dialect 2:1"),
            ("a\n$=", "other-dialect 2:1"),
            ("C`a", "other-dialect 1:1"),
            ("K`a", "other-dialect 1:1"),
            ("/a/&`a\nb", "other-dialect 1:1"),
            ("O,2`a", "other-dialect 1:1"),
            (">G`a", "invalid-configuration 1:1, other-dialect 1:1"),
            ("a\n*", ""),
            ("(\\d)x(\\d)\n$1*$2$$U", ""),
            ("\\d+\n$*\n.+\n$&*", ""),
        ],
    );
    assert_has(&retina(&["check", OLD], "L`a", "").stderr, &["looks like Retina 1.2", "--dialect 1.2", "`M!`"]);
}

#[test]
fn a_command_of_sed() {
    let commands = ["s/a/b/", "s/a/b/g", "s|a|b|gi", "s/a//", "s/a/b/\n", "y/ab/cd/", "/^#/d", "s/a/b/\ns/c/d/"];
    for flags in [&[][..], &[OLD]] {
        assert_finds(flags, &commands.map(|program| (program, "sed-command 1:1")));
        assert_finds(flags, &[("s/a/b/\nt/", ""), ("G`s/a/b/", ""), ("s/a/b", ""), ("s/a/b/c", ""), ("s|a|b", "")]);
    }
}

#[test]
fn a_backslash_escape_in_a_substitution() {
    assert_finds(
        &[],
        &[
            (",\n\\n", "backslash-escape 2:1"),
            ("(a)(b)\n$1\\t$2\\r", "backslash-escape 2:3, backslash-escape 2:7"),
            ("\\n\\n\n\\n", "backslash-escape 2:1"),
            ("¶\n\\n\n\\t\n\\t", ""),
            ("a\n\\\\n$(\\)n$\\n", ""),
            ("~`a\nC`\\n", ""),
            ("a\n\\n\n:C`b", ""),
        ],
    );
    assert_finds(&[OLD], &[(",\na\\nb", "backslash-escape 2:2")]);
    assert_has(&retina(&["check"], ",\n\\t", "").stderr, &["write a real tab, or `$t` with `-E`"]);
}

#[test]
fn a_substitution_that_loses_characters() {
    assert_finds(
        &[],
        &[
            (".+\nSELECT * FROM t", "lost-characters 2:8"),
            (".+\n/* $& */", "lost-characters 2:2"),
            ("m`^\n* ", "lost-characters 2:1"),
            ("\\w+\n**$&**", "lost-characters 2:1"),
            ("a\n$Logger", "lost-characters 2:1"),
            ("a\necho $USER¶$line", "lost-characters 2:6, lost-characters 2:12"),
            ("(?<line>a)\n$line", "missing-group 2:1"),
            (".+\nSELECT $* FROM t $$Logger $U$&x $U$(ab) a$nbc $total", ""),
            (".+\n* ¶3*a$.&*b\n\\d\n**\n1\n*\na\n$.&*", ""),
        ],
    );
    assert_finds(&["-E"], &[("a\n$count", "lost-characters 2:1"), ("a\na$tab$oA$c65", "")]);
    assert_finds(&[OLD], &[("a\nSELECT * FROM $name", "")]);
}

#[test]
fn a_character_of_which_a_stage_sees_half() {
    assert_finds(
        &[],
        &[
            ("C`[a😀]", "split-character 1:5"),
            ("C`[^😀]", "split-character 1:5"),
            ("C`a😀+", "split-character 1:4"),
            ("/[😀]/&C`a", "split-character 1:3"),
            ("T`a`b`[😀]", "split-character 1:8"),
            ("T`a😀`bc", "split-character 1:4"),
            ("T`😀😁`😁😀", ""),
            ("C`(?:😀)+|\\[😀]|[é€]|(?#[😀])", ""),
        ],
    );
}

#[test]
fn an_extension_that_is_off() {
    let programs = ["(a)+\n$a1", "(?<n>a)+\n$a{n}", "a\n$o$&", "1\n$c$&", "(a)\n$:1", "(a)\n$;1", "a\n$t", "a\n$r$n"];
    for flags in [&[][..], &[OLD]] {
        assert_finds(flags, &programs.map(|program| (program, "extension-off 2:1")));
        assert_finds(&[flags, &["-E"]].concat(), &programs.map(|program| (program, "")));
        assert_finds(
            &[flags, &["-E"]].concat(),
            &[("(a)\n$a2", "missing-group 2:1"), ("(a)\n$;2", "missing-group 2:1")],
        );
    }
    assert_finds(&[], &[("a\n$total $cost $order $a $:&", ""), ("#!retina -nE\na\n$t\n", "")]);
    assert_has(&retina(&["check"], "a\n$t", "").stderr, &["help: use `-E`"]);
}

#[test]
fn an_argument_counts_as_a_group() {
    assert_finds(
        &["--arg", "x=1"],
        &[
            ("\\k<x>\n${x}${.x}\n\"${x}\"+=`a\n${x}", ""),
            ("a\n$x", "missing-group 2:1"),
            ("a\n${y}", "missing-group 2:1"),
            ("C`(?<x>a)", "invalid-regex 1:6"),
        ],
    );
    assert_finds(&[], &[("#!retina --arg x=1\n\\k<x>\n${x}\n", ""), ("C`\\k<x>", "invalid-regex 1:3")]);
}

#[test]
fn a_second_loop_that_undoes_a_count() {
    assert_finds(
        &[],
        &[
            ("2{`^a\n\n}`x\n", "second-loop 3:1"),
            ("\"$+0\"{O`\nm}O`", "second-loop 2:2"),
            ("%-2{O`\n}O`", "second-loop 2:1"),
            ("2+(O`\n}O`", "second-loop 2:1"),
            ("{O`\n2}O`", "second-loop 1:1"),
            ("2{O`\n)O`", ""),
            ("{O`\n}O`", ""),
            ("/a/{O`\n}O`", ""),
            ("2{O`\n3}O`", ""),
            ("2{O`\n+)O`", ""),
            ("+2{O`\n)O`", ""),
            ("{2{O`\n)O`\n}O`", ""),
        ],
    );
}

#[test]
fn a_comment_that_is_none() {
    let slips = [
        "# note",
        "##note",
        "  ## note",
        "\t## a (note",
        "### Part 2",
        "# -----",
        "  ##",
        "# turn each number \\d+ to unary",
        "# über",
    ];
    let regexes = ["#", "####", "# (.*)", "#include", "# \\w+", " ## ", "##\\.", "# TODO: .*", "#+ a", "## note"];
    let script = |line: &str| format!("#!retina\n{line}\na\nb\n");
    for (lines, is_slip) in [(&slips[..], true), (&regexes, false)] {
        for line in lines {
            let found = retina::inspect::check(&retina::Source::new(script(line)));
            let warnings: Vec<_> =
                found.iter().filter(|it| !it.is_error()).map(|it| (it.code(), it.position())).collect();
            assert_eq!(warnings, Vec::from_iter(is_slip.then_some(("not-a-comment", (2, 1)))), "{line:?}");
        }
    }
    assert_finds(
        &[],
        &[
            ("#!retina\na\n  ## note\nb\n", "not-a-comment 3:1"),
            ("#!retina\n# uses `x`\nb\n", "not-a-comment 2:1"),
            ("#!retina\n(.+)\n# Title\n(.+)\n##a$1\n", ""),
            ("#!retina\n# note\na\n\nb\n", "not-a-comment 2:1"),
            ("# note\na", ""),
        ],
    );
}

#[test]
fn a_template_that_eats_the_backtick_of_its_stage() {
    assert_finds(
        &[],
        &[
            ("~`\\d\nL$`.¶$$&", "eaten-backtick 2:2"),
            ("(\\d)\nK`a¶$1+N^$`\\w+$n$$.&\n~G`", "eaten-backtick 2:10"),
            ("~`\\d\n2*$(¶0mL$`.¶a)", "eaten-backtick 2:9"),
            ("~`\\d\nL$$`.¶$$&", ""),
            ("~`\\d\nK`$`¶$`¶L`a$`", ""),
            ("~`\\d\nL$``a", ""),
            ("~`\\d\n.¶Line$`", ""),
            ("\\d\nL$`.", ""),
            ("~G`\n\\d\nL$`.", ""),
        ],
    );
}
