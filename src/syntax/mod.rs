//! From source text to a tree of stages. Both dialects give the same kind of tree.

pub mod configuration;
mod limit;
mod nesting;
pub mod old;
mod options;
mod pest_text;
mod reference;
mod source;
mod stages;
mod substitution;
mod transliteration;
mod tree;

pub use limit::Limit;
pub use options::{Anchoring, Keep, Options, Overlap, Quoted};
pub use reference::{Aspect, Context, Lookback, Part, Reference, Subject};
pub use source::{Dialect, Lines, Source};
pub use substitution::{Expr, ExprId, Substitution, Unary};
pub use transliteration::Sets;
pub use tree::{Action, Compound, Kind, Print, RuleText, Stage, StageId, Tree};

use crate::error::Result;
use configuration::ConfigurationCache;

impl Tree {
    pub fn parse(lines: &Lines, cache: &mut ConfigurationCache) -> Result<Self> {
        match lines.dialect {
            Dialect::V1_2 => stages::parse(lines, cache),
            Dialect::V0_8_2 => old::stages::parse(lines),
        }
    }
}

impl Substitution {
    pub fn parse(text: &[u16], dialect: Dialect) -> Result<Self> {
        match dialect {
            Dialect::V1_2 => substitution::parse(text),
            Dialect::V0_8_2 => Ok(old::substitution::parse(text)),
        }
    }
}
