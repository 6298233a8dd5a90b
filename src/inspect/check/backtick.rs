//! A regex with a backtick in it, whose start is therefore read as a configuration.

use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::regex::{Flags, Pattern};
use crate::syntax::{Action, StageId};
use crate::text::{Span, as_char};

pub const HINT: &str = "if the whole line is a regex with a backtick in it, start it with another backtick";

/// Common in regexes, and all but unknown in configurations.
const SURE_SIGNS: [&str; 7] = [r"\w", r"\s+", r"\s*", r"\s?", "a-z", "A-Z", "[0-9"];
/// These count only beside an option that makes no sense.
const SIGNS: [&str; 15] =
    [r"\d", r"\b", r"\W", r"\B", r"\s", r"\S+", r"\S*", r"\D+", r"\D*", r"\.", "(?", "[^", ".*", ".+", ".?"];
/// How a regex goes on after the backtick that opens a quotation.
const QUOTATIONS: [&str; 5] = ["[^`]", ".*?`", ".+?`", ".*?)`", ".+?)`"];

pub fn is_regex(outline: &Outline<'_>, line: Span) -> bool {
    Pattern::parse_with(outline.lines.text(line), Flags::empty(), None, &outline.lines.arguments).is_ok()
}

/// Gives a finding the fix that makes all of the line a regex.
pub fn fixed(outline: &Outline<'_>, finding: Finding, line: Span) -> Finding {
    let (start, regex) = (Span { end: line.start, ..line }, String::from_utf16_lossy(outline.lines.text(line)));
    match closes_a_quotation(outline, line, &regex) {
        true => finding.fix(start, "R`").fix_title("start the line with `R` and a backtick"),
        false => finding.fix(start, "`").fix_title("start the line with a backtick"),
    }
}

/// Whether a backtick before this regex, on this line, would seem to open a quotation such as Markdown's code.
fn closes_a_quotation(outline: &Outline<'_>, line: Span, regex: &str) -> bool {
    let spans = &outline.lines.spans;
    let Some(&substitution) = spans.get(spans.partition_point(|span| span.start <= line.start)) else { return false };
    let Some((quoted, after)) = regex.split_once('`') else { return false };
    let is_paired = after.matches('`').count() % 2 == 0 && !after.starts_with(char::is_alphanumeric);
    // Any regex with a backtick needs another before it, so one that is not plain text takes a further sign.
    let is_group = quoted.starts_with('(') && quoted.ends_with(')');
    let is_quoted_again = outline.lines.text(substitution).contains(&b'`'.into());
    !quoted.is_empty() && is_paired && (!has_regex_idiom(quoted) || is_group || is_quoted_again)
}

/// `options` is a configuration without its strings and regex options.
pub fn has_regex_idiom(options: &str) -> bool {
    SURE_SIGNS.iter().chain(&SIGNS).any(|sign| options.contains(sign))
}

/// Whether the stage's type is given by a letter, which few regexes would manage by accident.
pub fn names_a_type(outline: &Outline<'_>, id: StageId) -> bool {
    let Some(configuration) = outline.configuration(id) else { return false };
    let is_type = |letter| Action::from_letter(letter).is_some() || letter == 'M';
    let text = outline.lines.text(configuration);
    let is_escaped = |index: usize| index > 0 && as_char(text[index - 1]) == '\\';
    (0..text.len()).any(|index| is_type(as_char(text[index])) && !is_escaped(index))
}

/// Puts one finding in the place of the `complaints` about a configuration, if it looks like the start of a regex.
///
/// `options` is the configuration without its strings and regex options.
pub fn reconsider(outline: &Outline<'_>, id: StageId, options: &str, complaints: Vec<Finding>) -> Vec<Finding> {
    let Some(configuration) = outline.configuration(id) else { return complaints };
    let pattern = Span { start: configuration.end, ..outline.tree.stages[id].span };
    let unknown: Vec<_> = complaints.iter().filter(|complaint| complaint.code == "unknown-flag").collect();
    let is_typed = names_a_type(outline, id);
    let rest = String::from_utf16_lossy(outline.lines.text(pattern));
    let quotes = !rest.starts_with('`') && QUOTATIONS.iter().any(|quotation| rest.contains(quotation));
    let is_bare = matches!(options, "`" | "^`") && configuration.len() == options.len();
    let is_quotation = is_bare && closes_a_quotation(outline, outline.tree.stages[id].span, &rest);
    let looks_like_regex = is_quotation
        || (is_bare && (quotes || rest.is_empty()))
        || (!is_typed && (SURE_SIGNS.iter().any(|sign| options.contains(sign)) || unknown.len() > 1))
        || (!complaints.is_empty() && (has_regex_idiom(options) || unknown.len() > 2));
    if (!looks_like_regex && (is_typed || complaints.is_empty())) || !is_regex(outline, outline.tree.stages[id].span) {
        return complaints;
    }
    if !looks_like_regex {
        // Removing a letter of the regex would only hide the slip. The `g` of other languages is hardly one.
        let is_global = |complaint: &Finding| outline.lines.text(complaint.span) == [u16::from(b'g')];
        let hinted =
            |complaint: Finding| if is_global(&complaint) { complaint } else { complaint.safe_if(false) }.help(HINT);
        return complaints.into_iter().map(hinted).collect();
    }

    let mut flags: Vec<String> = unknown.iter().map(|complaint| outline.code(complaint.span)).collect();
    flags.dedup();
    let regex = if pattern.is_empty() { "empty".to_owned() } else { format!("only {}", outline.code(pattern)) };
    let ignored = match flags.len() {
        0 => String::new(),
        1 => format!(", and the unknown flag {} is ignored", flags[0]),
        _ => format!(", and the unknown flags {} are ignored", words::listed(flags)),
    };
    let message = "this backtick turns the start of the regex into a configuration";
    let finding = Finding::warning("backtick-in-regex", configuration, message);
    let finding = finding.effect(format!("the pattern is {regex}{ignored}")).help(HINT);
    let meant = is_quotation.then_some("if the first backtick is no part of the regex, write `R` before it");
    vec![fixed(outline, meant.into_iter().fold(finding, Finding::help), outline.tree.stages[id].span)]
}
