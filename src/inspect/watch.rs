//! Follows a run, stage by stage.

use std::fmt;

use crate::compile::Compiled;
use crate::diagnostic::excerpt::Locator;
use crate::syntax::StageId;
use crate::{Options, Program, Runner};

use super::{Event, words};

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
    mut on_event: impl FnMut(RunningStage<'_>, &Event) + Send + 'p,
) -> Runner<'p> {
    let (mut runner, written): (Runner<'p>, _) = (program.runner(options), &*program.compiled);
    let locator = Locator::new(&written.lines.written);
    runner.watcher = Some(Box::new(move |program, id, event| {
        let locator = std::ptr::eq(program, written).then_some(&locator);
        on_event(RunningStage { program, id, locator }, event);
    }));
    runner
}

/// As [`watch`], with an [`Event::Matched`] for each search. Recording every capture makes searches slower.
pub fn watch_matches<'p>(
    program: &'p Program,
    options: &Options,
    on_event: impl FnMut(RunningStage<'_>, &Event) + Send + 'p,
) -> Runner<'p> {
    let mut runner = watch(program, options, on_event);
    runner.state.cache.records_groups = true;
    runner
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
