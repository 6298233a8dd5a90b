//! The stages that give a list or a count: `L`, `I`, `S` and `C`.

use crate::diagnostic::Result;
use crate::limits::{BudgetVec, Limits, Store};
use crate::run::distinct::drop_repeats;
use crate::run::matches::keep_picked;
use crate::run::resolve::Scope;
use crate::syntax::{Keep, Limit, Options};
use crate::text::{Buffer, LF, Span, View};

use super::values::Values;
use super::{Job, Outcome};

/// Joins items with the prefix, separator and suffix that a stage's options give.
pub(super) struct List<'a> {
    options: &'a Options,
    out: Buffer,
    is_empty: bool,
}

impl List<'_> {
    /// The text, ready for the next item to be appended.
    #[inline]
    pub fn next_item(&mut self, limits: &Limits) -> Result<&mut Buffer> {
        match &self.options.separator {
            _ if std::mem::take(&mut self.is_empty) => {}
            Some(separator) => self.out.try_append(View::Wide(separator), limits)?,
            None => self.out.try_push(LF, limits)?,
        }
        limits.check_text(self.out.len())?;
        Ok(&mut self.out)
    }

    #[inline]
    pub fn add(&mut self, text: View<'_>, span: Span, limits: &Limits) -> Result<()> {
        Ok(self.next_item(limits)?.try_append_part(text, span, limits)?)
    }
}

impl<'a> Job<'a> {
    pub(super) fn begin_list(&mut self) -> List<'a> {
        let mut out = self.state.buffer();
        out.append(self.options.prefix.as_deref().map_or(View::EMPTY, View::Wide));
        List { options: self.options, out, is_empty: true }
    }

    pub(super) fn end_list(&mut self, mut list: List<'_>) -> Outcome {
        if let Some(suffix) = &self.options.suffix {
            list.out.try_append(View::Wide(suffix), &self.state.limits)?;
        }
        self.state.list_was_empty = list.is_empty;
        Ok(Some(list.out))
    }

    pub(super) fn count(&mut self) -> Outcome {
        let options = self.options;
        let mut count = 0;
        if options.distinct_values {
            count = self.with_all_matches(|scope| Ok(listed_values(scope, options, false)?.spans.len()))?;
        } else if let Some(all) = self.count_by_vectors()? {
            count = all;
        } else {
            self.matches(true, |scope, _| {
                count += scope.matches.len();
                Ok(())
            })?;
        }
        for &(part, copies) in self.elided.take().iter().flat_map(|elided| elided.copies.iter()) {
            count += copies * self.state.occurrences(&self.prepared.rules[0].regex, self.text.slice(part))?.len();
        }
        let mut out = self.state.buffer();
        out.append_number(count);
        Ok(Some(out))
    }

    pub(super) fn list(&mut self) -> Outcome {
        let (options, reverse) = (self.options, self.reverse);
        let in_order = !reverse && !options.distinct_values;
        let mut list = self.begin_list();
        self.matches(in_order, |scope, _| {
            if in_order {
                let characters = options.limit(1);
                return (0..scope.matches.len())
                    .try_for_each(|index| scope.append_picked(index, characters, list.next_item(scope.limits)?));
            }
            let values = listed_values(scope, options, reverse)?;
            values.spans.iter().try_for_each(|&span| list.add(values.text(), span, scope.limits))
        })?;
        self.end_list(list)
    }

    pub(super) fn positions(&mut self) -> Outcome {
        let ends = self.reverse;
        let mut list = self.begin_list();
        self.matches(true, |scope, _| {
            let mut positions = scope.matches.spans().map(|span| if ends { span.end } else { span.start });
            positions.try_for_each(|position| list.next_item(scope.limits).map(|out| out.append_number(position)))
        })?;
        self.end_list(list)
    }

    pub(super) fn split(&mut self) -> Outcome {
        let options = self.options;
        let groups = options.limit(2).unwrap_or(Limit::ALL);
        let mut items = BudgetVec::default();
        self.matches(true, |scope, is_last| {
            let matches = scope.matches;
            for index in 0..matches.len() + usize::from(is_last) {
                items.extend(
                    Some(matches.separator(index).span).filter(|span| !(options.omit_empty && span.is_empty())),
                    scope.limits,
                )?;
                let Some(found) = (index < matches.len()).then(|| matches.get(index)) else { break };
                let Some(rule) = found.rule().filter(|_| !options.omit_groups) else { continue };
                let declared = &scope.rules[rule].regex.pattern.groups;
                let is_picked = |number: u32| groups.picks(number as usize - 1, declared.highest_number() as usize);
                let values = declared.numbers()[1..].iter().zip(scope.groups(found));
                items
                    .extend(values.filter_map(|(&number, value)| value.filter(|_| is_picked(number))), scope.limits)?;
            }
            Ok(scope.limits.check_size(Store::Matches, items.len() / 2)?)
        })?;
        self.pick(&mut items)?;
        self.list_spans(items)
    }

    /// Applies the second limit and `?`.
    pub(super) fn pick<T>(&mut self, items: &mut BudgetVec<T>) -> Result<()> {
        keep_picked(items, self.options.limit(1), &self.state.limits)?;
        if self.options.random {
            self.state.random.keep_one(items);
        }
        Ok(())
    }

    /// Lists parts of the text, with `^` in reverse order.
    pub(super) fn list_spans(&mut self, mut items: BudgetVec<Span>) -> Outcome {
        if self.reverse {
            items.reverse();
        }
        let mut list = self.begin_list();
        items.iter().try_for_each(|&span| list.add(self.text, span, &self.state.limits))?;
        self.end_list(list)
    }
}

fn listed_values<'a>(scope: &mut Scope<'a>, options: &Options, reverse: bool) -> Result<Values<'a>> {
    let mut values = Values::new(scope, options.limit(1))?;
    let mut spans = std::mem::take(&mut values.spans);
    if reverse {
        spans.reverse();
    }
    if options.distinct_values {
        drop_repeats(&mut spans, |&span| span, values.text(), Keep::First, scope.limits)?;
    }
    values.spans = spans;
    Ok(values)
}
