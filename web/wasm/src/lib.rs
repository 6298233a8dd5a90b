//! What the modules share. That is chiefly the npm package's link to JavaScript, held to the types of the protocol.

pub mod source;

pub use retina_js::{clock, dispatch, print};
use retina_protocol::{Attachment, Call};
use serde::Serialize;

/// Replies to a call. `answer` gets the request, and a way to tell the page something ahead of the reply.
pub fn respond<Given, Reply: Serialize, Notice: Serialize>(
    call: Call<Given, Reply, Notice>,
    answer: impl FnOnce(Given, fn(Notice)) -> Result<Reply, String>,
) {
    retina_js::reply(answer(call.request, retina_js::notify));
}

/// The bytes that came with the request.
pub fn attached(_: Attachment) -> Vec<u8> {
    retina_js::attached()
}
