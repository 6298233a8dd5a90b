//! The options that have an effect on a stage, other than its flags and limits and those in its summary.

use std::fmt;

use crate::analysis::options::StageOption;
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::syntax::v1_2::configuration::Token;
use crate::syntax::{Action, Anchoring, Compound, Dialect, Keep, Kind, Options, Overlap, StageId};

use super::glossary;
use super::summary::searched;

/// What one option does there.
pub struct Note {
    /// How the option is written. Empty if the meaning says so.
    pub symbol: String,
    meaning: String,
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { symbol, meaning } = self;
        if symbol.is_empty() { formatter.write_str(meaning) } else { write!(formatter, "`{symbol}`: {meaning}") }
    }
}

#[derive(Default)]
struct Notes(Vec<Note>);

impl Notes {
    fn add(&mut self, applies: bool, symbol: impl ToString, meaning: impl Into<String>) {
        self.0.extend(applies.then(|| Note { symbol: symbol.to_string(), meaning: meaning.into() }));
    }

    /// For a flag that means the same on every stage.
    fn flag(&mut self, applies: bool, letter: char) {
        self.add(applies, letter, glossary::v1_2(&Token::Flag(letter)));
    }
}

pub fn describe(outline: &Outline<'_>, id: StageId) -> Vec<Note> {
    let (stage, dialect) = (&outline.tree.stages[id], outline.lines.dialect);
    let (options, mut notes) = (&*stage.options, Notes::default());
    match &stage.kind {
        Kind::Atomic(action, rules) if *action != Action::Constant => {
            matching(options, rules.len(), dialect, &mut notes);
            of_action(*action, &stage.kind, options, options.reverses(outline.flags[id]), dialect, &mut notes);
        }
        Kind::Compound(compound @ (Compound::PerLine | Compound::PerMatch), _) => {
            let is_per_line = *compound == Compound::PerLine;
            notes.add(options.reverse, '^', "from the last to the first");
            notes.add(options.random && is_per_line, '?', "on just one, at random");
            let chosen = if is_per_line { "cuts at just one delimiter, at random" } else { "on just one, at random" };
            notes.add(options.random_match, '@', chosen);
        }
        _ => {}
    }
    let could_record = !matches!(stage.kind, Kind::Compound(Compound::Output(_), _))
        && (options.has_condition() || !matches!(stage.kind, Kind::Compound(Compound::DryRun, _)));
    let toggle = if options.toggle_history { "!," } else { "!." };
    notes.add(could_record && !stage.records && dialect == Dialect::V1_2, toggle, "left out of the history");
    notes.0
}

fn matching(options: &Options, patterns: usize, dialect: Dialect, notes: &mut Notes) {
    let overlaps = options.overlap == Some(Overlap::EveryStart);
    notes.add(patterns > 1 && options.competing, "#-", "the patterns compete, and the nearest match wins");
    notes.add(patterns > 1 && !options.competing, '#', "the patterns take turns");
    notes.flag(options.swap, ':');
    notes.flag(options.anchoring == Some(Anchoring::Text), 'a');
    notes.flag(options.anchoring == Some(Anchoring::Line), 'l');
    notes.flag(overlaps && dialect == Dialect::V1_2, 'v');
    notes.add(overlaps && dialect == Dialect::V0_8_2, '&', glossary::v0_8('&'));
    notes.flag(options.overlap == Some(Overlap::EverySubstring), 'w');
    notes.flag(options.unique == Some(Keep::First), 'q');
    notes.flag(options.unique == Some(Keep::Last), 'p');
    notes.add(options.distinct_values, '@', glossary::v0_8('@'));
    notes.flag(options.random_match, '@');
    notes.flag(options.invert, '=');
    notes.flag(options.cyclic, 'y');
}

fn of_action(action: Action, kind: &Kind, options: &Options, reverses: bool, dialect: Dialect, notes: &mut Notes) {
    let (reversed, random) = match action {
        Action::Replace => ("the values go in reverse order", ""),
        Action::List => ("in reverse order", ""),
        Action::Positions => ("lists ends, not starts", ""),
        Action::Split | Action::Grep => ("in reverse order", "keeps one, at random"),
        Action::AntiGrep => ("in reverse order", "drops only one, at random"),
        Action::Sort | Action::NumericSort => ("in reverse order", "shuffles instead"),
        Action::Deduplicate => ("keeps the last, not the first", "keeps a random one"),
        Action::Reverse => ("the values go in reverse order", "shuffles the characters instead"),
        Action::Pad => ("pads on the left", ""),
        Action::CyclicTransliterate => ("works from right to left", ""),
        _ => ("", ""),
    };
    notes.add(reverses && !reversed.is_empty(), if options.reverse { '^' } else { 'r' }, reversed);
    notes.add(options.random && !random.is_empty(), '?', random);
    let bang = if dialect == Dialect::V1_2 { "!" } else { "" };
    for (user, is_set, mark) in [
        (StageOption::Omit, options.omit_empty, '_'),
        (StageOption::Omit, options.omit_groups, '-'),
        (StageOption::MapOnce, options.map_once, '|'),
    ] {
        notes.add(is_set && user.is_used_by(kind), format!("{bang}{mark}"), glossary::v1_2(&Token::Bang(mark)));
    }
    if let Some(delimiter) = searched(options) {
        notes.add(matches!(action, Action::Grep | Action::AntiGrep), "", format!("lines end at {delimiter}"));
    }
    if let Some(filler) = &options.string {
        notes.add(action == Action::Pad, "", format!("pads with {}", words::string(&filler.text)));
    }
    let parts = [('[', "starts", &options.prefix), ('|', "joins", &options.separator), (']', "ends", &options.suffix)];
    for (mark, verb, text) in parts.into_iter().filter_map(|(mark, verb, text)| Some((mark, verb, text.as_ref()?))) {
        let meaning = format!("{verb} the list with {}", words::string(text));
        notes.add(StageOption::ListFormat.is_used_by(kind), mark, meaning);
    }
}
