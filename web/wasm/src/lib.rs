//! What both modules need of their host, which is `src/engine/module.ts`: a request comes in as JSON, and a reply
//! goes out as JSON. That takes a few declarations, and spares every build a generator of bindings.

use std::cell::RefCell;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// A value for the page, or a message for its user.
pub type Reply = Result<Value, String>;

mod host {
    #[expect(unsafe_code, reason = "an import has to be declared so; the host only reads what it is given")]
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn now() -> f64;
        pub safe fn print(start: *const u8, len: usize);
        pub safe fn notify(start: *const u8, len: usize);
        pub safe fn reply(start: *const u8, len: usize);
    }
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for the host to write a request into.
#[expect(unsafe_code, reason = "an export has to keep its name")]
#[unsafe(no_mangle)]
extern "C" fn reserve(len: usize) -> *mut u8 {
    REQUEST.set(vec![0; len]);
    REQUEST.with_borrow_mut(|request| request.as_mut_ptr())
}

/// Answers the request that the host has written.
pub fn serve<Request: DeserializeOwned>(answer: fn(Request) -> Reply) {
    let request = serde_json::from_slice(&REQUEST.take());
    let reply = request.map_err(|error| error.to_string()).and_then(answer);
    let text = reply.map_or_else(|message| json!({ "error": message }), |value| json!({ "ok": value })).to_string();
    host::reply(text.as_ptr(), text.len());
}

/// Tells the page something ahead of the reply.
pub fn notify(notice: &Value) {
    let text = notice.to_string();
    host::notify(text.as_ptr(), text.len());
}

/// Passes on what a program prints.
pub fn print(bytes: &[u8]) {
    host::print(bytes.as_ptr(), bytes.len());
}

/// The time since the worker started.
pub fn clock() -> Duration {
    Duration::from_secs_f64(host::now() / 1000.0)
}
