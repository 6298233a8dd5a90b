//! The editor at the other end: what it can do, what its user has chosen, and the messages to and from it.

use std::io::{self, ErrorKind};
use std::sync::mpsc::Sender;
use std::thread;

use gen_lsp_types::{self as lsp, MessageType, ShowMessageNotification, ShowMessageParams, Uri};
use lsp_server::{Message, Notification, Request};
use retina::Dialect;
use serde_json::Value;

/// What the server waits for.
pub enum Event {
    Message(Message),
    /// A message was not UTF-8, or not JSON.
    Unreadable,
    /// Work in the background has something to show in this document.
    Progress(Uri),
    Closed,
}

/// Tells the server that work for one document has something to show.
pub struct Waker(pub Sender<Event>, pub Uri);

impl Waker {
    pub fn wake(&self) {
        _ = self.0.send(Event::Progress(self.1.clone()));
    }
}

/// Reads on a thread of its own, so that the editor never waits to write.
pub fn listen(events: Sender<Event>) -> io::Result<()> {
    let read = move || {
        loop {
            let event = match Message::read(&mut io::stdin().lock()) {
                Ok(Some(message)) => Event::Message(message),
                Err(error) if error.kind() == ErrorKind::InvalidData => Event::Unreadable,
                Ok(None) | Err(_) => break,
            };
            _ = events.send(event);
        }
        _ = events.send(Event::Closed);
    };
    thread::Builder::new().spawn(read).map(drop)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Settings {
    /// Of a program that is no script.
    pub dialect: Dialect,
    pub golf_hints: bool,
}

#[derive(Default)]
pub struct Client {
    pub capabilities: Value,
    pub settings: Settings,
    requests: i32,
}

impl Client {
    /// Whether the capability at this path is `true`.
    pub fn can(&self, path: &str) -> bool {
        self.capabilities.pointer(path) == Some(&Value::Bool(true))
    }

    pub fn reads_markdown(&self) -> bool {
        let formats = self.capabilities["textDocument"]["hover"]["contentFormat"].as_array();
        formats.is_some_and(|formats| formats.iter().any(|format| format == "markdown"))
    }

    /// Takes the settings that are given. Some editors put them under the server's name.
    pub fn configure(&mut self, given: &Value) -> io::Result<()> {
        for (name, value) in given.get("retina").unwrap_or(given).as_object().into_iter().flatten() {
            let problem = match (name.as_str(), value) {
                ("dialect", _) => {
                    let version = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                    version.parse().map(|dialect| self.settings.dialect = dialect).err().map(|_| "\"1.2\" or \"0.8.2\"")
                }
                ("golfHints", &Value::Bool(is_on)) => {
                    self.settings.golf_hints = is_on;
                    None
                }
                ("golfHints", _) => Some("true or false"),
                _ => None,
            };
            if let Some(allowed) = problem {
                warn(format!("Retina's setting `{name}` is {allowed}, not {value}."))?;
            }
        }
        Ok(())
    }

    /// Sends a request whose answer does not matter.
    pub fn ask<R: lsp::Request>(&mut self, params: R::Params) -> io::Result<()> {
        self.requests = self.requests.wrapping_add(1);
        send(Request::new(self.requests.into(), R::METHOD.as_str().into(), params).into())
    }
}

pub fn send(message: Message) -> io::Result<()> {
    message.write(&mut io::stdout().lock())
}

pub fn notify<N: lsp::Notification>(params: N::Params) -> io::Result<()> {
    send(Notification::new(N::METHOD.as_str().into(), params).into())
}

pub fn warn(message: String) -> io::Result<()> {
    notify::<ShowMessageNotification>(ShowMessageParams { kind: MessageType::Warning, message })
}
