//! Runs a program's first stage on the UTF-8 of a long input, since checking, copying and widening that would cost more
//! than most searches do.
//!
//! It serves the stages that keep only a count or parts of the text, and tries three ways in turn:
//!
//! | if | the stage searches |
//! |---|---|
//! | its regex can be spelt in bytes | the bytes as they are, and only its result is decoded |
//! | the input is ASCII | the bytes as they are |
//! | its regex needs one of a few literals | the decoded parts around those |

use std::sync::Arc;

use crate::analysis::conduct::Twists;
use crate::compile::{Compiled, Piece, Prepared, Rule};
use crate::diagnostic::{Error, Result, SHOWN_TEXT};
use crate::syntax::{Action, Kind, Print, StageId};
use crate::text::{self, Buffer, Text, View, codec};

use super::{FastPaths, Machine};

/// Bytes that are checked between two looks at the clock.
const BLOCK: usize = 4 << 20;

/// A stage that can take undecoded text.
#[derive(Clone, Copy)]
pub struct Reader<'p> {
    pub id: StageId,
    action: Action,
    prepared: &'p Prepared,
}

impl Reader<'_> {
    /// Whether it takes any text as it is.
    pub fn is_spelt(self) -> bool {
        self.spelt_rule().is_some()
    }

    fn spelt_rule(self) -> Option<Rule> {
        let Rule { regex, template, all_groups } = &self.prepared.rules[0];
        // A substitution could count units, or bring in text of its own.
        let regex = regex
            .for_utf8()
            .filter(|_| self.action != Action::List || matches!(template.pieces[..], [Piece::Match]))?;
        Some(Rule { regex: regex.clone(), template: template.clone(), all_groups: *all_groups })
    }
}

/// Tells an error the working text, of which only the start is decoded.
#[cold]
fn stopped_on(bytes: &[u8], error: Error) -> Error {
    let start = text::units(&String::from_utf8_lossy(&bytes[..bytes.len().min(4 * SHOWN_TEXT)]));
    let len = bytes.iter().map(|&byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum();
    error.on_text(View::Wide(&start), len)
}

impl Machine<'_> {
    pub(super) fn reader<'p>(&mut self, program: &'p Compiled, id: StageId) -> Option<Reader<'p>> {
        use Action::{AntiGrep, Count, Grep, List, Split};
        let Kind::Atomic(action @ (Count | List | Grep | AntiGrep | Split), _) = program.tree.stages[id].kind else {
            return None;
        };
        let conduct = program.plans[id].conduct;
        let is_fit = conduct.is_plain_but(Twists::EACH_LINE)
            && conduct.effects.is_empty()
            && self.state.allows(FastPaths::UNDECODED);
        Some(Reader { id, action, prepared: is_fit.then(|| program.prepared(id, &mut self.state.cache))?.ok()? })
    }

    /// The program's first stage, if nothing but printing its result lies around it.
    pub(super) fn first_reader<'p>(&mut self, program: &'p Compiled) -> Option<Reader<'p>> {
        let first = *program.tree.top.first().filter(|_| program.history.is_empty())?;
        match program.bare_output(first) {
            Some((Print::Result | Print::Line, inner)) => self.reader(program, inner),
            _ => self.reader(program, first),
        }
    }

    /// Runs the rest of a program whose first reader has given this.
    pub(super) fn run_after_reader(mut self, program: &Arc<Compiled>, result: Text) -> Result<()> {
        let (first, later) = (program.tree.top[0], &program.tree.top[1..]);
        let printed =
            program.bare_output(first).map_or(Ok(()), |(print, _)| self.print(program, first, print, &result));
        let printed = printed.map_err(|error| self.stopped_on(&result, error).or_at(program.tree.stages[first].span));
        let outcome = printed.and_then(|()| self.sequence(program, later, result)).map(|text| self.state.recycle(text));
        outcome.and(self.finish())
    }

    /// The stage's result, unless the bytes have to be decoded first.
    pub(super) fn read_undecoded(
        &mut self,
        program: &Compiled,
        reader: Reader<'_>,
        bytes: &[u8],
    ) -> Result<Option<Text>> {
        if bytes.len() > self.state.limits.max_size {
            return Ok(None);
        }
        let outer = self.publish(reader.id);
        let result = self.search_undecoded(program, reader, bytes);
        let result = result.map_err(|error| stopped_on(bytes, error).or_at(program.tree.stages[reader.id].span))?;
        self.publish(outer);
        Ok(result.map(Text::from))
    }

    fn search_undecoded(&mut self, program: &Compiled, reader: Reader<'_>, bytes: &[u8]) -> Result<Option<Buffer>> {
        let (Reader { id, action, prepared }, limits) = (reader, &self.state.limits.clone());
        let stage = (program, id, action);
        if let Some(rule) = reader.spelt_rule() {
            self.state.taken |= FastPaths::UNDECODED;
            let spelt = Prepared { rules: vec![rule], mapping: None, ..*prepared };
            return Ok(Some(match self.run_job(stage, &spelt, View::Narrow(bytes), None)? {
                Some(Buffer::Narrow(result)) => codec::from_utf8(result, limits)?,
                Some(Buffer::Wide(_)) => return Ok(None),
                None => codec::convert(bytes, limits)?,
            }));
        }
        let mut blocks = bytes.chunks(BLOCK);
        let (decoded, regex) = (&mut Buffer::default(), &prepared.rules[0].regex);
        let ignores_the_rest = match action {
            Action::Count | Action::List => true,
            _ => action == Action::Grep && prepared.stays_within_lines,
        };
        let text = if blocks.try_fold(true, |all, block| limits.check_clock().map(|()| all && block.is_ascii()))? {
            self.state.taken |= FastPaths::UNDECODED;
            View::Narrow(bytes)
        } else if ignores_the_rest
            && self.state.allows(FastPaths::SCREEN)
            && let Some(excerpt) = regex.excerpt(bytes, limits)?
        {
            self.state.note_if(excerpt.len() < bytes.len(), FastPaths::SCREEN);
            *decoded = codec::from_utf8(excerpt, limits)?;
            decoded.view()
        } else {
            return Ok(None);
        };
        if let Some(result) = self.run_job(stage, prepared, text, None)? {
            return Ok(Some(result));
        }
        let mut unchanged = self.state.buffer();
        unchanged.try_append(text, limits)?;
        Ok(Some(unchanged))
    }
}
