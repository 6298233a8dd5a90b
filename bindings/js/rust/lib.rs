//! The link between a WebAssembly module and its host, which is `src/module.ts`, for the package and the playground.
//!
//! A request comes in as JSON, and a reply goes out as JSON. That takes a few declarations, and spares every build a
//! generator of bindings. A module exports `call`, which starts with [`dispatch`] and ends with [`reply`].

use std::cell::RefCell;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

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

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Answer<Reply> {
    Ok(Reply),
    /// A message for the user.
    Error(String),
}

/// Hands on the request that the host has written.
pub fn dispatch<Request: DeserializeOwned>(handle: impl FnOnce(Request)) {
    let json_len = REQUEST.with_borrow(|request| request.iter().position(|&byte| byte == 0).unwrap_or(request.len()));
    let request = REQUEST.with_borrow_mut(|request| {
        let attached = request.split_off((json_len + 1).min(request.len()));
        serde_json::from_slice(&std::mem::replace(request, attached)[..json_len])
    });
    match request {
        Ok(request) => handle(request),
        Err(error) => reply::<()>(Err(error.to_string())),
    }
}

/// Tells the host something ahead of the reply.
pub fn notify<Notice: Serialize>(notice: Notice) {
    send(host::notify, &notice);
}

pub fn reply<Reply: Serialize>(reply: Result<Reply, String>) {
    send(host::reply, &reply.map_or_else(Answer::Error, Answer::Ok));
}

/// The bytes that came after the request's JSON and a NUL.
pub fn attached() -> Vec<u8> {
    REQUEST.take()
}

fn send(to: extern "C" fn(*const u8, usize), message: &impl Serialize) {
    let json = serde_json::to_vec(message).expect("the protocol has only types that JSON can hold");
    to(json.as_ptr(), json.len());
}

/// Passes on what a program prints.
pub fn print(bytes: &[u8]) {
    host::print(bytes.as_ptr(), bytes.len());
}

/// The time since the host started.
pub fn clock() -> Duration {
    Duration::from_secs_f64(host::now() / 1000.0)
}
