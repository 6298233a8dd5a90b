//! A parsed program with its analysis, and the words for its places.

use foldhash::HashMap;

use crate::analysis::flags::{self, Origins};
use crate::analysis::history::History;
use crate::diagnostic::excerpt::Locator;
use crate::regex::Flags;
use crate::syntax::{Compound, Dialect, Kind, Lines, StageId, Tree, v0_8, v1_2};
use crate::text::Span;

use super::words;

pub struct Outline<'a> {
    pub lines: &'a Lines,
    pub tree: &'a Tree,
    pub locator: &'a Locator<'a>,
    /// These three have an entry for each stage.
    pub flags: Vec<Flags>,
    pub flag_origins: Vec<Origins>,
    pub flags_reach_a_regex: Vec<bool>,
    pub history: History,
    /// Substitutions may then be writing a program, where much is normal that would otherwise be a slip.
    pub has_eval: bool,
    /// The same, or they may be writing a regex for a stage with `:`.
    pub writes_code: bool,
}

impl<'a> Outline<'a> {
    pub fn new(lines: &'a Lines, tree: &'a Tree, locator: &'a Locator<'a>) -> Self {
        let has_eval = tree.stages.iter().any(|stage| matches!(stage.kind, Kind::Compound(Compound::Eval, _)));
        Self {
            lines,
            tree,
            locator,
            flags: flags::effective(tree),
            flag_origins: flags::origins(tree),
            flags_reach_a_regex: flags::reach_a_regex(tree),
            history: History::new(tree),
            has_eval,
            writes_code: has_eval || tree.stages.iter().any(|stage| stage.options.swap),
        }
    }

    /// The stages other than atomic ones that options can belong to, by where their bracket or character ends.
    pub fn owners(&self) -> HashMap<u32, StageId> {
        let mut owners = HashMap::default();
        for (id, stage) in self.tree.stages.iter().enumerate().filter(|(_, stage)| !stage.is_implicit) {
            match stage.kind {
                Kind::Group { closer, .. } => {
                    owners.extend(closer.into_iter().chain([stage.span]).map(|span| (span.end, id)))
                }
                // A brace makes a group and then a loop, and its options are the loop's.
                Kind::Compound(..) if self.lines.dialect == Dialect::V1_2 => _ = owners.insert(stage.span.end, id),
                _ => {}
            }
        }
        owners
    }

    /// An atomic stage's configuration with its backtick, if it has one.
    pub fn configuration(&self, id: StageId) -> Option<Span> {
        let stage = &self.tree.stages[id];
        let Kind::Atomic(_, rules) = &stage.kind else { return None };
        Some(Span { end: rules[0].pattern.start, ..stage.span }).filter(|span| !span.is_empty())
    }

    /// The tokens of that configuration with their places in the source, if they can be read.
    pub fn tokens_v0_8(&self, id: StageId) -> Option<Vec<(v0_8::configuration::Token, Span)>> {
        let configuration = self.configuration(id)?;
        v0_8::configuration::tokens(self.lines.text(configuration).split_last()?.1, configuration.start()).ok()
    }

    /// The same for an atomic stage's first line, as Retina 1.2 reads it.
    pub fn tokens_v1_2(&self, id: StageId) -> Option<Vec<(v1_2::configuration::Token, Span)>> {
        let line = self.tree.stages[id].span;
        let tokens = v1_2::configuration::tokens(self.lines.text(line)).ok()?;
        Some(tokens.into_iter().map(|(token, span)| (token, span.shifted(line.start()))).collect())
    }

    pub fn stage_type(&self, id: StageId) -> &'static str {
        words::stage_type(&self.tree.stages[id].kind, self.lines.dialect)
    }

    /// `the loop stage on line 3`
    pub fn name(&self, id: StageId) -> String {
        let (line, _) = self.locator.position(self.tree.stages[id].span.start());
        format!("the {} stage on line {line}", self.stage_type(id))
    }

    /// The source at a place, in backticks.
    pub fn code(&self, span: Span) -> String {
        words::code(self.lines.text(span))
    }
}
