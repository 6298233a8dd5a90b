//! Groups, and the compound stages that run their inner stage at most once, on the whole text.

use std::sync::Arc;

use crate::compile::{Compiled, Template};
use crate::diagnostic::Result;
use crate::syntax::{Compound, Print, StageId};
use crate::text::{Buffer, LF, Span, Text, View};

use super::Machine;
use super::matches::Match;
use super::resolve::Scope;

impl Machine<'_> {
    /// Whether the stage's regex or string option occurs in the text, or with `^` does not. No option always occurs.
    pub(super) fn condition(&mut self, program: &Compiled, id: StageId, text: &Text) -> Result<bool> {
        let occurs = match &program.plans[id].matcher {
            Some(regex) => self.state.occurs(regex, text.view()).map_err(|error| self.stopped_on(text, error))?,
            None => true,
        };
        Ok(occurs != program.tree.stages[id].options.reverse)
    }

    pub(super) fn group(&mut self, program: &Arc<Compiled>, id: StageId, text: Text) -> Result<Text> {
        let (options, members) = (&program.tree.stages[id].options, program.tree.stages[id].kind.children());
        let chosen = if options.random {
            self.state.random.index(members.len()).map_or(members, |index| &members[index..=index])
        } else if options.has_condition() {
            let (first, others) = members.split_at(members.len().min(1));
            if self.condition(program, id, &text)? { first } else { others }
        } else {
            members
        };
        self.sequence(program, chosen, text)
    }

    pub(super) fn compound(
        &mut self,
        program: &Arc<Compiled>,
        id: StageId,
        compound: Compound,
        text: Text,
    ) -> Result<Text> {
        let (options, inner) = (&program.tree.stages[id].options, program.tree.inner(id));
        match compound {
            Compound::Loop => self.repeat(program, id, text),
            Compound::PerLine => self.per_line(program, id, text),
            Compound::PerMatch => self.per_match(program, id, text),
            Compound::Eval => self.eval(program, id, text),
            Compound::Output(print) => self.output(program, id, print, text),
            Compound::Conditional => {
                let runs = if options.random { self.state.random.toss() } else { self.condition(program, id, &text)? };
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
        let mut scope = Scope::new(
            text.view(),
            &state.matches,
            &[],
            &self.history,
            &mut state.random,
            &state.limits,
            &state.settings,
        );
        scope.evaluate(template, 0, &mut out).map_err(|error| error.on_text(text.view(), text.len()))?;
        Ok(out)
    }

    fn output(&mut self, program: &Arc<Compiled>, id: StageId, print: Print, text: Text) -> Result<Text> {
        let inner = program.tree.inner(id);
        if print == Print::Input {
            self.print(program, id, print, &text).map_err(|error| self.stopped_on(&text, error))?;
            return self.stage(program, inner, text);
        }
        let before = (print == Print::Change).then(|| text.clone());
        let result = self.stage(program, inner, text)?;
        if before.is_none_or(|before| before != result) {
            self.print(program, id, print, &result).map_err(|error| self.stopped_on(&result, error))?;
        }
        Ok(result)
    }

    pub(super) fn print(&mut self, program: &Compiled, id: StageId, print: Print, text: &Text) -> Result<()> {
        let options = &program.tree.stages[id].options;
        if options.random && self.state.random.toss() {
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
