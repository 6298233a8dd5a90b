//! The requests about a document that the server answers.

use std::collections::HashMap;
use std::ops::Range;

use gen_lsp_types::{
    self as lsp, CodeActionResponse, CompletionResponse, CompletionTriggerKind, Definition, DefinitionResponse,
    DocumentHighlightKind, DocumentSymbolResponse, Location, PrepareRenameResult, Uri,
};
use lsp_server::{ErrorCode, Request};
use retina::inspect::Renaming;
use serde::Deserialize;
use serde_json::{Value, json};

use super::client::Client;
use super::document::Document;
use super::{findings, lookup, views};

pub type Answer = Result<Value, (ErrorCode, String)>;

pub fn capabilities() -> Value {
    json!({
        // Whole texts, since a program is short and each edit can change the role of every later line.
        "textDocumentSync": { "openClose": true, "change": lsp::TextDocumentSyncKind::Full, "save": true },
        "semanticTokensProvider": { "legend": { "tokenTypes": views::TOKEN_TYPES, "tokenModifiers": [] }, "full": true },
        "inlayHintProvider": true,
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "codeActionProvider": { "codeActionKinds": [lsp::CodeActionKind::QuickFix] },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": ["$", "{", ".", "#", "+", "<"] },
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
    })
}

pub fn answer(Request { method, params, .. }: &Request, documents: &HashMap<Uri, Document>, client: &Client) -> Answer {
    use lsp::LspRequestMethod as Method;
    let uri = Uri(params["textDocument"]["uri"].as_str().unwrap_or_default().into());
    let open = documents.get(&uri).and_then(|document| Some((document, document.program.as_ref()?)));
    // With the document's program and the offset of the position, if the request has one.
    macro_rules! answer {
        ($request:ident, |$params:pat_param, $program:ident, $offset:pat_param| $result:expr) => {{
            let $params = <lsp::$request as lsp::Request>::Params::deserialize(params)
                .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
            let Some((_, $program)) = open else { return Ok(Value::Null) };
            let $offset = $program.text.offset(lsp::Position::deserialize(&params["position"]).unwrap_or_default());
            let result: <lsp::$request as lsp::Request>::Result = $result;
            Ok(json!(result))
        }};
    }
    let refusal = |why: &str| (ErrorCode::RequestFailed, why.to_owned());
    let places = |program, offset, wanted: &dyn Fn(bool) -> bool| {
        let mut found = lookup::mentions(program, offset);
        found.retain(|mention| wanted(mention.kind == Some(DocumentHighlightKind::Write)));
        found.into_iter().map(|mention| Location { uri: uri.clone(), range: mention.range }).collect::<Vec<_>>()
    };
    match Method::from(method.as_str()) {
        Method::TextDocumentSemanticTokensFull => {
            answer!(SemanticTokensRequest, |_, program, _| Some(views::semantic_tokens(program)))
        }
        Method::TextDocumentInlayHint => answer!(InlayHintRequest, |asked, program, _| {
            Some(views::inlay_hints(program, &lines(asked.range), open.and_then(|(document, _)| document.tally())))
        }),
        Method::TextDocumentDocumentSymbol => answer!(DocumentSymbolRequest, |_, program, _| {
            Some(DocumentSymbolResponse::DocumentSymbolList(views::symbols(program)))
        }),
        Method::TextDocumentFoldingRange => answer!(FoldingRangeRequest, |_, program, _| Some(views::folds(program))),
        Method::TextDocumentCodeAction => answer!(CodeActionRequest, |asked, program, _| {
            let actions = program.findings().filter_map(|finding| finding.action(&uri, &lines(asked.range)));
            Some(actions.map(CodeActionResponse::CodeAction).collect())
        }),
        Method::TextDocumentHover => {
            answer!(HoverRequest, |_, program, offset| lookup::hover(program, offset, client.reads_markdown()))
        }
        Method::TextDocumentCompletion => answer!(CompletionRequest, |asked, program, offset| {
            let is_asked_for =
                asked.context.is_none_or(|context| context.trigger_kind == CompletionTriggerKind::Invoked);
            Some(CompletionResponse::CompletionList(lookup::completions(program, offset, is_asked_for)))
        }),
        Method::TextDocumentDefinition => answer!(DefinitionRequest, |_, program, offset| {
            Some(DefinitionResponse::Definition(Definition::LocationList(places(program, offset, &|defines| defines))))
        }),
        Method::TextDocumentReferences => answer!(ReferencesRequest, |asked, program, offset| {
            Some(places(program, offset, &|defines| !defines || asked.context.include_declaration))
        }),
        Method::TextDocumentDocumentHighlight => {
            answer!(DocumentHighlightRequest, |_, program, offset| Some(lookup::mentions(program, offset)))
        }
        Method::TextDocumentPrepareRename => answer!(PrepareRenameRequest, |_, program, offset| {
            let renaming = Renaming::at(&program.source, offset).map_err(refusal)?;
            Some(PrepareRenameResult::Range(program.text.range(&renaming.range)))
        }),
        Method::TextDocumentRename => answer!(RenameRequest, |asked, program, offset| {
            Some(findings::workspace_edit(&uri, lookup::rename(program, offset, &asked.new_name).map_err(refusal)?))
        }),
        _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
    }
}

/// The lines that a range touches.
fn lines(range: lsp::Range) -> Range<u32> {
    range.start.line..range.end.line.saturating_add(1)
}
