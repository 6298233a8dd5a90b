//! What follows an opening parenthesis.

use crate::syntax::ast::{Direction, NodeId, Slot};
use crate::syntax::{Flags, GroupName};

use super::{Parser, Result, SyntaxErrorKind};

#[derive(Clone, Copy, Debug, Default)]
pub enum GroupKind {
    /// `(?:`
    #[default]
    Plain,
    /// `(`, `(?<push-pop>`
    Capture { push: Option<Slot>, pop: Option<Slot> },
    /// `(?>`
    Atomic,
    /// `(?=`, `(?<!`
    Look { direction: Direction, negated: bool },
    /// `(?(1)`
    IfGroup(Slot),
    /// The test is the first group inside; it is `None` until that has closed.
    IfMatch(Option<NodeId>),
    /// An argument has always captured, so the test is the empty pattern.
    IfArgument(NodeId),
}

impl Parser<'_> {
    /// Reads a group's opener, whose `(` has just been passed. `None` for `(?i)`, which opens nothing.
    pub(super) fn opener(&mut self) -> Result<Option<GroupKind>> {
        let start = self.cursor.at - 1;
        if self.cursor.sees("?)") || !self.cursor.eat("?") {
            if std::mem::take(&mut self.next_group_is_plain) || self.cursor.has(Flags::EXPLICIT_CAPTURE) {
                return Ok(Some(GroupKind::Plain));
            }
            self.unnamed_groups += 1;
            let slot = self.declared(&GroupName::Number(self.unnamed_groups), start)?;
            return Ok(Some(GroupKind::Capture { push: Some(slot), pop: None }));
        }

        let look = |direction, negated| GroupKind::Look { direction, negated };
        let kind = match self.cursor.next_char() {
            Some(':') => GroupKind::Plain,
            Some('>') => GroupKind::Atomic,
            Some('=') => look(Direction::Forward, false),
            Some('!') => look(Direction::Forward, true),
            Some('<') if self.cursor.eat("=") => look(Direction::Backward, false),
            Some('<') if self.cursor.eat("!") => look(Direction::Backward, true),
            Some('<') => self.named_group(">", start)?,
            Some('\'') => self.named_group("'", start)?,
            Some('(') => self.condition(start)?,
            _ => {
                self.cursor.at = start + 2;
                self.cursor.inline_flags();
                return match self.cursor.next_char() {
                    Some(':' | ')') if matches!(self.group.kind, GroupKind::IfMatch(_)) => {
                        self.cursor.fail(start, SyntaxErrorKind::OptionsInConditional)
                    }
                    Some(':') => Ok(Some(GroupKind::Plain)),
                    Some(')') => Ok(None),
                    _ => self.cursor.fail(start, SyntaxErrorKind::UnknownGroupKind),
                };
            }
        };
        Ok(Some(kind))
    }

    fn named_group(&mut self, closer: &str, start: usize) -> Result<GroupKind> {
        let push = self.name_to_capture()?.map(|name| self.declarations.groups.slot(&name));
        let mut pop = None;
        if self.cursor.eat("-") {
            let name_start = self.cursor.at;
            let Some(name) = self.name_to_capture()? else {
                return self.cursor.fail(start, SyntaxErrorKind::BadGroupName);
            };
            pop = Some(self.declared(&name, name_start)?);
        }
        match (push.flatten(), pop) {
            (Some(0), _) | (None, None) => self.cursor.fail(start, SyntaxErrorKind::BadGroupName),
            (push, pop) if self.cursor.eat(closer) => Ok(GroupKind::Capture { push, pop }),
            _ => self.cursor.fail(start, SyntaxErrorKind::BadGroupName),
        }
    }

    fn name_to_capture(&mut self) -> Result<Option<GroupName>> {
        let start = self.cursor.at;
        match self.cursor.group_name()? {
            Some(name) if self.arguments.get(&name).is_some() => {
                self.cursor.fail(start, SyntaxErrorKind::CapturesArgument)
            }
            name => Ok(name),
        }
    }

    fn condition(&mut self, start: usize) -> Result<GroupKind> {
        let test_start = self.cursor.at - 1;
        if let Some(name) = self.cursor.group_name()? {
            match (self.cursor.eat(")"), self.declarations.groups.slot(&name), name) {
                (true, _, name) if self.arguments.get(&name).is_some() => {
                    return Ok(GroupKind::IfArgument(self.sequence(Vec::new())));
                }
                (true, Some(slot), _) => return Ok(GroupKind::IfGroup(slot)),
                (true, None, GroupName::Number(_)) => {
                    return self.cursor.fail(test_start, SyntaxErrorKind::UnknownGroup);
                }
                (false, _, GroupName::Number(_)) => return self.cursor.fail(start, SyntaxErrorKind::BadCondition),
                (_, _, GroupName::Word(_)) => {}
            }
        }
        self.cursor.at = test_start;
        let sees = |text| self.cursor.sees(text);
        if sees("(?#") || sees("(?'") || (sees("(?<") && !sees("(?<=") && !sees("(?<!")) {
            self.cursor.at += 3;
            return self.cursor.fail(test_start, SyntaxErrorKind::BadCondition);
        }
        self.next_group_is_plain = true;
        Ok(GroupKind::IfMatch(None))
    }
}
