//! An editor with one document, which talks to the real server.

use std::io::BufReader;
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::common::Folder;

/// The document's name, with characters that its URI has to escape.
pub const NAME: &str = "my é.ret";
pub const CASES: &str = "my é.toml";

pub struct Editor {
    pub folder: Folder,
    pub server: Child,
    pub stdin: Option<ChildStdin>,
    pub uri: String,
    pub text: String,
    version: i32,
    incoming: Receiver<Message>,
    /// The latest that were published, with their version.
    published: Value,
    pub warnings: Vec<String>,
}

impl Editor {
    pub fn new() -> Self {
        Self::with(Folder::new(), json!(null))
    }

    pub fn with(folder: Folder, settings: Value) -> Self {
        let mut server = folder.spawn(&["lsp", "--stdio"]);
        let (mut stdout, (sender, incoming)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut stdout) {
                _ = sender.send(message);
            }
        });
        let path = folder.path("my%20%C3%A9.ret").to_str().unwrap().replace('\\', "/");
        let uri = format!("file:///{}", path.trim_start_matches('/'));
        let (stdin, text, published, warnings) = (server.stdin.take(), String::new(), json!(null), Vec::new());
        let mut editor = Self { folder, server, stdin, uri, text, version: 0, incoming, published, warnings };
        let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } });
        editor
            .request("initialize", json!({ "capabilities": capabilities, "initializationOptions": settings }))
            .unwrap();
        editor.notify("initialized", json!({}));
        let document = json!({ "uri": editor.uri, "languageId": "retina", "version": 0, "text": "" });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        editor
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Message {
        let message = self.incoming.recv_timeout(Duration::from_secs(120));
        let message = message.unwrap_or_else(|error| panic!("{error}, with {:?} and {}", self.text, self.published));
        match &message {
            Message::Notification(it) if it.method.ends_with("publishDiagnostics") => {
                self.published = it.params.clone()
            }
            Message::Notification(it) => self.warnings.push(it.params["message"].as_str().unwrap().into()),
            _ => {}
        }
        message
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        Message::from(Request::new(1.into(), method.into(), params)).write(self.stdin.as_mut().unwrap()).unwrap();
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    pub fn write(&mut self, text: &str) -> &mut Self {
        (self.text, self.version) = (text.into(), self.version + 1);
        let document = json!({ "uri": self.uri, "version": self.version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
        self
    }

    pub fn save(&mut self) -> &mut Self {
        std::fs::write(self.folder.path(NAME), &self.text).unwrap();
        self.notify("textDocument/didSave", json!({ "textDocument": { "uri": self.uri } }));
        self
    }

    /// Asks about the whole document, or about the position in `params`.
    pub fn ask(&mut self, method: &str, mut params: Value) -> Result<Value, String> {
        params["textDocument"] = json!({ "uri": self.uri });
        params["range"] =
            json!({ "start": { "line": 0, "character": 0 }, "end": { "line": u32::MAX, "character": 0 } });
        params["context"] = json!({ "includeDeclaration": true, "diagnostics": [], "triggerKind": params["trigger"].as_u64().unwrap_or(1) });
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn list(&mut self, method: &str) -> Vec<Value> {
        self.ask(method, json!({})).unwrap().as_array().unwrap().clone()
    }

    /// Writes the text without its `‸`, and asks about that place.
    pub fn ask_at(&mut self, method: &str, marked: &str, mut params: Value) -> Result<Value, String> {
        let (before, after) = marked.split_once('‸').unwrap();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        params["position"] = json!({ "line": before.matches('\n').count(), "character": character });
        self.write(&[before, after].concat()).ask(method, params)
    }

    /// Those for the current text, once they are as wanted.
    pub fn diagnostics_when(&mut self, is_wanted: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        while self.published["version"] != self.version || !is_wanted(self.published["diagnostics"].as_array().unwrap())
        {
            self.receive();
        }
        self.published["diagnostics"].as_array().unwrap().clone()
    }

    pub fn diagnostics(&mut self) -> Vec<Value> {
        self.diagnostics_when(|_| true)
    }

    /// The last hint, once it has the tally of the cases.
    pub fn tally(&mut self) -> String {
        loop {
            let label = self.list("inlayHint").pop().unwrap()["label"].as_str().unwrap().to_owned();
            if let Some((_, tally)) = label.split_once(", ") {
                return tally.trim_end_matches(')').into();
            }
            self.receive();
        }
    }

    /// The byte at a position, which has to exist and to lie between two characters.
    pub fn offset(&self, position: &Value) -> usize {
        let lines: Vec<&str> = self.text.split('\n').collect();
        let (line, character) = (position["line"].as_u64().unwrap() as usize, position["character"].as_u64().unwrap());
        let units: Vec<u16> = lines[line].encode_utf16().collect();
        let before = units.get(..character as usize).and_then(|units| String::from_utf16(units).ok());
        let before = before.unwrap_or_else(|| panic!("{position} in {:?}", self.text));
        lines[..line].iter().map(|line| line.len() + 1).sum::<usize>() + before.len()
    }

    pub fn text_in(&self, range: &Value) -> &str {
        &self.text[self.offset(&range["start"])..self.offset(&range["end"])]
    }

    /// The text with each of these ranges in `«` and `»`.
    pub fn marked(&self, found: &Value) -> String {
        let mark = |it: &Value| json!({ "range": it["range"], "newText": format!("«{}»", self.text_in(&it["range"])) });
        self.edited(&found.as_array().unwrap().iter().map(mark).collect())
    }

    pub fn edited(&self, edits: &Value) -> String {
        let mut edits: Vec<&Value> =
            edits["changes"][&self.uri].as_array().or(edits.as_array()).unwrap().iter().collect();
        edits.sort_by_key(|edit| self.offset(&edit["range"]["start"]));
        let mut text = self.text.clone();
        for edit in edits.into_iter().rev() {
            let range = self.offset(&edit["range"]["start"])..self.offset(&edit["range"]["end"]);
            text.replace_range(range, edit["newText"].as_str().unwrap());
        }
        text
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.stdin = None;
        _ = self.server.wait();
    }
}
