//! The values of all the matches, for the stages that compare or reorder them.

use crate::diagnostic::Result;
use crate::limits::BudgetVec;
use crate::run::Matches;
use crate::run::resolve::Scope;
use crate::syntax::Limit;
use crate::text::{Buffer, Span, View};

pub struct Values<'a> {
    /// The text that the spans lie in: the working text itself, if each value is its match.
    built: Result<Buffer, View<'a>>,
    pub spans: BudgetVec<Span>,
}

impl<'a> Values<'a> {
    /// `characters` picks what is kept of each value.
    pub fn new(scope: &mut Scope<'a>, characters: Option<Limit>) -> Result<Self> {
        if characters.is_none() && scope.rules.iter().all(|rule| rule.template.is_identity()) {
            let spans = BudgetVec::collect(scope.matches.spans(), scope.limits)?;
            return Ok(Self { built: Err(scope.text), spans });
        }
        let mut built = Buffer::default();
        let mut spans = BudgetVec::default();
        spans.reserve(scope.matches.len(), scope.limits)?;
        for index in 0..scope.matches.len() {
            let start = built.len();
            scope.append_picked(index, characters, &mut built)?;
            spans.push(Span::new(start, built.len()), scope.limits)?;
        }
        Ok(Self { built: Ok(built), spans })
    }

    pub fn text(&self) -> View<'_> {
        self.built.as_ref().map_or_else(|&text| text, Buffer::view)
    }
}

impl Scope<'_> {
    /// Appends those characters of a match's value that the limit picks.
    #[inline(always)]
    pub(super) fn append_picked(&mut self, index: usize, characters: Option<Limit>, out: &mut Buffer) -> Result<()> {
        let start = out.len();
        self.append_value(index, out)?;
        if let Some(limit) = characters {
            let len = out.len() - start;
            out.retain_tail(start, |index| limit.picks(index, len), self.limits)?;
            self.limits.check_clock()?;
        }
        Ok(())
    }

    /// Appends the separators, and between them whatever `item` appends for each match.
    #[inline(always)]
    pub(super) fn splice(
        &mut self,
        is_last: bool,
        out: &mut Buffer,
        mut item: impl FnMut(&mut Self, usize, &mut Buffer) -> Result<()>,
    ) -> Result<()> {
        let matches = self.matches;
        if out.len() == 0 {
            out.prepare_for(self.text, self.limits);
        }
        for index in 0..matches.len() {
            self.limits.check_clock_at(index)?;
            out.try_append_part(self.text, matches.separator(index).span, self.limits)?;
            let start = out.len();
            item(self, index, out)?;
            self.limits.check_text(out.len())?;
            if let Some(replaced) = self.replaced.as_mut().filter(|_| index < Matches::MOST_SEEN) {
                replaced.push(Span::new(start, out.len()));
            }
        }
        if is_last {
            out.try_append_part(self.text, matches.separator(matches.len()).span, self.limits)?;
        }
        Ok(())
    }
}
