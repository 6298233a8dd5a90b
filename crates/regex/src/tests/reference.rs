//! A matcher that walks the syntax tree and does nothing clever. It shares no code with the engine but the classes.

use crate::captures::Column;
use crate::limits::recurse;
use crate::syntax::{Assertion, Backreference, Direction, ECMASCRIPT_WORD, Node, NodeId, Pattern, Quantifier, Slot};
use crate::testing::tiers::Found;
use crate::text::{LF, Span, category};

/// For each group, its captures from the oldest on.
pub type Captures = Vec<Vec<Span>>;

/// Adds a match, and what the columns ask of its captures.
pub fn record((span, captures): &(Span, Captures), columns: &[Column], (spans, records): &mut Found) {
    spans.push(*span);
    for &(slot, detail) in columns {
        records.push(detail, captures[slot.unwrap()].iter().rev().copied());
    }
}

/// The pattern took too many steps, or did what .NET leaves undefined.
pub struct GaveUp;

type Outcome = Result<bool, GaveUp>;
type Next<'n> = &'n mut dyn FnMut(&mut Matcher<'_>, usize) -> Outcome;
/// A body, how often it is repeated, and in which direction.
type Loop = (NodeId, Quantifier, Direction);

pub struct Matcher<'a> {
    pattern: &'a Pattern,
    text: &'a [u16],
    search_start: usize,
    captures: Captures,
    steps_left: u64,
    depth: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(pattern: &'a Pattern, text: &'a [u16], steps: u64) -> Self {
        Self { pattern, text, search_start: 0, captures: Vec::new(), steps_left: steps, depth: 0 }
    }

    pub fn find(&mut self, from: usize, search_start: usize) -> Result<Option<(Span, Captures)>, GaveUp> {
        self.search_start = search_start;
        let starts: Vec<usize> = match self.pattern.direction {
            Direction::Forward => (from..=self.text.len()).collect(),
            Direction::Backward => (0..=from).rev().collect(),
        };
        for start in starts {
            if let Some(found) = self.ways(start, 1)?.pop() {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The first ways to match from one start.
    pub fn ways(&mut self, start: usize, most: usize) -> Result<Vec<(Span, Captures)>, GaveUp> {
        self.captures = vec![Vec::new(); self.pattern.groups.numbers().len()];
        let mut ways = Vec::new();
        self.node(self.pattern.root(), self.pattern.direction, start, &mut |matcher, end| {
            ways.push((Span::between(start, end), matcher.captures.clone()));
            Ok(ways.len() == most)
        })?;
        Ok(ways)
    }

    /// Whether the node and then `next` succeed. If not, the captures are as they were.
    fn node(&mut self, node: NodeId, direction: Direction, at: usize, next: Next<'_>) -> Outcome {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(GaveUp)?;
        self.depth += 1;
        let outcome = recurse(self.depth, || self.evaluate(node, direction, at, next));
        self.depth -= 1;
        outcome
    }

    fn evaluate(&mut self, node: NodeId, direction: Direction, at: usize, next: Next<'_>) -> Outcome {
        let (pattern, unit) = (self.pattern, self.beside(at, direction));
        let step = |units| if direction == Direction::Forward { at + units } else { at - units };
        match &pattern.nodes[node] {
            Node::Unit(wanted) => Ok(unit == Some(*wanted) && next(self, step(1))?),
            Node::Class(class) => Ok(unit.is_some_and(|unit| class.contains(unit)) && next(self, step(1))?),
            Node::Assertion(assertion) => Ok(self.holds(*assertion, at) && next(self, at)?),
            Node::Backreference(reference) => match self.copy(reference, direction, at)? {
                Some(len) => next(self, step(len)),
                None => Ok(false),
            },
            Node::Sequence(items) => self.sequence(items, direction, at, next),
            Node::Choice(branches) => {
                branches.iter().try_fold(false, |found, &branch| Ok(found || self.node(branch, direction, at, next)?))
            }
            Node::Repeat(body, quantifier) => self.repeat((*body, *quantifier, direction), 0, false, at, next),
            &Node::Capture { body, push, pop } => self.node(body, direction, at, &mut |matcher, end| {
                matcher.close([push, pop], Span::between(at, end), end, next)
            }),
            Node::Atomic(body) => self.once(*body, direction, at, |matcher, end| match end {
                Some(end) => next(matcher, end),
                None => Ok(false),
            }),
            &Node::Look { body, direction, negated } => {
                self.once(body, direction, at, |matcher, end| Ok(end.is_some() != negated && next(matcher, at)?))
            }
            &Node::IfGroup { slot, yes, no } => {
                let is_set = self.captures[slot].last().is_some_and(|top| top.start != top.end + 2);
                self.node(if is_set { yes } else { no }, direction, at, next)
            }
            &Node::IfMatch { test, yes, no } => self.once(test, direction, at, |matcher, end| {
                matcher.node(if end.is_some() { yes } else { no }, direction, at, next)
            }),
        }
    }

    fn sequence(&mut self, items: &[NodeId], direction: Direction, at: usize, next: Next<'_>) -> Outcome {
        match if direction == Direction::Forward { items.split_first() } else { items.split_last() } {
            Some((&item, rest)) => {
                self.node(item, direction, at, &mut |matcher, at| matcher.sequence(rest, direction, at, next))
            }
            None => next(self, at),
        }
    }

    fn repeat(&mut self, of: Loop, done: u32, was_empty: bool, at: usize, next: Next<'_>) -> Outcome {
        let (body, Quantifier { min, max, lazy }, direction) = of;
        let iterate = |matcher: &mut Self, next: Next<'_>| {
            matcher.node(body, direction, at, &mut |matcher, end| matcher.repeat(of, done + 1, end == at, end, next))
        };
        match lazy {
            _ if done < min => iterate(self, next),
            _ if done == max || was_empty => next(self, at),
            true => Ok(next(self, at)? || iterate(self, next)?),
            false => Ok(iterate(self, next)? || next(self, at)?),
        }
    }

    /// Gives `then` the end of the first way in which the node matches, if there is one.
    fn once(
        &mut self,
        node: NodeId,
        direction: Direction,
        at: usize,
        then: impl FnOnce(&mut Self, Option<usize>) -> Outcome,
    ) -> Outcome {
        let (before, mut end) = (self.captures.clone(), None);
        self.node(node, direction, at, &mut |_, reached| Ok(end.replace(reached).is_none()))?;
        let succeeds = then(self, end)?;
        if !succeeds {
            self.captures = before;
        }
        Ok(succeeds)
    }

    fn close(&mut self, [push, pop]: [Option<Slot>; 2], body: Span, end: usize, next: Next<'_>) -> Outcome {
        let popped = pop.map(|pop| self.captures[pop].pop());
        let capture = match popped {
            None => body,
            Some(None) => return Ok(false),
            Some(Some(old)) if old.start > old.end => return Err(GaveUp),
            Some(Some(old)) if body.start >= old.end => Span { start: old.end, end: body.start },
            Some(Some(old)) if body.end <= old.start => Span { start: old.start, end: body.end },
            Some(Some(old)) => Span { start: old.start.max(body.start), end: old.end.min(body.end) },
        };
        push.into_iter().for_each(|push| self.captures[push].push(capture));
        let succeeds = next(self, end)?;
        if !succeeds {
            push.into_iter().for_each(|push| _ = self.captures[push].pop());
            pop.into_iter().for_each(|pop| self.captures[pop].extend(popped.flatten()));
        }
        Ok(succeeds)
    }

    /// The length of the copy that stands here.
    fn copy(&self, reference: &Backreference, direction: Direction, at: usize) -> Result<Option<usize>, GaveUp> {
        let Some(capture) = self.captures[reference.slot].last() else {
            return Ok(reference.unset_is_empty.then_some(0));
        };
        let original = self.text.get(capture.range()).ok_or(GaveUp)?;
        let start = if direction == Direction::Forward { Some(at) } else { at.checked_sub(original.len()) };
        let copy = start.and_then(|start| self.text.get(start..start + original.len()));
        let is_same = |(&a, &b): (&u16, &u16)| reference.folding.apply(a) == reference.folding.apply(b);
        Ok(copy.filter(|copy| copy.iter().zip(original).all(is_same)).map(<[u16]>::len))
    }

    fn beside(&self, at: usize, side: Direction) -> Option<u16> {
        if side == Direction::Forward { self.text[at..].first() } else { self.text[..at].last() }.copied()
    }

    fn holds(&self, assertion: Assertion, at: usize) -> bool {
        let (before, after) = (self.beside(at, Direction::Backward), self.beside(at, Direction::Forward));
        match assertion {
            Assertion::Start => before.is_none(),
            Assertion::End => after.is_none(),
            Assertion::EndOrFinalLf => matches!(self.text[at..], [] | [LF]),
            Assertion::LineStart => matches!(before, None | Some(LF)),
            Assertion::LineEnd => matches!(after, None | Some(LF)),
            Assertion::SearchStart => at == self.search_start,
            Assertion::Boundary { negated, ecmascript } => {
                let is_ecmascript_word = |unit| ECMASCRIPT_WORD.iter().any(|range| (range.0..=range.1).contains(&unit));
                let is_word = |unit| if ecmascript { is_ecmascript_word(unit) } else { category::is_name(unit) };
                (before.is_some_and(is_word) != after.is_some_and(is_word)) != negated
            }
        }
    }
}
