//! What the caller chooses, and a message may therefore point to.

use crate::dialect::Dialect;

/// A choice that a line of help mentions. Each front end has its own name for it, such as a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The size limit.
    MaxSize,
    /// The memory limit.
    MaxMemory,
    /// Choosing this dialect.
    Dialect(Dialect),
    /// Turning the extensions on.
    Extensions,
}

/// What a front end calls each setting.
pub type SettingNames = fn(Setting) -> String;

impl Setting {
    /// What the library calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::MaxSize => "`Options::max_size`",
            Self::MaxMemory => "`Options::max_memory`",
            Self::Dialect(_) => "that dialect",
            Self::Extensions => "the extensions",
        }
    }
}
