//! Sets in their compiled forms against the classes that they come from, unit by unit.

use crate::Flags;
use crate::ir::{CharSet, SetCache, SetMatcher};
use crate::syntax::{Folding, Node};

use super::parse;

#[test]
fn a_class_keeps_its_members_in_every_form() {
    let classes = r"\w \W \s . [^\d\s] [а-я] [^k] k i İ ǅ ß ω [\p{L}-[\p{IsGreek}a-f]] \p{Lu} [Ⓐ-Ⓩⅰ] [\u00f0-\u0200\uffff] \P{IsBasicLatin}";
    for source in classes.split(' ') {
        for flags in [Flags::empty(), Flags::IGNORE_CASE, Flags::IGNORE_CASE | Flags::INVARIANT] {
            let pattern = parse(source, flags).unwrap();
            let Node::Class(class) = &pattern.nodes[pattern.root()] else { continue };
            for (wide, last) in [(false, 0xFF), (true, u16::MAX)] {
                let set = CharSet::of_class(class, wide);
                let (ranges, matcher) = (SetCache::default().ranges(&set), SetMatcher::new(&set));
                let differs =
                    |&unit: &u16| [ranges.contains(unit), matcher.contains(unit)] != [class.contains(unit); 2];
                assert_eq!((0..=last).find(differs), None, "{source} with {flags:?}");
            }
        }
    }
}

#[test]
fn every_unit_is_among_the_spellings_of_its_lowercase() {
    for folding in [Folding::English, Folding::Invariant] {
        for unit in 0..=u16::MAX {
            let small = folding.apply(unit);
            assert!(folding.spellings(small).any(|spelling| spelling == unit), "U+{unit:04X}");
            assert!(
                small == unit
                    || [unit, small].iter().all(|unit| crate::text::case::cased_units().binary_search(unit).is_ok())
            );
        }
    }
}
