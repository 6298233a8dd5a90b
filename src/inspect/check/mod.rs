//! Finds errors and likely slips without running the program.

mod astral;
mod backtick;
mod braces;
mod comments;
mod complaints;
mod configuration;
mod configuration_v0_8;
mod dialect;
mod groups;
mod history;
mod newline;
mod plain_text;
mod regexes;
mod repetition;
mod result;
mod sed;
mod substitutions;
mod templates;
mod transliteration;
mod unused_options;

use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::diagnostic::excerpt::{Locator, Severity};
use crate::syntax::{Dialect, Pairs, Tree};
use crate::text::scan;
use crate::{Program, Source};

use super::diagnostic::Finding;
use super::outline::Outline;
use super::{Diagnostic, size};

/// With one of these, other lines may not be read as they were meant, and then no fix is safe.
const MISREADINGS: [&str; 7] = [
    "backtick-in-regex",
    "blank-line",
    "invalid-configuration",
    "not-a-comment",
    "other-dialect",
    "sed-command",
    "swallowed-stage",
];

/// Finds every error and the likely slips, in the order of the source, without running anything.
///
/// A bad regex is an error even in a stage that a run may never reach. A program that might take more than
/// 1 GiB to check gets just the error `too-large`.
pub fn check(source: &Source) -> Vec<Diagnostic> {
    // One line can repeat a slip any number of times.
    let mut said = HashSet::default();
    check_keeping(source, |line, finding| {
        finding.severity == Severity::Error || said.insert((line, finding.message.clone()))
    })
}

/// `keep` is given each finding with its line.
pub(super) fn check_keeping(source: &Source, mut keep: impl FnMut(usize, &Finding) -> bool) -> Vec<Diagnostic> {
    let lines = &source.lines;
    if let Some(error) = size::refusal(lines) {
        // Even a list of all the lines would be large.
        let start = &lines.written[..scan::line_around(&lines.written, 0).end().min(100)];
        return vec![Finding::error(&error).located(&Locator::new(start))];
    }
    let locator = Locator::new(&lines.written);
    let (tree, errors) = Tree::parse_past_errors(lines);
    let mut found: Vec<Finding> = errors.iter().map(Finding::error).collect();
    if let Err(fault) = source.script_words() {
        let line = scan::line_around(&lines.written, 0);
        found.push(Finding::warning("invalid-configuration", line, format!("the `#!` line {fault}")).into_error());
    }
    if let Some(tree) = &tree {
        match source.pairs {
            None => check_stages(&Outline::new(lines, tree, &locator), &mut found),
            Some(Pairs::Substitutions) => check_pairs(&Outline::new(lines, tree, &locator), &mut found),
            Some(Pairs::FixedStrings) => {}
        }
    }
    found.sort_by_cached_key(|finding| finding.span.start);
    found.retain(|finding| keep(locator.position(finding.span.start()).0, finding));
    let is_misread = found.iter().any(|finding| MISREADINGS.contains(&finding.code));
    found
        .into_iter()
        .map(|finding| if is_misread { finding.safe_if(false) } else { finding }.located(&locator))
        .collect()
}

/// The user of [`Source::substitutions`] writes regexes and references, and none of the rest of the language.
fn check_pairs(outline: &Outline<'_>, found: &mut Vec<Finding>) {
    for id in 0..outline.tree.stages.len() {
        let patterns = regexes::check(outline, id, found);
        for replacement in substitutions::parse(outline, id, found) {
            groups::check_replacement(outline, &patterns, &replacement, found);
        }
    }
}

fn check_stages(outline: &Outline<'_>, found: &mut Vec<Finding>) {
    let mut substitutions = Vec::new();
    for id in 0..outline.tree.stages.len() {
        let patterns = regexes::check(outline, id, found);
        let own = substitutions::parse(outline, id, found);
        groups::check(outline, id, &patterns, &own, found);
        transliteration::check(outline, id, found);
        substitutions.extend(own);
    }
    let mut in_plain_text = Vec::new();
    for substitution in &substitutions {
        plain_text::check(outline, substitution, &mut in_plain_text);
        history::check(outline, substitution, found);
        repetition::check(outline, substitution, found);
        found.extend(substitutions::swallowed_stage(outline, substitution));
    }

    let signs = dialect::signs(outline, &substitutions);
    let mut complaints = match outline.lines.dialect {
        Dialect::V1_2 => configuration::check(outline),
        Dialect::V0_8_2 => configuration_v0_8::check(outline),
    };
    // The other dialect accounts for these better.
    let explained: HashSet<usize> = signs.iter().flat_map(|sign| sign.span.range()).collect();
    complaints.retain(|complaint| !explained.contains(&complaint.span.start()));
    found.extend(complaints.into_iter().chain(signs));
    // Another finding in the same place is more exact, as for a `$name` where the pattern has that group.
    let taken: HashSet<u32> = found.iter().map(|finding| finding.span.start).collect();
    found.extend(in_plain_text.into_iter().filter(|finding| !taken.contains(&finding.span.start)));
    found.extend(sed::commands(outline.lines, outline.tree));
    found.extend(newline::empty_last_stage(outline.lines, outline.tree));
    found.extend(newline::blank_lines_in_script(outline.lines, outline.tree));
    found.extend(braces::check(outline, &substitutions));
    found.extend(templates::check(outline, &substitutions));
    // Whatever else a comment seems to say as code is beside the point, and so are the roles that it shifts.
    let comments = comments::check(outline, &substitutions);
    let line_of = |finding: &Finding| outline.locator.position(finding.span.start()).0;
    let comment_lines: BTreeSet<usize> = comments.iter().map(line_of).collect();
    found.retain(|finding| match finding.code {
        "blank-line" | "swallowed-stage" => comment_lines.first().is_none_or(|&first| line_of(finding) < first),
        _ => finding.severity == Severity::Error || !comment_lines.contains(&line_of(finding)),
    });
    found.extend(comments);
}

/// The one warning that is worth giving before every run: that a final newline has added a stage.
///
/// This takes next to no time.
///
/// ```
/// let program = retina::Program::compile("K`Hello\n")?;
/// assert_eq!(program.run("")?, "6");
/// assert!(retina::inspect::final_newline(&program).is_some());
/// # Ok::<(), retina::Error>(())
/// ```
pub fn final_newline(program: &Program) -> Option<Diagnostic> {
    let compiled = &program.compiled;
    let finding = newline::empty_last_stage(&compiled.lines, &compiled.tree)?;
    Some(finding.located(&Locator::new(&compiled.lines.written)))
}

/// Tells if the result is a count that no stage's letter asked for, or the program prints nothing, and what was
/// probably meant. Such a program would destroy a file that it edits.
#[doc(hidden)]
pub fn unintended_result(program: &Program) -> Option<Diagnostic> {
    let (lines, tree) = (&program.compiled.lines, &program.compiled.tree);
    let locator = Locator::new(&lines.written);
    result::unintended(&Outline::new(lines, tree, &locator)).map(|finding| finding.located(&locator))
}
