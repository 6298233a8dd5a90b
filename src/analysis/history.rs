//! The stages' numbers in the history, and what a reference to it finds.

use crate::syntax::{Compound, Kind, Lookback, Stage, StageId, Tree};

/// For each stage, the `n` by which `$+n` reads it.
pub fn numbers(tree: &Tree) -> impl Iterator<Item = Option<usize>> {
    let mut numbers = 1..;
    tree.stages.iter().map(move |stage| if stage.records { numbers.next() } else { None })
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

#[derive(Clone, Copy, Default)]
struct Position {
    /// The first stage inside this one, or itself. All before that are over when this one starts.
    first: StageId,
    /// Whether a stage around this one may leave it out.
    is_guarded: bool,
    /// The outermost stage around this one that may run it again.
    repeater: Option<StageId>,
}

/// What is known of the history before the run.
pub struct History {
    /// One for each stage.
    pub numbers: Vec<Option<usize>>,
    /// The stages that have a number, in its order.
    pub recorded: Vec<StageId>,
    positions: Vec<Position>,
    limit: Option<usize>,
    first_guard: StageId,
    first_repeater: StageId,
}

impl History {
    pub fn new(tree: &Tree) -> Self {
        let stages = &tree.stages;
        let mut positions = vec![Position::default(); stages.len()];
        for (id, stage) in stages.iter().enumerate() {
            positions[id].first = stage.kind.children().first().map_or(id, |&child| positions[child].first);
        }
        // Going backward meets each stage before those inside it.
        for (id, stage) in stages.iter().enumerate().rev() {
            let is_guarded = positions[id].is_guarded || may_skip(stage);
            let repeater = positions[id].repeater.or(may_repeat(stage).then_some(id));
            for &child in stage.kind.children() {
                positions[child] = Position { is_guarded, repeater, ..positions[child] };
            }
        }
        let numbers: Vec<_> = numbers(tree).collect();
        Self {
            recorded: (0..stages.len()).filter(|&id| numbers[id].is_some()).collect(),
            numbers,
            positions,
            limit: tree.history_limit,
            first_guard: stages.iter().position(may_skip).unwrap_or(stages.len()),
            first_repeater: stages.iter().position(may_repeat).unwrap_or(stages.len()),
        }
    }

    /// What a substitution or string option of the stage `reader` finds in the history.
    pub fn record(&self, reader: StageId, lookback: Lookback) -> Record {
        let Position { first, is_guarded, repeater } = self.positions[reader];
        match (lookback, self.limit) {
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
