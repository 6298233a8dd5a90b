use crate::common::retina;
use crate::manual::support::{headings, manual, refusal, stdout_of};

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
    assert!(refusal(&["vowels"]).contains("retina manual stages character-sets"));
    assert!(refusal(&["xyzzy"]).contains("The topics are:\n  retina manual tutorial"));
    assert!(refusal(&["stages", "xyzzy"]).contains("retina manual stages pad"));
}

#[test]
fn symbols_letters_and_options_land_on_their_sections() {
    for (terms, heading) in [
        ("$. $.& $.1 $.` ${.name}", "Lengths"),
        ("$.( $.($1*)", "Arithmetic"),
        ("% %`", "Per line"),
        ("$%` $' $:&", "Context"),
        ("$+ $+12 $-1 !#2", "History"),
        ("$^ $u $\\", "Operators"),
        ("-E $a1 $a{name} $o $:2", "Extensions"),
        ("T T` !|", "Transliterate"),
        ("L", "List"),
        ("l", "Anchoring"),
        ("0 -1 1,3 ,2, ^10", "Limits"),
        ("#2 #-3", "Several patterns"),
        ("(?<= (?!a) lookbehind", "Lookaround"),
        ("(?<-x>)", "Balancing groups"),
        ("\\b \\p{Lu} (?>", "Syntax"),
        ("#! comments", "Scripts"),
        ("-i --diff", "Editing files"),
        ("tio ATO --link", "TIO and Attempt This Online links"),
        ("-n", "Lines"),
        ("--encoding", "Encodings"),
        ("--trace=json", "Trace"),
        ("test --update", "Testing"),
        ("share --header", "Posting"),
        ("--against --generate", "Comparing with a reference"),
        ("--backup", "Backups"),
        ("--lone", "Raptors"),
        ("play", "Northcott's game"),
    ] {
        for term in terms.split(' ') {
            assert_eq!(headings(&[term]), [heading], "{term}");
        }
    }
}

#[test]
fn a_symbol_shows_all_its_meanings_unless_a_page_is_named() {
    assert_eq!(headings(&["*"]), ["Dry run", "Repetition"]);
    assert_eq!(headings(&["compare"]), ["Comparing with a reference", "Comparing"]);
    assert_eq!(headings(&["substitutions", "*"]), ["Repetition"]);
}

#[test]
fn every_option_of_a_run_can_be_looked_up() {
    let help = stdout_of(&mut retina(&["run", "-h"]));
    let synopses =
        help.lines().filter_map(|line| line.trim_start().split("  ").next().filter(|it| it.starts_with('-')));
    let synopses: Vec<_> = synopses.filter(|synopsis| !synopsis.ends_with("--help")).collect();
    assert!(synopses.len() > 15, "{help}");
    for synopsis in synopses {
        let spellings: Vec<_> = synopsis.split([' ', ',', '[']).filter(|word| word.starts_with('-')).collect();
        for option in &spellings {
            let shown = manual(&[option]);
            assert!(spellings.iter().any(|spelling| shown.contains(spelling)), "{option}: {shown}");
        }
    }
}

#[test]
fn a_word_that_is_not_found_is_quoted_as_text() {
    for words in [&["a\x1b[2Jb"][..], &["stages", "a\x1b[2Jb"]] {
        assert!(refusal(words).contains(r"`a\u{1b}[2Jb`"), "{words:?}");
    }
}
