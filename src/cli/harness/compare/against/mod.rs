//! `retina compare --against`: any program, with a command as the reference.

mod layout;
mod process_group;
mod reference;

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use retina::harness::{self, Comparison, DEFAULT_TIMEOUT, Row, Trial, Verdict, timed};

use super::report::Report;
use super::{Arguments, Given, clock};
use crate::cli::failure::Failure;
use crate::cli::harness::capture::capture;
use crate::cli::harness::{cases, output};
use crate::cli::puzzles::progress::watch;
use crate::cli::run::{self, Loaded};
use reference::{Reference, ReferenceFailure};

struct Pairing {
    program: Loaded,
    reference: Reference,
}

impl Pairing {
    fn compare(&self, input: &str, timeouts: [Duration; 2]) -> Result<Comparison, ReferenceFailure> {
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

pub fn run(path: &Path, command: &str, arguments: &Arguments) -> Result<ExitCode, Failure> {
    let reference = Reference::parse(command).map_err(|problem| Failure::Usage(format!("--against: {problem}")))?;
    let (own_cases, is_random) = (cases::beside(path), arguments.random.is_some());
    let needs_own = if is_random { arguments.generate.is_none() } else { arguments.input.is_empty() };
    let cases_path = arguments.cases.as_deref().or((needs_own && own_cases.exists()).then_some(&*own_cases));
    let file = cases_path.map(if is_random { cases::read_inputs } else { cases::read }).transpose()?;
    let wrong_regex = |error| cases::wrong_regex(&error, cases_path.filter(|_| arguments.generate.is_none()));
    let regex = arguments.generate.as_ref().or(file.as_ref().and_then(|file| file.generate.as_ref()));
    let generator =
        regex.filter(|_| is_random).map(|regex| arguments.generator(regex)).transpose().map_err(wrong_regex)?;
    if is_random && generator.is_none() {
        let problem = "--random: say what an input looks like, with --generate REGEX or the case file's `generate`";
        return Err(Failure::Usage(problem.into()));
    }
    let given = arguments.given_inputs(cases_path.zip(file).filter(|_| arguments.cases.is_some() || !is_random))?;
    if given.is_empty() && !is_random {
        return Err(Failure::Usage("give inputs: --input FILE, --cases FILE, or --random N --generate REGEX".into()));
    }
    let program = match run::load_file(path, arguments.dialect) {
        Ok(program) => program,
        Err(status) => return Ok(status),
    };
    let (pairing, mut report) = (Pairing { program, reference }, Report::new());
    on_given_inputs(&pairing, given, arguments.timeout, &mut report);
    if let Some((count, generator)) = arguments.random.zip(generator) {
        let limit = arguments.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let compare = |input: &str, timeout| pairing.compare(input, [limit, limit.min(timeout)]);
        report
            .search("comparing", &compare, (count, generator.inputs(arguments.seed)), Some(&generator))
            .map_err(wrong_regex)?;
    }
    if arguments.json {
        output::print_json(&layout::json(&report))?;
    } else {
        output::print(&layout::text(&report, &pairing.program.named.name))?;
    }
    Ok(output::status(report.agrees()))
}

fn on_given_inputs(
    pairing: &Pairing,
    given: Vec<Given>,
    timeout: Option<Duration>,
    report: &mut Report<ReferenceFailure>,
) {
    let count = given.len() as u64;
    watch("comparing", |progress| {
        for (done, (input, own_timeout)) in (0..).zip(given) {
            progress(done, count);
            let outcome = pairing.compare(&input.text, [timeout.or(own_timeout).unwrap_or(DEFAULT_TIMEOUT); 2]);
            let is_hopeless = matches!(outcome, Err(ReferenceFailure::Start(..)));
            report.add(Trial { name: input.name, input: input.text, outcome });
            if is_hopeless {
                break;
            }
        }
    });
}
