//! What an editor asks about one place: its meaning, what can be typed there, and where else it is named.

use std::ops::Range;

use gen_lsp_types::{
    self as lsp, CompletionItem, CompletionItemKind, CompletionItemTextEdit, CompletionList, Contents,
    DocumentHighlight, DocumentHighlightKind, Hover, MarkupContent, MarkupKind, TextEdit,
};
use retina::inspect::{self, Completion, Renaming, TokenKind};

use super::document::Program;

pub fn hover(Program { source, text, .. }: &Program, offset: usize, as_markdown: bool) -> Option<Hover> {
    let found = inspect::describe_at(source, offset)?;
    let contents = if as_markdown {
        let details = found.details.iter().map(|detail| format!("\n- {}", markdown(detail)));
        MarkupContent { kind: MarkupKind::Markdown, value: markdown(&found.title) + &String::from_iter(details) }
    } else {
        MarkupContent { kind: MarkupKind::PlainText, value: [vec![found.title], found.details].concat().join("\n") }
    };
    Some(Hover { contents: Contents::MarkupContent(contents), range: Some(text.range(&found.range)) })
}

/// Keeps the code in backticks as it is. Nothing in the rest, which can quote the program, becomes markup.
fn markdown(mut rest: &str) -> String {
    let backticks = |text: &str| text.len() - text.trim_start_matches('`').len();
    let mut marked = String::new();
    while let Some(next) = rest.chars().next() {
        let opener = backticks(rest);
        let is_closer = |&at: &usize| !rest[..at].ends_with('`') && backticks(&rest[at..]) == opener;
        let closer = || rest.match_indices('`').skip(opener).map(|(at, _)| at).find(is_closer);
        let len = if opener > 0
            && let Some(at) = closer()
        {
            marked += &rest[..at + opener];
            at + opener
        } else {
            marked.extend(r"\`*_[]<&~".contains(next).then_some('\\').into_iter().chain([next]));
            next.len_utf8()
        };
        rest = &rest[len..];
    }
    marked
}

/// A list that the user did not ask for has only what goes on from the character just typed.
pub fn completions(Program { source, text, .. }: &Program, offset: usize, is_asked_for: bool) -> CompletionList {
    // Helix filters by the word before the cursor, although an option replaces none of that.
    let letters = text.units[..offset]
        .iter()
        .rev()
        .take_while(|&&unit| u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_alphanumeric() || byte == b'_'));
    let word = String::from_utf16_lossy(&text.units[offset - letters.count()..offset]);
    let item = |(index, found): (usize, Completion)| CompletionItem {
        kind: Some(match found.kind {
            TokenKind::Stage | TokenKind::Compound => CompletionItemKind::Keyword,
            TokenKind::Flag => CompletionItemKind::Property,
            TokenKind::Reference => CompletionItemKind::Variable,
            _ => CompletionItemKind::Operator,
        }),
        // Editors show the first beside every item, and the second only for the one that is selected.
        label_details: Some(lsp::CompletionItemLabelDetails { detail: None, description: Some(found.meaning.clone()) }),
        detail: Some(found.meaning),
        filter_text: found.range.is_empty().then(|| format!("{word}{}", found.text)),
        sort_text: Some(format!("{index:05}")),
        text_edit: Some(CompletionItemTextEdit::TextEdit(text.edit(&found.range, &found.text))),
        label: found.text,
        ..CompletionItem::default()
    };
    let fitting =
        inspect::completions(source, offset).into_iter().filter(|found| is_asked_for || !found.range.is_empty());
    // A modifier brings other items, so the editor has to ask again after each key.
    CompletionList { is_incomplete: true, items: fitting.enumerate().map(item).collect(), ..CompletionList::default() }
}

/// The definitions of what is at this place, which are marked as writes, and then its uses.
pub fn mentions(Program { source, text, .. }: &Program, offset: usize) -> Vec<DocumentHighlight> {
    let found = inspect::mentions_at(source, offset).unwrap_or_default();
    let mark = |kind| move |range: &Range<usize>| DocumentHighlight { range: text.range(range), kind: Some(kind) };
    let definitions = found.definitions.iter().map(mark(DocumentHighlightKind::Write));
    definitions.chain(found.uses.iter().map(mark(DocumentHighlightKind::Read))).collect()
}

pub fn rename(
    Program { source, text, .. }: &Program,
    offset: usize,
    name: &str,
) -> Result<Vec<TextEdit>, &'static str> {
    let renaming = Renaming::at(source, offset)?;
    renaming.objection(name).map_or(Ok(()), Err)?;
    Ok(renaming.ranges.iter().map(|range| text.edit(range, name)).collect())
}
