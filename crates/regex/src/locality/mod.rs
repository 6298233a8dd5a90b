//! What the executor can know about where a pattern reads, so that it need not search everywhere.

mod fixed_width;
mod window;

use std::sync::OnceLock;

pub use fixed_width::FixedWidth;
pub use window::{Offsets, Window};

use super::syntax::ast::{Node, Pattern};

/// The analyses of one regex, each made when it is first asked for.
#[derive(Debug, Default)]
pub struct Locality {
    window: OnceLock<Option<Box<Window>>>,
    fixed_width: OnceLock<Option<Box<FixedWidth>>>,
}

impl Locality {
    pub(super) fn window(&self, pattern: &Pattern) -> Option<&Window> {
        self.window.get_or_init(|| Window::of(pattern).map(Box::new)).as_deref()
    }

    #[inline]
    pub(super) fn fixed_width(&self, pattern: &Pattern) -> Option<&FixedWidth> {
        self.fixed_width.get_or_init(|| FixedWidth::of(pattern).map(Box::new)).as_deref()
    }
}

impl Pattern {
    /// Whether it matches single units, whatever stands around them.
    pub fn is_one_unit(&self) -> bool {
        let units = self.nodes.iter().filter(|node| matches!(node, Node::Unit(_) | Node::Class(_))).count();
        let wrappers = self
            .nodes
            .iter()
            .filter(|node| matches!(node, Node::Sequence(_) | Node::Capture { pop: None, .. }))
            .count();
        units == 1 && wrappers + 1 == self.nodes.len()
    }
}

/// Whether a node that matches one unit matches this one. `None` for any other node.
fn accepts(node: &Node, unit: u16) -> Option<bool> {
    match node {
        Node::Unit(own) => Some(*own == unit),
        Node::Class(class) => Some(class.contains(unit)),
        _ => None,
    }
}
