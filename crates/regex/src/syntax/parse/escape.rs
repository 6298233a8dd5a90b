//! What follows a backslash outside a class.

use crate::limits::MAX_GENERATED;
use crate::syntax::ast::{Assertion, Backreference, Node, Slot};
use crate::syntax::class::{Class, Folding, Layer};
use crate::syntax::{Flags, GroupName};
use crate::text::View;

use super::{Parser, Result, SyntaxErrorKind};

impl Parser<'_> {
    pub(super) fn escape(&mut self) -> Result<Node> {
        let ecmascript = self.cursor.has(Flags::ECMASCRIPT);
        let assertion = match self.cursor.peek() {
            Some('A') => Some(Assertion::Start),
            Some('z') => Some(Assertion::End),
            Some('Z') => Some(Assertion::EndOrFinalLf),
            Some('G') => Some(Assertion::SearchStart),
            Some(letter @ ('b' | 'B')) => Some(Assertion::Boundary { negated: letter == 'B', ecmascript }),
            _ => None,
        };
        if let Some(assertion) = assertion {
            self.cursor.at += 1;
            return Ok(Node::Assertion(assertion));
        }

        let folding = Folding::of(self.cursor.flags);
        let mut layer = Layer::default();
        if self.cursor.shorthand(&mut layer)? {
            return Ok(Node::Class(Class::new(layer, folding)));
        }

        let after_backslash = self.cursor.at;
        let slot = match self.cursor.peek() {
            Some('k' | '<' | '\'') => match self.bracketed_name()? {
                Some(name) => match self.arguments.get(&name) {
                    Some(value) => return self.argument(value, after_backslash - 1),
                    None => Some(self.declared(&name, after_backslash - 1)?),
                },
                None => None,
            },
            Some('1'..='9') if ecmascript => self.ecmascript_reference(),
            Some('1'..='9') => self.numeric_reference()?,
            _ => None,
        };
        if let Some(slot) = slot {
            return Ok(Node::Backreference(Backreference { slot, folding, unset_is_empty: ecmascript }));
        }
        self.cursor.at = after_backslash;
        let unit = self.cursor.escaped_unit()?;
        Ok(self.literal(unit))
    }

    fn argument(&mut self, value: View<'_>, start: usize) -> Result<Node> {
        if self.nodes.len() + self.dropped + value.len() > MAX_GENERATED {
            return self.cursor.fail(start, SyntaxErrorKind::TooLong);
        }
        Ok(match value.len() {
            1 => self.literal(value.at(0)),
            _ => Node::Sequence(value.iter().map(|unit| self.add(self.literal(unit))).collect()),
        })
    }

    fn bracketed_name(&mut self) -> Result<Option<GroupName>> {
        let start = self.cursor.at - 1;
        let has_k = self.cursor.eat("k");
        let closer = match self.cursor.next_char().filter(|_| self.cursor.peek().is_some()) {
            Some('<') => ">",
            Some('\'') => "'",
            _ if has_k => return self.cursor.fail(start, SyntaxErrorKind::IncompleteEscape),
            _ => return Ok(None),
        };
        match self.cursor.group_name()? {
            Some(name) if self.cursor.eat(closer) => Ok(Some(name)),
            _ if has_k && !self.cursor.has(Flags::ECMASCRIPT) => {
                self.cursor.fail(start, SyntaxErrorKind::IncompleteEscape)
            }
            _ => Ok(None),
        }
    }

    /// A number above 9 that names no group is an octal escape instead.
    fn numeric_reference(&mut self) -> Result<Option<Slot>> {
        let start = self.cursor.at - 1;
        match self.cursor.number()? {
            number @ ..10 => self.declared(&GroupName::Number(number), start).map(Some),
            number => Ok(self.declarations.groups.slot(&GroupName::Number(number))),
        }
    }

    /// The longest run of digits that numbers a group opened earlier.
    fn ecmascript_reference(&mut self) -> Option<Slot> {
        let start = self.cursor.at - 1;
        let groups = &self.declarations.groups;
        let (mut number, mut slot) = (0, None);
        while let Some(digit) = self.cursor.peek().and_then(|next| next.to_digit(10)) {
            let longer = u64::from(number) * 10 + u64::from(digit);
            if longer > u64::from(groups.highest_number()) + 1 {
                break;
            }
            number = longer as u32;
            self.cursor.at += 1;
            if self.declarations.opened_at.get(&number).is_some_and(|&opened| opened < start) {
                slot = groups.slot(&GroupName::Number(number));
            }
        }
        slot
    }
}
