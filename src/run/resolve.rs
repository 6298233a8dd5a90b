//! The value of a reference, for one match.

use std::ops::Range;

use crate::compile::Rule;
use crate::diagnostic::{Problem, Result};
use crate::limits::Limits;
use crate::regex::{Detail, GroupName};
use crate::syntax::{Aspect, Context, Part, Reference, Subject};
use crate::text::{LF, Span, View, scan, with_units};

use super::Settings;
use super::history::History;
use super::matches::{Match, MatchList};
use super::random::Random;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// Empty, even if its length is asked for.
    Missing,
    /// The same, because the pattern has no such group.
    Absent,
    Text(View<'a>),
    /// Two texts with an LF between them.
    Joined(View<'a>, View<'a>),
    /// These parts of a text, one after the other.
    Parts(View<'a>, &'a [Span]),
    Number(usize),
}

impl Value<'_> {
    #[inline]
    pub fn len(self) -> Option<usize> {
        match self {
            Self::Missing | Self::Absent => None,
            Self::Text(text) => Some(text.len()),
            Self::Joined(first, second) => Some(first.len() + 1 + second.len()),
            Self::Parts(_, parts) => Some(parts.iter().map(|part| part.len()).fold(0, usize::saturating_add)),
            Self::Number(number) => Some(number.checked_ilog10().unwrap_or(0) as usize + 1),
        }
    }
}

/// Everything that a substitution can refer to.
pub struct Scope<'a> {
    pub text: View<'a>,
    pub matches: &'a MatchList,
    pub rules: &'a [Rule],
    pub cyclic: bool,
    pub history: &'a History,
    pub random: &'a mut Random,
    pub limits: &'a Limits,
    pub settings: &'a Settings,
    pub memo: Memo,
    pub depth: usize,
    /// For an observer: where each match has been replaced.
    pub replaced: Option<Vec<Span>>,
}

/// What one match's references leave for the next, so that all of them together take linear time.
#[derive(Default)]
pub struct Memo {
    /// The lines in which the latest start and end of a match lay.
    lines: [Option<Span>; 2],
    counts: Vec<RunningCount>,
}

/// How many captures a group has in the matches, or in the separators, for `$:1` and `$;1`.
struct RunningCount {
    name: GroupName,
    of_separators: bool,
    total: usize,
    place: usize,
    before_place: usize,
}

impl<'a> Scope<'a> {
    #[inline]
    pub fn new(
        text: View<'a>,
        matches: &'a MatchList,
        rules: &'a [Rule],
        history: &'a History,
        random: &'a mut Random,
        limits: &'a Limits,
        settings: &'a Settings,
    ) -> Self {
        let memo = Memo::default();
        Self { text, matches, rules, cyclic: false, history, random, limits, settings, memo, depth: 0, replaced: None }
    }

    /// `column` is where the match's own pattern recorded the group, if the reference is written out.
    #[inline]
    pub fn resolve(&mut self, reference: &Reference, column: Option<usize>, index: usize) -> Result<Value<'a>> {
        let value = self.part(reference, column, index)?;
        Ok(if reference.length { value.len().map_or(value, Value::Number) } else { value })
    }

    /// The same for a reference to an argument, which has one capture in every match.
    pub fn argument(&mut self, reference: &Reference, value: View<'a>, index: usize) -> Result<Value<'a>> {
        let mut place = |part| self.part(&Reference { part, ..*reference }, None, index);
        let value = match (place(Part::Index)?, &reference.part) {
            (before @ Value::Missing, _) | (before, Part::Group(_, Aspect::CountBefore)) => before,
            (_, Part::Group(_, Aspect::CountAfter)) => place(Part::IndexFromRight)?,
            (_, Part::Group(_, Aspect::Count)) => Value::Number(1),
            _ => Value::Text(value),
        };
        Ok(if reference.length { value.len().map_or(value, Value::Number) } else { value })
    }

    fn part(&mut self, reference: &Reference, column: Option<usize>, index: usize) -> Result<Value<'a>> {
        let count = self.matches.len();
        // The match or separator, its index, and the last index of its kind.
        let (subject, place, last) = match reference.subject {
            Subject::This => (self.matches.get(index), index, count - 1),
            Subject::LeftSeparator => (self.matches.separator(index), index, count),
            Subject::RightSeparator => (self.matches.separator(index + 1), index + 1, count),
            Subject::Previous if index == 0 && !self.cyclic => return Ok(Value::Missing),
            Subject::Next if index + 1 == count && !self.cyclic => return Ok(Value::Missing),
            neighbour => {
                let place = (if neighbour == Subject::Next { index + 1 } else { index + count - 1 }) % count;
                (self.matches.get(place), place, count - 1)
            }
        };
        Ok(match reference.part {
            Part::Match => self.slice(Some(subject.span)),
            Part::Group(ref name, aspect @ (Aspect::CountBefore | Aspect::CountAfter)) => {
                let of_separators = matches!(reference.subject, Subject::LeftSeparator | Subject::RightSeparator);
                self.count_in_others(name, aspect, (of_separators, place), (column, index))?
            }
            Part::Group(ref name, aspect) => self.group_of(subject, name, aspect, (column, index)),
            Part::LastGroup(aspect) => match (self.group_cells(subject).len(), aspect) {
                (0, Aspect::Count) => Value::Number(1),
                (0, _) => self.slice(Some(subject.span)),
                (groups, _) => match self.group_by_name(subject, &GroupName::Number(groups as u32), aspect) {
                    Value::Absent if aspect == Aspect::Count => Value::Number(0),
                    value => value,
                },
            },
            Part::GroupCount => Value::Number(self.groups(subject).flatten().count()),
            Part::RandomGroup => {
                let chosen = self.random.index(self.group_cells(subject).len());
                self.slice(chosen.and_then(|chosen| self.groups(subject).nth(chosen)?))
            }
            Part::Index => Value::Number(place),
            Part::IndexFromRight => Value::Number(last - place),
            Part::Context { context, within_line } => self.context(subject.span, context, within_line),
            Part::History(lookback) => {
                self.history.get(lookback).map_or(Value::Missing, |text| Value::Text(text.view()))
            }
            Part::ForeignNumber => return Err(Problem::ForeignDigit.into()),
        })
    }

    /// `reader` is the reference's column, and the match whose substitution it stands in.
    #[inline]
    fn group_of(
        &mut self,
        found: Match,
        name: &GroupName,
        aspect: Aspect,
        reader: (Option<usize>, usize),
    ) -> Value<'a> {
        let (column, index) = reader;
        // All the patterns of a stage with `=` share one substitution, and so its columns.
        let has_column = self.matches.get(index).rule().is_none_or(|own| Some(own) == found.rule());
        match column.filter(|_| has_column && found.rule().is_some()) {
            Some(column) => self.group(found.first_cell as usize + column, aspect.detail(), aspect),
            None => self.group_by_name(found, name, aspect),
        }
    }

    /// A group's captures in all the matches or separators before or after the one at `place`.
    #[cold]
    fn count_in_others(
        &mut self,
        name: &GroupName,
        aspect: Aspect,
        (of_separators, place): (bool, usize),
        reader: (Option<usize>, usize),
    ) -> Result<Value<'a>> {
        if self.rules.iter().all(|rule| rule.regex.pattern.groups.slot(name).is_none()) {
            return Ok(Value::Absent);
        }
        let matches = self.matches;
        let count_in = |scope: &mut Self, places: Range<usize>| {
            scope.limits.check_clock()?;
            let found = places.map(|place| if of_separators { matches.separator(place) } else { matches.get(place) });
            let count = |found| match scope.group_of(found, name, Aspect::Count, reader) {
                Value::Number(count) => count,
                _ => 0,
            };
            Result::<usize>::Ok(found.map(count).sum())
        };
        let known = self.memo.counts.iter().position(|it| it.name == *name && it.of_separators == of_separators);
        let mut running = match known {
            Some(known) => self.memo.counts.swap_remove(known),
            None => {
                let total = count_in(self, 0..matches.len() + usize::from(of_separators))?;
                RunningCount { name: name.clone(), of_separators, total, place: 0, before_place: 0 }
            }
        };
        running.before_place += count_in(self, running.place..place)?;
        running.before_place -= count_in(self, place..running.place)?;
        running.place = place;
        let count = match aspect {
            Aspect::CountBefore => running.before_place,
            _ => running.total - running.before_place - count_in(self, place..place + 1)?,
        };
        self.memo.counts.push(running);
        Ok(Value::Number(count))
    }

    #[inline]
    fn slice(&self, span: Option<Span>) -> Value<'a> {
        span.map_or(Value::Missing, |span| Value::Text(self.text.slice(span)))
    }

    /// The cells of all the match's groups but group 0, if its rule records all.
    fn group_cells(&self, found: Match) -> Range<usize> {
        let Some(rule) = found.rule().map(|rule| &self.rules[rule]).filter(|rule| rule.all_groups.is_some()) else {
            return 0..0;
        };
        let first = found.first_cell as usize + rule.template.columns.len();
        first..first + rule.regex.pattern.groups.numbers().len() - 1
    }

    /// The values of all the match's groups but group 0, if its rule records all.
    pub fn groups(&self, found: Match) -> impl Iterator<Item = Option<Span>> + use<'a> {
        let detail = found.rule().and_then(|rule| self.rules[rule].all_groups).unwrap_or(Detail::Last);
        let records = &self.matches.records;
        self.group_cells(found).map(move |cell| records.last(cell, detail))
    }

    fn group_by_name(&mut self, found: Match, name: &GroupName, aspect: Aspect) -> Value<'a> {
        let rule = found.rule().map(|rule| &self.rules[rule]);
        let cell =
            rule.and_then(|rule| self.group_cells(found).nth(rule.regex.pattern.groups.slot(name)?.checked_sub(1)?));
        cell.zip(rule.and_then(|rule| rule.all_groups))
            .map_or(Value::Absent, |(cell, detail)| self.group(cell, detail, aspect))
    }

    #[inline]
    fn group(&mut self, cell: usize, detail: Detail, aspect: Aspect) -> Value<'a> {
        let records = &self.matches.records;
        let Some(count) = records.count(cell) else { return Value::Absent };
        match aspect {
            Aspect::Text => self.slice(records.last(cell, detail)),
            Aspect::Count | Aspect::CountBefore | Aspect::CountAfter => Value::Number(count),
            Aspect::Captures => Value::Parts(self.text, records.every(cell)),
            Aspect::RandomCapture => {
                let chosen = self.random.index(count);
                self.slice(chosen.map(|chosen| records.every(cell)[chosen]))
            }
        }
    }

    fn context(&mut self, span: Span, context: Context, within_line: bool) -> Value<'a> {
        let text = self.text;
        let mut bounds = Span::new(0, text.len());
        if within_line {
            bounds = Span { start: self.line_at(span.start(), 0).start, end: self.line_at(span.end(), 1).end };
        }
        let before = text.slice(Span { start: bounds.start, end: span.start });
        let after = text.slice(Span { start: span.end, end: bounds.end });
        let starts_at_lf = span.start() < text.len() && text.at(span.start()) == LF;
        Value::Text(match context {
            Context::Before => before,
            Context::After => after,
            Context::AfterThenBefore => return Value::Joined(after, before),
            Context::WholeAfterLf if starts_at_lf && !span.is_empty() => {
                text.slice(Span { start: span.start + 1, ..bounds })
            }
            Context::WholeAfterLf if starts_at_lf && span.start() + 1 == text.len() => View::EMPTY,
            Context::Whole | Context::WholeAfterLf => text.slice(bounds),
        })
    }

    fn line_at(&mut self, position: usize, side: usize) -> Span {
        let known = self.memo.lines[side].filter(|line| (line.start()..=line.end()).contains(&position));
        *self.memo.lines[side]
            .insert(known.unwrap_or_else(|| with_units!(self.text, |units| scan::line_around(units, position))))
    }
}
