//! Describes a program's stages in plain words.

mod flags;
mod limits;
mod options;
mod summary;

use crate::Program;
use crate::analysis::history::Record;
use crate::analysis::options::StageOption;
use crate::compile::Mapping;
use crate::diagnostic::excerpt::Locator;
use crate::syntax::{Action, Kind, Lookback, Sets, StageId};
use crate::text::Span;

use super::outline::Outline;
use super::{mapping, words, written};

/// A longer pattern or substitution is cut.
const LONGEST_SOURCE: usize = 1000;
const LONGEST_MAPPING: usize = 100;

/// One stage in words. Control characters are escaped, so all of it is safe to print.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Explanation {
    /// How many stages are around this one.
    pub depth: usize,
    /// The line and column in the program's file, both from 1.
    pub position: (usize, usize),
    /// A fixed name for the type of stage, such as `replace` or `loop`.
    pub stage_type: &'static str,
    /// What the stage does.
    pub summary: String,
    /// Whether this is the final output, which the program does not spell out.
    pub is_implicit: bool,
    /// The `n` by which `$+n` reads the stage's result.
    pub history_number: Option<usize>,
    /// The letters of the regex flags in force, inherited ones included.
    pub flags: String,
    /// Each is a topic and a text. The topics are `pattern`, `substitution`, `text`, `mapping`, `reads`, `flag`,
    /// `limit` and `option`; more may be added.
    pub details: Vec<(&'static str, String)>,
}

/// Describes each stage, in the order of the source, and before the stages inside it.
///
/// ```
/// let program = retina::Program::compile("i+`ab\nb")?;
/// let stages = retina::inspect::explain(&program);
/// let types: Vec<_> = stages.iter().map(|stage| stage.stage_type).collect();
/// assert_eq!(types, ["output", "loop", "replace"]);
/// assert_eq!(stages[2].flags, "i");
/// # Ok::<(), retina::Error>(())
/// ```
pub fn explain(program: &Program) -> Vec<Explanation> {
    let (lines, tree) = (&program.compiled.lines, &program.compiled.tree);
    let locator = Locator::new(&lines.written);
    let outline = Outline::new(lines, tree, &locator);
    let mut explanations = Vec::with_capacity(tree.stages.len());
    let mut pending: Vec<(StageId, usize)> = tree.top.iter().rev().map(|&id| (id, 0)).collect();
    while let Some((id, depth)) = pending.pop() {
        let stage = &tree.stages[id];
        pending.extend(stage.kind.children().iter().rev().map(|&child| (child, depth + 1)));
        let mut details = rules(&outline, id);
        details.extend(reads(&outline, id).into_iter().map(|text| ("reads", text)));
        details.extend(flags::describe(&outline, id).into_iter().map(|text| ("flag", text)));
        details.extend(limits::describe(&outline, id).into_iter().map(|text| ("limit", text)));
        details.extend(options::describe(&outline, id).into_iter().map(|text| ("option", text)));
        explanations.push(Explanation {
            depth,
            position: locator.position(stage.span.start()),
            stage_type: outline.stage_type(id),
            summary: summary::describe(&outline, id),
            is_implicit: stage.is_implicit,
            history_number: outline.history.numbers[id],
            flags: flags::letters(outline.flags[id]),
            details,
        });
    }
    explanations
}

fn rules(outline: &Outline<'_>, id: StageId) -> Vec<(&'static str, String)> {
    let (stage, lines) = (&outline.tree.stages[id], outline.lines);
    let Kind::Atomic(action, rules) = &stage.kind else { return Vec::new() };
    let source = |span: Span| {
        if span.is_empty() { "(empty)".to_owned() } else { words::source(lines.text(span), LONGEST_SOURCE) }
    };
    let mut details = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        let mut pattern = rule.pattern;
        if action.transliterates()
            && index == 0
            && let Ok(sets) = Sets::parse(lines.text(pattern), lines.dialect)
        {
            pattern.start += sets.regex_start as u32;
            let is_cyclic = *action == Action::CyclicTransliterate;
            details.push(("mapping", mapping::describe(&Mapping::new(sets), is_cyclic, LONGEST_MAPPING)));
        }
        details.push(match rule.default_regex {
            _ if *action == Action::Constant => ("text", source(pattern)),
            Some(default) if pattern.is_empty() => (
                "pattern",
                format!(
                    "{default} (by default: {})",
                    if action.transliterates() { "the whole text" } else { "each line" }
                ),
            ),
            _ => ("pattern", source(pattern)),
        });
        let is_shared_later = stage.options.invert && index + 1 < rules.len();
        let substitution =
            rule.substitution.filter(|_| StageOption::Substitution.is_used_by(&stage.kind) && !is_shared_later);
        details.extend(substitution.map(|span| ("substitution", source(span))));
    }
    details
}

/// What each reference to the history finds there.
fn reads(outline: &Outline<'_>, id: StageId) -> Vec<String> {
    let mut seen = foldhash::HashSet::default();
    let mut reads = Vec::new();
    for written in written::substitutions(outline, id).iter().flatten() {
        for (expr, lookback) in written.lookbacks().filter(|&(expr, _)| seen.insert(written.code(expr))) {
            let target = match (outline.history.record(id, lookback), lookback) {
                (Record::Input, _) => "the program's input".to_owned(),
                (Record::ResultOf(stage), _) => format!("the result of {}", outline.name(stage)),
                (Record::Missing(_), _) => "nothing: there is no such result by then".to_owned(),
                (Record::Varies, Lookback::Recent(back @ 1..)) => {
                    format!("the result {back} before the latest, of whichever stage")
                }
                (Record::Varies, _) => "the latest result, of whichever stage".to_owned(),
            };
            reads.push(format!("{} reads {target}", written.code(expr)));
        }
    }
    reads
}
