//! Compiled parts, by their source. Evals often compile one program for each line of input, and those differ little.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

use crate::analysis::regex::Assembled;
use crate::diagnostic::Result;
use crate::regex::{Detail, Flags, GroupName, Regex, Tuning};
use crate::syntax::v1_2::configuration::ConfigurationCache;
use crate::syntax::{Dialect, Lines, Sets, Substitution};

use super::{Compiled, Mapping, Template};

/// More than the cache could hold of their programs.
const REMEMBERED_SOURCES: usize = 400;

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
    pub regex: Assembled,
    pub columns: Vec<(GroupName, Detail)>,
    pub all_groups: Option<Detail>,
}

/// It serves one program and what that generates, so all entries share their extensions and arguments.
#[derive(Debug, Default)]
pub struct Cache {
    pub tuning: Tuning,
    /// Every capture of every group is recorded, for a trace. This is set before the first use.
    pub records_groups: bool,
    pub(super) configurations: ConfigurationCache,
    identity: Option<Arc<Template>>,
    /// These two hold parts of Retina 1.2 only, which is all that evals generate.
    templates: Memo<Vec<u16>, Template>,
    mappings: Memo<Vec<u16>, Mapping>,
    regexes: Memo<RegexKey, Regex>,
    programs: Memo<Vec<u16>, Compiled>,
    /// The hashes of the sources of recent programs. Most never come again, and are cheaper to free at once.
    seen: HashSet<u64>,
}

impl Cache {
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, ..Self::default() }
    }

    /// A program that an eval of `parent` generated.
    pub fn generated(&mut self, source: &[u16], parent: &Compiled) -> Result<Arc<Compiled>> {
        if let Some(known) = self.programs.entries.get(source) {
            return Ok(known.clone());
        }
        let program = Compiled::new(parent.lines.generated(source.to_vec()), self)?;
        if self.is_new(source) {
            Ok(Arc::new(program))
        } else {
            self.programs.get(source, 4 * source.len(), || Ok(program))
        }
    }

    fn is_new(&mut self, source: &[u16]) -> bool {
        if self.seen.len() >= REMEMBERED_SOURCES {
            self.seen.clear();
        }
        self.seen.insert(FixedState::default().hash_one(source))
    }

    /// `$&`
    pub(super) fn identity(&mut self, lines: &Lines) -> Arc<Template> {
        self.identity.get_or_insert_with(|| Arc::new(Template::new(Substitution::identity(), lines))).clone()
    }

    pub(super) fn template(&mut self, text: &[u16], lines: &Lines) -> Result<Arc<Template>> {
        let make = || Substitution::parse(text, lines).map(|syntax| Template::new(syntax, lines));
        if lines.dialect == Dialect::V1_2 { self.templates.get(text, text.len(), make) } else { make().map(Arc::new) }
    }

    pub(super) fn mapping(&mut self, pattern: &[u16], dialect: Dialect) -> Result<Arc<Mapping>> {
        let make = || Sets::parse(pattern, dialect).map(Mapping::new);
        // A range can be thousands of times as long as its source.
        let weight = pattern.len() + usize::from(pattern.iter().max().copied().unwrap_or(0)) / 4;
        if dialect == Dialect::V1_2 { self.mappings.get(pattern, weight, make) } else { make().map(Arc::new) }
    }

    /// A regex of which only the matches' places are wanted.
    pub(super) fn matcher(&mut self, pattern: &[u16], flags: Flags, lines: &Lines) -> Result<Arc<Regex>> {
        self.regex(&RegexKey { regex: Assembled::bare(pattern, flags), ..RegexKey::default() }, lines)
    }

    pub(super) fn regex(&mut self, key: &RegexKey, lines: &Lines) -> Result<Arc<Regex>> {
        self.regexes.get(key, key.regex.units.len(), || {
            let pattern = key.regex.parse(&lines.arguments)?;
            let named = key.columns.iter().map(|(name, detail)| (pattern.groups.slot(name), *detail));
            let slots = 1..pattern.groups.numbers().len();
            let details = key.all_groups.into_iter().chain(self.records_groups.then_some(Detail::Every));
            let all = details.flat_map(|detail| slots.clone().map(move |slot| (Some(slot), detail)));
            let columns = named.chain(all).collect();
            Ok(Regex::new(pattern, columns, key.regex.every_end, self.tuning))
        })
    }
}
