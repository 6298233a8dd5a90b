//! Finds errors and likely slips without running the program.

mod astral;
mod backtick;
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
mod transliteration;
mod unused_options;

use foldhash::HashSet;

use crate::diagnostic::excerpt::{Locator, Severity};
use crate::syntax::{Dialect, Pairs, Tree};
use crate::text::scan;
use crate::{Program, Source};

use super::diagnostic::Finding;
use super::outline::Outline;
use super::{Diagnostic, size};

/// Finds every error and the likely slips, in the order of the source, without running anything.
///
/// A bad regex is an error even in a stage that a run may never reach. A program that might take more than
/// 1 GiB to check gets just the error `too-large`.
pub fn check(source: &Source) -> Vec<Diagnostic> {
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
    found.sort_by_key(|finding| finding.span.start);
    // One line can repeat a slip any number of times.
    let mut said = HashSet::default();
    found.retain(|Finding { severity, span, message, .. }| {
        *severity == Severity::Error || said.insert((locator.position(span.start()).0, message.clone()))
    });
    found.into_iter().map(|finding| finding.located(&locator)).collect()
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
