//! Describes a program's stages in plain words.

pub(super) mod element;
mod flags;
pub(super) mod glossary;
pub(super) mod limits;
pub(super) mod options;
pub(super) mod pieces;
pub(super) mod summary;

use crate::analysis::options::{StageOption, StringRole, string_role};
use crate::analysis::regex;
use crate::compile::Mapping;
use crate::diagnostic::excerpt::Locator;
use crate::syntax::{Action, Expr, Kind, Part, Reference, Sets, StageId, Unary};
use crate::text::Span;
use crate::{Error, Program, Source};

use super::outline::Outline;
use super::{mapping, size, words, written};
use pieces::Piece;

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
    /// Empty unless they are asked for.
    #[doc(hidden)]
    pub pieces: Vec<ExplainedPiece>,
}

/// A piece of a regex or a substitution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplainedPiece {
    /// The index of the detail that it is a part of.
    pub detail: usize,
    /// The line and column in the program's file, both from 1.
    pub position: (usize, usize),
    /// How many groups or operators are around it.
    pub depth: usize,
    /// How it is written.
    pub source: String,
    /// What it matches or gives.
    pub meaning: String,
}

/// A topic, a text, and the place of the source if the text quotes that.
type Detail = (&'static str, String, Option<Span>);

/// Describes each stage, in the order of the source, and before the stages inside it.
///
/// A program that is too large to [`check`](super::check) gets one entry, of the type `too-large`, which says so.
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
    match size::refusal(&program.compiled.lines) {
        Some(error) => {
            let (position, stage_type, summary) = ((1, 1), "too-large", error.to_string());
            vec![Explanation { position, stage_type, summary, ..Explanation::default() }]
        }
        None => of_program(program, false),
    }
}

/// Compiles a source and explains it, perhaps with the pieces of each regex and substitution.
///
/// # Errors
///
/// If it is too large for that, or does not compile.
pub fn explain_source(source: &Source, with_pieces: bool) -> Result<(Program, Vec<Explanation>), Error> {
    let program = size::refusal(&source.lines).map_or_else(|| Program::new(source), Err)?;
    let stages = of_program(&program, with_pieces);
    Ok((program, stages))
}

fn of_program(program: &Program, with_pieces: bool) -> Vec<Explanation> {
    let (lines, tree) = (&program.compiled.lines, &program.compiled.tree);
    let locator = Locator::new(&lines.written);
    let outline = Outline::new(lines, tree, &locator);
    let mut explanations = Vec::with_capacity(tree.stages.len());
    let mut pending: Vec<(StageId, usize)> = tree.top.iter().rev().map(|&id| (id, 0)).collect();
    while let Some((id, depth)) = pending.pop() {
        pending.extend(tree.stages[id].kind.children().iter().rev().map(|&child| (child, depth + 1)));
        let mut stage = Explanation { depth, ..of_stage(&outline, id) };
        if with_pieces {
            add_pieces(&outline, id, &mut stage);
        }
        explanations.push(stage);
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
        let mut pieces = stage.pieces.chunk_by(|one, next| one.detail == next.detail).peekable();
        for (index, (topic, text)) in stage.details.iter().enumerate() {
            tree += &format!("{:width$} | {indent}    {topic:<12}  {text}\n", "");
            for row in pieces.next_if(|pieces| pieces[0].detail == index).map(piece_table).unwrap_or_default() {
                tree += &format!("{:width$} | {indent}      {row}\n", "");
            }
        }
    }
    tree
}

/// A row for each piece, with the meanings in a column.
fn piece_table(pieces: &[ExplainedPiece]) -> Vec<String> {
    /// A longer piece pushes only its own meaning to the right.
    const WIDEST: usize = 24;
    let sources: Vec<String> = pieces.iter().map(|piece| words::indent(piece.depth) + &piece.source).collect();
    let width = sources.iter().map(|source| source.chars().count()).filter(|&len| len <= WIDEST).max().unwrap_or(0);
    sources.iter().zip(pieces).map(|(source, piece)| format!("{source:width$}  {}", piece.meaning)).collect()
}

/// A regex or string option has no detail of its own until it is taken apart.
fn add_pieces(outline: &Outline<'_>, id: StageId, explanation: &mut Explanation) {
    let stage = &outline.tree.stages[id];
    let mut places: Vec<_> =
        rules(outline, id).into_iter().enumerate().filter_map(|(index, it)| Some((it.2?, index))).collect();
    let regex = stage.options.regex.as_ref().map(|(body, _)| ("pattern", body));
    let string = stage.options.string.as_ref().filter(|_| string_role(stage) == StringRole::Evaluated);
    for (topic, option) in regex.into_iter().chain(string.map(|string| ("substitution", string))) {
        places.push((option.span.shifted(stage.line_start), explanation.details.len()));
        explanation.details.push((topic, words::source(&option.text, LONGEST_SOURCE)));
    }
    places.sort_by_cached_key(|(place, _)| place.start);
    for Piece { span, depth, meaning } in pieces::of_stage(outline, id) {
        let before = &places[..places.partition_point(|(place, _)| place.start <= span.start)];
        let Some(&(_, detail)) = before.last().filter(|(place, _)| span.end <= place.end) else { continue };
        let (position, source) = (outline.locator.position(span.start()), words::source(outline.lines.text(span), 60));
        explanation.pieces.push(ExplainedPiece { detail, position, depth, source, meaning });
    }
    explanation.pieces.sort_by_cached_key(|piece| piece.detail);
}

/// All but the depth.
pub(super) fn of_stage(outline: &Outline<'_>, id: StageId) -> Explanation {
    let stage = &outline.tree.stages[id];
    let mut details: Vec<_> = rules(outline, id).into_iter().map(|(topic, text, _)| (topic, text)).collect();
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
        pieces: Vec::new(),
    }
}

fn rules(outline: &Outline<'_>, id: StageId) -> Vec<Detail> {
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
            details.push(("mapping", mapping::describe(&Mapping::new(sets), is_cyclic, LONGEST_MAPPING), None));
        }
        details.push(match rule.default_regex {
            _ if *action == Action::Constant => ("text", source(pattern), None),
            Some(default) if pattern.is_empty() => {
                let meaning = if action.transliterates() { "the whole text" } else { "each line" };
                ("pattern", format!("{default} (by default: {meaning})"), None)
            }
            _ => ("pattern", source(pattern), Some(pattern)),
        });
        let is_shared_later = stage.options.invert && index + 1 < rules.len();
        let substitution =
            rule.substitution.filter(|_| StageOption::Substitution.is_used_by(&stage.kind) && !is_shared_later);
        details.extend(substitution.map(|span| ("substitution", source(span), Some(span))));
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
