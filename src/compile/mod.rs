//! From a tree of stages to what the executor needs: flags, templates, regexes and what to keep of the history.

mod byte_map;
mod cache;
pub mod footprint;
mod linewise;
mod mapping;
mod rules;
mod template;

use std::sync::{Arc, OnceLock};

use crate::analysis::conduct::{Conduct, Effects};
use crate::analysis::options::{StageOption, StringRole, string_role};
use crate::analysis::{flags, history};
use crate::diagnostic::Result;
use crate::regex::{Flags, Regex, escape};
use crate::syntax::{Action, Kind, Lines, Quoted, Stage, Tree};
use crate::text::{Span, Text, View};

pub use cache::Cache;
pub use linewise::{Chain, Link, Merge};
pub use mapping::Mapping;
pub use rules::{Prepared, Rule};
pub use template::{HistoryReads, Piece, Template};

/// A program. It does not change once built, apart from regexes that are compiled when their stage first runs.
#[derive(Debug)]
pub struct Compiled {
    pub lines: Lines,
    pub tree: Tree,
    /// One for each stage.
    pub plans: Vec<Plan>,
    pub history: HistoryReads,
    footprint: OnceLock<usize>,
}

/// What compiling adds to a stage.
#[derive(Debug, Default)]
pub struct Plan {
    /// The stage's own regex flags together with those it inherits.
    pub flags: Flags,
    pub history_number: Option<usize>,
    pub conduct: Conduct,
    /// Its own, and those of all the stages inside it.
    pub all_effects: Effects,
    /// The regex option, or else the string option where the stage searches for that.
    pub matcher: Option<Arc<Regex>>,
    /// The string option where the stage evaluates it.
    pub argument: Option<Arc<Template>>,
    /// The text of a `K`.
    pub constant: Option<Text>,
    /// One for each pattern.
    templates: Vec<Arc<Template>>,
    /// The second is for runs in which all groups are recorded.
    prepared: [OnceLock<Prepared>; 2],
}

impl Compiled {
    pub fn new(lines: Lines, cache: &mut Cache) -> Result<Self> {
        let tree = Tree::parse(&lines, &mut cache.configurations)?;
        let facts = flags::effective(&tree).into_iter().zip(history::numbers(&tree));
        let plan =
            |(stage, (flags, history_number))| Ok(Plan { flags, history_number, ..Plan::new(stage, &lines, cache)? });
        let mut plans = tree.stages.iter().zip(facts).map(plan).collect::<Result<Vec<_>>>()?;
        let mut history = HistoryReads::default();
        plans.iter().flat_map(Plan::all_templates).for_each(|template| history.include(&template.history));
        history.finish(tree.history_limit);
        for (id, stage) in tree.stages.iter().enumerate() {
            let (plan, mut conduct) = (&plans[id], Conduct::of(stage, plans[id].flags));
            conduct.effects.extend(plan.all_templates().map(|template| template.effects));
            let is_read = |number| history.recent > 0 || history.reads_stage(number);
            conduct.effects.set(Effects::IS_KEPT, plan.history_number.is_some_and(is_read));
            let inside: Effects = stage.kind.children().iter().map(|&child| plans[child].all_effects).collect();
            (plans[id].conduct, plans[id].all_effects) = (conduct, conduct.effects | inside);
        }
        Ok(Self { lines, tree, plans, history, footprint: OnceLock::new() })
    }

    /// The most memory that it takes, once all its stages have run.
    pub fn footprint(&self) -> usize {
        *self.footprint.get_or_init(|| footprint::of_source(&self.lines.written) + footprint::of_patterns(self))
    }
}

impl Plan {
    /// Everything that does not depend on the stages around this one.
    fn new(stage: &Stage, lines: &Lines, cache: &mut Cache) -> Result<Self> {
        let options = &stage.options;
        let mut plan = Self::default();
        let place = |quoted: &Quoted| quoted.span.shifted(stage.line_start);
        if let Some((body, flags)) = &options.regex {
            plan.matcher =
                Some(cache.matcher(&body.text, *flags, lines).map_err(|error| error.shifted(place(body).start()))?);
        }
        if let Some(string) = &options.string {
            match string_role(stage) {
                StringRole::Evaluated => {
                    let template = cache.template(&string.text, lines);
                    plan.argument = Some(template.map_err(|error| error.shifted(place(string).start() + 1))?);
                }
                StringRole::Searched => {
                    plan.matcher = Some(cache.matcher(&escape(View::Wide(&string.text)), Flags::empty(), lines)?)
                }
                StringRole::Plain | StringRole::Outranked => {}
            }
        }
        match &stage.kind {
            Kind::Atomic(Action::Constant, rules) => {
                plan.constant = Some(View::Wide(lines.text(rules[0].pattern)).into())
            }
            Kind::Atomic(_, rules) => {
                let reads_values = StageOption::Substitution.is_used_by(&stage.kind);
                let mut template = |substitution: Option<Span>| match substitution.filter(|_| reads_values) {
                    Some(span) => cache.template(lines.text(span), lines).map_err(|error| error.shifted(span.start())),
                    None => Ok(cache.identity(lines)),
                };
                plan.templates = rules.iter().map(|rule| template(rule.substitution)).collect::<Result<_>>()?;
            }
            _ => {}
        }
        Ok(plan)
    }

    fn all_templates(&self) -> impl Iterator<Item = &Arc<Template>> {
        self.templates.iter().chain(&self.argument)
    }
}
