//! What an editor draws over a whole program: colours, hints, the outline and folds.

use std::iter::Peekable;
use std::ops::Range;

use gen_lsp_types::{
    self as lsp, DocumentSymbol, FoldingRange, InlayHint, Label, SemanticToken, SemanticTokens, SymbolKind,
};
use retina::inspect::{self, Branch, LineRole, Role, TokenKind};
use retina::share::{ByteCount, Submission};

use super::document::Program;
use crate::cli::message::counted;

/// Only the protocol's own types, so that every theme has a colour for each.
pub const TOKEN_TYPES: [&str; 10] =
    ["keyword", "macro", "number", "string", "operator", "function", "type", "enumMember", "variable", "comment"];

/// Deeper stages are listed beside each other, since readers of JSON refuse to nest much further.
const DEEPEST_SYMBOL: usize = 40;

fn token_type(kind: TokenKind) -> Option<&'static str> {
    Some(match kind {
        TokenKind::Stage | TokenKind::Compound | TokenKind::Delimiter => "keyword",
        TokenKind::Flag | TokenKind::Anchor => "macro",
        TokenKind::Limit => "number",
        TokenKind::String => "string",
        TokenKind::Quantifier | TokenKind::Alternation | TokenKind::Operator => "operator",
        TokenKind::Group => "function",
        TokenKind::Class => "type",
        TokenKind::Escape => "enumMember",
        TokenKind::Reference => "variable",
        TokenKind::Comment => "comment",
        _ => return None,
    })
}

/// Text that a stage writes is coloured as a string, which tells a substitution from a regex at a glance.
pub fn semantic_tokens(Program { source, text, .. }: &Program) -> SemanticTokens {
    let (mut data, mut previous) = (Vec::new(), lsp::Position::default());
    let mut add = |range: Range<usize>, name: Option<&str>| {
        let lsp::Range { start, end } = text.range(&range);
        let Some(index) = TOKEN_TYPES.iter().position(|&known| Some(known) == name && start != end) else { return };
        data.push(SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character - if start.line == previous.line { previous.character } else { 0 },
            length: end.character - start.character,
            token_type: index as u32,
            token_modifiers_bitset: 0,
        });
        previous = start;
    };
    let mut tokens = inspect::tokens(source).into_iter().peekable();
    for (line, role) in text.lines.iter().zip(inspect::line_roles(source)) {
        let plain = (role.role == Role::Substitution).then_some("string");
        let mut end = line.start;
        while let Some(token) = tokens.next_if(|token| token.range.start <= line.end) {
            add(end..token.range.start, plain);
            end = token.range.end.min(line.end);
            add(token.range.start..end, token_type(token.kind));
        }
        add(end..line.end, plain.or((role.role == Role::Text).then_some("string")));
    }
    SemanticTokens { result_id: None, data }
}

/// After each of these lines its role, and after the program's last its byte count and the `tally` of the cases.
pub fn inlay_hints(
    Program { source, text, .. }: &Program,
    lines: &Range<u32>,
    tally: Option<String>,
) -> Vec<InlayHint> {
    let roles = inspect::line_roles(source);
    let last = roles.iter().rposition(|line| line.stage.is_some());
    let mut previous_stage = None;
    let hint = |(line, role): (usize, &LineRole)| {
        let starts_stage = previous_stage.replace(role.stage?) != role.stage;
        lines.contains(&(line as u32)).then_some(())?;
        let name = match role.role {
            Role::Substitution => "substitution",
            Role::Text => "text",
            Role::Sets => "sets",
            _ => "regex",
        };
        let mut label = if starts_stage { format!("{}: {name}", role.stage_type?) } else { name.into() };
        let count = (Some(line) == last).then(|| ByteCount::of(&Submission::of_source(source).code));
        if let Some(ByteCount { bytes, .. }) = count {
            let tally = tally.as_ref().map(|tally| format!(", {tally}")).unwrap_or_default();
            label += &format!(" ({}{tally})", counted(bytes, "byte"));
        }
        Some(InlayHint {
            position: text.position(text.lines[line].end),
            label: Label::String(label),
            kind: None,
            text_edits: None,
            tooltip: count.and_then(|count| count.reason()).map(lsp::Tooltip::String),
            padding_left: Some(true),
            padding_right: None,
            data: None,
        })
    };
    roles.iter().enumerate().filter_map(hint).collect()
}

pub fn symbols(program: &Program) -> Vec<DocumentSymbol> {
    symbols_from(program, &mut inspect::stage_tree(&program.source).into_iter().peekable(), 0)
}

fn symbols_from(
    program: &Program,
    branches: &mut Peekable<impl Iterator<Item = Branch>>,
    depth: usize,
) -> Vec<DocumentSymbol> {
    let mut symbols = Vec::new();
    while let Some(branch) = branches.next_if(|branch| branch.depth >= depth) {
        let has_children = !branch.is_atomic && depth < DEEPEST_SYMBOL;
        #[expect(deprecated, reason = "the field has to be given")]
        symbols.push(DocumentSymbol {
            name: branch.name,
            detail: Some(branch.summary),
            kind: if branch.is_atomic { SymbolKind::Function } else { SymbolKind::Namespace },
            tags: None,
            deprecated: None,
            range: program.text.range(&branch.range),
            selection_range: program.text.range(&branch.head),
            children: has_children.then(|| symbols_from(program, branches, depth + 1)),
        });
    }
    symbols
}

pub fn folds(Program { source, text, .. }: &Program) -> Vec<FoldingRange> {
    let fold = |Branch { range, .. }| FoldingRange {
        start_line: text.position(range.start).line,
        end_line: text.position(range.end).line,
        ..FoldingRange::default()
    };
    let mut folds: Vec<_> = inspect::stage_tree(source).into_iter().map(fold).collect();
    folds.retain(|fold| fold.start_line < fold.end_line);
    // A line opens one fold, and the outermost comes first.
    folds.dedup_by_key(|fold| fold.start_line);
    folds
}
