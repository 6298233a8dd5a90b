//! Compiling during a run, within its limits: the programs of `~`, and the regexes of `:`.

use std::sync::Arc;

use crate::compile::{Cache, Compiled, Prepared, footprint};
use crate::diagnostic::{Problem, Result};
use crate::limits::{Charge, Exceeded, Limits, MAX_GENERATED, MAX_NESTING, Store};
use crate::regex::{Regex, Scratch, Searcher};
use crate::syntax::{Action, Kind, StageId};
use crate::text::Text;

use super::pool::{in_background, interruptibly};
use super::{Event, Machine, Snapshot, State};

/// A source this long is charged before it is compiled, not kept in the cache, and compiled so that a timeout holds.
const LONG_SOURCE: usize = 2 << 10;

impl Machine<'_> {
    pub(super) fn eval(&mut self, program: &Arc<Compiled>, id: StageId, text: Text) -> Result<Text> {
        let mut argument = match &program.plans[id].argument {
            Some(template) => self.argument(template, &text)?.into(),
            None => text.clone(),
        };
        let mut source = self.stage(program, program.tree.inner(id), text)?;
        if program.tree.stages[id].options.reverse {
            std::mem::swap(&mut argument, &mut source);
        }
        if self.evals == MAX_NESTING {
            return Err(Problem::TooDeep("evals").into());
        }
        if source.len() > MAX_GENERATED {
            return Err(Exceeded::Generated.into());
        }
        self.observe(program, id, || Event::Generated(Snapshot::of(&source)));
        let is_long = source.len() >= LONG_SOURCE;
        let _copy = is_long.then(|| self.state.limits.charge(Store::Code, 2 * source.len())).transpose()?;
        let units = source.view().to_vec();
        self.state.recycle(source);
        self.evals += 1;
        self.printer.begin_capture(self.state.buffer());
        let outcome =
            if is_long { self.run_long(&units, program, argument) } else { self.run_short(&units, program, argument) };
        let printed = self.printer.end_capture();
        self.evals -= 1;
        outcome.map(|()| printed.into()).map_err(|error| error.leaving_eval(&units))
    }

    fn run_short(&mut self, source: &[u16], parent: &Compiled, input: Text) -> Result<()> {
        let generated = self.state.cache.generated(source, parent)?;
        // Beside this and the cache, only an outer eval can hold the program, and that has paid for it.
        let is_paid = Arc::strong_count(&generated) > 2;
        let bytes = if is_paid { 0 } else { generated.footprint() };
        let _charge = self.state.limits.charge(Store::Code, bytes)?;
        self.program(&generated, input)
    }

    fn run_long(&mut self, source: &[u16], parent: &Arc<Compiled>, input: Text) -> Result<()> {
        let parsing = self.state.limits.charge(Store::Code, footprint::of_source(source))?;
        let (source, parent, mut cache) = (source.to_vec(), parent.clone(), self.state.empty_cache());
        let compile = move || (cache.generated(&source, &parent), cache, parsing);
        let (generated, cache, parsing) = interruptibly(&self.state.limits, compile)?;
        let generated = generated?;
        let outer = std::mem::replace(&mut self.state.cache, cache);
        let outcome = self.state.admit_patterns(&generated).and_then(|_charge| self.program(&generated, input));
        let used = (generated, std::mem::replace(&mut self.state.cache, outer), parsing);
        if self.state.limits.check_clock().is_err() {
            // Even freeing millions of stages takes too long now.
            in_background(move || drop(used));
        }
        outcome
    }
}

impl State {
    fn empty_cache(&self) -> Cache {
        let mut cache = Cache::new(self.cache.tuning);
        cache.records_groups = self.cache.records_groups;
        cache
    }

    /// Charges a runner's own program, once.
    pub fn admit(&mut self, program: &Arc<Compiled>, parsing_bytes: usize) -> Result<()> {
        if self.program_charges.is_none() {
            let parsing = self.limits.charge(Store::Code, parsing_bytes)?;
            self.program_charges = Some([parsing, self.admit_patterns(program)?]);
        }
        Ok(())
    }

    /// Charges a program's patterns. If the run can be interrupted, the long ones are compiled now, where it still can.
    fn admit_patterns(&mut self, program: &Arc<Compiled>) -> Result<Charge> {
        let charge = self.limits.charge(Store::Code, footprint::of_patterns(program))?;
        if !self.limits.can_interrupt() || program.lines.written.len() < LONG_SOURCE {
            return Ok(charge);
        }
        for (id, stage) in program.tree.stages.iter().enumerate() {
            let has_long_patterns = matches!(&stage.kind, Kind::Atomic(action, rules) if *action != Action::Constant
                && !stage.options.swap
                && rules.iter().map(|rule| rule.pattern.len() + 1).sum::<usize>() >= LONG_SOURCE);
            let matcher = program.plans[id].matcher.clone().filter(|_| stage.span.len() >= LONG_SOURCE);
            if has_long_patterns || matcher.is_some() {
                let (program, mut cache) = (program.clone(), self.empty_cache());
                // A mistake in a regex is for the stage to find, if it ever runs.
                let compile = move || {
                    let prepared = has_long_patterns.then(|| program.prepared(id, &mut cache).ok()).flatten();
                    let rules = prepared.into_iter().flat_map(|prepared| &prepared.rules);
                    rules.map(|rule| &*rule.regex).chain(matcher.as_deref()).for_each(emit_code);
                };
                interruptibly(&self.limits, compile).map_err(|limit| Problem::Limit(limit).at(stage.span))?;
            }
        }
        Ok(charge)
    }

    /// For a stage with `:`, the working text as its regex, the text to run that on, and the regex's memory.
    pub(super) fn swapped(
        &mut self,
        program: &Arc<Compiled>,
        id: StageId,
        text: Text,
    ) -> Result<(Prepared, Text, Charge)> {
        if text.len() < LONG_SOURCE || text.len() > MAX_GENERATED {
            let (prepared, text) = program.prepared_with(id, text.view(), &mut self.cache)?;
            return Ok((prepared, text, Charge::default()));
        }
        let charge = self.limits.charge(Store::Code, footprint::of_regex(text.view().iter()))?;
        let (program, mut cache, is_timed) = (program.clone(), self.empty_cache(), self.limits.can_interrupt());
        interruptibly(&self.limits, move || {
            let (prepared, text) = program.prepared_with(id, text.view(), &mut cache)?;
            prepared.rules.iter().filter(|_| is_timed).for_each(|rule| emit_code(&rule.regex));
            Ok((prepared, text, charge))
        })?
    }
}

/// A regex is compiled for each width of text when it first meets one.
fn emit_code(regex: &Regex) {
    let scratch = &mut Scratch::new(Limits::new(0));
    Searcher::<u8>::new(regex, &[], scratch);
    Searcher::<u16>::new(regex, &[], scratch);
}
