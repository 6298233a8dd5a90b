//! The parameters, and the answer in words.

use serde_json::json;

use super::{Tens, check, first, summary, up_to};
use crate::{Check, Error, Parameter, Progress, Report, Solved, Values};

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new::<u128>("below", "N", "List the terms below this limit, which may be written like 10^38")
        .label("List terms below")
        .default("1000"),
    Parameter::new::<usize>("index", "I", "Find one term, counting from 1")
        .label("Find term number")
        .excludes(&["below", "test"]),
    Parameter::new::<u128>("test", "N", "Say whether this number is a term")
        .label("Test a number")
        .excludes(&["below", "index"]),
    Parameter::new::<bool>("with-tens", "", "Also count numbers such as 110, which A292683 leaves out for ending in 0")
        .label("Include multiples of 10"),
];

#[derive(Clone, Copy)]
enum Question {
    Below(u128),
    Index(usize),
    Test(u128),
}

struct Listed {
    question: Question,
    tens: Tens,
    /// The greatest number that was considered.
    last: u128,
    terms: Vec<u128>,
}

pub fn answer(values: &Values) -> Result<Box<dyn Solved>, Error> {
    let tens = if values.is_given("with-tens") { Tens::Included } else { Tens::Excluded };
    let (question, last) = if let Some(index) = values.optional("index")? {
        let term = first(index, tens)?.pop().ok_or_else(|| Error::parameter("index", "terms are counted from 1"))?;
        (Question::Index(index), term)
    } else if let Some(number) = values.optional("test")? {
        (Question::Test(number), number)
    } else {
        let limit = values.get("below")?;
        (Question::Below(limit), limit.saturating_sub(1))
    };
    Ok(Box::new(Listed { question, tens, last, terms: up_to(last, tens) }))
}

impl Listed {
    fn written_terms(&self) -> Vec<String> {
        self.terms.iter().map(u128::to_string).collect()
    }

    /// Why a number is a term, or is none.
    fn reason(&self, number: u128) -> String {
        if number < 10 {
            return "Nothing is left of it without its first digit.".into();
        }
        let rest = number % 10u128.pow(number.ilog10());
        let verdict = match number.checked_rem(rest) {
            None => "and nothing can be divided by 0".into(),
            Some(0) if self.tens == Tens::Excluded && number.is_multiple_of(10) => {
                "which does divide it. But it ends in 0, and the sequence leaves out multiples of 10".into()
            }
            Some(0) => format!("and {number} = {rest} × {}", number / rest),
            Some(remainder) => format!("and dividing {number} by {rest} leaves {remainder} over"),
        };
        format!("Without its first digit it is {rest}, {verdict}.")
    }
}

impl Solved for Listed {
    fn report(&self, _: &str) -> Report {
        let (report, last) = (Report::default(), self.last);
        match self.question {
            Question::Index(index) => {
                report.line(format!("Term {index} is {last}.")).field("term", json!(last.to_string()))
            }
            Question::Test(number) => {
                let index = (self.terms.last() == Some(&number)).then_some(self.terms.len());
                let finding = index.map_or("not a term".into(), |index| format!("term {index}"));
                report.line(format!("{number} is {finding}.")).field("index", json!(index))
            }
            Question::Below(limit) => {
                let terms = self.written_terms();
                let heading = report.line(format!("Terms below {limit}: {}", terms.len()));
                let per_line = 80 / (terms.last().map_or(0, String::len) + 1);
                let listed = terms.chunks(per_line).fold(heading, |report, line| report.line(line.join(" ")));
                listed.field("count", terms.len()).field("terms", json!(terms))
            }
        }
    }

    fn in_words(&self) -> Vec<String> {
        let (last, count) = (self.last, self.terms.len());
        match self.question {
            Question::Index(index) => vec![format!("Term {index} is {last}."), self.reason(last)],
            Question::Test(number) if self.terms.last() == Some(&number) => {
                vec![format!("Yes, {number} is term {count}."), self.reason(number)]
            }
            Question::Test(number) => vec![format!("No, {number} is not a term."), self.reason(number)],
            Question::Below(limit) => {
                let terms = self.written_terms();
                let total = if count == 1 { "is 1 term".into() } else { format!("are {count} terms") };
                let paragraphs = terms.chunks(1000).map(|terms| terms.join(" "));
                std::iter::once(format!("There {total} below {limit}.")).chain(paragraphs).collect()
            }
        }
    }

    fn question(&self) -> String {
        match self.question {
            Question::Below(limit) => format!("below {limit}"),
            Question::Index(_) | Question::Test(_) => format!("up to {}", self.last),
        }
    }

    fn summary(&self) -> String {
        summary(&self.terms)
    }

    fn check(&self, _: Progress) -> Result<Check, Error> {
        Ok(check(self.last, self.tens, &self.terms))
    }

    fn program_input(&self) -> Option<String> {
        match (self.question, self.tens) {
            (Question::Below(limit), Tens::Excluded) => Some(limit.to_string()),
            _ => None,
        }
    }

    fn parts(&self) -> Vec<String> {
        vec![self.written_terms().join("\n")]
    }
}
