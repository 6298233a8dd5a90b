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
    #[inline]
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
    /// `^`, `\b`
    Assertion(Assertion),
    /// `\1`
    Backreference(Backreference),
    /// `abc`, in text order. With no items it is the empty pattern.
    Sequence(Vec<NodeId>),
    /// `a|b`
    Choice(Vec<NodeId>),
    /// `a*`
    Repeat(NodeId, Quantifier),
    /// `(a)`, `(?<push-pop>a)`
    Capture { body: NodeId, push: Option<Slot>, pop: Option<Slot> },
    /// `(?>a)`
    Atomic(NodeId),
    /// `(?=a)`, `(?<!a)`
    Look { body: NodeId, direction: Direction, negated: bool },
    /// `(?(1)yes|no)`
    IfGroup { slot: Slot, yes: NodeId, no: NodeId },
    /// `(?(test)yes|no)`
    IfMatch { test: NodeId, yes: NodeId, no: NodeId },
}

impl Node {
    /// Whether a node that matches one unit matches this one. `None` for any other node.
    pub fn accepts(&self, unit: u16) -> Option<bool> {
        match self {
            Node::Unit(own) => Some(*own == unit),
            Node::Class(class) => Some(class.contains(unit)),
            _ => None,
        }
    }

    /// The first of the nodes directly inside it.
    #[inline]
    pub fn first_child(&self) -> Option<NodeId> {
        match *self {
            Node::Sequence(ref items) | Node::Choice(ref items) => items.first().copied(),
            Node::Repeat(body, _) | Node::Capture { body, .. } | Node::Atomic(body) | Node::Look { body, .. } => {
                Some(body)
            }
            Node::IfGroup { yes: first, .. } | Node::IfMatch { test: first, .. } => Some(first),
            Node::Unit(_) | Node::Class(_) | Node::Assertion(_) | Node::Backreference(_) => None,
        }
    }

    pub fn children(&self) -> impl Iterator<Item = NodeId> {
        let (items, last): (&[NodeId], _) = match self {
            Node::Sequence(items) | Node::Choice(items) => (items.get(1..).unwrap_or_default(), None),
            Node::IfGroup { no, .. } => (&[], Some(*no)),
            Node::IfMatch { yes, no, .. } => (std::slice::from_ref(yes), Some(*no)),
            _ => (&[], None),
        };
        self.first_child().into_iter().chain(items.iter().copied()).chain(last)
    }
}

/// A parsed pattern.
#[derive(Debug)]
pub struct Pattern {
    /// Exactly the nodes of the tree, so that an analysis may read the list instead. Each follows those inside it.
    pub nodes: Vec<Node>,
    pub direction: Direction,
    pub groups: Groups,
}

impl Pattern {
    pub fn root(&self) -> NodeId {
        self.nodes.len() - 1
    }

    /// For each node, the first of the nodes inside it. The others follow without a gap, up to the node itself.
    pub(crate) fn first_descendants(&self) -> Vec<NodeId> {
        let mut firsts = Vec::with_capacity(self.nodes.len());
        for (id, node) in self.nodes.iter().enumerate() {
            firsts.push(node.first_child().map_or(id, |child| firsts[child]));
        }
        firsts
    }

    /// Whether it matches single units, whatever stands around them.
    pub fn is_one_unit(&self) -> bool {
        let mut core =
            self.nodes.iter().filter(|node| !matches!(node, Node::Sequence(_) | Node::Capture { pop: None, .. }));
        matches!((core.next(), core.next()), (Some(Node::Unit(_) | Node::Class(_)), None))
    }

    /// Whether `\G` occurs, so that a search depends on where it began.
    pub fn reads_search_start(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node, Node::Assertion(Assertion::SearchStart)))
    }

    pub(crate) fn stays_within_lines(&self) -> bool {
        use Assertion::{Boundary, LineEnd, LineStart};
        self.nodes.iter().all(|node| match node {
            Node::Assertion(assertion) => matches!(assertion, LineStart | LineEnd | Boundary { .. }),
            _ => node.accepts(crate::text::LF) != Some(true),
        })
    }
}
