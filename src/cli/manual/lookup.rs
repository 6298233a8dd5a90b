//! Finds the part of the manual that some words ask for, or advises what to ask instead.

use super::blocks::{self, Block, anchor};
use super::topics::{TOPICS, Topic};

/// Fewer letters are more likely a flag or a stage type than the start of a word.
const SHORTEST_PREFIX: usize = 3;
const MOST_MENTIONS: usize = 10;
const LEAST_LIKENESS: f32 = 0.7;

/// A page, or a heading with everything under it.
pub struct Passage {
    pub topic: &'static Topic,
    pub blocks: Vec<Block<'static>>,
}

pub fn find(first: &str, rest: &[String]) -> Result<Vec<Passage>, String> {
    match topic_called(first) {
        Some(topic) if rest.is_empty() => Ok(vec![Passage { topic, blocks: blocks::parse(topic.markdown) }]),
        Some(topic) => {
            let (scope, phrase) = (std::slice::from_ref(topic), rest.join(" "));
            with_heading(scope, &phrase).ok_or_else(|| no_such_section(topic, &phrase))
        }
        None => {
            let phrase = rest.iter().fold(first.to_owned(), |phrase, word| phrase + " " + word);
            with_heading(TOPICS, &phrase).ok_or_else(|| no_such_topic(&phrase))
        }
    }
}

/// Takes a file name too, and the start of a name if only one begins so.
fn topic_called(name: &str) -> Option<&'static Topic> {
    let name = name.trim_start_matches("docs/").trim_end_matches(".md").to_lowercase();
    let mut candidates = TOPICS.iter().filter(|topic| name.len() >= SHORTEST_PREFIX && topic.name.starts_with(&name));
    candidates.next().filter(|_| candidates.next().is_none())
}

/// Each heading of these pages, with everything up to the next one of its level or above.
fn sections(scope: &'static [Topic]) -> Vec<(String, Passage)> {
    let mut sections = Vec::new();
    for topic in scope {
        let blocks = blocks::parse(topic.markdown);
        for (start, heading) in blocks.iter().enumerate() {
            let Block::Heading { level, title } = heading else { continue };
            let belongs = |block: &&Block<'_>| !matches!(block, Block::Heading { level: next, .. } if next <= level);
            let blocks = std::iter::once(heading).chain(blocks[start + 1..].iter().take_while(belongs));
            sections.push((anchor(title), Passage { topic, blocks: blocks.cloned().collect() }));
        }
    }
    sections
}

/// The sections with just this heading; failing that, those with a word in their heading that starts so.
fn with_heading(scope: &'static [Topic], phrase: &str) -> Option<Vec<Passage>> {
    let wanted = anchor(phrase.trim_start_matches('-'));
    let (exact, others): (Vec<_>, Vec<_>) = sections(scope).into_iter().partition(|(name, _)| *name == wanted);
    let is_near = |name: &str| wanted.len() >= SHORTEST_PREFIX && format!("-{name}").contains(&format!("-{wanted}"));
    let found = if exact.is_empty() { others.into_iter().filter(|(name, _)| is_near(name)).collect() } else { exact };
    (!found.is_empty()).then(|| found.into_iter().map(|(_, passage)| passage).collect())
}

fn no_such_section(topic: &'static Topic, phrase: &str) -> String {
    let sections = sections(std::slice::from_ref(topic));
    let commands = sections.iter().skip(1).map(|(name, _)| format!("{} {name}", topic.name));
    format!("the page `{}` has no section `{phrase}`{}", topic.name, offer("Its sections are", commands))
}

fn no_such_topic(phrase: &str) -> String {
    let sections = sections(TOPICS);
    let names = || TOPICS.iter().map(|topic| topic.name);
    let spellings: Vec<&str> = names().chain(sections.iter().map(|(name, _)| name.as_str())).collect();
    let alike = similar::get_close_matches(phrase, &spellings, 1, LEAST_LIKENESS);
    let mentions = (sections.iter().filter(|(_, passage)| mentions(passage, phrase)))
        .map(|(name, passage)| format!("{} {name}", passage.topic.name));
    let advice = offer("Did you mean", alike.into_iter().map(str::to_owned))
        + &offer("It is mentioned in", mentions.take(MOST_MENTIONS));
    let advice = if advice.is_empty() { offer("The topics are", names().map(str::to_owned)) } else { advice };
    format!("the manual has no topic `{phrase}`{advice}")
}

/// Looks no further than the next heading, so that only the innermost section counts.
fn mentions(section: &Passage, phrase: &str) -> bool {
    // A lone character occurs everywhere, so it counts only as a piece of code.
    let holds = |text: &str| match phrase.len() {
        1 => text.contains(&format!("`{phrase}`")),
        _ => text.to_lowercase().contains(&phrase.to_lowercase()),
    };
    let mut own = section.blocks[1..].iter().take_while(|block| !matches!(block, Block::Heading { .. }));
    own.any(|block| match block {
        Block::Heading { title, .. } => holds(title),
        Block::Paragraph { text, .. } => holds(text),
        Block::Code(lines) => lines.iter().any(|line| holds(line)),
        Block::Table(rows) => rows.iter().flatten().any(|cell| holds(cell)),
    })
}

/// A titled list of commands to try; empty if there are none.
fn offer(title: &str, arguments: impl Iterator<Item = String>) -> String {
    let commands: String = arguments.map(|arguments| format!("\n  retina manual {arguments}")).collect();
    if commands.is_empty() { commands } else { format!("\n\n{title}:{commands}") }
}
