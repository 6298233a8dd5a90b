//! A line of a script that was meant as a comment, but does not start with `## `.

use foldhash::HashSet;

use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::written::Written;
use crate::text::Span;

use super::backtick;

/// So many plain words in a row are a sentence, even if it goes on to quote a regex.
const SENTENCE: usize = 3;

pub fn check(outline: &Outline<'_>, substitutions: &[Written<'_>]) -> Vec<Finding> {
    let lines = outline.lines;
    let substitutions: HashSet<u32> = substitutions.iter().map(|written| written.place.start).collect();
    let finding = |&line: &Span| {
        let is_substitution = substitutions.contains(&line.start);
        let start = Span::new(line.start(), line.start() + opener(lines.text(line), is_substitution)?);
        let (role, plain) = if is_substitution { ("substitution", "$(#)") } else { ("regex", r"\#") };
        let finding = Finding::warning("not-a-comment", line, format!("this line is a {role}, not a comment"))
            .effect("it shifts the role of every later line")
            .help(format!("a comment starts with `## `, in the first column; for a plain `#`, write `{plain}`"));
        Some(finding.fix(start, "## ").fix_title("make it a comment"))
    };
    lines.spans.iter().filter(|_| lines.is_script).filter_map(finding).collect()
}

/// The length of what stands before the words, if the line looks like a comment.
fn opener(line: &[u16], is_substitution: bool) -> Option<usize> {
    let text = String::from_utf16_lossy(line);
    let marked = text.trim_start_matches([' ', '\t']);
    let after_marks = marked.trim_start_matches('#');
    let note = after_marks.trim_start();
    let (is_indented, marks) = (marked.len() < text.len(), marked.len() - after_marks.len());
    let is_spaced = note.len() < after_marks.len();
    // `#include` is a likely regex, and a heading of Markdown a likely substitution.
    let has_opener = match is_substitution {
        true => marks == 2 && (is_indented || !is_spaced) && !note.contains('$'),
        false => marks > 1 || (marks == 1 && is_spaced),
    };
    let is_word = |word: &&str| {
        let word = word.trim_end_matches(['.', ',', ':', ';', '!', '?']);
        word.starts_with(char::is_alphanumeric) && word.chars().all(|c| c.is_alphanumeric() || "-'/_".contains(c))
    };
    let words = note.split_whitespace().take_while(is_word).count();
    let is_rule = ["---", "==="].iter().any(|rule| note.starts_with(rule));
    let is_gap = marked == "##" && text.len() > 3 || text == "\t##";
    let is_note = words >= SENTENCE || (words > 0 && !backtick::has_regex_idiom(note)) || is_rule || is_gap;
    (has_opener && is_note).then(|| line.len() - note.encode_utf16().count())
}
