//! What the executor can know about where a pattern reads, so that it need not search everywhere.

mod fixed_width;
mod window;

use std::sync::OnceLock;

pub use fixed_width::FixedWidth;
pub use window::{Offsets, Window};

use super::Regex;
use super::syntax::ast::Node;

/// The analyses of one regex, each made when it is first asked for.
#[derive(Debug, Default)]
pub struct Locality {
    window: OnceLock<Option<Box<Window>>>,
    fixed_width: OnceLock<Option<Box<FixedWidth>>>,
}

impl Regex {
    /// How far an attempt to match reads, if there is a bound.
    pub fn window(&self) -> Option<&Window> {
        self.locality.window.get_or_init(|| Window::of(&self.pattern).map(Box::new)).as_deref()
    }

    /// The pattern as a row of sets of bytes, if it is one.
    #[inline]
    pub fn fixed_width(&self) -> Option<&FixedWidth> {
        self.locality.fixed_width.get_or_init(|| FixedWidth::of(&self.pattern).map(Box::new)).as_deref()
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
