//! The regexes of an atomic stage, which are compiled when the stage first runs.

use std::sync::Arc;

use crate::diagnostic::{Error, Result};
use crate::limits::{Exceeded, MAX_GENERATED};
use crate::regex::{Detail, Direction, Flags, Pattern, Regex};
use crate::syntax::{Action, Anchoring, Kind, Overlap, RuleText, StageId};
use crate::text::{self, LF, Span, Text, View};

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

#[derive(Debug, Default)]
pub struct Prepared {
    pub rules: Vec<Rule>,
    pub mapping: Option<Arc<Mapping>>,
    /// A transliteration without a regex, so that its one match is the whole text.
    pub maps_everything: bool,
    /// There is one pattern, and it cannot tell a line on its own from a line in a text.
    pub stays_within_lines: bool,
    /// No template looks beyond its own match.
    pub is_self_contained: bool,
}

impl Prepared {
    #[inline]
    pub fn runs_backward(&self) -> bool {
        self.rules[0].regex.pattern.direction == Direction::Backward
    }
}

/// The text of a regex, and where it is written unless it is a default or comes from the input.
struct RegexText {
    units: Vec<u16>,
    place: Option<Span>,
}

impl Compiled {
    /// The regexes of an atomic stage without `:`.
    #[inline]
    pub fn prepared(&self, id: StageId, cache: &mut Cache) -> Result<&Prepared> {
        let slot = &self.plans[id].prepared;
        if let Some(prepared) = slot.get() {
            return Ok(prepared);
        }
        let (prepared, _) = self.prepare(id, None, cache)?;
        Ok(slot.get_or_init(|| prepared))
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
        let (mut prepared, mut replaced) = (Prepared::default(), Vec::new());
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
            let mut regex = self.regex_text(rule, place);
            if let Some(text) = replacement {
                replaced = std::mem::replace(&mut regex, RegexText { units: text.to_vec(), place: None }).units;
            }
            let all_groups = match template.all_groups {
                _ if crosses_rules => Some(Detail::Every),
                own => own.or(splits_at_groups.then_some(Detail::Last)),
            };
            let (pattern, offset) = anchored(regex.units, options.anchoring, plan.flags);
            let every_end = options.overlap == Some(Overlap::EverySubstring);
            let key = RegexKey { pattern, flags: plan.flags, columns: template.columns.clone(), all_groups, every_end };
            let locate = |error: Error| match regex.place {
                Some(place) => error.within(place, offset),
                None if replacement.is_some() => error.leaving_eval(&key.pattern).or_at(stage.span),
                None => error.within(stage.span, 0),
            };
            prepared.rules.push(Rule {
                regex: cache.regex(&key).map_err(locate)?,
                template: template.clone(),
                all_groups,
            });
        }
        prepared.stays_within_lines = matches!(&prepared.rules[..], [only] if only.regex.stays_within_lines);
        prepared.is_self_contained = plan.templates.iter().all(|template| !template.reads_surroundings);
        Ok((prepared, replaced))
    }

    fn regex_text(&self, rule: &RuleText, place: Span) -> RegexText {
        match rule.default_regex {
            Some(default) if place.is_empty() => RegexText { units: text::units(default), place: None },
            _ => RegexText { units: self.lines.text(place).to_vec(), place: Some(place) },
        }
    }
}

/// Wraps a pattern for `a` or `l`, and tells where it starts in the result.
///
/// The wrapping is textual, since programs rely on unbalanced parentheses breaking out of it.
pub fn anchored(pattern: Vec<u16>, anchoring: Option<Anchoring>, flags: Flags) -> (Vec<u16>, usize) {
    let (before, after) = match anchoring {
        None => return (pattern, 0),
        Some(Anchoring::Text) => (r"\A(?:", r")\z"),
        Some(Anchoring::Line) => ("(?m:^)(?:", ")(?m:$)"),
    };
    let end_of_comment = Pattern::ends_in_free_spacing(&pattern, flags).then_some(LF);
    (before.encode_utf16().chain(pattern).chain(end_of_comment).chain(after.encode_utf16()).collect(), before.len())
}
