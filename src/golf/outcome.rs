//! What a search has found, and how that is put to the user.

use super::step::{Step, Trust};
use crate::inspect::words::counted;

/// What the steps other than the `always` ones rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// There are no such steps, since there are no inputs.
    Nothing,
    /// There are none, since the program's output is left to chance.
    Random,
    Cases,
    Generated {
        /// How many the result agrees on, beside the cases.
        inputs: usize,
        /// Whether the regex allows no others.
        are_all: bool,
        /// How many more the given program fails on, or takes too long for.
        left_out: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub program: String,
    pub bytes: usize,
    pub original_bytes: usize,
    pub steps: Vec<Step>,
    pub evidence: Evidence,
    /// How many the task has.
    pub cases: usize,
    pub has_regex: bool,
    /// How many different candidates were run.
    pub candidates: u64,
}

/// Why the result may be wrong, or could be shorter.
pub struct Remark {
    pub text: String,
    /// Whether the result may be wrong.
    pub is_warning: bool,
    /// Whether a regex for the inputs would help.
    pub wants_regex: bool,
}

impl Outcome {
    /// Whole sentences, but for the capital of the first.
    pub fn summary(&self) -> String {
        let (old, new) = (self.original_bytes, counted(self.bytes, "byte"));
        if self.steps.is_empty() {
            return format!("{new}, and nothing shorter was found.");
        }
        let cases = counted(self.cases, "case");
        let grounds = match self.evidence {
            _ if self.steps.iter().all(|step| step.trust == Trust::Always) => "prints the same for every input".into(),
            Evidence::Generated { inputs, are_all, left_out } => {
                let cases = if self.cases == 0 { String::new() } else { format!("{cases} and ") };
                let all = if are_all && left_out == 0 { ": no others can be drawn from the regex" } else { "" };
                format!("agrees on {cases}{}{all}", counted(inputs, "generated input"))
            }
            _ => format!("passes {cases}"),
        };
        format!("from {old} to {new}. It {grounds}.")
    }

    pub fn remarks(&self) -> Vec<Remark> {
        let remark = |is_warning, wants_regex, text: &str| Remark { text: text.into(), is_warning, wants_regex };
        let fails = "the program fails, or takes too long, on";
        let no_use = self.has_regex && matches!(self.evidence, Evidence::Nothing | Evidence::Cases);
        let no_use = no_use.then(|| remark(true, false, &format!("{fails} every input drawn from the regex")));
        let main = match self.evidence {
            Evidence::Nothing => Some(remark(false, true, "with no inputs, only `always` steps are taken")),
            Evidence::Random => {
                Some(remark(false, false, "the program has random stages, so only `always` steps are taken"))
            }
            Evidence::Cases => {
                let (cases, prove) = (counted(self.cases, "case"), if self.cases == 1 { "proves" } else { "prove" });
                Some(remark(true, true, &format!("{cases} {prove} little: the result may be wrong on any other input")))
            }
            Evidence::Generated { left_out, .. } => (left_out > 0).then(|| {
                let inputs = counted(left_out, "generated input");
                remark(true, false, &format!("{fails} {inputs}; the result may differ there"))
            }),
        };
        no_use.into_iter().chain(main).collect()
    }
}
