//! A command of sed, written where a regex belongs.

use crate::diagnostic::printable;
use crate::inspect::diagnostic::Finding;
use crate::syntax::{Dialect, Kind, Lines, Stage, Tree};
use crate::text::Span;

/// The stages that are a lone command, or that have a second command as their substitution.
pub fn commands<'a>(lines: &'a Lines, tree: &'a Tree) -> impl Iterator<Item = Finding> + 'a {
    tree.stages.iter().filter_map(|stage| command(lines, stage))
}

pub fn command(lines: &Lines, stage: &Stage) -> Option<Finding> {
    let Kind::Atomic(_, rules) = &stage.kind else { return None };
    if rules[0].pattern != stage.span {
        return None;
    }
    let translation = |line: Span| translate(&String::from_utf16_lossy(&lines.written[line.range()]), lines.dialect);
    let program = translation(stage.span)?;
    let effect = match rules[0].substitution {
        None => "it is a regex, and the result is the number of its matches",
        Some(next) if translation(next).is_some() => "it is a regex, and the next line is its substitution",
        // A file that is saved with a final newline.
        Some(next) if next.is_empty() && next == lines.end() => "it is a regex, whose matches are deleted",
        Some(_) => return None,
    };
    let finding = Finding::warning("sed-command", stage.span, "this looks like a command of sed").effect(effect);
    let replaced =
        Span { end: rules[0].substitution.filter(|next| next.is_empty()).unwrap_or(stage.span).end, ..stage.span };
    let code = |line: &String| {
        if line.contains('`') { format!("`` {} ``", printable(line)) } else { format!("`{}`", printable(line)) }
    };
    let help = match &program[..] {
        [] => return Some(finding.help("write the regex on one line, and its substitution on the next")),
        [regex, substitution] if substitution.is_empty() => format!("write {}, and then an empty line", code(regex)),
        [regex, substitution] => format!("write the two lines {} and {}", code(regex), code(substitution)),
        [only, ..] => format!("write {}", code(only)),
    };
    Some(finding.help(help).fix(replaced, program.join(lines.line_break())).fix_title("write it in Retina"))
}

/// The lines that do the same, or none if that is not obvious. `None` if the line is no command.
fn translate(line: &str, dialect: Dialect) -> Option<Vec<String>> {
    let command = line.strip_suffix(';').unwrap_or(line);
    let delimiter =
        if command.starts_with('/') { '/' } else { command.chars().nth(1).filter(|c| "/|#,:@!%~".contains(*c))? };
    let parts = split(command, delimiter);
    let parts: Vec<&str> = parts.iter().map(String::as_str).collect();
    let (options, regex, substitution) = match parts[..] {
        ["s", regex, replacement, flags] if !regex.is_empty() && flags.chars().all(|flag| "giIm".contains(flag)) => {
            let first_of_each_line = if dialect == Dialect::V1_2 { "%0" } else { "%1" };
            let extent = match flags.contains('g') {
                true if regex.contains(['^', '$']) => "m",
                true => "",
                false => first_of_each_line,
            };
            let case = if flags.contains(['i', 'I']) { "i" } else { "" };
            (format!("{extent}{case}"), regex, Some(substitution(replacement, dialect)))
        }
        ["", regex, "d"] if !regex.is_empty() => ("Am".to_owned(), regex, None),
        ["y", from, to, ""] if delimiter == '/' && from.len() == to.len() => {
            let set = |set: &str| -> String {
                set.chars().flat_map(|c| "dEOHhLlVwpoR_-".contains(c).then_some('\\').into_iter().chain([c])).collect()
            };
            // `\v` is a vertical tab, so a `v` is written as a range.
            let line = format!("T`{}`{}", set(from), set(to)).replace('v', "v-v");
            return Some(if command.contains('\\') { Vec::new() } else { vec![line] });
        }
        _ => return None,
    };
    // These mean one thing with `sed -E` and another without.
    if [r"\(", r"\{", r"\+", r"\?", r"\|", r"\<", r"\>", "[:"].iter().any(|sign| regex.contains(sign)) {
        return Some(Vec::new());
    }
    let first = if options.is_empty() { regex.to_owned() } else { format!("{options}`{regex}") };
    Some([first].into_iter().chain(substitution).collect())
}

/// Cuts at each delimiter that has no backslash before it.
fn split(command: &str, delimiter: char) -> Vec<String> {
    let (mut parts, mut part) = (Vec::new(), String::new());
    let mut characters = command.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some(escaped) if escaped == delimiter && escaped != '|' => part.push(escaped),
                escaped => part.extend(['\\'].into_iter().chain(escaped)),
            },
            _ if character == delimiter => parts.push(std::mem::take(&mut part)),
            _ => part.push(character),
        }
    }
    parts.push(part);
    parts
}

fn substitution(replacement: &str, dialect: Dialect) -> String {
    let mut written = String::new();
    let mut characters = replacement.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|_| character == '\\');
        let is_before_digit = characters.peek().is_some_and(char::is_ascii_digit);
        match (escaped.unwrap_or(character), escaped.is_some()) {
            (digit @ '0'..='9', true) if is_before_digit => written += &format!("${{{digit}}}"),
            (sign @ ('0'..='9' | 'n'), true) | (sign @ '&', false) => written.extend(['$', sign]),
            ('t', true) => written.push('\t'),
            // As in Perl.
            ('$', false) if is_before_digit => written.push('$'),
            ('$', _) => written += "$$",
            ('*', _) if dialect == Dialect::V1_2 => written += "$*",
            (plain, _) => written.push(plain),
        }
    }
    written
}
