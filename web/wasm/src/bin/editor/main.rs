//! The module of the editor page. `protocol/src/editor.rs` has the shape of each request and reply.

#![no_main]

mod analysis;
mod cases;
mod findings;
mod messages;
mod run;
mod sharing;
mod steps;

use retina_playground::{attached, dispatch, respond};
use retina_protocol::editor::Request;

#[expect(unsafe_code, reason = "an export has to keep its name")]
#[unsafe(no_mangle)]
extern "C" fn call() {
    dispatch(|request| match request {
        Request::Analyse(call) => respond(call, |parts, _| Ok(analysis::analyse(&parts))),
        Request::Describe(call) => respond(call, |cursor, _| Ok(analysis::describe(&cursor))),
        Request::Run(call) => respond(call, |run, _| run::run(&run)),
        Request::CountSteps(call) => respond(call, steps::count),
        Request::Steps(call) => respond(call, steps::replay),
        Request::Cases(call) => respond(call, |query, _| cases::read(query)),
        Request::Test(call) => respond(call, cases::test),
        Request::Share(call) => respond(call, |sharing, _| sharing::share(sharing)),
        Request::OpenLink(call) => respond(call, |link, _| sharing::open_link(&link)),
        Request::OpenProgram(call) => respond(call, |file, _| Ok(sharing::open_program(&attached(file)))),
        Request::OpenInput(call) => respond(call, |file, _| Ok(retina::decode(&attached(file)).into())),
    });
}
