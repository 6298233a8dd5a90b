//! Describes a program's stages in plain words.

pub(super) mod element;
mod flags;
pub(super) mod glossary;
pub(super) mod limits;
pub(super) mod options;
pub(super) mod summary;

use crate::Program;
use crate::analysis::options::StageOption;
use crate::analysis::regex;
use crate::compile::Mapping;
use crate::diagnostic::excerpt::Locator;
use crate::syntax::{Action, Expr, Kind, Part, Reference, Sets, StageId, Unary};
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
    /// Each is a topic and a text. The topics are `pattern`, `substitution`, `text`, `mapping`, `reads`,
    /// `extension`, `flag`, `limit` and `option`; more may be added.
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
        pending.extend(tree.stages[id].kind.children().iter().rev().map(|&child| (child, depth + 1)));
        explanations.push(Explanation { depth, ..of_stage(&outline, id) });
    }
    explanations
}

/// The stages as an indented tree, with the line of each on the left.
pub fn explanation_text(stages: &[Explanation]) -> String {
    let width = stages.iter().map(|stage| stage.position.0).max().unwrap_or(0).to_string().len();
    let mut tree = String::new();
    for stage in stages {
        let line = if stage.is_implicit { String::new() } else { stage.position.0.to_string() };
        let indent = words::indent(stage.depth);
        let history = stage.history_number.map(|number| format!("  [history {number}]")).unwrap_or_default();
        tree += &format!("{line:>width$} | {indent}{}: {}{history}\n", stage.stage_type, stage.summary);
        for (topic, text) in &stage.details {
            tree += &format!("{:width$} | {indent}    {topic:<12}  {text}\n", "");
        }
    }
    tree
}

/// All but the depth.
pub(super) fn of_stage(outline: &Outline<'_>, id: StageId) -> Explanation {
    let stage = &outline.tree.stages[id];
    let mut details = rules(outline, id);
    details.extend(elements(outline, id));
    details.extend(flags::describe(outline, id).into_iter().map(|text| ("flag", text)));
    details.extend(limits::describe(outline, id).into_iter().map(|text| ("limit", text)));
    details.extend(options::describe(outline, id).into_iter().map(|note| ("option", note.to_string())));
    Explanation {
        depth: 0,
        position: outline.locator.position(stage.span.start()),
        stage_type: outline.stage_type(id),
        summary: summary::describe(outline, id),
        is_implicit: stage.is_implicit,
        history_number: outline.history.numbers[id],
        flags: flags::letters(outline.flags[id]),
        details,
    }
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
            Some(default) if pattern.is_empty() => {
                let meaning = if action.transliterates() { "the whole text" } else { "each line" };
                ("pattern", format!("{default} (by default: {meaning})"))
            }
            _ => ("pattern", source(pattern)),
        });
        let is_shared_later = stage.options.invert && index + 1 < rules.len();
        let substitution =
            rule.substitution.filter(|_| StageOption::Substitution.is_used_by(&stage.kind) && !is_shared_later);
        details.extend(substitution.map(|span| ("substitution", source(span))));
    }
    details
}

/// The elements whose meaning the line does not show: what reads the history or an argument, and the extensions.
fn elements(outline: &Outline<'_>, id: StageId) -> Vec<(&'static str, String)> {
    let mut details = Vec::new();
    for (_, place) in regex::places(outline.lines, &outline.tree.stages[id]) {
        let read = element::arguments_in_regex(outline, id, place);
        details
            .extend(read.into_iter().map(|(span, name)| ("reads", format!("{} matches {name}", outline.code(span)))));
    }
    for written in written::substitutions(outline, id).iter().flatten() {
        for (expr, syntax) in written.syntax.exprs.iter().enumerate() {
            let (topic, verb, code) = match syntax {
                Expr::Reference { reference: Reference { part, .. }, .. } => match part {
                    Part::History(_) => ("reads", "reads", written.code(expr)),
                    Part::Group(name, _) if outline.lines.arguments.get(name).is_some() => {
                        ("reads", "reads", written.code(expr))
                    }
                    Part::Group(_, aspect) if aspect.is_extension() => ("extension", "gives", written.code(expr)),
                    _ => continue,
                },
                Expr::Unary(Unary::CodePoints | Unary::Characters, _) => {
                    ("extension", "gives", words::code(&written.text_of(expr)[..2]))
                }
                Expr::Literal(_) if written.is_extended_escape(expr) => ("extension", "gives", written.code(expr)),
                _ => continue,
            };
            details.push((topic, format!("{code} {verb} {}", element::value(outline, written, expr))));
        }
    }
    let mut seen = foldhash::HashSet::default();
    details.retain(|(_, text)| seen.insert(text.clone()));
    details
}
