//! The answer in words.

use super::{Counts, check, solve};
use crate::{Check, Error, Progress, Report, Solved};

struct Counted<'a> {
    input: &'a str,
    counts: Counts,
}

pub fn answer(input: &str) -> Result<Box<dyn Solved + '_>, Error> {
    Ok(Box::new(Counted { input, counts: solve(input)? }))
}

impl Solved for Counted<'_> {
    fn report(&self, _: &str) -> Report {
        let Counts { lines, rule1, rule2 } = self.counts;
        Report::default()
            .warning((lines == 0).then_some("holds no policies"))
            .line(format!("Rule 1, the letter's count: {rule1} of {lines} valid"))
            .line(format!("Rule 2, the letter's places: {rule2} of {lines} valid"))
            .field("rule1", rule1)
            .field("rule2", rule2)
    }

    fn in_words(&self) -> Vec<String> {
        match self.counts {
            Counts { lines: 0, .. } => vec!["The input holds no passwords, so none pass either rule.".into()],
            Counts { lines, rule1, rule2 } => {
                vec![format!("Rule 1 is passed by {rule1} of {lines}, and rule 2 by {rule2} of {lines}.")]
            }
        }
    }

    fn question(&self) -> String {
        "rules 1 and 2".into()
    }

    fn summary(&self) -> String {
        self.counts.to_string()
    }

    fn check(&self, progress: Progress) -> Result<Check, Error> {
        check(self.input, &self.counts, progress)
    }

    fn program_input(&self) -> Option<String> {
        Some(self.input.to_owned())
    }

    fn parts(&self) -> Vec<String> {
        vec![self.counts.rule1.to_string(), self.counts.rule2.to_string()]
    }
}
