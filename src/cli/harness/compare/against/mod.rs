//! `retina compare --against`: any program, with a command as the reference.

mod process_group;
mod reference;
mod report;

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use retina::harness::{self, Comparison, DEFAULT_TIMEOUT, Differential, Finding, Generator, Row, Verdict, timed};

use super::{Arguments, Given, clock, inputs_of_cases, wrong_regex};
use crate::cli::failure::Failure;
use crate::cli::harness::capture::capture;
use crate::cli::harness::{cases, output};
use crate::cli::puzzles::progress::watch;
use crate::cli::run::{self, Loaded};
use reference::{Reference, ReferenceFailure};
use report::{Random, Report, Trial};

struct Pairing {
    program: Loaded,
    reference: Reference,
    timeout: Duration,
}

impl Pairing {
    fn compare_within(&self, input: &str, timeouts: [Duration; 2]) -> Result<Comparison, ReferenceFailure> {
        let [for_reference, for_program] = timeouts;
        let (answer, reference_time) = timed(&clock, || self.reference.run(input, for_reference));
        let answer = answer?;
        // The seed makes a program with random stages fail the same way while its input is shrunk.
        let (run, time) = timed(&clock, || capture(&self.program, input, for_program, 0));
        let verdict = match &run.failure {
            Some(failure) => failure.into(),
            None if harness::agree(&answer, &run.output) => Verdict::Agrees,
            None => Verdict::Disagrees("the outputs differ".into()),
        };
        let row = Row { method: self.program.named.name.clone(), answer: run.output, time, verdict };
        Ok(Comparison { question: String::new(), answer, time: reference_time, rows: vec![row] })
    }
}

impl Differential for Pairing {
    type Error = ReferenceFailure;

    fn compare(&self, input: &str, timeout: Duration) -> Result<Comparison, ReferenceFailure> {
        self.compare_within(input, [self.timeout, self.timeout.min(timeout)])
    }
}

pub fn run(
    path: &Path,
    command: &str,
    generator: Option<Generator>,
    arguments: &Arguments,
) -> Result<ExitCode, Failure> {
    let reference = Reference::parse(command).map_err(|problem| Failure::Usage(format!("--against: {problem}")))?;
    if arguments.random.is_some() && generator.is_none() {
        return Err(Failure::Usage("--random: say what an input looks like with --generate REGEX".into()));
    }
    let mut given = arguments.given_inputs()?;
    if given.is_empty() && generator.is_none() {
        let no_inputs =
            || Failure::Usage("give inputs: --input FILE, --cases FILE, or --random N --generate REGEX".into());
        given = inputs_of_cases(&Some(cases::beside(path)).filter(|path| path.exists()).ok_or_else(no_inputs)?)?;
    }
    let program = match run::load_file(path, arguments.dialect) {
        Ok(program) => program,
        Err(status) => return Ok(status),
    };
    let mut report = Report::new(&program.named.name);
    let pairing = Pairing { program, reference, timeout: arguments.timeout.unwrap_or(DEFAULT_TIMEOUT) };
    on_given_inputs(&pairing, given, arguments.timeout, &mut report);
    if let Some((count, generator)) = arguments.random.zip(generator) {
        let finding = watch("comparing", |progress| {
            let inputs = (0..count).zip(generator.inputs(arguments.seed));
            let inputs = inputs.inspect(|&(done, _)| progress(done, count)).map(|(_, input)| input);
            harness::search(&pairing, inputs, &|text| generator.admits(text), &clock, |found| report.count(found))
        });
        report.random = Some(match finding.map_err(wrong_regex)? {
            Finding::Nothing => Random::AllAgree(count),
            Finding::Counterexample(found) => Random::stopped(found.number, found.input, Ok(found.comparison)),
            Finding::Unanswered { number, input, error } => Random::stopped(number, input, Err(error)),
        });
    }
    if arguments.json {
        output::print_json(&report.json())?;
    } else {
        output::print(&report.text())?;
    }
    Ok(output::status(report.agrees()))
}

fn on_given_inputs(pairing: &Pairing, given: Vec<Given>, timeout: Option<Duration>, report: &mut Report) {
    let count = given.len() as u64;
    watch("comparing", |progress| {
        for (done, (input, own_timeout)) in (0..).zip(given) {
            progress(done, count);
            let outcome = pairing.compare_within(&input.text, [timeout.or(own_timeout).unwrap_or(DEFAULT_TIMEOUT); 2]);
            outcome.iter().for_each(|comparison| report.count(comparison));
            let is_hopeless = matches!(outcome, Err(ReferenceFailure::Start(..)));
            report.given.push(Trial { name: input.name, input: input.text, outcome });
            if is_hopeless {
                break;
            }
        }
    });
}
