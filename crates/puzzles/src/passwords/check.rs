//! Decides each rule with a regex built for the line, and so neither counts nor indexes.

use fancy_regex::Regex;
use foldhash::HashMap;

use super::{Counts, policies};
use crate::{Check, Error, Progress};

const MOST_CACHED: usize = 1000;

pub fn check(text: &str, claimed: &Counts, progress: Progress) -> Result<Check, Error> {
    let mut counts = Counts::default();
    let mut cache = HashMap::default();
    for policy in policies(text) {
        let policy = policy?;
        if counts.lines % 4096 == 0 {
            progress(counts.lines, claimed.lines);
        }
        // With the letter written as x and all else as -, lines with the same numbers share their patterns.
        let marks: String =
            policy.password.chars().map(|found| if found == policy.letter { 'x' } else { '-' }).collect();
        let (low, high) = (policy.low.min(marks.len() + 1), policy.high.min(marks.len() + 1));
        let mut matches = |pattern| {
            is_match(&mut cache, pattern, &marks)
                .map_err(|_| Error::line(policy.line, "too long for the check's regex engine"))
        };
        let rule1 = matches(format!("^-*(?:x-*){{{low},{high}}}$"))?;
        let rule2 = matches(format!("^[x-]{{{}}}x", low - 1))? != matches(format!("^[x-]{{{}}}x", high - 1))?;
        counts.add(rule1, rule2);
    }
    Ok(Check {
        method: "a regex for each line",
        answer: counts.to_string(),
        detail: format!("Lines matched against their own patterns: {}.", counts.lines),
        agrees: counts == *claimed,
    })
}

fn is_match(cache: &mut HashMap<String, Regex>, pattern: String, text: &str) -> fancy_regex::Result<bool> {
    if let Some(regex) = cache.get(&pattern) {
        return regex.is_match(text);
    }
    if cache.len() == MOST_CACHED {
        cache.clear();
    }
    let regex = Regex::new(&pattern)?;
    cache.entry(pattern).or_insert(regex).is_match(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::UNWATCHED;

    #[test]
    fn rejects_a_wrong_count() {
        let wrong = Counts { lines: 3, rule1: 2, rule2: 2 };
        assert!(!check(super::super::SAMPLE, &wrong, UNWATCHED).unwrap().agrees);
    }
}
