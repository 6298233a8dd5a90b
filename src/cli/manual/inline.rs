//! Turns Markdown prose into styled words, and wraps them.

use clap::builder::styling::{AnsiColor, Style};

use super::blocks::anchor;

pub const BOLD: Style = Style::new().bold();
const CODE: Style = AnsiColor::Cyan.on_default();
const REFERENCE: Style = Style::new().dimmed();

/// Text with colour codes, and the number of columns that it takes.
#[derive(Clone, Default)]
pub struct Styled {
    pub text: String,
    pub width: usize,
}

impl Styled {
    fn push(&mut self, text: &str, style: Style) {
        self.text.push_str(&format!("{style}{text}{style:#}"));
        self.width += text.chars().count();
    }
}

/// Cuts `markdown`, from the topic called `page`, wherever a line may end. All of it is in `style` at least.
pub fn words(markdown: &str, page: &str, style: Style) -> Vec<Styled> {
    let mut reader = Reader { page, words: Vec::new(), word: Styled::default() };
    reader.read(markdown, style);
    reader.end_word();
    reader.words
}

/// A word wider than `width` gets a line to itself.
pub fn wrap(words: &[Styled], width: usize) -> Vec<Styled> {
    let mut lines: Vec<Styled> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.width + 1 + word.width <= width => {
                line.text.push(' ');
                line.text.push_str(&word.text);
                line.width += 1 + word.width;
            }
            _ => lines.push(word.clone()),
        }
    }
    lines
}

struct Reader<'a> {
    page: &'a str,
    words: Vec<Styled>,
    word: Styled,
}

impl Reader<'_> {
    fn read(&mut self, mut rest: &str, style: Style) {
        while let Some(first) = rest.chars().next() {
            rest = if let Some((code, after)) = code_span(rest) {
                // Retina is full of backticks and straight quotes, so neither can mark where code ends.
                self.word.push("‘", style);
                self.word.push(code, CODE.effects(style.get_effects()));
                self.word.push("’", style);
                after
            } else if let Some((text, after)) = enclosed(rest, "**") {
                self.read(text, style.bold());
                after
            } else if let Some((text, after)) = enclosed(rest, "*") {
                self.read(text, style.italic());
                after
            } else if let Some((text, target, after)) = link(rest.strip_prefix('!').unwrap_or(rest)) {
                self.link(text, target, style);
                after
            } else if first == ' ' {
                self.end_word();
                &rest[1..]
            } else {
                let escaped =
                    rest.strip_prefix('\\').filter(|text| text.starts_with(|c: char| c.is_ascii_punctuation()));
                let plain = escaped.unwrap_or(rest);
                let end = plain.char_indices().skip(1).find(|&(_, c)| " `*![\\".contains(c));
                let (text, after) = plain.split_at(end.map_or(plain.len(), |(at, _)| at));
                self.word.push(text, style);
                after
            };
        }
    }

    fn end_word(&mut self) {
        if self.word.width > 0 {
            self.words.push(std::mem::take(&mut self.word));
        }
    }

    /// Writes the text, then the arguments of `retina manual` that lead to the target, or else its path or address.
    fn link(&mut self, text: &str, target: &str, style: Style) {
        let (file, section) = target.split_once('#').unwrap_or((target, ""));
        let topic = if file.is_empty() { Some(self.page) } else { file.strip_suffix(".md") };
        let reference = match topic.filter(|topic| !topic.contains('/')) {
            // The text is the title of a heading on this page, which says enough.
            Some(_) if file.is_empty() && anchor(text) == section => return self.read(text, style),
            Some(topic) if section.is_empty() => format!("[{topic}]"),
            Some(topic) => format!("[{topic} {section}]"),
            None if target.contains("://") => format!("({target})"),
            None => target.strip_prefix("../").map_or_else(|| format!("(docs/{target})"), |path| format!("({path})")),
        };
        let bare_text = text.trim_matches('`').trim_end_matches(".md");
        if bare_text != &reference[1..reference.len() - 1] {
            self.read(text, style);
            self.end_word();
        }
        self.word.push(&reference, REFERENCE);
    }
}

/// The code that `text` starts with, and what follows it.
fn code_span(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start_matches('`');
    let ticks = &text[..text.len() - inside.len()];
    if ticks.is_empty() {
        return None;
    }
    let (code, after) = inside.split_once(ticks)?;
    Some((code.strip_prefix(' ').and_then(|code| code.strip_suffix(' ')).unwrap_or(code), after))
}

/// The text between the `mark` that `text` starts with and the next one, and what follows that.
fn enclosed<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    split_outside_code(text.strip_prefix(mark)?, mark).filter(|(inside, _)| inside.trim() == *inside)
}

/// The text and target of the link that `text` starts with, and what follows it.
fn link(text: &str) -> Option<(&str, &str, &str)> {
    let (text, after) = split_outside_code(text.strip_prefix('[')?, "]")?;
    let (target, after) = after.strip_prefix('(')?.split_once(')')?;
    Some((text, target, after))
}

fn split_outside_code<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let mut rest = text;
    while !rest.starts_with(mark) {
        let first = rest.chars().next()?;
        rest = code_span(rest).map_or(&rest[first.len_utf8()..], |(_, after)| after);
    }
    Some((&text[..text.len() - rest.len()], &rest[mark.len()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(markdown: &str) -> String {
        let line = wrap(&words(markdown, "here", Style::new()), usize::MAX).remove(0);
        let text = anstream::adapter::strip_str(&line.text).to_string();
        assert_eq!(text.chars().count(), line.width);
        text
    }

    #[test]
    fn code_is_kept_as_it_is() {
        assert_eq!(plain("``L`a*b*`` or `` $` `` or `[a](b)`"), "‘L`a*b*’ or ‘$`’ or ‘[a](b)’");
    }

    #[test]
    fn only_marks_that_pair_up_are_dropped() {
        assert_eq!(plain("**a `**` b** *c* 2 * 3 * 4 [d] \\*é!"), "a ‘**’ b c 2 * 3 * 4 [d] *é!");
    }

    #[test]
    fn links_say_where_they_lead() {
        assert_eq!(plain("[sorting](stages.md#sort), [regex](regex.md)."), "sorting [stages sort], [regex].");
        assert_eq!(plain("[Per line](#per-line) [each](#per-line)"), "Per line each [here per-line]");
        assert_eq!(plain("![A plot](images/a.svg) [it](../README.md)"), "A plot (docs/images/a.svg) it (README.md)");
        assert_eq!(plain("[site](https://example.com/a.md)"), "site (https://example.com/a.md)");
    }
}
