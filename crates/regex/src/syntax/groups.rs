//! The numbers and names of a pattern's groups.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use crate::text::{Text, View};

/// A group's index in number order. Numbers may have gaps, and slots have none.
pub type Slot = usize;

/// How a pattern or a substitution refers to a group.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum GroupName {
    Number(u32),
    Word(Vec<u16>),
}

#[derive(Clone, Debug)]
pub struct Groups {
    /// Ascending, from 0.
    numbers: Vec<u32>,
    words: HashMap<Vec<u16>, u32>,
}

impl Groups {
    /// Gives each word, in order of first appearance, the lowest number that is still free.
    pub(crate) fn new(mut numbers: Vec<u32>, declared_words: Vec<&[u16]>) -> Self {
        numbers.push(0);
        numbers.sort_unstable();
        numbers.dedup();
        let mut words = HashMap::new();
        let mut last = 0;
        for word in declared_words {
            words.entry(word.to_vec()).or_insert_with(|| {
                last += 1;
                while numbers.binary_search(&last).is_ok() {
                    last += 1;
                }
                last
            });
        }
        numbers.extend(words.values());
        numbers.sort_unstable();
        Self { numbers, words }
    }

    /// The number of each slot, group 0 included.
    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    pub fn highest_number(&self) -> u32 {
        self.numbers.last().copied().unwrap_or(0)
    }

    /// Each name that is not a number, with the group's number, in no particular order.
    pub fn words(&self) -> impl Iterator<Item = (&[u16], u32)> {
        self.words.iter().map(|(word, &number)| (&word[..], number))
    }

    pub fn slot(&self, name: &GroupName) -> Option<Slot> {
        let number = match name {
            GroupName::Number(number) => number,
            GroupName::Word(word) => self.words.get(word)?,
        };
        self.numbers.binary_search(number).ok()
    }
}

/// Values that act as named groups which have already captured, and which have no number.
#[derive(Clone, Debug, Default)]
pub struct Arguments(Option<Arc<HashMap<Vec<u16>, Text>>>);

impl Arguments {
    pub fn insert(&mut self, name: Vec<u16>, value: Text) {
        Arc::make_mut(self.0.get_or_insert_default()).insert(name, value);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn named(&self, word: &[u16]) -> Option<View<'_>> {
        self.0.as_ref()?.get(word).map(Text::view)
    }

    pub fn get(&self, name: &GroupName) -> Option<View<'_>> {
        if let GroupName::Word(word) = name { self.named(word) } else { None }
    }

    /// In no particular order.
    pub fn names(&self) -> impl Iterator<Item = &[u16]> {
        self.0.iter().flat_map(|values| values.keys()).map(Vec::as_slice)
    }
}
