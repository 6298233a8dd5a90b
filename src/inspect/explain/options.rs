//! The options that have an effect on a stage, other than its flags and limits and those in its summary.

use crate::analysis::options::StageOption;
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::syntax::{Action, Anchoring, Compound, Dialect, Keep, Kind, Options, Overlap, StageId};

use super::summary::searched;

pub fn describe(outline: &Outline<'_>, id: StageId) -> Vec<String> {
    let stage = &outline.tree.stages[id];
    let options = &*stage.options;
    let mut texts = match &stage.kind {
        Kind::Atomic(Action::Constant, _) | Kind::Group { .. } => Vec::new(),
        Kind::Atomic(action, rules) => {
            let mut texts = matching(options, rules.len(), outline.lines.dialect);
            let reverses = options.reverses(outline.flags[id]);
            texts.extend(of_action(*action, &stage.kind, options, reverses, outline.lines.dialect));
            texts
        }
        Kind::Compound(compound @ (Compound::PerLine | Compound::PerMatch), _) => {
            let is_per_line = *compound == Compound::PerLine;
            chosen(&[
                (options.reverse, "`^`: from the last to the first"),
                (options.random && StageOption::Random.is_used_by(&stage.kind), "`?`: on just one, at random"),
                (options.random_match && is_per_line, "`@`: cuts at just one delimiter, at random"),
                (options.random_match && !is_per_line, "`@`: on just one, at random"),
            ])
        }
        Kind::Compound(..) => Vec::new(),
    };
    let could_record = !matches!(stage.kind, Kind::Compound(Compound::Output(_), _))
        && (options.has_condition() || !matches!(stage.kind, Kind::Compound(Compound::DryRun, _)));
    if could_record && !stage.records && outline.lines.dialect == Dialect::V1_2 {
        texts.push(format!("`{}`: left out of the history", if options.toggle_history { "!," } else { "!." }));
    }
    texts
}

fn chosen(texts: &[(bool, &str)]) -> Vec<String> {
    texts.iter().filter(|(applies, _)| *applies).map(|&(_, text)| text.to_owned()).collect()
}

fn matching(options: &Options, patterns: usize, dialect: Dialect) -> Vec<String> {
    let overlaps = options.overlap == Some(Overlap::EveryStart);
    chosen(&[
        (patterns > 1 && options.competing, "`#-`: the patterns compete, and the nearest match wins"),
        (patterns > 1 && !options.competing, "`#`: the patterns take turns"),
        (options.swap, "`:`: the working text is the regex, and the pattern is the text to search"),
        (options.anchoring == Some(Anchoring::Text), "`a`: a match must be the whole text"),
        (options.anchoring == Some(Anchoring::Line), "`l`: a match must be whole lines"),
        (overlaps && dialect == Dialect::V1_2, "`v`: matches may overlap, one for each start"),
        (overlaps && dialect == Dialect::V0_8_2, "`&`: matches may overlap, one for each start"),
        (options.overlap == Some(Overlap::EverySubstring), "`w`: matches may overlap, one for each substring"),
        (options.unique == Some(Keep::First), "`q`: of equal matches, keeps the first"),
        (options.unique == Some(Keep::Last), "`p`: of equal matches, keeps the last"),
        (options.distinct_values, "`@`: of equal matches, keeps the first"),
        (options.random_match, "`@`: keeps one match, at random"),
        (options.invert, "`=`: works on the text between the matches instead"),
        (options.cyclic, "`y`: `$[` and `$]` wrap around"),
    ])
}

fn of_action(action: Action, kind: &Kind, options: &Options, reverses: bool, dialect: Dialect) -> Vec<String> {
    let (reversed, random) = match action {
        Action::Replace => (Some("the values go in reverse order"), None),
        Action::List => (Some("in reverse order"), None),
        Action::Positions => (Some("lists ends, not starts"), None),
        Action::Split | Action::Grep => (Some("in reverse order"), Some("keeps one, at random")),
        Action::AntiGrep => (Some("in reverse order"), Some("drops only one, at random")),
        Action::Sort | Action::NumericSort => (Some("in reverse order"), Some("shuffles instead")),
        Action::Deduplicate => (Some("keeps the last, not the first"), Some("keeps a random one")),
        Action::Reverse => (Some("the values go in reverse order"), Some("shuffles the characters instead")),
        Action::Pad => (Some("pads on the left"), None),
        Action::CyclicTransliterate => (Some("works from right to left"), None),
        _ => (None, None),
    };
    let mut texts = Vec::new();
    texts.extend(
        reversed.filter(|_| reverses).map(|text| format!("`{}`: {text}", if options.reverse { '^' } else { 'r' })),
    );
    texts.extend(random.filter(|_| options.random).map(|text| format!("`?`: {text}")));
    let bang = if dialect == Dialect::V1_2 { "!" } else { "" };
    texts.extend(chosen(&[
        (StageOption::Omit.is_used_by(kind) && options.omit_empty, &format!("`{bang}_`: drops empty pieces")),
        (StageOption::Omit.is_used_by(kind) && options.omit_groups, &format!("`{bang}-`: leaves out the groups")),
        (StageOption::MapOnce.is_used_by(kind) && options.map_once, "`!|`: maps each character at most once"),
    ]));
    match action {
        Action::Grep | Action::AntiGrep => {
            texts.extend(searched(options).map(|delimiter| format!("lines end at {delimiter}")))
        }
        Action::Pad => {
            texts.extend(options.string.as_ref().map(|filler| format!("pads with {}", words::string(&filler.text))))
        }
        _ => {}
    }
    if StageOption::ListFormat.is_used_by(kind) {
        let parts =
            [("`[`: starts", &options.prefix), ("`|`: joins", &options.separator), ("`]`: ends", &options.suffix)];
        texts.extend(
            parts
                .iter()
                .filter_map(|(verb, text)| Some(format!("{verb} the list with {}", words::string(text.as_ref()?)))),
        );
    }
    texts
}
