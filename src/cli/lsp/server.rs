//! The server's life, and the documents that it keeps up to date.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};

use gen_lsp_types::{
    self as lsp, LspNotificationMethod, PublishDiagnosticsNotification, PublishDiagnosticsParams,
    TextDocumentContentChangeEvent, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::cases::Trial;
use super::client::{self, Client, Event, Waker};
use super::document::{Document, Program};
use super::golf::Hints;
use super::requests::{self, Answer};
use crate::cli::failure::Failure;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Server {
    phase: Phase,
    client: Client,
    documents: HashMap<Uri, Document>,
    /// The documents whose diagnostics are out of date.
    unpublished: HashSet<Uri>,
    /// Whether the hints have changed without an edit, so that the editor will not ask by itself.
    has_new_hints: bool,
    events: Sender<Event>,
    /// This binary, as it was found before an upgrade could replace it.
    retina: PathBuf,
}

pub fn serve() -> Result<ExitCode, Failure> {
    let (events, incoming) = mpsc::channel();
    client::listen(events.clone()).map_err(|error| Failure::Run(format!("cannot start a thread: {error}")))?;
    let mut server = Server {
        phase: Phase::Starting,
        client: Client::default(),
        documents: HashMap::new(),
        unpublished: HashSet::new(),
        has_new_hints: false,
        events,
        retina: std::env::current_exe().unwrap_or_else(|_| "retina".into()),
    };
    loop {
        // When keys come faster than answers, only the latest text is checked.
        let event = match incoming.try_recv() {
            Ok(event) => event,
            Err(_) => server.publish().map(|()| incoming.recv().unwrap_or(Event::Closed))?,
        };
        match event {
            Event::Message(Message::Request(request)) => server.respond(request)?,
            Event::Message(Message::Notification(notification)) if notification.method == "exit" => break,
            Event::Message(Message::Notification(notification)) => server.take(notification)?,
            Event::Message(Message::Response(_)) => {}
            Event::Unreadable => {
                client::warn("Retina cannot read what the editor sent. Is the text valid Unicode?".into())?
            }
            Event::Progress(uri) => {
                server.has_new_hints = true;
                server.unpublished.insert(uri);
            }
            Event::Closed => break,
        }
    }
    server.publish()?;
    Ok(if server.phase == Phase::ShutDown { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Server {
    fn respond(&mut self, request: Request) -> io::Result<()> {
        let answer: Answer = match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => {
                (self.phase, self.client.capabilities) = (Phase::Serving, request.params["capabilities"].clone());
                self.client.configure(&request.params["initializationOptions"])?;
                let about = json!({ "name": "retina", "version": env!("CARGO_PKG_VERSION") });
                Ok(json!({ "capabilities": requests::capabilities(), "serverInfo": about }))
            }
            (Phase::Starting, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` has to come first".into())),
            (Phase::Serving, "shutdown") => {
                self.publish()?;
                self.phase = Phase::ShutDown;
                self.documents.clear();
                Ok(Value::Null)
            }
            (Phase::Serving, _) => requests::answer(&request, &self.documents, &self.client),
            (Phase::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server has shut down".into())),
        };
        client::send(Message::Response(match answer {
            Ok(result) => Response { id: request.id, response_result: Ok(result) },
            Err((code, message)) => Response::new_err(request.id, code as i32, message),
        }))
    }

    /// A notification has no answer, so one that is malformed or out of turn is dropped.
    fn take(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        use LspNotificationMethod as Method;
        fn with<P: DeserializeOwned>(params: Value, take: impl FnOnce(P)) {
            _ = serde_json::from_value(params).map(take);
        }
        match Method::from(method.as_str()) {
            _ if self.phase != Phase::Serving => {}
            Method::Initialized => self.watch_case_files()?,
            Method::WorkspaceDidChangeConfiguration => self.configure(&params["settings"])?,
            Method::TextDocumentDidOpen => with(params, |lsp::DidOpenTextDocumentParams { text_document }| {
                self.update(text_document.uri, text_document.version, text_document.text);
            }),
            Method::TextDocumentDidChange => with(params, |mut changed: lsp::DidChangeTextDocumentParams| {
                let (version, uri) =
                    (changed.text_document.version, changed.text_document.text_document_identifier.uri);
                if let Some(TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole)) =
                    changed.content_changes.pop()
                {
                    self.update(uri, version, whole.text);
                }
            }),
            Method::TextDocumentDidSave => with(params, |saved: lsp::DidSaveTextDocumentParams| {
                self.documents
                    .entry(saved.text_document.uri.clone())
                    .and_modify(|document| document.is_as_saved = true);
                self.run_cases(&saved.text_document.uri);
            }),
            Method::TextDocumentDidClose => with(params, |closed: lsp::DidCloseTextDocumentParams| {
                self.documents.remove(&closed.text_document.uri);
                self.unpublished.insert(closed.text_document.uri);
            }),
            Method::WorkspaceDidChangeWatchedFiles => with(params, |lsp::DidChangeWatchedFilesParams { changes }| {
                let has_new_cases =
                    |program: &&Uri| changes.iter().any(|change| change.uri == Trial::cases_of(program));
                let programs: Vec<Uri> = self.documents.keys().filter(has_new_cases).cloned().collect();
                programs.iter().for_each(|program| self.run_cases(program));
            }),
            _ => {}
        }
        Ok(())
    }

    fn watch_case_files(&mut self) -> io::Result<()> {
        if !self.client.can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            return Ok(());
        }
        let registration = lsp::Registration {
            id: "cases".into(),
            method: LspNotificationMethod::WorkspaceDidChangeWatchedFiles.as_str().into(),
            register_options: Some(json!({ "watchers": [{ "globPattern": "**/*.toml" }] })),
        };
        self.client.ask::<lsp::RegistrationRequest>(lsp::RegistrationParams { registrations: vec![registration] })
    }

    fn configure(&mut self, given: &Value) -> io::Result<()> {
        let old = self.client.settings;
        self.client.configure(given)?;
        if self.client.settings == old {
            return Ok(());
        }
        for document in self.documents.values_mut() {
            document.program = Program::read(&document.content, self.client.settings);
            document.trial.take_if(|_| self.client.settings.dialect != old.dialect);
            self.unpublished.insert(document.uri.clone());
        }
        self.has_new_hints = true;
        if self.client.can("/workspace/semanticTokens/refreshSupport") {
            self.client.ask::<lsp::SemanticTokensRefreshRequest>(())?;
        }
        Ok(())
    }

    fn update(&mut self, uri: Uri, version: i32, content: String) {
        let old = self.documents.remove(&uri);
        let is_as_saved = old.as_ref().is_none_or(|old| old.is_as_saved && old.content == content);
        let (program, trial) = (Program::read(&content, self.client.settings), old.and_then(|old| old.trial));
        self.unpublished.insert(uri.clone());
        self.documents.insert(uri.clone(), Document { uri, version, content, program, trial, is_as_saved });
    }

    /// Ends any earlier run.
    fn run_cases(&mut self, uri: &Uri) {
        let Some(document) = self.documents.get_mut(uri) else { return };
        document.trial = document.program.as_ref().and_then(|program| {
            let dialect = program.source.script_options().is_none().then_some(self.client.settings.dialect);
            Trial::start(&self.retina, uri, dialect, Waker(self.events.clone(), uri.clone()))
        });
        self.unpublished.insert(uri.clone());
    }

    fn publish(&mut self) -> io::Result<()> {
        if self.phase != Phase::Serving {
            return Ok(());
        }
        for uri in std::mem::take(&mut self.unpublished) {
            let (mut version, mut diagnostics) = (None, Vec::new());
            if let Some(document) = self.documents.get_mut(&uri) {
                if let Some(program) = &mut document.program
                    && self.client.settings.golf_hints
                    && program.golf.is_none()
                {
                    program.golf =
                        Hints::start(&program.source, &program.text, Waker(self.events.clone(), uri.clone()));
                }
                document.trial.iter_mut().for_each(Trial::catch_up);
                (version, diagnostics) = (Some(document.version), document.diagnostics());
            }
            client::notify::<PublishDiagnosticsNotification>(PublishDiagnosticsParams { uri, version, diagnostics })?;
        }
        if std::mem::take(&mut self.has_new_hints) && self.client.can("/workspace/inlayHint/refreshSupport") {
            self.client.ask::<lsp::InlayHintRefreshRequest>(())?;
        }
        Ok(())
    }
}
