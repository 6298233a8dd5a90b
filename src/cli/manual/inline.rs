//! Turns Markdown prose into styled words, and wraps them.

use clap::builder::styling::{AnsiColor, Style};
use pulldown_cmark::{Event, Tag};
use textwrap::core::display_width;

use super::blocks::{anchor, plain};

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
        self.width += display_width(text);
    }
}

/// Cuts `text`, from the topic called `page`, wherever a line may end. All of it is in `style` at least.
pub fn words(text: &[Event<'_>], page: &str, style: Style) -> Vec<Styled> {
    let mut reader = Reader { page, words: Vec::new(), word: Styled::default() };
    reader.read(text, style);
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
    fn read(&mut self, mut rest: &[Event<'_>], style: Style) {
        while let Some((event, after)) = rest.split_first() {
            rest = after;
            match event {
                Event::Start(tag) => {
                    // No span holds another of its own kind.
                    let end = rest.iter().position(|event| *event == Event::End(tag.to_end()));
                    let inside;
                    (inside, rest) = rest.split_at(end.unwrap_or(rest.len()));
                    match tag {
                        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => self.link(inside, dest_url, style),
                        Tag::Strong => self.read(inside, style.bold()),
                        _ => self.read(inside, style.italic()),
                    }
                }
                Event::Code(code) => {
                    // Retina is full of backticks and straight quotes, so neither can mark where code ends.
                    self.word.push("‘", style);
                    self.word.push(code, CODE.effects(style.get_effects()));
                    self.word.push("’", style);
                }
                Event::Text(text) | Event::InlineHtml(text) => {
                    for piece in text.split_inclusive(' ') {
                        self.word.push(piece.trim_end_matches(' '), style);
                        if piece.ends_with(' ') {
                            self.end_word();
                        }
                    }
                }
                Event::SoftBreak | Event::HardBreak => self.end_word(),
                _ => {}
            }
        }
    }

    fn end_word(&mut self) {
        if self.word.width > 0 {
            self.words.push(std::mem::take(&mut self.word));
        }
    }

    /// Writes the text, then the arguments of `retina manual` that lead to the target, or else its path or address.
    fn link(&mut self, text: &[Event<'_>], target: &str, style: Style) {
        let (file, section) = target.split_once('#').unwrap_or((target, ""));
        let topic = if file.is_empty() { Some(self.page) } else { file.strip_suffix(".md") };
        let reference = match topic.filter(|topic| !topic.contains('/')) {
            // The text is the title of a heading on this page, which says enough.
            Some(_) if file.is_empty() && anchor(&plain(text)) == section => return self.read(text, style),
            Some(topic) if section.is_empty() => format!("[{topic}]"),
            Some(topic) => format!("[{topic} {section}]"),
            None if target.contains("://") => format!("({target})"),
            None => target.strip_prefix("../").map_or_else(|| format!("(docs/{target})"), |path| format!("({path})")),
        };
        if plain(text).trim_end_matches(".md") != &reference[1..reference.len() - 1] {
            self.read(text, style);
            self.end_word();
        }
        self.word.push(&reference, REFERENCE);
    }
}

#[cfg(test)]
mod tests {
    use super::super::blocks::{Block, parse};
    use super::*;

    fn shown(markdown: &str) -> String {
        let Block::Paragraph { text, .. } = parse(markdown).remove(0) else { unreachable!() };
        let line = wrap(&words(&text, "here", Style::new()), usize::MAX).remove(0);
        let text = anstream::adapter::strip_str(&line.text).to_string();
        assert_eq!(text.chars().count(), line.width);
        text
    }

    #[test]
    fn code_is_kept_as_it_is() {
        assert_eq!(shown("``L`a*b*`` or `` $` `` or `[a](b)`"), "‘L`a*b*’ or ‘$`’ or ‘[a](b)’");
    }

    #[test]
    fn only_marks_that_pair_up_are_dropped() {
        assert_eq!(shown("**a `**` b** *c* 2 * 3 * 4 [d] \\*é!"), "a ‘**’ b c 2 * 3 * 4 [d] *é!");
    }

    #[test]
    fn links_say_where_they_lead() {
        assert_eq!(shown("[sorting](stages.md#sort), [regex](regex.md)."), "sorting [stages sort], [regex].");
        assert_eq!(shown("[Per line](#per-line) [each](#per-line)"), "Per line each [here per-line]");
        assert_eq!(shown("![A plot](images/a.svg) [it](../README.md)"), "A plot (docs/images/a.svg) it (README.md)");
        assert_eq!(shown("[site](https://example.com/a.md)"), "site (https://example.com/a.md)");
    }
}
