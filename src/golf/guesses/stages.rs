//! Guesses about whole stages.

use std::ops::Range;

use crate::Dialect;
use crate::golf::edit::{Edit, head};
use crate::golf::layout::{Area, Layout};
use crate::golf::spelling::{character_of, characters_in, literal, star};
use crate::golf::vocabulary::{self, REGEXES, words};
use crate::inspect::TokenKind;
use crate::syntax::Action;

/// The most stages that one guess takes the place of.
const LONGEST_RUN: usize = 5;
/// The most tokens that one guess deletes.
const LONGEST_CUT: usize = 6;

/// The ways to take stages away: with the brackets on their lines, or leaving those to their neighbours.
pub fn without(layout: &Layout, stages: &Range<usize>) -> impl Iterator<Item = Edit> + use<> {
    let brackets = |kinds: [char; 2]| -> String {
        stages.clone().flat_map(|stage| layout.configuration(stage).chars()).filter(|c| kinds.contains(c)).collect()
    };
    let (openers, closers) = (brackets(['(', '{']), brackets([')', '}']));
    let heirs = [
        (Some(stages.end).filter(|&next| next < layout.stages.len()), &openers),
        (stages.start.checked_sub(1), &closers),
    ];
    let bequests = heirs.into_iter().filter(|(_, brackets)| !brackets.is_empty()).filter_map(|(heir, brackets)| {
        let (own, other) = (layout.configuration(heir?), if *brackets == openers { '}' } else { '{' });
        // A loop that is left with one stage has no use for braces.
        let configuration = if own.contains(other) { own.replacen(other, "+", 1) } else { [brackets, own].concat() };
        Some(layout.configure(heir?, &configuration))
    });
    let drop = layout.drop_stages(stages);
    let kept = (!openers.is_empty() || !closers.is_empty()).then(|| bequests.fold(drop.clone(), Edit::and));
    kept.into_iter().chain([drop])
}

pub fn drop(layout: &Layout, edits: &mut Vec<Edit>) {
    edits.extend(layout.runs(LONGEST_RUN).flat_map(|stages| without(layout, &stages)));
}

pub fn idiom(layout: &Layout, edits: &mut Vec<Edit>) {
    let count = if layout.dialect == Dialect::V0_8_2 { "M`" } else { "C`" };
    let markers = characters_in(layout).into_iter().map(|marker| literal(marker, Area::Regex, layout.dialect));
    let counts = markers.take(20).flat_map(|marker| [format!("{count}{marker}"), format!("{marker}\n"), marker]);
    let idioms: Vec<String> = words(vocabulary::stages(layout.dialect)).chain(counts).collect();
    for stages in layout.runs(LONGEST_RUN) {
        let ends = [stages.start, stages.end - 1].map(|stage| layout.configuration(stage));
        let bracket = ends.concat().chars().find(|character| "{}".contains(*character));
        for idiom in &idioms {
            edits.push(Edit::replace(layout.lines_of(&stages), idiom));
            let backtick = if idiom.contains('`') { "" } else { "`" };
            edits.extend(
                bracket.map(|bracket| Edit::replace(layout.lines_of(&stages), format!("{bracket}{backtick}{idiom}"))),
            );
        }
    }
}

pub fn complement(layout: &Layout, edits: &mut Vec<Edit>) {
    for regex in layout.parts_in(Area::Regex) {
        let written = layout.text(&regex.range).trim_end_matches('+');
        let opposite = match (written.strip_prefix("[^"), written.strip_prefix('['), written.as_bytes()) {
            (Some(rest), ..) => format!("[{rest}"),
            (_, Some(rest), _) => format!("[^{rest}"),
            (.., &[b'\\', letter]) if b"dDwWsS".contains(&letter) => format!("\\{}", char::from(letter ^ 0x20)),
            _ => continue,
        };
        let (stage, own) = (regex.stage, head(layout.configuration(regex.stage)));
        edits.push(Edit::replace(regex.range.clone(), &opposite));
        edits.push(Edit::replace(layout.lines_of(&(stage..layout.stages.len())), own + &opposite));
        if let Some(next) = layout.stages.get(stage + 1).and_then(|_| layout.part(stage + 1, Area::Regex)) {
            edits.push(layout.drop_stages(&(stage..stage + 1)).and(Edit::replace(next.range.clone(), opposite)));
        }
    }
}

pub fn absorb(layout: &Layout, edits: &mut Vec<Edit>) {
    for stages in layout.runs(LONGEST_RUN - 1).filter(|stages| stages.len() > 1) {
        let (all, mut options) = (layout.lines_of(&stages), vec![String::new()]);
        for part in stages.clone().map(|stage| &layout.parts_of(stage)[0]) {
            let flags = part.tokens.iter().filter(|token| token.is(TokenKind::Flag));
            options.extend(flags.map(|token| layout.text(&token.range).to_owned()).filter(|flag| flag != "$"));
        }
        let written = stages.clone().filter_map(|stage| layout.part(stage, Area::Regex));
        let regexes: Vec<String> =
            written.map(|regex| layout.text(&regex.range).into()).chain(words(REGEXES)).collect();
        for kept in stages.clone() {
            let (Some(regex), own) = (layout.part(kept, Area::Regex), &layout.stages[kept].range) else { continue };
            let rest = Edit::delete(all.start..own.start).and(Edit::delete(own.end..all.end));
            for option in &options {
                let edit = rest.clone().and(layout.add_option(kept, option));
                edits.extend(regexes.iter().map(|new| edit.clone().and(Edit::replace(regex.range.clone(), new))));
            }
        }
    }
}

pub fn merge(layout: &Layout, edits: &mut Vec<Edit>) {
    let text = |stage, area| layout.part(stage, area).map_or("", |part| layout.text(&part.range));
    for pair in layout.runs(LONGEST_RUN).filter(|stages| stages.len() > 1).map(|stages| [stages.start, stages.end - 1])
    {
        let actions = pair.map(|stage| layout.stages[stage].action);
        if actions[0] != actions[1] || actions[0].transliterates() {
            continue;
        }
        for [kept, dropped] in [pair, [pair[1], pair[0]]] {
            let ([own, other], own_value) =
                ([kept, dropped].map(|stage| text(stage, Area::Regex)), text(kept, Area::Substitution));
            let value = layout.part(kept, Area::Substitution).map_or(String::new(), |_| format!("\n{own_value}"));
            let configuration = layout.configuration(kept);
            for configuration in
                [configuration.into(), configuration.replace(['{', '}'], "+"), format!("+{configuration}")]
            {
                for regex in [format!("{own}|{other}"), format!("{other}|{own}")] {
                    let stage = Edit::replace(
                        layout.stages[kept].range.clone(),
                        [head(&configuration), regex, value.clone()].concat(),
                    );
                    edits.push(stage.and(layout.drop_stages(&(dropped..dropped + 1))));
                }
            }
        }
    }
}

/// The character that a stage replaces, and what by, if that is all that it does.
pub fn replaced_character(layout: &Layout, stage: usize) -> Option<(char, Option<char>)> {
    let [_, regex, substitution] = layout.parts_of(stage) else { return None };
    let ([old], new @ ([] | [_])) = (&regex.tokens[..], &substitution.tokens[..]) else { return None };
    let new = new.first().map_or(Some(None), |new| character_of(layout, new).map(Some))?;
    Some((character_of(layout, old).filter(|_| layout.stages[stage].action == Action::Replace)?, new))
}

pub fn transliterate(layout: &Layout, edits: &mut Vec<Edit>) {
    let spell = |character: Option<char>| {
        character.map_or("_".into(), |character| literal(character, Area::Sets, layout.dialect))
    };
    for start in 0..layout.stages.len() {
        let (mut from, mut to) = (Vec::new(), Vec::new());
        for (end, (old, new)) in
            (start + 1..).zip((start..layout.stages.len()).map_while(|stage| replaced_character(layout, stage)))
        {
            to.iter_mut().filter(|earlier| **earlier == Some(old)).for_each(|earlier| *earlier = new);
            from.push(Some(old));
            to.push(new);
            let [from, to] = [&from, &to].map(|set| set.iter().copied().map(spell).collect::<String>());
            edits.push(Edit::replace(layout.lines_of(&(start..end)), format!("T`{from}`{to}")));
        }
    }
}

pub fn fold(layout: &Layout, edits: &mut Vec<Edit>) {
    for stages in layout.runs(2) {
        let neighbours = stages.start.saturating_sub(2)..layout.stages.len().min(stages.end + 2);
        let changes: Vec<Edit> =
            neighbours.filter(|stage| !stages.contains(stage)).flat_map(|stage| additions(layout, stage)).collect();
        for drop in without(layout, &stages) {
            edits.extend(changes.iter().map(|change| drop.clone().and(change.clone())));
        }
    }
}

/// Small changes that give a stage more to do.
fn additions(layout: &Layout, stage: usize) -> Vec<Edit> {
    let mut edits: Vec<Edit> =
        words(vocabulary::options(layout.dialect)).map(|option| layout.add_option(stage, &option)).collect();
    if let Some(part) = layout.part(stage, Area::Substitution) {
        let (written, star) = (layout.text(&part.range), star(layout.dialect));
        let mut values = vec![written.replacen('$', "$.", 1), format!("{written}{star}"), format!("{written}¶")];
        if layout.dialect == Dialect::V1_2 {
            values.extend(
                ["$.(", "$^", "$^$(", "$L", "$L$(", "$U", "$U$("].map(|operator| format!("{operator}{written}")),
            );
        }
        edits.extend(values.into_iter().map(|value| Edit::replace(part.range.clone(), value)));
    }
    edits
}

pub fn trim(layout: &Layout, edits: &mut Vec<Edit>) {
    for part in &layout.parts {
        let count = part.tokens.len();
        let cuts = (0..count).flat_map(|start| (start + 1..=count).map(move |end| start..end));
        for cut in cuts.filter(|cut| cut.len() <= LONGEST_CUT || cut.start == 0 || cut.end == count) {
            let is_option = part.area == Area::Configuration;
            edits.push(if is_option {
                layout.drop_option(part.stage, &part.span(cut))
            } else {
                Edit::delete(part.span(cut))
            });
        }
    }
    edits.extend(layout.code.char_indices().map(|(at, character)| Edit::delete(at..at + character.len_utf8())));
}
