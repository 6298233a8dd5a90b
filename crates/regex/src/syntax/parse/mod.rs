//! From pattern text to a syntax tree. Written by hand, since the syntax depends on context.

mod advice;
mod blocks;
mod class;
mod cursor;
mod declare;
mod error;
mod escape;
mod group;
mod token;

use crate::text::{LF, Span, as_char};

use super::ast::{Assertion, Direction, Node, NodeId, Pattern, Quantifier, Slot, UNBOUNDED};
use super::class::{Class, Folding, Layer};
use super::{Arguments, Flags, GroupName};
pub use advice::Advice;
use cursor::Cursor;
use declare::Declarations;
pub use error::{SyntaxError, SyntaxErrorKind};
pub use group::GroupKind;
pub use token::{Lexeme, Reading, Token};

type Result<T> = std::result::Result<T, SyntaxError>;

/// A group whose `)` has not been reached. The whole pattern is one too.
#[derive(Default)]
struct OpenGroup {
    kind: GroupKind,
    start: usize,
    outer_flags: Flags,
    branches: Vec<NodeId>,
    items: Vec<NodeId>,
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    declarations: Declarations,
    arguments: &'a Arguments,
    nodes: Vec<Node>,
    /// How many nodes have been made only to be dropped.
    dropped: usize,
    group: OpenGroup,
    outer_groups: Vec<OpenGroup>,
    unnamed_groups: u32,
    /// Set by a conditional for its test, but used up by whichever plain `(` comes next.
    next_group_is_plain: bool,
    /// What has been read, if that is asked for.
    lexemes: Option<Vec<Lexeme>>,
}

impl Pattern {
    pub fn parse(pattern: &[u16], flags: Flags, extra_group: Option<&[u16]>) -> Result<Self> {
        Self::parse_with(pattern, flags, extra_group, &Arguments::default())
    }

    /// `extra_group` names a group that is numbered with the others but never captures. A reference to an argument
    /// becomes its value, as literals.
    pub fn parse_with(
        pattern: &[u16],
        flags: Flags,
        extra_group: Option<&[u16]>,
        arguments: &Arguments,
    ) -> Result<Self> {
        Parser::run(Cursor { pattern, at: 0, flags }, extra_group, arguments).map(|(pattern, _)| pattern)
    }

    /// Whether `x` is in force where the pattern ends, so that text appended to it might land in a comment.
    pub fn ends_in_free_spacing(pattern: &[u16], flags: Flags, arguments: &Arguments) -> bool {
        let parsed = Parser::run(Cursor { pattern, at: 0, flags }, None, arguments);
        parsed.map_or(flags, |(_, at_end)| at_end).contains(Flags::FREE_SPACING)
    }
}

impl<'a> Parser<'a> {
    fn new(cursor: Cursor<'a>, declarations: Declarations, arguments: &'a Arguments) -> Self {
        Self {
            cursor,
            declarations,
            arguments,
            nodes: Vec::with_capacity(cursor.pattern.len() + 1),
            dropped: 0,
            group: OpenGroup::default(),
            outer_groups: Vec::new(),
            unnamed_groups: 0,
            next_group_is_plain: false,
            lexemes: None,
        }
    }

    fn run(cursor: Cursor<'a>, extra_group: Option<&'a [u16]>, arguments: &'a Arguments) -> Result<(Pattern, Flags)> {
        let Cursor { pattern, flags, .. } = cursor;
        let not_ecmascript = Flags::EXPLICIT_CAPTURE | Flags::RIGHT_TO_LEFT | Flags::SINGLE_LINE | Flags::FREE_SPACING;
        if flags.contains(Flags::ECMASCRIPT) && flags.intersects(not_ecmascript) {
            return Err(SyntaxErrorKind::EcmascriptFlags.at(Span::new(0, pattern.len())));
        }
        let mut parser = Self::new(cursor, declare::scan(cursor, extra_group)?, arguments);
        while parser.item()? {}
        if !parser.outer_groups.is_empty() {
            return Err(SyntaxErrorKind::UnclosedGroup.at(Span::new(parser.group.start, parser.group.start + 1)));
        }
        let whole = std::mem::take(&mut parser.group);
        parser.close(whole)?;
        let direction = if flags.contains(Flags::RIGHT_TO_LEFT) { Direction::Backward } else { Direction::Forward };
        Ok((Pattern { nodes: parser.nodes, direction, groups: parser.declarations.groups }, parser.cursor.flags))
    }

    /// Reads one atom with its quantifier, or one piece of structure. False at the end of the pattern.
    fn item(&mut self) -> Result<bool> {
        self.skip_blanks()?;
        let start = self.cursor.at;
        if self.bounds()?.is_some() {
            return self.cursor.fail(start, SyntaxErrorKind::NothingToRepeat);
        }
        let Some(unit) = self.cursor.next_unit() else { return Ok(false) };
        let flags = self.cursor.flags;
        let multiline = flags.contains(Flags::MULTILINE);
        let node = match as_char(unit) {
            '(' => {
                let opened = self.opener()?;
                if let Some(kind) = opened {
                    let inner = OpenGroup { kind, start, outer_flags: flags, ..OpenGroup::default() };
                    self.outer_groups.push(std::mem::replace(&mut self.group, inner));
                }
                self.note(opened.map_or(Reading::Flags, Reading::Open), start);
                return Ok(true);
            }
            ')' => {
                let Some(outer) = self.outer_groups.pop() else {
                    return self.cursor.fail(start, SyntaxErrorKind::UnopenedGroup);
                };
                let inner = std::mem::replace(&mut self.group, outer);
                self.cursor.flags = inner.outer_flags;
                let closed = self.close(inner)?;
                self.note(Reading::Close, start);
                match &mut self.group.kind {
                    GroupKind::IfMatch(test @ None) => *test = Some(closed),
                    _ => self.add_quantified(closed)?,
                }
                return Ok(true);
            }
            '|' => {
                let items = std::mem::take(&mut self.group.items);
                let branch = self.sequence(items);
                self.group.branches.push(branch);
                self.note(Reading::Alternation, start);
                return Ok(true);
            }
            '[' => Node::Class(self.cursor.class()?),
            '\\' => self.escape()?,
            '^' => Node::Assertion(if multiline { Assertion::LineStart } else { Assertion::Start }),
            '$' => Node::Assertion(if multiline { Assertion::LineEnd } else { Assertion::EndOrFinalLf }),
            '.' => {
                let ranges = if flags.contains(Flags::SINGLE_LINE) { Vec::new() } else { vec![(LF, LF)] };
                Node::Class(Class::new(Layer { ranges, negated: true, ..Layer::default() }, Folding::None))
            }
            _ => self.literal(unit),
        };
        self.note_atom(&node, start);
        let atom = self.add(node);
        self.add_quantified(atom)?;
        Ok(true)
    }

    fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn literal(&self, unit: u16) -> Node {
        match Folding::of(self.cursor.flags) {
            Folding::None => Node::Unit(unit),
            _ if unit < 128 && !as_char(unit).is_ascii_alphabetic() => Node::Unit(unit),
            folding => Node::Class(Class::new(Layer { ranges: vec![(unit, unit)], ..Layer::default() }, folding)),
        }
    }

    fn declared(&self, name: &GroupName, start: usize) -> Result<Slot> {
        self.declarations.groups.slot(name).map_or_else(|| self.cursor.fail(start, SyntaxErrorKind::UnknownGroup), Ok)
    }

    /// Reads `*`, `+`, `?` or `{n,m}`, if one comes next.
    fn bounds(&mut self) -> Result<Option<(u32, u32)>> {
        let start = self.cursor.at;
        let bounds = match self.cursor.next_char() {
            Some('*') => Some((0, UNBOUNDED)),
            Some('+') => Some((1, UNBOUNDED)),
            Some('?') => Some((0, 1)),
            Some('{') if self.cursor.sees_digit() => {
                let min = self.cursor.number();
                let max = match self.cursor.eat(",") {
                    true if self.cursor.sees_digit() => self.cursor.number(),
                    true => Ok(UNBOUNDED),
                    false => min,
                };
                if self.cursor.eat("}") { Some((min?, max?)) } else { None }
            }
            _ => None,
        };
        if bounds.is_none() {
            self.cursor.at = start;
        }
        Ok(bounds)
    }

    fn add_quantified(&mut self, mut item: NodeId) -> Result<()> {
        self.skip_blanks()?;
        let start = self.cursor.at;
        if let Some((min, max)) = self.bounds()? {
            if min > max {
                return self.cursor.fail(start, SyntaxErrorKind::ReversedQuantifier);
            }
            let end = self.cursor.at;
            self.cursor.skip_blanks()?;
            let quantifier = Quantifier { min, max, lazy: self.cursor.eat("?") };
            if !quantifier.lazy {
                self.cursor.at = end;
            }
            self.note(Reading::Quantifier(quantifier), start);
            self.skip_blanks()?;
            let second = self.cursor.at;
            if self.bounds()?.is_some() {
                return self.cursor.fail(second, SyntaxErrorKind::NestedQuantifier);
            }
            item = self.repeat(item, quantifier);
        }
        match &self.nodes[item] {
            Node::Sequence(items) if items.is_empty() => self.drop_from(item),
            _ => self.group.items.push(item),
        }
        Ok(())
    }

    /// The nodes of the latest atom are the last in the list, so those that are not wanted leave no gap.
    fn drop_from(&mut self, first: NodeId) {
        self.dropped += self.nodes.drain(first..).count();
    }

    /// Merges a loop with one directly inside it. That changes what matches, so it is not left to the optimiser.
    fn repeat(&mut self, body: NodeId, outer: Quantifier) -> NodeId {
        let node = match (outer.min, outer.max, &self.nodes[body]) {
            (1, 1, _) => return body,
            (0, 0, _) => {
                let firsts = std::iter::successors(Some(body), |&node| self.nodes[node].first_child());
                self.drop_from(firsts.last().unwrap_or(body));
                Node::Sequence(Vec::new())
            }
            (_, _, &Node::Repeat(inner_body, inner))
                if inner.lazy == outer.lazy && inner.max >= 2 * inner.min && (outer.min > 0 || inner.min <= 1) =>
            {
                let product = |a: u32, b: u32| a.saturating_mul(b).min(UNBOUNDED);
                let (min, max) = (product(inner.min, outer.min), product(inner.max, outer.max));
                self.drop_from(body);
                Node::Repeat(inner_body, Quantifier { min, max, ..outer })
            }
            _ => Node::Repeat(body, outer),
        };
        self.add(node)
    }

    fn sequence(&mut self, items: Vec<NodeId>) -> NodeId {
        if let [only] = items[..] { only } else { self.add(Node::Sequence(items)) }
    }

    fn close(&mut self, group: OpenGroup) -> Result<NodeId> {
        let OpenGroup { kind, start, mut branches, items, .. } = group;
        let last = self.sequence(items);
        let body = |parser: &mut Self, mut branches: Vec<NodeId>| {
            if branches.is_empty() {
                return last;
            }
            branches.push(last);
            parser.add(Node::Choice(branches))
        };
        let mut yes_and_no = |parser: &mut Self| match std::mem::take(&mut branches)[..] {
            [] => Ok((last, parser.sequence(Vec::new()))),
            [yes] => Ok((yes, last)),
            _ => parser.cursor.fail(start, SyntaxErrorKind::ThirdBranch),
        };
        let node = match kind {
            GroupKind::IfGroup(slot) => yes_and_no(self).map(|(yes, no)| Node::IfGroup { slot, yes, no })?,
            GroupKind::IfMatch(Some(test)) | GroupKind::IfArgument(test) => {
                yes_and_no(self).map(|(yes, no)| Node::IfMatch { test, yes, no })?
            }
            GroupKind::IfMatch(None) => return self.cursor.fail(start, SyntaxErrorKind::BadCondition),
            GroupKind::Plain => return Ok(body(self, branches)),
            GroupKind::Capture { push, pop } => Node::Capture { body: body(self, branches), push, pop },
            GroupKind::Atomic => Node::Atomic(body(self, branches)),
            GroupKind::Look { direction, negated } => Node::Look { body: body(self, branches), direction, negated },
        };
        Ok(self.add(node))
    }
}
