//! Holds the cheat sheet's table to the reference and the interpreter. Its examples are run with all the others.

use crate::manual::support::{headings, manual};

const SHEET: &str = include_str!("../../docs/cheat-sheet.md");

/// Each symbol with its label, from the rows of these kinds.
fn entries(kinds: &[&str]) -> Vec<(&'static str, &'static str)> {
    let table = SHEET.split("```").nth(1).unwrap().lines().skip(1);
    let (mut kind, mut entries) = ("", Vec::new());
    for (margin, cells) in table.map(|line| line.split_once("  ").unwrap()) {
        kind = if margin.is_empty() { kind } else { margin };
        if kinds.contains(&kind) {
            entries.extend(cells.split("  ").filter_map(|cell| cell.trim().split_once(' ')));
        }
    }
    assert!(!entries.is_empty(), "{kinds:?}");
    entries
}

const CONFIGURATION: [&str; 6] = ["stage", "wrap", "regex", "matches", "limit", "option"];

#[test]
fn it_fits_one_screen() {
    let shown = manual(&["cheat-sheet"]);
    let (sheet, _) = shown.split_once("\nFrom the page").unwrap();
    assert!(sheet.lines().count() <= 50 && sheet.lines().all(|line| line.chars().count() <= 80), "{sheet}");
}

#[test]
fn it_has_every_stage_compound_and_flag_of_the_reference() {
    let reference = include_str!("../../docs/language.md").split("\n## Configuration").nth(1).unwrap();
    let rows = reference.lines().skip_while(|line| !line.starts_with("| `")).take_while(|line| line.starts_with('|'));
    let cells: String = rows.map(|row| row.split(" | ").next().unwrap()[1..].replace("\\|", "|")).collect();
    let symbols: Vec<_> = cells.split([' ', '`']).filter(|token| token.len() == 1 || token.starts_with('!')).collect();
    let entries = entries(&CONFIGURATION);
    let is_listed = |symbol: &str| {
        entries.iter().any(|(listed, label)| {
            *listed == symbol
                || (r#""'/"#.contains(symbol) && listed.starts_with(symbol))
                || label.ends_with(&format!("... {symbol}"))
        })
    };
    let missing: Vec<_> = symbols.iter().filter(|&&symbol| symbol != "2" && !is_listed(symbol)).collect();
    assert!(symbols.len() > 55 && missing.is_empty(), "{missing:?} of {symbols:?}");
}

#[test]
fn every_symbol_can_be_looked_up() {
    for (symbol, _) in entries(&CONFIGURATION).into_iter().chain(entries(&["value"])) {
        assert!(!headings(&[symbol]).is_empty(), "{symbol}");
    }
}

#[test]
fn stages_and_compounds_have_the_names_of_their_sections() {
    for (symbol, label) in entries(&["stage", "wrap"]) {
        let heading = headings(&[symbol]).remove(0).to_lowercase().replace("output", "print");
        assert!(heading.contains(label.split(' ').next().unwrap()), "{symbol} is {label:?}, but leads to {heading:?}");
    }
}

#[test]
fn the_spelled_out_sets_are_those_of_transliteration() {
    let run = |from: &str| {
        let printable: String = (' '..='~').collect();
        retina::Program::compile(&format!("T`{from}`Rp")).unwrap().run(&printable).unwrap()
    };
    let spelled: Vec<_> = entries(&["set"]).into_iter().filter(|(symbol, _)| !"poR".contains(symbol)).collect();
    assert_eq!(spelled.len(), 5);
    for (symbol, label) in spelled {
        assert_eq!(run(symbol), run(&label.replace('_', "\\_").replace('o', "\\o")), "{symbol}");
    }
}
