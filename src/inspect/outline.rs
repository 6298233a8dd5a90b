//! What follows for each stage from its place in the tree.

use crate::diagnostic::excerpt::Locator;
use crate::regex::Flags;
use crate::syntax::{Action, Compound, Kind, Lines, Lookback, Stage, StageId, Tree};
use crate::text::Span;

use super::words;

#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// The first stage inside this one, or itself. All before that are over when this one starts.
    first: StageId,
    /// The stage's own regex flags together with those it inherits.
    pub flags: Flags,
    /// For each flag, the innermost stage that toggles it.
    pub toggled_by: [Option<StageId>; Flags::LETTERS.len()],
    /// Whether the stage's own flags have a regex to act on.
    pub flags_reach_a_regex: bool,
    pub history_number: Option<usize>,
    /// Whether a stage around this one may leave it out.
    is_guarded: bool,
    /// The outermost stage around this one that may run it again.
    repeater: Option<StageId>,
}

/// What a reference to the history gives.
pub enum Record {
    Input,
    ResultOf(StageId),
    /// It depends on which stages have run, and how often.
    Varies,
    Missing(Absence),
}

pub enum Absence {
    NoSuchStage,
    NotYetRun(StageId),
    /// There are at most this many records by then.
    TooFewRecords(usize),
    /// `!#n`
    Forgotten(usize),
}

pub struct Outline<'a> {
    pub lines: &'a Lines,
    pub tree: &'a Tree,
    pub locator: &'a Locator<'a>,
    /// One for each stage.
    pub facts: Vec<Facts>,
    /// The stages that have a history number, in its order.
    pub recorded: Vec<StageId>,
    /// Substitutions may then be writing code, where much is normal that would otherwise be a slip.
    pub has_eval: bool,
    first_guard: StageId,
    first_repeater: StageId,
}

impl<'a> Outline<'a> {
    pub fn new(lines: &'a Lines, tree: &'a Tree, locator: &'a Locator<'a>) -> Self {
        let stages = &tree.stages;
        let recorded: Vec<StageId> = (0..stages.len()).filter(|&id| stages[id].records).collect();
        let mut facts = vec![Facts::default(); stages.len()];
        for (number, &id) in (1..).zip(&recorded) {
            facts[id].history_number = Some(number);
        }
        gather_from_inside(stages, &mut facts);
        hand_down(stages, &mut facts);
        Self {
            lines,
            tree,
            locator,
            facts,
            recorded,
            has_eval: stages.iter().any(|stage| matches!(stage.kind, Kind::Compound(Compound::Eval, _))),
            first_guard: stages.iter().position(may_skip).unwrap_or(stages.len()),
            first_repeater: stages.iter().position(may_repeat).unwrap_or(stages.len()),
        }
    }

    /// What a substitution or string option of the stage `reader` finds in the history.
    pub fn record(&self, reader: StageId, lookback: Lookback) -> Record {
        let Facts { first, is_guarded, repeater, .. } = self.facts[reader];
        match (lookback, self.tree.history_limit) {
            (Lookback::Stage(0), _) => Record::Input,
            (Lookback::Stage(number), _) => match self.recorded.get(number - 1) {
                None => Record::Missing(Absence::NoSuchStage),
                Some(&id) if id < repeater.unwrap_or(first) => Record::ResultOf(id),
                Some(&id) => Record::Missing(Absence::NotYetRun(id)),
            },
            (Lookback::Recent(back), Some(kept)) if back >= kept => Record::Missing(Absence::Forgotten(kept)),
            _ if repeater.is_some() || self.first_repeater < first => Record::Varies,
            (Lookback::Recent(back), _) => {
                let results = self.recorded.partition_point(|&id| id < first);
                match results.checked_sub(back) {
                    None => Record::Missing(Absence::TooFewRecords(results + 1)),
                    Some(_) if is_guarded || self.first_guard < first => Record::Varies,
                    Some(0) => Record::Input,
                    Some(number) => Record::ResultOf(self.recorded[number - 1]),
                }
            }
        }
    }

    pub fn stage_type(&self, id: StageId) -> &'static str {
        words::stage_type(&self.tree.stages[id].kind, self.lines.dialect)
    }

    /// `the loop stage on line 3`
    pub fn name(&self, id: StageId) -> String {
        let (line, _) = self.locator.position(self.tree.stages[id].span.start());
        format!("the {} stage on line {line}", self.stage_type(id))
    }

    /// The source at a place, in backticks.
    pub fn code(&self, span: Span) -> String {
        words::code(self.lines.text(span))
    }
}

fn gather_from_inside(stages: &[Stage], facts: &mut [Facts]) {
    for (id, stage) in stages.iter().enumerate() {
        let heeds = |&child: &StageId| facts[child].flags_reach_a_regex && stages[child].kind.passes_inherited_flags();
        facts[id].flags_reach_a_regex = match &stage.kind {
            Kind::Atomic(action, _) => *action != Action::Constant,
            kind => kind.children().iter().any(heeds),
        };
        facts[id].first = stage.kind.children().first().map_or(id, |&child| facts[child].first);
    }
}

fn hand_down(stages: &[Stage], facts: &mut [Facts]) {
    // Going backward meets each stage before those inside it.
    for (id, stage) in stages.iter().enumerate().rev() {
        let toggle = |facts: &mut Facts| {
            facts.flags ^= stage.options.flags;
            stage.options.flags.iter().for_each(|flag| facts.toggled_by[flag.bits().ilog2() as usize] = Some(id));
        };
        let mut passed = if stage.kind.passes_inherited_flags() { facts[id] } else { Facts::default() };
        toggle(&mut passed);
        toggle(&mut facts[id]);
        let is_guarded = facts[id].is_guarded || may_skip(stage);
        let repeater = facts[id].repeater.or(may_repeat(stage).then_some(id));
        for &child in stage.kind.children() {
            facts[child] =
                Facts { flags: passed.flags, toggled_by: passed.toggled_by, is_guarded, repeater, ..facts[child] };
        }
    }
}

fn may_skip(Stage { kind, options, .. }: &Stage) -> bool {
    let chooses = options.random || options.has_condition();
    match kind {
        Kind::Group { .. } => chooses,
        Kind::Compound(Compound::Conditional, _) => chooses || options.reverse,
        Kind::Compound(Compound::Loop, _) => chooses || options.limits.first().is_some_and(|limit| limit.last == 0),
        Kind::Compound(Compound::PerLine, _) => options.limit(0).is_some(),
        Kind::Compound(Compound::PerMatch, _) => options.has_condition() || options.limit(0).is_some(),
        _ => false,
    }
}

fn may_repeat(stage: &Stage) -> bool {
    matches!(stage.kind, Kind::Compound(Compound::Loop | Compound::PerLine | Compound::PerMatch, _))
}
