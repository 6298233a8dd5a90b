//! The regexes of an atomic stage, which are compiled when the stage first runs.

use std::ops::Range;
use std::sync::Arc;

use crate::analysis::conduct::Conduct;
use crate::analysis::regex::{self, RegexText};
use crate::diagnostic::{Error, Problem, Result};
use crate::limits::{Exceeded, MAX_GENERATED};
use crate::regex::{Detail, Direction, Regex, SyntaxErrorKind};
use crate::syntax::{Action, Kind, StageId};
use crate::text::{Text, View};

use super::cache::RegexKey;
use super::{Cache, Compiled, Mapping, Template};

/// A pattern and its substitution.
#[derive(Debug)]
pub struct Rule {
    /// It records the template's columns, and then one for each group if `all_groups` is set.
    pub regex: Arc<Regex>,
    pub template: Arc<Template>,
    pub all_groups: Option<Detail>,
}

impl Rule {
    /// The columns that come after those under [`Cache::records_groups`]: every capture of each group but group 0.
    pub fn columns_of_all_captures(&self) -> Range<usize> {
        let groups = self.regex.pattern.groups.numbers().len() - 1;
        let first = self.template.columns.len() + self.all_groups.map_or(0, |_| groups);
        first..first + groups
    }
}

#[derive(Debug, Default)]
pub struct Prepared {
    pub rules: Vec<Rule>,
    pub mapping: Option<Arc<Mapping>>,
    /// A transliteration without a regex, so that its one match is the whole text.
    pub maps_everything: bool,
    /// There is one pattern, and it cannot tell a line on its own from a line in a text.
    pub stays_within_lines: bool,
    /// The stage's, at hand for the executor.
    pub conduct: Conduct,
    /// An `R` that puts the whole value of each match of one forward scan in that match's place.
    pub replaces_plainly: bool,
}

impl Prepared {
    #[inline]
    pub fn runs_backward(&self) -> bool {
        self.rules[0].regex.pattern.direction == Direction::Backward
    }
}

impl Compiled {
    /// The regexes of an atomic stage without `:`.
    #[inline]
    pub fn prepared(&self, id: StageId, cache: &mut Cache) -> Result<&Prepared> {
        let slot = &self.plans[id].prepared[usize::from(cache.records_groups)];
        if let Some(prepared) = slot.get() {
            return Ok(prepared);
        }
        let (prepared, _) = self.prepare(id, None, cache)?;
        Ok(slot.get_or_init(|| prepared))
    }

    /// The same, if the stage has run before in a run that did not record all groups.
    #[inline(always)]
    pub fn already_prepared(&self, id: StageId) -> Option<&Prepared> {
        self.plans[id].prepared[0].get()
    }

    /// Fails if a group has the name of an argument. That is the caller's mistake, so it does not wait for the run.
    pub fn check_arguments(&self) -> Result<()> {
        if self.lines.arguments.is_empty() {
            return Ok(());
        }
        let is_clash = |error: &Error| matches!(error.problem(), Problem::Regex(SyntaxErrorKind::CapturesArgument));
        self.pattern_errors().find(is_clash).map_or(Ok(()), Err)
    }

    /// The mistakes in patterns that the stages would find when they first ran.
    pub fn pattern_errors(&self) -> impl Iterator<Item = Error> {
        self.tree.stages.iter().zip(&self.plans).flat_map(|(stage, plan)| {
            let in_regexes = regex::patterns(&self.lines, stage, plan.flags).filter_map(Result::err);
            regex::error_in_sets(&self.lines, stage).into_iter().chain(in_regexes)
        })
    }

    /// For a stage with `:`, the working text as its regex, and the text to run that on.
    pub fn prepared_with(&self, id: StageId, text: View<'_>, cache: &mut Cache) -> Result<(Prepared, Text)> {
        if text.len() > MAX_GENERATED {
            return Err(Exceeded::Generated.into());
        }
        let (prepared, written) = self.prepare(id, Some(text), cache)?;
        Ok((prepared, View::Wide(&written).into()))
    }

    /// Also returns the regex that `replacement` took the place of.
    fn prepare(&self, id: StageId, replacement: Option<View<'_>>, cache: &mut Cache) -> Result<(Prepared, Vec<u16>)> {
        let (stage, plan) = (&self.tree.stages[id], &self.plans[id]);
        let (mut prepared, mut replaced) = (Prepared { conduct: plan.conduct, ..Prepared::default() }, Vec::new());
        let Kind::Atomic(action, rules) = &stage.kind else { return Ok((prepared, replaced)) };
        let options = &stage.options;
        let crosses_rules = rules.len() > 1 && plan.templates.iter().any(|template| template.reads_other_groups);
        let splits_at_groups = *action == Action::Split && !options.omit_groups;

        for (rule, template) in rules.iter().zip(&plan.templates) {
            let mut place = rule.pattern;
            if action.transliterates() && prepared.rules.is_empty() {
                let mapping = cache.mapping(self.lines.text(place), self.lines.dialect)?;
                place.start += mapping.sets.regex_start as u32;
                prepared.mapping = Some(mapping);
                prepared.maps_everything = place.is_empty() && rules.len() == 1 && replacement.is_none();
            }
            let mut regex = RegexText::new(&self.lines, rule, place);
            if let Some(text) = replacement {
                replaced = std::mem::replace(&mut regex, RegexText { units: text.to_vec(), place: None }).units;
            }
            let all_groups = match template.all_groups {
                _ if crosses_rules => Some(Detail::Every),
                own => own.or(splits_at_groups.then_some(Detail::Last)),
            };
            let place = regex.place;
            let (regex, offset) = regex.assemble(options, plan.flags, &self.lines.arguments);
            let key = RegexKey { regex, columns: template.columns.clone(), all_groups };
            let locate = |error: Error| match place {
                Some(place) => error.within(place, offset),
                None if replacement.is_some() => error.leaving_eval(&key.regex.units).or_at(stage.span),
                None => error.within(stage.span, 0),
            };
            let regex = cache.regex(&key, &self.lines).map_err(locate)?;
            prepared.rules.push(Rule { regex, template: template.clone(), all_groups });
        }
        prepared.stays_within_lines = matches!(&prepared.rules[..], [only] if only.regex.stays_within_lines);
        prepared.replaces_plainly = *action == Action::Replace && plan.conduct.is_plain() && !prepared.runs_backward();
        Ok((prepared, replaced))
    }
}
