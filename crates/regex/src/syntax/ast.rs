//! The syntax tree of a pattern. Nodes live in one list, children first, so nothing recurses to drop them.

use super::class::{Class, Folding};
use super::groups::Groups;
pub use super::groups::Slot;

pub type NodeId = usize;

/// The upper bound of `*` and `+`.
pub const UNBOUNDED: u32 = i32::MAX as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }

    /// The unit that a step from this position would pass.
    #[inline(always)]
    pub fn neighbour<U: Copy>(self, text: &[U], position: usize) -> Option<U> {
        text.get(position.wrapping_sub(self as usize)).copied()
    }

    #[inline(always)]
    pub fn advance(self, position: usize, distance: usize) -> usize {
        if self == Self::Forward { position + distance } else { position - distance }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assertion {
    /// `\A`, `^`
    Start,
    /// `\z`
    End,
    /// `\Z`, `$`
    EndOrFinalLf,
    /// `(?m:^)`
    LineStart,
    /// `(?m:$)`
    LineEnd,
    /// `\G`
    SearchStart,
    /// `\b`, or `\B` if negated
    Boundary { negated: bool, ecmascript: bool },
}

/// `{min,max}`, with `?` after it if lazy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quantifier {
    pub min: u32,
    pub max: u32,
    pub lazy: bool,
}

/// `\1`, `\k<name>`
#[derive(Clone, Copy, Debug)]
pub struct Backreference {
    pub slot: Slot,
    pub folding: Folding,
    /// ECMAScript lets a group without a capture match the empty string.
    pub unset_is_empty: bool,
}

#[derive(Debug)]
pub enum Node {
    /// `a`
    Unit(u16),
    /// `[a-z]`, `\d`, `.`
    Class(Class),
    Assertion(Assertion),
    Backreference(Backreference),
    /// `abc`, in text order. With no items it is the empty pattern.
    Sequence(Vec<NodeId>),
    /// `a|b`
    Choice(Vec<NodeId>),
    /// `a*`
    Repeat(NodeId, Quantifier),
    /// `(a)`, `(?<push-pop>a)`
    Capture {
        body: NodeId,
        push: Option<Slot>,
        pop: Option<Slot>,
    },
    /// `(?>a)`
    Atomic(NodeId),
    /// `(?=a)`, `(?<!a)`
    Look {
        body: NodeId,
        direction: Direction,
        negated: bool,
    },
    /// `(?(1)yes|no)`
    IfGroup {
        slot: Slot,
        yes: NodeId,
        no: NodeId,
    },
    /// `(?(test)yes|no)`
    IfMatch {
        test: NodeId,
        yes: NodeId,
        no: NodeId,
    },
}

/// A parsed pattern.
#[derive(Debug)]
pub struct Pattern {
    pub(crate) nodes: Vec<Node>,
    pub(crate) root: NodeId,
    pub direction: Direction,
    pub groups: Groups,
}

impl Pattern {
    /// For each node, the first of the nodes inside it. The others follow without a gap, up to the node itself.
    pub(crate) fn first_descendants(&self) -> Vec<NodeId> {
        let mut firsts = Vec::with_capacity(self.nodes.len());
        for (id, node) in self.nodes.iter().enumerate() {
            let child = match node {
                Node::Sequence(items) | Node::Choice(items) => items.first(),
                Node::Repeat(body, _) | Node::Capture { body, .. } | Node::Atomic(body) | Node::Look { body, .. } => {
                    Some(body)
                }
                Node::IfGroup { yes: first, .. } | Node::IfMatch { test: first, .. } => Some(first),
                _ => None,
            };
            firsts.push(child.map_or(id, |&child| firsts[child]));
        }
        firsts
    }

    /// Whether `\G` occurs, so that a search depends on where it began.
    pub fn reads_search_start(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node, Node::Assertion(Assertion::SearchStart)))
    }

    pub(crate) fn stays_within_lines(&self) -> bool {
        use Assertion::{Boundary, LineEnd, LineStart};
        self.nodes.iter().all(|node| match node {
            Node::Unit(unit) => *unit != crate::text::LF,
            Node::Class(class) => !class.contains(crate::text::LF),
            Node::Assertion(assertion) => matches!(assertion, LineStart | LineEnd | Boundary { .. }),
            _ => true,
        })
    }
}
