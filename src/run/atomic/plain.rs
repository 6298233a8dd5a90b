//! The commonest stage of all: an `R` with one pattern and no options that pick or reorder.
//!
//! A loop runs thousands of these on a short text, and most find nothing. So nothing is set up before the first match.

use crate::compile::Prepared;
use crate::diagnostic::Result;
use crate::run::find::Search;
use crate::run::resolve::Scope;
use crate::run::{FastPaths, Machine, State};
use crate::syntax::Options;
use crate::text::{Text, with_units};

/// On a longer text the set-up does not show, and there are better paths.
const SHORT_TEXT: usize = 4 << 10;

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
