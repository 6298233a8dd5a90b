//! Follows a run, stage by stage.

use std::fmt;

use crate::compile::Compiled;
use crate::diagnostic::excerpt::Locator;
use crate::regex::Tiers;
use crate::run::{self, Found, LoopEnd, Observer};
use crate::syntax::StageId;
use crate::{Options, Program, Runner};

use super::{Matches, Snapshot, words};

/// Prepares for runs in which `on_event` is told of all that each stage does.
///
/// Such runs print the same as others, but use one thread and hold their whole input in memory.
///
/// ```
/// use retina::inspect::{Event, watch};
///
/// let program = retina::Program::compile("+`aa\na")?;
/// let mut rounds = 0;
/// let mut runner = watch(&program, &retina::Options::new(), |_, event| {
///     rounds += u32::from(matches!(event, Event::Round(_)));
/// });
/// runner.run("aaaa", &mut Vec::new())?;
/// drop(runner);
/// assert_eq!(rounds, 3);
/// # Ok::<(), retina::Error>(())
/// ```
pub fn watch<'p>(
    program: &'p Program,
    options: &Options,
    on_event: impl FnMut(RunningStage<'_>, &Event) + Send + 'p,
) -> Runner<'p> {
    watched(program, options, Box::new(on_event), false)
}

/// As [`watch`], with an [`Event::Matched`] for each search. Recording every capture makes searches slower.
pub fn watch_matches<'p>(
    program: &'p Program,
    options: &Options,
    on_event: impl FnMut(RunningStage<'_>, &Event) + Send + 'p,
) -> Runner<'p> {
    watched(program, options, Box::new(on_event), true)
}

fn watched<'p>(program: &'p Program, options: &Options, on_event: OnEvent<'p>, wants_matches: bool) -> Runner<'p> {
    let (mut runner, program) = (program.runner(options), &*program.compiled);
    let locator = Locator::new(&program.lines.written);
    runner.watcher = Some(Box::new(Watcher { program, locator, on_event, wants_matches }));
    runner
}

/// Something that a stage does. The events of the stages inside it come between its `Enter` and its `Leave`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// It starts on this text.
    Enter(Snapshot),
    /// It is over.
    #[non_exhaustive]
    Leave {
        /// `None` if the stage failed.
        result: Option<Snapshot>,
        /// How many matches it found, with those of the stages inside.
        matches: u64,
        /// How its own regexes searched.
        #[doc(hidden)]
        tiers: Tiers,
    },
    /// A loop begins this round, counted from 1.
    Round(u64),
    /// A loop ends.
    #[non_exhaustive]
    LoopEnded {
        /// How many rounds it ran.
        rounds: u64,
        /// The most that it would have run, if it has a count and ended before that.
        allowed: Option<u64>,
        /// A fixed name for the cause: `unchanged`, `count`, `condition` or `chance`.
        reason: &'static str,
    },
    /// An eval has generated this source, and is about to run it.
    Generated(Snapshot),
    /// An atomic stage has used these matches. Only [`watch_matches`] tells of them.
    Matched(Matches),
}

/// The stage that an [`Event`] comes from.
#[derive(Clone, Copy)]
pub struct RunningStage<'a> {
    program: &'a Compiled,
    id: StageId,
    /// `None` for a generated program.
    locator: Option<&'a Locator<'a>>,
}

impl RunningStage<'_> {
    /// A small number that tells the stage from the others of its program.
    pub fn index(self) -> usize {
        self.id
    }

    /// Whether its program is one that an eval generated.
    pub fn is_generated(self) -> bool {
        self.locator.is_none()
    }

    /// Whether this is the final output, which the program does not spell out.
    pub fn is_implicit(self) -> bool {
        self.program.tree.stages[self.id].is_implicit
    }

    /// Whether it has other stages inside.
    pub fn is_compound(self) -> bool {
        !self.program.tree.stages[self.id].kind.children().is_empty()
    }

    /// As in [`Explanation::stage_type`](super::Explanation::stage_type).
    pub fn stage_type(self) -> &'static str {
        words::stage_type(&self.program.tree.stages[self.id].kind, self.program.lines.dialect)
    }

    /// Its line in the program's file or in the generated source, from 1.
    pub fn line(self) -> usize {
        let start = self.program.tree.stages[self.id].span.start();
        match self.locator {
            Some(locator) => locator.position(start).0,
            None => self.program.lines.spans.partition_point(|line| line.start() <= start),
        }
    }

    /// How it is written on that line: shortened if long, and with control characters escaped.
    pub fn source(self) -> String {
        words::source(self.program.lines.text(self.program.tree.stages[self.id].span), 60)
    }
}

impl fmt::Debug for RunningStage<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("RunningStage").field("line", &self.line()).finish_non_exhaustive()
    }
}

type OnEvent<'p> = Box<dyn FnMut(RunningStage<'_>, &Event) + Send + 'p>;

/// Turns the executor's events into the public ones.
struct Watcher<'p> {
    program: &'p Compiled,
    locator: Locator<'p>,
    on_event: OnEvent<'p>,
    wants_matches: bool,
}

impl Watcher<'_> {
    fn tell(&mut self, program: &Compiled, id: StageId, event: &Event) {
        let locator = std::ptr::eq(program, self.program).then_some(&self.locator);
        (self.on_event)(RunningStage { program, id, locator }, event);
    }
}

impl Observer for Watcher<'_> {
    fn observe(&mut self, program: &Compiled, id: StageId, event: run::Event<'_>) {
        let event = match event {
            run::Event::Enter(text) => Event::Enter(Snapshot::of(text)),
            run::Event::Leave { result, matches, tiers } => {
                Event::Leave { result: result.map(Snapshot::of), matches, tiers }
            }
            run::Event::Round(round) => Event::Round(round),
            run::Event::Generated(source) => Event::Generated(Snapshot::of(source)),
            run::Event::LoopEnded { rounds, reason } => {
                let (reason, allowed) = match reason {
                    LoopEnd::Unchanged { allowed } => ("unchanged", allowed.filter(|&allowed| allowed > rounds)),
                    LoopEnd::CountReached => ("count", None),
                    LoopEnd::Condition => ("condition", None),
                    LoopEnd::Chance => ("chance", None),
                };
                Event::LoopEnded { rounds, allowed, reason }
            }
        };
        self.tell(program, id, &event);
    }

    fn wants_matches(&self) -> bool {
        self.wants_matches
    }

    fn matched(&mut self, program: &Compiled, id: StageId, found: Found<'_>) {
        self.tell(program, id, &Event::Matched(Matches::new(found)));
    }
}
