//! The commonest stage of all: an `R` with one pattern and no options that pick or reorder.
//!
//! A loop runs thousands of these on a short text, and most find nothing. So nothing is set up before the first match.

use crate::compile::{Compiled, Prepared};
use crate::diagnostic::Result;
use crate::limits::MAX_TOTAL_NESTING;
use crate::run::find::Search;
use crate::run::resolve::Scope;
use crate::run::{FastPaths, Machine, State};
use crate::syntax::{Options, StageId};
use crate::text::{Text, with_units};

/// On a longer text the set-up does not show, and there are better paths.
const SHORT_TEXT: usize = 4 << 10;
/// In a longer text, to look for a literal twice would cost more than setting up the search.
const SHORTEST_SEARCHED: usize = 1 << 10;

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn may_replace_plainly(&self, prepared: &Prepared, text: &Text) -> bool {
        prepared.replaces_plainly
            && text.len() < SHORT_TEXT
            && self.state.allows(FastPaths::PLAIN_REPLACE)
            && self.observer.is_none()
            && self.elided.is_none()
            && (text.len() < self.state.settings.thresholds.vector_len
                || prepared.rules[0].regex.fixed_width().is_none())
    }

    /// Passes such a stage at once, if the text lacks a literal that it needs. False if the stage has to run.
    #[inline(always)]
    pub(in crate::run) fn pass_idle_stage(&mut self, program: &Compiled, id: StageId, text: &Text) -> Result<bool> {
        let Some(prepared) = program.already_prepared(id).filter(|prepared| prepared.replaces_plainly) else {
            return Ok(false);
        };
        let is_idle = text.len() < SHORTEST_SEARCHED
            && self.state.allows(FastPaths::IDLE_STAGES)
            && self.observer.is_none()
            && self.depth < MAX_TOTAL_NESTING
            && program.history.is_empty()
            && with_units!(text.view(), |units| prepared.rules[0].regex.rules_out(units));
        if is_idle {
            let stage = &program.tree.stages[id];
            self.state.taken |= FastPaths::IDLE_STAGES;
            let counted = self.state.count_step(stage).and_then(|()| self.state.limits.check_clock());
            counted.map_err(|limit| self.stopped_on(text, limit).or_at(stage.span))?;
        }
        Ok(is_idle)
    }

    #[inline(always)]
    pub(super) fn replace_plainly(&mut self, prepared: &Prepared, options: &Options, text: Text) -> Result<Text> {
        let State { limits, scratch, matches: list, .. } = &mut *self.state;
        list.reset(text.len(), false);
        let mut search = Search { prepared, options, limits, scratch, list, enough: usize::MAX };
        match with_units!(text.view(), |units| search.one_pattern(&prepared.rules[0].regex, units, None)) {
            Err(error) => Err(self.stopped_on(&text, error)),
            Ok(0) => Ok(text),
            Ok(_) => self.splice_matches(prepared, options, text),
        }
    }

    fn splice_matches(&mut self, prepared: &Prepared, options: &Options, text: Text) -> Result<Text> {
        let mut out = self.state.buffer();
        self.state.taken |= FastPaths::PLAIN_REPLACE;
        let State { limits, matches, random, matches_found, settings, .. } = &mut *self.state;
        *matches_found += matches.len() as u64;
        let mut scope = Scope::new(text.view(), matches, &prepared.rules, &self.history, random, limits, settings);
        scope.cyclic = options.cyclic;
        let spliced =
            scope.splice(true, &mut out, |scope, index, out| scope.evaluate(&prepared.rules[0].template, index, out));
        spliced.map_err(|error| error.on_text(text.view(), text.len()))?;
        limits.check_text(out.len())?;
        matches.release();
        Ok(self.state.supersede(text, out))
    }
}
