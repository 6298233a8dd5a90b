//! What the caller chooses, and a message may therefore point to.

use std::fmt;
use std::str::FromStr;

/// A version of the language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Retina 1.2.
    #[default]
    V1_2,
    /// Retina 0.8.2.
    V0_8_2,
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::V1_2 { "1.2" } else { "0.8.2" })
    }
}

impl FromStr for Dialect {
    type Err = &'static str;

    fn from_str(version: &str) -> Result<Self, Self::Err> {
        let mut dialects = [Self::V1_2, Self::V0_8_2].into_iter();
        dialects.find(|dialect| dialect.to_string() == version).ok_or("the dialects are 1.2 and 0.8.2")
    }
}

/// A choice that a line of help mentions. Each front end has its own name for it, such as a flag.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    MaxSize,
    MaxMemory,
    Dialect(Dialect),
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

    /// Help that mentions the setting, in the words of a front end.
    pub(crate) fn renamed(self, help: &str, names: SettingNames) -> String {
        help.replacen(self.name(), &names(self), 1)
    }
}
