//! Rules about configurations, and about what a stage has by default.

use crate::golf::edit::Edit;
use crate::golf::layout::{Area, Layout};
use crate::inspect::TokenKind;

pub fn default_regex(layout: &Layout, edits: &mut Vec<Edit>) {
    for regex in layout.parts_in(Area::Regex).filter(|regex| !regex.range.is_empty()) {
        edits.push(Edit::delete(regex.range.clone()));
    }
    for sets in layout.parts_in(Area::Sets) {
        let (written, end) =
            (layout.text(&sets.range), layout.part(sets.stage, Area::Regex).map(|regex| regex.range.end));
        let bare = [written.strip_suffix('`'), written.strip_suffix("``"), written.strip_suffix("`_`")];
        edits.extend(bare.into_iter().filter_map(|bare| Some(Edit::delete(sets.range.start + bare?.len()..end?))));
    }
}

pub fn default_type(layout: &Layout, edits: &mut Vec<Edit>) {
    without_options(layout, edits, |kind| kind == Some(TokenKind::Stage));
    // A pattern that has a backtick needs one before it.
    let letters = layout.tokens_in(Area::Configuration).filter(|(.., token)| token.is(TokenKind::Stage));
    edits.extend(letters.map(|(.., token)| Edit::delete(token.range.clone())));
}

pub fn bracket(layout: &Layout, edits: &mut Vec<Edit>) {
    without_options(layout, edits, |kind| kind == Some(TokenKind::Compound));
    let find =
        |bracket| layout.tokens_in(Area::Configuration).filter(move |found| layout.text(&found.2.range) == bracket);
    for (first, _, opener) in find("(") {
        for (last, _, closer) in find(")").filter(|(last, ..)| last.stage > first.stage).take(8) {
            edits.push(
                layout.drop_option(first.stage, &opener.range).and(layout.drop_option(last.stage, &closer.range)),
            );
        }
    }
}

pub fn idle_option(layout: &Layout, edits: &mut Vec<Edit>) {
    without_options(layout, edits, |kind| !matches!(kind, Some(TokenKind::Stage | TokenKind::Compound)));
    let bare = (0..layout.stages.len()).filter(|&stage| !layout.stages[stage].head.is_empty());
    edits.extend(bare.map(|stage| layout.configure(stage, "")));
}

fn without_options(layout: &Layout, edits: &mut Vec<Edit>, is_meant: impl Fn(Option<TokenKind>) -> bool) {
    let options = layout.tokens_in(Area::Configuration).filter(|(.., token)| is_meant(token.kind));
    edits.extend(options.map(|(part, _, token)| layout.drop_option(part.stage, &token.range)));
}
