//! The versions of the language.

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
