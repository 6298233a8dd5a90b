//! From source text to a tree of stages. Both dialects give the same kind of tree.

pub mod configuration;
mod limit;
mod nesting;
pub mod old;
mod options;
mod pest_text;
mod recovery;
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
pub use transliteration::{SetItem, Sets};
pub use tree::{Action, Compound, Kind, Print, RuleText, Stage, StageId, Tree};

use crate::diagnostic::{Error, Result};
use configuration::ConfigurationCache;
use recovery::Recovery;

impl Tree {
    pub fn parse(lines: &Lines, cache: &mut ConfigurationCache) -> Result<Self> {
        Self::parse_with(lines, cache, &mut Recovery::Stop)
    }

    /// Finds every error, by guessing what each faulty line meant. There is no tree if stages are nested too deeply.
    pub fn parse_past_errors(lines: &Lines) -> (Option<Self>, Vec<Error>) {
        let mut errors = Vec::new();
        let tree = Self::parse_with(lines, &mut ConfigurationCache::default(), &mut Recovery::Collect(&mut errors));
        (tree.map_err(|error| errors.push(error)).ok(), errors)
    }

    fn parse_with(lines: &Lines, cache: &mut ConfigurationCache, recovery: &mut Recovery<'_>) -> Result<Self> {
        match lines.dialect {
            Dialect::V1_2 => stages::parse(lines, cache, recovery),
            Dialect::V0_8_2 => old::stages::parse(lines, recovery),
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
