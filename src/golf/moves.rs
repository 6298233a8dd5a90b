//! Random edits, for the search to wander by. Many save nothing, and only make way for one that does.

use std::ops::Range;

use fastrand::Rng;

use super::edit::{Edit, Trick};
use super::groups;
use super::guesses::GUESSES;
use super::layout::{Area, Layout, Part};
use super::rules::RULES;
use super::spelling::{characters_in, literal};
use super::vocabulary::{self, words};
use crate::Dialect;
use crate::inspect::TokenKind;

const AREAS: [Area; 5] = [Area::Configuration, Area::Regex, Area::Sets, Area::Substitution, Area::Text];
/// Listing a trick's edits takes as long as many random ones, so several are used before the list is thrown away.
const EDITS_PER_LISTING: usize = 24;

pub type Move = (Edit, &'static str);

pub struct Mover {
    pub random: Rng,
    /// For each area.
    tokens: [Vec<String>; 5],
    /// Those of the program at hand and of the inputs.
    characters: Vec<char>,
    input_characters: Vec<char>,
    /// Edits of tricks, for the program at hand.
    listed: Vec<Move>,
}

impl Mover {
    pub fn new(dialect: Dialect, input_characters: Vec<char>, random: Rng) -> Self {
        let tokens = AREAS.map(|area| words(vocabulary::tokens(area, dialect)).collect());
        Self { random, tokens, characters: Vec::new(), input_characters, listed: Vec::new() }
    }

    /// The following moves are for this program.
    pub fn arrive(&mut self, layout: &Layout) {
        self.characters = characters_in(layout);
        self.listed.clear();
    }

    pub fn next(&mut self, layout: &Layout) -> Move {
        if let Some(listed) = self.listed.pop() {
            return listed;
        }
        let part = self.part(layout, 0..layout.stages.len());
        let (mut edit, mut reason) = match self.random.u8(..200) {
            0 => return self.of_trick(layout),
            1..10 => self.rearrange(layout, part.stage),
            10..18 => (layout.drop_stages(&(part.stage..part.stage + 1)), "The other stages can do without this one."),
            _ => self.in_part(layout, part),
        };
        // Some edits work only together, such as a change to a regex and the one to its substitution.
        while self.random.u8(..5) < 2 {
            let reach = self.random.usize(..3);
            let near =
                self.part(layout, part.stage.saturating_sub(reach)..layout.stages.len().min(part.stage + reach + 1));
            edit = edit.and(self.in_part(layout, near).0);
            reason = "Small edits that work only together.";
        }
        (edit, reason)
    }

    fn of_trick(&mut self, layout: &Layout) -> Move {
        let index = self.random.usize(..RULES.len() + GUESSES.len());
        let trick: &Trick = RULES.get(index).unwrap_or_else(|| &GUESSES[index - RULES.len()]);
        let edits = self.random.choose_multiple(trick.edits(layout), EDITS_PER_LISTING);
        self.listed.extend(edits.into_iter().map(|edit| (edit, trick.reason)));
        self.listed.pop().unwrap_or_default()
    }

    /// One of the parts of these stages. A long one is more likely.
    fn part<'a>(&mut self, layout: &'a Layout, stages: Range<usize>) -> &'a Part {
        let parts = || stages.clone().flat_map(|stage| layout.parts_of(stage));
        let mut place = self.random.usize(..parts().map(|part| part.tokens.len() + 1).sum::<usize>());
        let is_chosen = |part: &&Part| place.checked_sub(part.tokens.len() + 1).map(|rest| place = rest).is_none();
        parts().find(is_chosen).unwrap_or(&layout.parts[0])
    }

    /// Some tokens in a row: mostly few, and at least `least` if the part has them.
    fn tokens(&mut self, part: &Part, least: usize) -> Range<usize> {
        let count = part.tokens.len();
        let length = match self.random.u8(..16) {
            0 => self.random.usize(..=count),
            roll => [0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4][usize::from(roll - 1)],
        };
        let length = length.max(least).min(count);
        let start = self.random.usize(..=count - length);
        start..start + length
    }

    fn word(&mut self, layout: &Layout, area: Area) -> String {
        let character = match self.random.u8(..20) {
            _ if area == Area::Configuration => None,
            0..4 => self.random.choice(&self.characters),
            4 => self.random.choice(&self.input_characters),
            5..7 => {
                let other = self.part(layout, 0..layout.stages.len());
                if other.area == area {
                    return layout.text(&other.span(self.tokens(other, 1))).into();
                }
                None
            }
            _ => None,
        };
        let known = &self.tokens[area as usize];
        character.map_or_else(
            || known[self.random.usize(..known.len())].clone(),
            |&character| literal(character, area, layout.dialect),
        )
    }

    fn in_part(&mut self, layout: &Layout, part: &Part) -> Move {
        let roll = self.random.u8(..40);
        let tokens = self.tokens(part, usize::from(roll < 16));
        let span = part.span(tokens.clone());
        let old = layout.text(&span);
        let (edit, reason) = match roll {
            0..7 => (Edit::delete(span), "These inputs do not need that part of the stage."),
            7..10 => {
                let place = part.span(self.tokens(part, 0)).start;
                (Edit::insert(place, old).and(Edit::delete(span)), "In another order, less has to be said.")
            }
            10..12 if part.area == Area::Regex => {
                let quantifier = ["", "", "+", "*", "?"][self.random.usize(..5)];
                (groups::wrap(layout, part, tokens, quantifier), "A group can be repeated, read or counted.")
            }
            12 if part.area != Area::Configuration => return self.everywhere(layout, part.area, old),
            13 if old.contains(|character: char| character.is_ascii_digit()) => {
                let (at, digit) =
                    (old.rfind(|character: char| character.is_ascii_digit()).unwrap_or(0), self.random.digit(10));
                (Edit::replace(span.start + at..span.start + at + 1, digit), "Another number works too.")
            }
            _ => {
                let count = [1, 1, 1, 1, 1, 2, 2, 3][self.random.usize(..8)];
                let new: String = (0..count).map(|_| self.word(layout, part.area)).collect();
                (Edit::replace(span, new), reason_for(part.area))
            }
        };
        if part.area != Area::Configuration {
            return (edit, reason);
        }
        // The backtick comes and goes with the configuration.
        let configuration = edit.apply(&layout.code[..part.range.end]).unwrap_or_default();
        (layout.configure(part.stage, configuration.get(part.range.start..).unwrap_or_default()), reason)
    }

    fn everywhere(&mut self, layout: &Layout, area: Area, old: &str) -> Move {
        let new = self.word(layout, area);
        let parts = layout.parts_in(area).filter(|part| !old.is_empty() && layout.text(&part.range).contains(old));
        let edit = parts.map(|part| Edit::replace(part.range.clone(), layout.text(&part.range).replace(old, &new)));
        (edit.collect(), reason_for(area))
    }

    /// Moves a stage, or one of its brackets or options, to another stage.
    fn rearrange(&mut self, layout: &Layout, stage: usize) -> Move {
        let other = match self.random.bool() {
            true => self.random.usize(..layout.stages.len()),
            false => (stage + 1) % layout.stages.len(),
        };
        let option = self.random.choice(&layout.parts_of(stage)[0].tokens).filter(|token| !token.is(TokenKind::Stage));
        let [own, theirs] = [stage, other].map(|stage| &layout.stages[stage]);
        let body = |stage: &super::layout::Stage| stage.head.end..stage.range.end;
        let swap = |one: Range<usize>, other: Range<usize>| {
            Edit::replace(one.clone(), layout.text(&other)).and(Edit::replace(other, layout.text(&one)))
        };
        let edit = match (self.random.u8(..5), option) {
            (0 | 1, Some(option)) => {
                let configuration = [layout.text(&option.range), layout.configuration(other)].concat();
                layout.drop_option(stage, &option.range).and(layout.configure(other, &configuration))
            }
            (2, _) => swap(body(own), body(theirs)),
            (3, _) => swap(own.range.clone(), theirs.range.clone()),
            _ => Edit::insert(theirs.range.start, format!("{}\n", layout.text(&own.range)))
                .and(layout.drop_stages(&(stage..stage + 1))),
        };
        (edit, "In another order, the stages need less.")
    }
}

fn reason_for(area: Area) -> &'static str {
    match area {
        Area::Configuration => "Other options do the same on these inputs.",
        Area::Regex => "Another regex does the same on these inputs.",
        Area::Sets => "Other sets do the same on these inputs.",
        Area::Substitution | Area::Text => "Another substitution does the same on these inputs.",
    }
}
