//! What a program does, apart from how it is spelled. Two programs with equal meanings print the same for every input.
//!
//! This is the proof behind each `always` step, so a rule needs no conditions of its own. Programs that are alike in
//! deeper ways have different meanings, which costs only a step.

mod regex;
mod substitution;

use std::collections::BTreeMap;

use super::layout::lines_of;
use crate::Dialect;
use crate::analysis::regex::{patterns, places};
use crate::compile::{Cache, Compiled};
use crate::regex::Flags;
use crate::syntax::{Action, Compound, Kind, Options, Print, Sets, StageId, Substitution};
use crate::text::as_char;
pub use regex::Members;
use substitution::Piece;

/// The comparison recurses, so what is nested more deeply has no meaning here.
const MOST_DEPTH: usize = 60;

#[derive(Debug, PartialEq)]
pub struct Meaning {
    stages: Vec<Stage>,
    history_limit: Option<usize>,
}

#[derive(Debug, PartialEq)]
struct Stage {
    work: Work,
    options: String,
    /// Only if the program reads the history.
    history_number: Option<usize>,
}

#[derive(Debug, PartialEq)]
enum Work {
    Atomic(Action, Vec<Rule>, Option<Mapping>),
    Constant(Vec<u16>),
    /// One that chooses among its members, or whose result may be read.
    Group(Vec<Vec<Stage>>),
    Compound(Compound, Vec<Stage>),
    /// Prints the result of the stage before it.
    Print(Print),
}

#[derive(Debug, PartialEq)]
enum Rule {
    Regex(regex::Meaning, Vec<Piece>),
    /// That of a transliteration which maps every character that it can.
    Everywhere,
    /// With `:`, where the pattern is the input.
    Written(Vec<u16>, Flags, Option<Vec<u16>>),
}

#[derive(Debug, PartialEq)]
enum Mapping {
    /// What becomes of each character that changes.
    Changes(BTreeMap<u16, Option<u16>>),
    Sets(Vec<Option<u16>>, Vec<Option<u16>>),
}

/// Works out meanings, and remembers the classes that it has met.
#[derive(Default)]
pub struct Reader {
    pub members: Members,
}

impl Reader {
    /// `None` if any stage is malformed.
    pub fn meaning(&mut self, code: &str, dialect: Dialect) -> Option<Meaning> {
        let program = Compiled::new(lines_of(code, dialect), &mut Cache::default()).ok()?;
        let history_limit = program.tree.history_limit.filter(|_| !program.history.is_empty());
        Some(Meaning { stages: self.sequence(&program, &program.tree.top, 0)?, history_limit })
    }

    fn sequence(&mut self, program: &Compiled, ids: &[StageId], depth: usize) -> Option<Vec<Stage>> {
        let mut stages = Vec::new();
        for &id in ids {
            let stage = &program.tree.stages[id];
            let depth = (depth < MOST_DEPTH).then_some(depth + 1)?;
            let history_number = program.plans[id].history_number.filter(|_| !program.history.is_empty());
            let chooses = stage.options.has_condition() || stage.options.random;
            let work = match &stage.kind {
                Kind::Atomic(Action::Constant, rules) => Work::Constant(program.lines.text(rules[0].pattern).into()),
                &Kind::Atomic(action, _) => self.atomic(program, id, action)?,
                Kind::Group { members, .. } if history_number.is_none() && !chooses => {
                    stages.extend(self.sequence(program, members, depth)?);
                    continue;
                }
                Kind::Group { members, .. } => {
                    Work::Group(members.iter().map(|&id| self.sequence(program, &[id], depth)).collect::<Option<_>>()?)
                }
                &Kind::Compound(Compound::Output(print @ (Print::Result | Print::Line)), inner) => {
                    stages.extend(self.sequence(program, &[inner], depth)?);
                    Work::Print(print)
                }
                // A `{` and a `}` make a loop each. The outer one only confirms that the inner one has ended.
                &Kind::Compound(Compound::Loop, inner) if [id, inner].iter().all(|&id| is_plain_loop(program, id)) => {
                    let once = self.sequence(program, &[inner], depth)?;
                    if program.history.is_empty() && is_pure(program, inner) {
                        stages.extend(once);
                        continue;
                    }
                    Work::Compound(Compound::Loop, once)
                }
                &Kind::Compound(compound, inner) => Work::Compound(compound, self.sequence(program, &[inner], depth)?),
            };
            stages.push(Stage { work, options: written_options(&stage.options), history_number });
        }
        Some(stages)
    }

    fn atomic(&mut self, program: &Compiled, id: StageId, action: Action) -> Option<Work> {
        let (lines, stage, flags) = (&program.lines, &program.tree.stages[id], program.plans[id].flags);
        let options = &stage.options;
        let mut rules = Vec::new();
        for ((rule, _), pattern) in places(lines, stage).zip(patterns(lines, stage, flags)) {
            let written = rule.substitution.map(|span| lines.text(span));
            let Some(pattern) = pattern.ok()? else {
                rules.push(Rule::Written(lines.text(rule.pattern).into(), flags, written.map(Vec::from)));
                continue;
            };
            let syntax = written.map_or(Ok(Substitution::identity()), |text| Substitution::parse(text, lines)).ok()?;
            // Another pattern's substitution may read this one's groups.
            let has_several = places(lines, stage).nth(1).is_some();
            let shows_all_groups = action == Action::Split || options.invert || has_several;
            let reads = substitution::groups_read(&syntax, &pattern).filter(|_| !shows_all_groups);
            let (regex, mut numbering) = regex::Meaning::new(&pattern, reads.as_deref(), &mut self.members)?;
            rules.push(Rule::Regex(regex, substitution::pieces(&syntax, &pattern, &mut numbering)?));
        }
        let Some((first, place)) = places(lines, stage).next().filter(|_| action.transliterates()) else {
            return Some(Work::Atomic(action, rules, None));
        };
        let Sets { from, to, .. } = Sets::parse(lines.text(first.pattern), lines.dialect).ok()?;
        let picks_matches = options.unique.is_some() || options.random_match || options.invert;
        let maps_each_once = options.limits.is_empty() && options.overlap.is_none() && !picks_matches;
        if action != Action::Transliterate || !maps_each_once {
            return Some(Work::Atomic(action, rules, Some(Mapping::Sets(from, to))));
        }
        // Going backward lets a character's first place win.
        let targets = from.iter().enumerate().rev().filter_map(|(at, &unit)| Some((unit?, to[at.min(to.len() - 1)])));
        let mut changes: BTreeMap<_, _> = BTreeMap::new();
        changes.extend(targets);
        changes.retain(|&unit, target| *target != Some(unit));
        if let [Rule::Regex(regex, _)] = &rules[..]
            && (place.is_empty() && options.anchoring.is_none() || regex.matches_each(changes.keys().copied()))
        {
            rules = vec![Rule::Everywhere];
        }
        Some(Work::Atomic(action, rules, Some(Mapping::Changes(changes))))
    }
}

/// Whether it runs until the text stops changing.
fn is_plain_loop(program: &Compiled, id: StageId) -> bool {
    let stage = &program.tree.stages[id];
    let has_options = !stage.options.limits.is_empty() || stage.options.has_condition() || stage.options.random;
    matches!(stage.kind, Kind::Compound(Compound::Loop, _)) && !has_options
}

/// Whether it surely prints nothing and draws no random numbers.
fn is_pure(program: &Compiled, id: StageId) -> bool {
    let stage = &program.tree.stages[id];
    let may_draw = |span| program.lines.text(span).iter().any(|&unit| matches!(as_char(unit), '?' | '{'));
    let may_have_effects = matches!(stage.kind, Kind::Compound(Compound::Output(_) | Compound::Eval, _))
        || stage.options.random
        || stage.options.random_match
        || stage.options.string.is_some()
        || places(&program.lines, stage).any(|(rule, _)| rule.substitution.is_some_and(may_draw));
    !may_have_effects && stage.kind.children().iter().all(|&child| is_pure(program, child))
}

/// All options but those that have gone into the regexes and the history's numbers, and without their places.
fn written_options(options: &Options) -> String {
    let anchoring = options.anchoring.filter(|_| options.swap);
    let rest = Options {
        flags: Flags::empty(),
        string: None,
        regex: None,
        toggle_history: false,
        anchoring,
        ..options.clone()
    };
    let string = options.string.as_ref().map(|string| &string.text);
    let regex = options.regex.as_ref().map(|(body, flags)| (&body.text, flags));
    format!("{rest:?} {string:?} {regex:?}")
}
