use serde_json::{Value, json};

use super::report::Report;
use crate::cli::puzzles::{failure::Failure, values::whole};
use retina::puzzles::digits::{self, Tens};

#[derive(clap::Args)]
pub struct Flags {
    /// List the terms below N, which may be written like 10^38
    #[arg(long, value_name = "N", default_value = "1000", group = "question")]
    #[arg(value_parser = whole::<u128>, allow_hyphen_values = true)]
    below: u128,
    /// Find one term, counting from 1
    #[arg(long, value_name = "I", group = "question", value_parser = whole::<usize>, allow_hyphen_values = true)]
    index: Option<usize>,
    /// Say whether N is a term
    #[arg(long, value_name = "N", group = "question", value_parser = whole::<u128>, allow_hyphen_values = true)]
    test: Option<u128>,
    /// Include multiples of 10, which A292683 leaves out
    #[arg(long)]
    with_tens: bool,
}

pub fn solve(flags: &Flags, check: bool) -> Result<Report, Failure> {
    let tens = if flags.with_tens { Tens::Included } else { Tens::Excluded };
    let report = |last: u128, terms: &[u128]| Report::new(check.then(|| digits::check(last, tens, terms)));
    if let Some(index) = flags.index {
        let terms = digits::first(index, tens)?;
        let &term = terms.last().ok_or_else(|| Failure::Usage("--index: terms are counted from 1".into()))?;
        Ok(report(term, &terms).line(format!("Term {index} is {term}.")).field("term", json!(term.to_string())))
    } else if let Some(number) = flags.test {
        let terms = digits::up_to(number, tens);
        let index = (terms.last() == Some(&number)).then_some(terms.len());
        let finding = index.map_or("not a term".into(), |index| format!("term {index}"));
        Ok(report(number, &terms).line(format!("{number} is {finding}.")).field("index", json!(index)))
    } else {
        let last = flags.below.saturating_sub(1);
        let terms = digits::up_to(last, tens);
        let heading = report(last, &terms).line(format!("Terms below {}: {}", flags.below, terms.len()));
        let terms: Vec<_> = terms.iter().map(u128::to_string).collect();
        let per_line = 80 / (terms.last().map_or(0, String::len) + 1);
        let listed = terms.chunks(per_line).fold(heading, |report, line| report.line(line.join(" ")));
        Ok(listed.field("count", terms.len()).field("terms", Value::from(terms)))
    }
}
