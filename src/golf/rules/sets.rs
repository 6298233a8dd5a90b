//! The shortest spelling of the sets of a transliteration.

use std::sync::LazyLock;

use crate::Dialect;
use crate::golf::edit::Edit;
use crate::golf::layout::{Area, Layout};
use crate::golf::spelling::literal;
use crate::syntax::Sets;
use crate::text::{self, as_char};

const MOST_ENTRIES: usize = 300;

/// `None` is a blank.
type Entry = Option<u16>;

/// The letter of each class, and its entries. The last two are not in 0.8.2.
static CLASSES: LazyLock<[(char, Vec<Entry>); 11]> = LazyLock::new(|| {
    let entries = |letter: char| Sets::parse(&[letter as u16], Dialect::V1_2).map_or(Vec::new(), |sets| sets.from);
    ['d', 'E', 'O', 'H', 'h', 'L', 'l', 'w', 'p', 'V', 'v'].map(|letter| (letter, entries(letter)))
});

pub fn respell(layout: &Layout, edits: &mut Vec<Edit>) {
    for part in layout.parts_in(Area::Sets) {
        let (written, dialect) = (layout.text(&part.range), layout.dialect);
        let Ok(Sets { from, to, .. }) = Sets::parse(&text::units(&written.replace('¶', "\n")), dialect) else {
            continue;
        };
        if from.len().max(to.len()) > MOST_ENTRIES {
            continue;
        }
        let has_regex = layout.part(part.stage, Area::Regex).is_some_and(|regex| !regex.range.is_empty());
        let pairs: Vec<_> = from.iter().enumerate().map(|(at, &entry)| (entry, to[at.min(to.len() - 1)])).collect();
        let changing: Vec<_> = pairs.iter().copied().filter(|&(from, to)| from.is_some() && from != to).collect();
        let [mut by_from, mut by_to] = [changing.clone(), changing.clone()];
        by_from.sort_by_key(|pair| pair.0);
        by_to.sort_by_key(|pair| pair.1);
        let mut orders = vec![pairs, changing, by_from, by_to];
        orders.dedup();
        for (from, mut to) in orders.into_iter().map(|pairs| pairs.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()) {
            let may_run_on = !matches!(to[..], [.., one, other] if one == other);
            while matches!(to[..], [.., one, other] if one == other) {
                to.pop();
            }
            let second = |other| if to == [None] { String::new() } else { spell(&to, other, may_run_on, dialect) };
            let spellings = [
                (spell(&from, &[], false, dialect), second(&from[..])),
                (spell(&from, &to, false, dialect), spell(&to, &[], false, dialect)),
            ];
            for (first, second) in spellings {
                let sets = format!("{first}`{second}`");
                edits.push(Edit::replace(
                    part.range.clone(),
                    if has_regex { &sets } else { sets.trim_end_matches('`') },
                ));
            }
        }
        let letters = part.tokens.iter().filter(|token| layout.text(&token.range).starts_with('\\'));
        edits.extend(letters.map(|token| Edit::delete(token.range.start..token.range.start + 1)));
    }
}

/// `other` is what an `o` would stand for. If the set `may_run_on`, its last class may have entries to spare.
fn spell(entries: &[Entry], other: &[Entry], may_run_on: bool, dialect: Dialect) -> String {
    let classes = CLASSES[..if dialect == Dialect::V0_8_2 { 9 } else { 11 }].iter();
    let classes = classes.map(|(letter, class)| (*letter, &class[..])).chain([('o', other)]);
    // The best spelling of the entries from each index on.
    let mut best = vec![String::new(); entries.len() + 1];
    for start in (0..entries.len()).rev() {
        let rest = &entries[start..];
        let single = rest[0].map_or("_".into(), |unit| literal(as_char(unit), Area::Sets, dialect));
        let mut items = vec![(single, 1)];
        for (letter, class) in
            classes.clone().filter(|(_, class)| !class.is_empty() && (may_run_on || class.len() <= rest.len()))
        {
            let length = class.len().min(rest.len());
            items.extend(class.iter().zip(rest).all(|(a, b)| a == b).then(|| (letter.to_string(), length)));
            items.extend(class.iter().rev().zip(rest).all(|(a, b)| a == b).then(|| (format!("R{letter}"), length)));
        }
        for step in [1, -1] {
            let follows = |pair: &&[Entry]| {
                pair[0].is_some() && pair[0].and_then(|unit| unit.checked_add_signed(step)) == pair[1]
            };
            for length in 4..=rest.windows(2).take_while(follows).count() + 1 {
                items.extend(rest[0].zip(rest[length - 1]).map(|(first, last)| (range(first, last), length)));
            }
        }
        let spellings = items.into_iter().map(|(item, length)| item + &best[start + length]);
        best[start] = spellings.min_by_key(|spelling| spelling.chars().count()).unwrap_or_default();
    }
    best.swap_remove(0)
}

fn range(first: u16, last: u16) -> String {
    let [first, last] = [first, last].map(|unit| match as_char(unit) {
        '\n' => "¶".into(),
        end @ ('\\' | '`') => format!("\\{end}"),
        end => end.to_string(),
    });
    format!("{first}-{last}")
}
