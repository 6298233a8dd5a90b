//! Groups and the compound stages that run their inner stage on the whole text.

use std::sync::Arc;

use crate::compile::{Compiled, Template};
use crate::diagnostic::Result;
use crate::syntax::{Compound, Print, StageId};
use crate::text::{Buffer, LF, Span, Text, View};

use super::matches::Match;
use super::natural::{Natural, first_digits, is_negative};
use super::resolve::{Memo, Scope};
use super::{Event, LoopEnd, Machine};

/// When a loop ends.
#[derive(Clone, Copy)]
enum Until {
    Chance,
    Condition,
    Unchanged { allowed: Option<u64> },
    Rounds(u64),
}

impl Machine<'_> {
    /// Whether the stage's regex or string option occurs in the text, or with `^` does not. No option always occurs.
    pub(super) fn condition(&mut self, program: &Compiled, id: StageId, text: &Text) -> Result<bool> {
        let occurs = match &program.plans[id].matcher {
            Some(regex) => self.state.occurs(regex, text.view())?,
            None => true,
        };
        Ok(occurs != program.tree.stages[id].options.reverse)
    }

    fn toss(&mut self) -> bool {
        self.state.random.toss()
    }

    pub(super) fn group(
        &mut self,
        program: &Arc<Compiled>,
        id: StageId,
        members: &[StageId],
        text: Text,
    ) -> Result<Text> {
        let options = &program.tree.stages[id].options;
        let chosen = if options.random {
            self.state.random.index(members.len()).map_or(members, |index| &members[index..=index])
        } else if options.has_condition() {
            let (first, others) = members.split_at(members.len().min(1));
            if self.condition(program, id, &text)? { first } else { others }
        } else {
            members
        };
        chosen.iter().try_fold(text, |text, &member| self.stage(program, member, text))
    }

    pub(super) fn compound(
        &mut self,
        program: &Arc<Compiled>,
        id: StageId,
        compound: Compound,
        inner: StageId,
        text: Text,
    ) -> Result<Text> {
        let options = &program.tree.stages[id].options;
        match compound {
            Compound::Loop => self.repeat(program, id, inner, text),
            Compound::PerLine => self.per_line(program, id, inner, text),
            Compound::PerMatch => self.per_match(program, id, inner, text),
            Compound::Eval => self.eval(program, id, inner, text),
            Compound::Output(print) => self.output(program, id, print, inner, text),
            Compound::Conditional => {
                let runs = if options.random { self.toss() } else { self.condition(program, id, &text)? };
                if runs { self.stage(program, inner, text) } else { Ok(text) }
            }
            Compound::DryRun => {
                let result = self.stage(program, inner, text.clone())?;
                Ok(if options.has_condition() && self.condition(program, id, &result)? { result } else { text })
            }
        }
    }

    /// Evaluates a string option, with the whole text as the match.
    pub(super) fn argument(&mut self, template: &Template, text: &Text) -> Result<Buffer> {
        let mut out = self.state.buffer();
        let state = &mut *self.state;
        state.matches.reset(text.len(), false);
        state.matches.found.push(Match::bare(Span::new(0, text.len())), &state.limits)?;
        let mut scope = Scope {
            text: text.view(),
            matches: &state.matches,
            rules: &[],
            cyclic: false,
            history: &self.history,
            random: &mut state.random,
            limits: &state.limits,
            memo: Memo::default(),
            depth: 0,
        };
        scope.evaluate(template, 0, &mut out)?;
        Ok(out)
    }

    fn until(&mut self, program: &Compiled, id: StageId, text: &Text) -> Result<Until> {
        let options = &program.tree.stages[id].options;
        let (is_exact, count) = match (&program.plans[id].argument, options.limits.first()) {
            _ if options.random => return Ok(Until::Chance),
            _ if options.regex.is_some() => return Ok(Until::Condition),
            (Some(template), _) => {
                let value = self.argument(template, text)?;
                let digits = first_digits(value.view())?;
                (is_negative(value.view(), digits), Natural::from_digits(value.view().slice(digits)).saturated())
            }
            (None, Some(limit)) => (limit.last < 0, limit.last.unsigned_abs()),
            (None, None) => return Ok(Until::Unchanged { allowed: None }),
        };
        Ok(if is_exact { Until::Rounds(count) } else { Until::Unchanged { allowed: Some(count) } })
    }

    fn repeat(&mut self, program: &Arc<Compiled>, id: StageId, inner: StageId, mut text: Text) -> Result<Text> {
        let until = self.until(program, id, &text)?;
        let mut rounds = 0;
        let reason = loop {
            match until {
                Until::Chance if self.toss() => break LoopEnd::Chance,
                Until::Condition if !self.condition(program, id, &text)? => break LoopEnd::Condition,
                Until::Rounds(count) | Until::Unchanged { allowed: Some(count) } if rounds == count => {
                    break LoopEnd::CountReached;
                }
                _ => rounds += 1,
            }
            self.observe(program, id, Event::Round(rounds));
            if let Until::Unchanged { allowed } = until {
                let result = self.stage(program, inner, text.clone())?;
                if result == text {
                    break LoopEnd::Unchanged { allowed };
                }
                self.state.recycle(std::mem::replace(&mut text, result));
            } else {
                text = self.stage(program, inner, text)?;
            }
            self.state.limits.check_clock()?;
        };
        self.observe(program, id, Event::LoopEnded { rounds, reason });
        Ok(text)
    }

    fn output(
        &mut self,
        program: &Arc<Compiled>,
        id: StageId,
        print: Print,
        inner: StageId,
        text: Text,
    ) -> Result<Text> {
        if print == Print::Input {
            self.print(program, id, print, &text)?;
            return self.stage(program, inner, text);
        }
        let before = (print == Print::Change).then(|| text.clone());
        let result = self.stage(program, inner, text)?;
        if before.is_none_or(|before| before != result) {
            self.print(program, id, print, &result)?;
        }
        Ok(result)
    }

    fn print(&mut self, program: &Compiled, id: StageId, print: Print, text: &Text) -> Result<()> {
        let options = &program.tree.stages[id].options;
        if options.random && self.toss() {
            return Ok(());
        }
        let limits = &self.state.limits;
        match options.limit(0) {
            None => self.printer.print(text.view(), limits)?,
            Some(limit) => {
                let mut picked = Buffer::default();
                picked.try_append(text.view(), limits)?;
                picked.retain_tail(0, |index| limit.picks(index, text.len()), limits)?;
                self.printer.print(picked.view(), limits)?;
            }
        }
        match &options.string {
            Some(string) => self.printer.print(View::Wide(&string.text), limits),
            None if print == Print::Line => self.printer.print(View::Narrow(&[LF as u8]), limits),
            None => Ok(()),
        }
    }
}
