//! From source text to a tree of stages. Both dialects give the same kind of tree.

mod argument;
mod limit;
mod lines;
mod nesting;
mod options;
mod pest_text;
mod reference;
mod replacement;
mod shebang;
mod source;
mod substitution;
mod transliteration;
mod tree;
pub mod v0_8;
pub mod v1_2;

pub use argument::Argument;
pub use limit::Limit;
pub use lines::Lines;
pub use options::{Anchoring, Keep, Options, Overlap, Quoted};
pub use reference::{Aspect, Context, Lookback, Part, Reference, Subject};
pub use source::{Pairs, Source};
pub use substitution::{Expr, ExprId, Substitution, Unary};
pub use transliteration::{LONGEST_SET, SetItem, Sets};
pub use tree::{Action, Compound, Kind, Print, RuleText, Stage, StageId, Tree};

use crate::diagnostic::{Error, Result};
pub use crate::dialect::Dialect;
use v1_2::configuration::ConfigurationCache;

impl Tree {
    pub fn parse(lines: &Lines, cache: &mut ConfigurationCache) -> Result<Self> {
        let mut errors = Vec::new();
        let tree = Self::parse_with(lines, cache, &mut errors);
        errors.into_iter().next().map_or(tree, Err)
    }

    /// Finds every error, by guessing what each faulty line meant. There is no tree if stages are nested too deeply.
    pub fn parse_past_errors(lines: &Lines) -> (Option<Self>, Vec<Error>) {
        let mut errors = Vec::new();
        let tree = Self::parse_with(lines, &mut ConfigurationCache::default(), &mut errors);
        (tree.map_err(|error| errors.push(error)).ok(), errors)
    }

    fn parse_with(lines: &Lines, cache: &mut ConfigurationCache, errors: &mut Vec<Error>) -> Result<Self> {
        match lines.dialect {
            Dialect::V1_2 => v1_2::parse(lines, cache, errors),
            Dialect::V0_8_2 => v0_8::parse(lines, errors),
        }
    }
}

impl Substitution {
    /// Reads a text in the language of the program `lines`.
    pub fn parse(text: &[u16], lines: &Lines) -> Result<Self> {
        Self::parse_as(text, lines.dialect, lines.extensions)
    }

    pub fn parse_as(text: &[u16], dialect: Dialect, extensions: bool) -> Result<Self> {
        match dialect {
            Dialect::V1_2 => v1_2::substitution::parse(text, extensions),
            Dialect::V0_8_2 => v0_8::substitution::parse(text, extensions),
        }
    }
}
