//! The atomic stages, one file for each family.

mod grep;
mod list;
mod plain;
mod reorder;
mod splice;
mod transliterate;
mod values;
mod vector;

use std::sync::Arc;

use crate::compile::{Compiled, Prepared};
use crate::diagnostic::Result;
use crate::regex::Regex;
use crate::syntax::{Action, Limit, Options, StageId};
use crate::text::{Text, View};

use super::elision::Elided;
use super::find::Search;
use super::history::History;
use super::matches::MatchList;
use super::resolve::Scope;
use super::{Event, FastPaths, Machine, Matches, Observer, State};

pub(super) use transliterate::append_mapped;

/// One run of an atomic stage.
struct Job<'a> {
    text: View<'a>,
    prepared: &'a Prepared,
    options: &'a Options,
    /// The regex or string option.
    matcher: Option<&'a Regex>,
    /// `^`
    reverse: bool,
    /// Fast paths may be taken that do not find every match.
    may_skip_matches: bool,
    history: &'a History,
    elided: &'a mut Option<Elided>,
    state: &'a mut State,
    /// An observer that wants the matches, and the stage and the text to name to it.
    audience: Option<(&'a mut Observer<'a>, &'a Compiled, StageId, &'a Text)>,
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn atomic(&mut self, program: &Arc<Compiled>, id: StageId, action: Action, text: Text) -> Result<Text> {
        match program.already_prepared(id) {
            Some(prepared) if self.may_replace_plainly(prepared, &text) => {
                self.replace_plainly(prepared, &program.tree.stages[id].options, text)
            }
            _ => self.any_atomic(program, id, action, text),
        }
    }

    #[inline(never)]
    fn any_atomic(&mut self, program: &Arc<Compiled>, id: StageId, action: Action, mut text: Text) -> Result<Text> {
        let (options, plan) = (&*program.tree.stages[id].options, &program.plans[id]);
        if let Some(constant) = &plan.constant {
            self.state.limits.check_text(constant.len())?;
            return Ok(if self.condition(program, id, &text)? { constant.clone() } else { text });
        }
        let (swapped, _charge);
        let prepared = if options.swap {
            (swapped, text, _charge) = self.state.swapped(program, id, text)?;
            &swapped
        } else {
            program.prepared(id, &mut self.state.cache)?
        };
        if action == Action::Transliterate
            && self.observer.is_none()
            && transliterate::map_whole_text(prepared, &mut text, self.state)
                .map_err(|error| self.stopped_on(&text, error))?
        {
            return Ok(text);
        }
        let Some(result) = self.run_job((program, id, action), prepared, text.view(), Some(&text))? else {
            return Ok(text);
        };
        Ok(self.state.supersede(text, result))
    }

    /// Runs a stage that searches. An observer is told of its matches only if the view is that of a `Text`.
    pub(super) fn run_job(
        &mut self,
        (program, id, action): (&Compiled, StageId, Action),
        prepared: &Prepared,
        text: View<'_>,
        whole: Option<&Text>,
    ) -> Outcome {
        let (options, plan) = (&*program.tree.stages[id].options, &program.plans[id]);
        let (matcher, reverse) = (plan.matcher.as_deref(), options.reverses(plan.flags));
        let may_skip_matches = self.observer.is_none();
        let observer = self.observer.as_deref_mut().filter(|_| self.state.cache.records_groups);
        let mut job = Job {
            text,
            prepared,
            options,
            matcher,
            reverse,
            may_skip_matches,
            history: &self.history,
            elided: &mut self.elided,
            state: self.state,
            audience: observer.zip(whole).map(|(observer, whole)| (observer as _, program, id, whole)),
        };
        let result = match action {
            Action::Replace => job.replace(),
            Action::Reverse => job.reverse(),
            Action::Pad => job.pad(),
            Action::Count => job.count(),
            Action::List => job.list(),
            Action::Positions => job.positions(),
            Action::Split => job.split(),
            Action::Grep | Action::AntiGrep => job.grep(action == Action::Grep),
            Action::Sort | Action::NumericSort => job.sort(action == Action::NumericSort),
            Action::Deduplicate => job.deduplicate(),
            Action::Transliterate | Action::CyclicTransliterate => {
                job.transliterate(action == Action::CyclicTransliterate)
            }
            Action::Constant => Ok(None),
        };
        // What an `R` has left out so far is a part of its result, not of its input.
        self.elided.take_if(|_| result.is_err() && action == Action::Replace);
        let result =
            result.map_err(|error| whole.into_iter().fold(error, |error, text| self.stopped_on(text, error)))?;
        self.state.matches.release();
        self.state.limits.check_text(result.as_ref().map_or(0, |result| result.len()))?;
        Ok(result)
    }
}

/// The new text, or `None` if it is the old one.
type Outcome = Result<Option<crate::text::Buffer>>;

impl Job<'_> {
    /// Finds the matches and hands them to `take`, with whether they are the last.
    ///
    /// If `in_batches` allows it they come a part at a time, and otherwise all at once.
    #[inline]
    fn matches(&mut self, in_batches: bool, mut take: impl FnMut(&mut Scope<'_>, bool) -> Result<()>) -> Result<()> {
        let (may_batch, may_stop) = (self.state.allows(FastPaths::BATCHES), self.state.allows(FastPaths::EARLY_STOP));
        let State { limits, scratch, matches: list, random, matches_found, matches_dropped, taken, settings, .. } =
            &mut *self.state;
        let (text, rules, options, history) = (self.text, &self.prepared.rules[..], self.options, self.history);
        let stops_early =
            may_stop && options.unique.is_none() && !(options.count_from_left && self.prepared.runs_backward());
        let enough = options.limit(0).filter(|_| stops_early).map_or(usize::MAX, Limit::items_needed);
        let mut search = Search { prepared: self.prepared, options, limits, scratch, list, enough };
        let is_watched = self.audience.is_some();
        let mut give = |matches: &MatchList, random: &mut _, is_last| {
            let mut scope = Scope::new(text, matches, rules, history, random, limits, settings);
            (scope.cyclic, scope.replaced) = (options.cyclic, is_watched.then(Vec::new));
            let outcome = take(&mut scope, is_last);
            if let (Some((observer, program, id, text)), Some(replaced)) = (&mut self.audience, &scope.replaced) {
                observer(program, *id, &Event::Matched(Matches::new(text, matches, rules, replaced)));
            }
            outcome
        };
        if in_batches && may_batch && !is_watched && search.can_batch() {
            let count = search.run(text, Some(&mut |batch| give(batch, random, false)))?;
            *matches_found += count as u64;
            taken.extend((count > list.len()).then_some(FastPaths::BATCHES));
        } else {
            let count = search.run(text, None)?;
            *matches_found += count as u64;
            taken.extend((count >= enough).then_some(FastPaths::EARLY_STOP));
            search.select(text, |found| {
                if options.random_match {
                    random.keep_one(found);
                }
            })?;
            *matches_dropped += (count - list.found.len()) as u64;
        }
        give(list, random, true)
    }

    /// Finds all the matches, and makes the result from them.
    #[inline]
    fn with_all_matches<T: Default>(&mut self, mut make: impl FnMut(&mut Scope<'_>) -> Result<T>) -> Result<T> {
        let mut result = T::default();
        self.matches(false, |scope, _| make(scope).map(|made| result = made))?;
        Ok(result)
    }
}
