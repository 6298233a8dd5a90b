//! Flattens a page's Markdown into the blocks that a terminal shows.

use std::mem::take;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Text with its emphasis, code and links.
pub type Inline<'a> = Vec<Event<'a>>;

#[derive(Clone)]
pub enum Block<'a> {
    Heading {
        level: usize,
        title: Inline<'a>,
    },
    /// `marker` is the indentation and bullet of a list item, and empty for plain prose.
    Paragraph {
        marker: String,
        text: Inline<'a>,
    },
    Code(String),
    /// The first row is the header.
    Table(Vec<Vec<Inline<'a>>>),
}

pub fn parse(markdown: &str) -> Vec<Block<'_>> {
    let mut reader = Reader::default();
    Parser::new_ext(markdown, Options::ENABLE_TABLES).for_each(|event| reader.read(event));
    reader.blocks
}

/// The text without its markup.
pub fn plain(text: &[Event<'_>]) -> String {
    let pieces = text.iter().map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => text,
        Event::SoftBreak | Event::HardBreak => " ",
        _ => "",
    });
    pieces.collect()
}

/// What a link calls the heading with this title, by GitHub's rule.
pub fn anchor(title: &str) -> String {
    title.to_lowercase().replace(' ', "-").chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}

#[derive(Default)]
struct Reader<'a> {
    blocks: Vec<Block<'a>>,
    text: Inline<'a>,
    row: Vec<Inline<'a>>,
    rows: Vec<Vec<Inline<'a>>>,
    /// For each open list, the number of its next item if it has numbers.
    lists: Vec<Option<u64>>,
    /// The bullet of each open item, blanked once it has been shown.
    bullets: Vec<String>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, event: Event<'a>) {
        // The text of an item in a tight list is no paragraph of its own, so it ends where anything else starts.
        if matches!(event, Event::Start(Tag::List(_) | Tag::CodeBlock(_) | Tag::Table(_) | Tag::Heading { .. })) {
            self.end_paragraph();
        }
        match event {
            Event::Start(Tag::List(first)) => self.lists.push(first),
            Event::End(TagEnd::List(_)) => _ = self.lists.pop(),
            Event::Start(Tag::Item) => self.bullets.push(match self.lists.last_mut() {
                Some(Some(number)) => format!("{}. ", std::mem::replace(number, *number + 1)),
                _ => "- ".to_owned(),
            }),
            Event::End(TagEnd::Item) => {
                self.end_paragraph();
                self.bullets.pop();
            }
            Event::End(TagEnd::Paragraph | TagEnd::HtmlBlock) => self.end_paragraph(),
            Event::End(TagEnd::Heading(level)) => {
                self.blocks.push(Block::Heading { level: level as usize, title: take(&mut self.text) });
            }
            Event::End(TagEnd::CodeBlock) => self.blocks.push(Block::Code(plain(&take(&mut self.text)))),
            Event::End(TagEnd::TableCell) => self.row.push(take(&mut self.text)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => self.rows.push(take(&mut self.row)),
            Event::End(TagEnd::Table) => self.blocks.push(Block::Table(take(&mut self.rows))),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image)
            | Event::Text(_)
            | Event::Code(_)
            | Event::InlineHtml(_)
            | Event::SoftBreak
            | Event::HardBreak => self.text.push(event),
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        if !self.text.is_empty() {
            self.blocks.push(Block::Paragraph { marker: self.bullets.concat(), text: take(&mut self.text) });
            self.bullets.iter_mut().for_each(|bullet| *bullet = " ".repeat(bullet.len()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_lists_keep_their_numbers_and_indentation() {
        let blocks = parse("3. a\n   - b\n     c\n\n   d\n4. e\n   ```\n   f\n   ```\n\ng");
        let shown = blocks.iter().map(|block| match block {
            Block::Paragraph { marker, text } => format!("{marker}{}", plain(text)),
            Block::Code(code) => code.clone(),
            _ => unreachable!(),
        });
        assert_eq!(shown.collect::<Vec<_>>(), ["3. a", "   - b c", "   d", "4. e", "f\n", "g"]);
    }
}
