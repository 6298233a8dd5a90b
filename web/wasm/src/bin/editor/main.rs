//! The module of the editor page. `src/editor/protocol.ts` has the shape of each request and reply.

#![no_main]

mod analysis;
mod cases;
mod run;
mod sharing;
mod source;
mod steps;

use std::ops::Range;

use retina_playground::{Reply, serve};
use serde::Deserialize;

use run::Run;
use source::Parts;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Analyse(Parts),
    Describe { source: Parts, offset: usize },
    Run(Run),
    CountSteps(Run),
    Steps { run: Run, range: Range<usize> },
    Test { run: Run, cases: String },
    AddCase { run: Run, cases: String },
    FirstInput { cases: String },
    Share { source: Parts, input: String, format: sharing::Format },
    OpenLink { url: String },
    OpenProgram { bytes: Vec<u8> },
    OpenInput { bytes: Vec<u8> },
}

#[expect(unsafe_code, reason = "an export has to keep its name")]
#[unsafe(no_mangle)]
extern "C" fn call() {
    serve(answer);
}

fn answer(request: Request) -> Reply {
    match request {
        Request::Analyse(source) => Ok(analysis::analyse(&source)),
        Request::Describe { source, offset } => Ok(analysis::describe(&source, offset)),
        Request::Run(run) => run::run(&run),
        Request::CountSteps(run) => steps::count(&run),
        Request::Steps { run, range } => steps::replay(&run, range),
        Request::Test { run, cases } => cases::test(&run, &cases),
        Request::AddCase { run, cases } => cases::add(&run, &cases),
        Request::FirstInput { cases } => cases::first_input(&cases),
        Request::Share { source, input, format } => sharing::share(&source, input, format),
        Request::OpenLink { url } => sharing::open_link(&url),
        Request::OpenProgram { bytes } => Ok(sharing::open_program(&bytes)),
        Request::OpenInput { bytes } => Ok(retina::decode(&bytes).into()),
    }
}
