//! The parts of the manual that can be shown on their own.

use super::blocks::{self, Block, anchor, plain};
use super::topics::Topic;

/// The pages that define options of the command line. Others only use them.
const WITH_OPTIONS: [&str; 4] = ["command-line", "debugging", "golf", "puzzles"];

/// A page, or a heading with everything under it.
#[derive(Clone)]
pub struct Passage {
    pub topic: &'static Topic,
    pub blocks: Vec<Block<'static>>,
}

pub struct Section {
    /// The anchor of its heading.
    pub name: String,
    pub passage: Passage,
}

/// Each heading of these pages, with everything up to the next one of its level or above.
pub fn sections(scope: &'static [Topic]) -> Vec<Section> {
    let mut sections = Vec::new();
    for topic in scope {
        let blocks = blocks::parse(topic.markdown);
        for (start, heading) in blocks.iter().enumerate() {
            let Block::Heading { level, title } = heading else { continue };
            let belongs = |block: &&Block<'_>| !matches!(block, Block::Heading { level: next, .. } if next <= level);
            let blocks = std::iter::once(heading).chain(blocks[start + 1..].iter().take_while(belongs));
            let passage = Passage { topic, blocks: blocks.cloned().collect() };
            sections.push(Section { name: anchor(&plain(title)), passage });
        }
    }
    sections
}

impl Section {
    /// What `retina manual` takes to show it.
    pub fn arguments(&self) -> String {
        format!("{} {}", self.passage.topic.name, self.name)
    }

    pub fn is_page(&self) -> bool {
        matches!(self.passage.blocks[0], Block::Heading { level: 1, .. })
    }

    /// Its page's place among those that define options.
    pub fn rank_for_options(&self) -> Option<usize> {
        WITH_OPTIONS.iter().position(|&page| page == self.passage.topic.name)
    }

    /// The text as far as the next heading, so that a word counts only for the innermost section.
    pub fn own_text(&self) -> String {
        let texts = self.passage.blocks[1..].iter().map_while(|block| match block {
            Block::Heading { .. } => None,
            Block::Paragraph { text, .. } => Some(plain(text)),
            Block::Code(code) => Some(code.clone()),
            Block::Table(rows) => Some(rows.iter().flatten().map(|cell| plain(cell) + "\n").collect()),
        });
        texts.collect::<Vec<_>>().join("\n")
    }

    pub fn mentions(&self, phrase: &str) -> bool {
        // A lone character occurs everywhere, so it counts only as a word.
        match phrase.len() {
            0 | 1 => self.own_text().split_whitespace().any(|word| word == phrase),
            _ => self.own_text().to_lowercase().contains(&phrase.to_lowercase()),
        }
    }
}
