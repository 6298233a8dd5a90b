//! Compiled parts, by their source. Evals often compile one program for each line of input, and those differ little.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use crate::diagnostic::{Problem, Result};
use crate::regex::{Detail, Flags, GroupName, Pattern, Regex, Tuning};
use crate::syntax::configuration::ConfigurationCache;
use crate::syntax::{Dialect, Lines, Sets, Substitution};
use crate::text;

use super::{Compiled, Mapping, Template};

/// A map that forgets everything when it has grown too large, so that endless evals run in constant memory.
#[derive(Debug)]
struct Memo<K, V> {
    entries: HashMap<K, Arc<V>>,
    weight: usize,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { entries: HashMap::default(), weight: 0 }
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    /// In units of source. An entry weighs `OVERHEAD` more than its source.
    const CAPACITY: usize = 32 << 10;
    const OVERHEAD: usize = 64;

    fn get<Q>(&mut self, key: &Q, len: usize, make: impl FnOnce() -> Result<V>) -> Result<Arc<V>>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        if let Some(known) = self.entries.get(key) {
            return Ok(known.clone());
        }
        let value = Arc::new(make()?);
        if self.weight > Self::CAPACITY {
            self.entries.clear();
            self.weight = 0;
        }
        self.weight += len + Self::OVERHEAD;
        self.entries.insert(key.to_owned(), value.clone());
        Ok(value)
    }
}

/// Everything that goes into a [`Regex`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct RegexKey {
    pub pattern: Vec<u16>,
    pub flags: Flags,
    pub columns: Vec<(GroupName, Detail)>,
    pub all_groups: Option<Detail>,
    pub every_end: bool,
}

#[derive(Debug, Default)]
pub struct Cache {
    pub tuning: Tuning,
    pub(super) configurations: ConfigurationCache,
    identity: Option<Arc<Template>>,
    /// These two hold parts of Retina 1.2 only, which is all that evals generate.
    templates: Memo<Vec<u16>, Template>,
    mappings: Memo<Vec<u16>, Mapping>,
    regexes: Memo<RegexKey, Regex>,
    programs: Memo<Vec<u16>, Compiled>,
}

impl Cache {
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, ..Self::default() }
    }

    /// A program that an eval generated.
    pub fn program(&mut self, source: &[u16]) -> Result<Arc<Compiled>> {
        let mut programs = std::mem::take(&mut self.programs);
        let compile = || Compiled::new(Lines::new(source.to_vec()), self);
        let program = programs.get(source, 4 * source.len(), compile);
        self.programs = programs;
        program
    }

    /// `$&`
    pub(super) fn identity(&mut self) -> Arc<Template> {
        self.identity.get_or_insert_with(|| Arc::new(Template::new(Substitution::identity()))).clone()
    }

    pub(super) fn template(&mut self, text: &[u16], dialect: Dialect) -> Result<Arc<Template>> {
        let make = || Substitution::parse(text, dialect).map(Template::new);
        if dialect == Dialect::V1_2 { self.templates.get(text, text.len(), make) } else { make().map(Arc::new) }
    }

    pub(super) fn mapping(&mut self, pattern: &[u16], dialect: Dialect) -> Result<Arc<Mapping>> {
        let make = || Sets::parse(pattern, dialect).map(Mapping::new);
        // A range can be thousands of times as long as its source.
        let weight = pattern.len() + usize::from(pattern.iter().max().copied().unwrap_or(0)) / 4;
        if dialect == Dialect::V1_2 { self.mappings.get(pattern, weight, make) } else { make().map(Arc::new) }
    }

    /// A regex of which only the matches' places are wanted.
    pub(super) fn matcher(&mut self, pattern: &[u16], flags: Flags) -> Result<Arc<Regex>> {
        self.regex(&RegexKey { pattern: pattern.to_vec(), flags, ..RegexKey::default() })
    }

    pub(super) fn regex(&mut self, key: &RegexKey) -> Result<Arc<Regex>> {
        self.regexes.get(key, key.pattern.len(), || {
            // The original implements `w` with a group of its own, which shifts the numbers of named groups.
            let extra_group = key.every_end.then(|| text::units("_suffix"));
            let pattern = Pattern::parse(&key.pattern, key.flags, extra_group.as_deref())
                .map_err(|error| Problem::Regex(error.kind).at(error.span))?;
            let named = key.columns.iter().map(|(name, detail)| (pattern.groups.slot(name), *detail));
            let slots = 1..pattern.groups.numbers().len();
            let all = slots.filter_map(|slot| key.all_groups.map(|detail| (Some(slot), detail)));
            let columns = named.chain(all).collect();
            Ok(Regex::new(pattern, columns, key.every_end, self.tuning))
        })
    }
}
