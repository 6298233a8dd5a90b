//! Follows a run, stage by stage.

use std::fmt;
use std::ops::Range;

use crate::compile::Compiled;
use crate::diagnostic::excerpt::Locator;
use crate::diagnostic::printable_units;
use crate::run::{self, LoopEnd, Observer};
use crate::syntax::StageId;
use crate::text::{Span, Text, scan};
use crate::{Options, Program, Runner};

use super::words;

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
    let (mut runner, program) = (program.runner(options), &program.compiled);
    runner.watcher = Some(Box::new(Watcher {
        program,
        locator: Locator::new(&program.lines.written),
        on_event: Box::new(on_event),
    }));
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
}

/// A text at one moment of a run. Cloning it is cheap. Lengths and places count UTF-16 units, as Retina does.
#[derive(Clone, Debug)]
pub struct Snapshot(Text);

impl Snapshot {
    /// The length.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the length is 0.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// As much of this range as the text has. Half a surrogate pair becomes U+FFFD.
    pub fn part(&self, range: Range<usize>) -> String {
        let end = range.end.min(self.len());
        self.0.view().slice(Span::new(range.start.min(end), end)).to_string_lossy()
    }

    /// The lines within the first `len` units, with their control characters escaped.
    pub fn printable_lines(&self, len: usize) -> Vec<String> {
        let units = self.0.view().slice(Span::new(0, len.min(self.len()))).to_vec();
        scan::lines(&units).map(|line| printable_units(&units[line.range()])).collect()
    }

    /// The first place where two texts differ, if they do.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let pairs = self.0.view().iter().zip(other.0.view().iter());
        (self.0 != other.0).then(|| pairs.take_while(|(own, other)| own == other).count())
    }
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
pub struct Watcher<'p> {
    program: &'p Compiled,
    locator: Locator<'p>,
    on_event: OnEvent<'p>,
}

impl Observer for Watcher<'_> {
    fn observe(&mut self, program: &Compiled, id: StageId, event: run::Event<'_>) {
        let snapshot = |text: &Text| Snapshot(text.clone());
        let event = match event {
            run::Event::Enter(text) => Event::Enter(snapshot(text)),
            run::Event::Leave { result, matches } => Event::Leave { result: result.map(snapshot), matches },
            run::Event::Round(round) => Event::Round(round),
            run::Event::Generated(source) => Event::Generated(snapshot(source)),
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
        let locator = std::ptr::eq(program, self.program).then_some(&self.locator);
        (self.on_event)(RunningStage { program, id, locator }, &event);
    }
}
