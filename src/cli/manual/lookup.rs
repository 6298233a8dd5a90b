//! Finds the part of the manual that some words ask for, or advises what to ask instead.

use std::cmp::Reverse;

use super::blocks::{self, anchor};
use super::index;
use super::section::{Passage, Section, sections};
use super::topics::{TOPICS, Topic};
use crate::cli::message::printable;

/// Fewer letters are more likely a flag or a stage type than the start of a word.
const SHORTEST_PREFIX: usize = 3;
const MOST_MENTIONS: usize = 10;
const LEAST_LIKENESS: f32 = 0.7;

pub struct NotFound {
    pub problem: String,
    /// Lists of commands to try, each between line feeds.
    pub advice: String,
}

pub fn find(first: &str, rest: &[String]) -> Result<Vec<Passage>, NotFound> {
    // A word of the index is not taken for the start of a page's name, as `play` would be.
    match topic_called(first).filter(|_| !rest.is_empty() || index::places(first).is_empty()) {
        Some(topic) if rest.is_empty() => Ok(vec![Passage { topic, blocks: blocks::parse(topic.markdown) }]),
        Some(topic) => {
            let phrase = rest.join(" ");
            search(std::slice::from_ref(topic), &phrase).ok_or_else(|| no_such_section(topic, &printable(phrase)))
        }
        None => {
            let phrase = rest.iter().fold(first.to_owned(), |phrase, word| phrase + " " + word);
            search(TOPICS, &phrase).ok_or_else(|| no_such_topic(&printable(phrase)))
        }
    }
}

fn search(scope: &'static [Topic], phrase: &str) -> Option<Vec<Passage>> {
    let searches = [in_index, with_heading, about_option, with_word_in_heading];
    let sections = sections(scope);
    let found = searches.iter().map(|search| search(&sections, phrase)).find(|found| !found.is_empty())?;
    Some(found.into_iter().map(|section| section.passage.clone()).collect())
}

/// Takes a file name too, and the start of a name if only one begins so.
fn topic_called(name: &str) -> Option<&'static Topic> {
    let name = name.trim_start_matches("docs/").trim_end_matches(".md").to_lowercase();
    let mut candidates = TOPICS.iter().filter(|topic| name.len() >= SHORTEST_PREFIX && topic.name.starts_with(&name));
    candidates.next().filter(|_| candidates.next().is_none())
}

fn in_index<'a>(sections: &'a [Section], term: &str) -> Vec<&'a Section> {
    let at = |(page, name)| sections.iter().find(|section| section.passage.topic.name == page && section.name == name);
    index::places(term).into_iter().filter_map(at).collect()
}

fn with_heading<'a>(sections: &'a [Section], phrase: &str) -> Vec<&'a Section> {
    sections.iter().filter(|section| section.name == anchor(phrase)).collect()
}

/// Of the sections that mention an option, the one named after it, or else the one that does so most often.
fn about_option<'a>(sections: &'a [Section], phrase: &str) -> Vec<&'a Section> {
    let Some(option) = phrase.split('=').next().filter(|option| option.starts_with('-')) else { return Vec::new() };
    let mentions = |section: &Section| {
        let text = section.own_text();
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(|&word| word == option).count()
    };
    // An earlier page defines what later ones borrow. A page's introduction comes last, as it brings the whole page.
    let rank = |section: &&Section| {
        let is_named = section.name == option.trim_start_matches('-');
        (!is_named, section.is_page(), section.rank_for_options(), Reverse(mentions(section)))
    };
    let candidates = sections.iter().filter(|section| section.rank_for_options().is_some() && mentions(section) > 0);
    candidates.min_by_key(rank).into_iter().collect()
}

fn with_word_in_heading<'a>(sections: &'a [Section], phrase: &str) -> Vec<&'a Section> {
    let wanted = anchor(phrase.trim_start_matches('-'));
    let has_word = |section: &&Section| format!("-{}", section.name).contains(&format!("-{wanted}"));
    sections.iter().filter(|_| wanted.len() >= SHORTEST_PREFIX).filter(has_word).collect()
}

fn no_such_section(topic: &'static Topic, phrase: &str) -> NotFound {
    let sections = sections(std::slice::from_ref(topic));
    let commands = sections.iter().skip(1).map(Section::arguments);
    let problem = format!("the page `{}` has no section `{phrase}`", topic.name);
    NotFound { problem, advice: offer("Its sections are", commands) }
}

fn no_such_topic(phrase: &str) -> NotFound {
    let sections = sections(TOPICS);
    let names = || TOPICS.iter().map(|topic| topic.name);
    let spellings: Vec<&str> = names().chain(sections.iter().map(|section| section.name.as_str())).collect();
    let alike = similar::get_close_matches(phrase, &spellings, 1, LEAST_LIKENESS);
    let mentions = sections.iter().filter(|section| section.mentions(phrase)).map(Section::arguments);
    let advice = offer("Did you mean", alike.into_iter().map(str::to_owned))
        + &offer("It is mentioned in", mentions.take(MOST_MENTIONS));
    let advice = if advice.is_empty() { offer("The topics are", names().map(str::to_owned)) } else { advice };
    NotFound { problem: format!("the manual has no topic `{phrase}`"), advice }
}

/// A titled list of commands to try; empty if there are none.
fn offer(title: &str, arguments: impl Iterator<Item = String>) -> String {
    let commands: String = arguments.map(|arguments| format!("\n  retina manual {arguments}")).collect();
    if commands.is_empty() { commands } else { format!("\n{title}:{commands}\n") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_of_the_index_leads_to_a_section() {
        let sections: Vec<_> = sections(TOPICS).iter().map(Section::arguments).collect();
        for (page, name, _) in index::INDEX {
            assert!(sections.contains(&format!("{page} {name}")), "src/cli/manual/index.rs: {page}.md has no #{name}");
        }
    }
}
