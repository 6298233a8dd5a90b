//! The form of a text that stages pass on.

use std::sync::Arc;

use super::{Buffer, View};

/// An immutable text that is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Text(Arc<Buffer>);

impl Text {
    #[inline]
    pub fn view(&self) -> View<'_> {
        self.0.view()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The storage, to be edited in place, if nobody else holds this text.
    #[inline]
    pub fn buffer_mut(&mut self) -> Option<&mut Buffer> {
        Arc::get_mut(&mut self.0)
    }

    /// The storage, for reuse, or else the text back if somebody else holds it too.
    #[inline]
    pub fn into_buffer(self) -> Result<Buffer, Self> {
        Arc::try_unwrap(self.0).map_err(Self)
    }
}

impl PartialEq for Text {
    /// A stage that changes nothing returns its input, so the pointers often settle it.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.view() == other.view()
    }
}

impl From<Buffer> for Text {
    #[inline]
    fn from(buffer: Buffer) -> Self {
        Self(Arc::new(buffer))
    }
}

impl From<View<'_>> for Text {
    fn from(text: View<'_>) -> Self {
        Buffer::from(text).into()
    }
}
