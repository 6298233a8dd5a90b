//! Options of Retina 0.8.2 that are unknown, or have no effect where they stand.

use foldhash::HashMap;

use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::words::counted;
use crate::regex::Flags;
use crate::syntax::v0_8::configuration::{TYPES, Token};
use crate::syntax::{Action, Kind, StageId};
use crate::text::Span;

use super::{backtick, complaints};

/// The flags that every stage and group uses. A space keeps limits apart.
const COMMON: &str = "+:;\\*% ";
/// The other flags, and the types that use them.
const SPECIFIC: [(&str, &str); 4] = [("!&@", "M"), ("_-", "S"), ("#^", "O"), ("$", "ROD")];

pub fn is_known(token: Token) -> bool {
    let Token::Flag(flag) = token else { return true };
    TYPES.contains(flag) || is_common(flag) || SPECIFIC.iter().any(|(flags, _)| flags.contains(flag))
}

fn is_common(flag: char) -> bool {
    COMMON.contains(flag) || Flags::from_letter(flag).is_some()
}

pub fn check(outline: &Outline<'_>) -> Vec<Finding> {
    let groups = outline.owners();
    (0..outline.tree.stages.len()).filter_map(|id| check_line(outline, id, &groups)).flatten().collect()
}

/// `None` for a stage without a configuration, or with one that is an error.
fn check_line(outline: &Outline<'_>, id: StageId, groups: &HashMap<u32, StageId>) -> Option<Vec<Finding>> {
    let is_bracket = |(token, _): &(Token, Span)| matches!(token, Token::Opener | Token::Closer);
    let mut found = Vec::new();
    for segment in outline.tokens_v0_8(id)?.split_inclusive(is_bracket) {
        let owner = match segment.last().filter(|last| is_bracket(last)) {
            Some((_, bracket)) => *groups.get(&bracket.end)?,
            None => id,
        };
        check_options(outline, owner, segment, &mut found);
    }
    let options = String::from_utf16_lossy(outline.lines.text(outline.configuration(id)?));
    Some(backtick::reconsider(outline, id, &options, found))
}

fn check_options(outline: &Outline<'_>, owner: StageId, options: &[(Token, Span)], found: &mut Vec<Finding>) {
    let flags = options
        .iter()
        .filter_map(|&(token, span)| if let Token::Flag(flag) = token { Some((flag, span)) } else { None });
    let last_type = flags.clone().rfind(|&(flag, _)| TYPES.contains(flag)).map(|(_, span)| span);
    let stage = &outline.tree.stages[owner];
    // The type's letter, and how many limits it takes.
    let atomic = match stage.kind {
        Kind::Atomic(action, _) => Some(match action {
            Action::Count => ('M', 1 + usize::from(stage.options.distinct_values)),
            Action::List => ('M', 2),
            Action::Split => ('S', 2),
            Action::Transliterate => ('T', 2),
            Action::Sort | Action::NumericSort => ('O', 1),
            Action::Deduplicate => ('D', 1),
            Action::Grep | Action::AntiGrep => ('G', 1),
            _ => ('R', 1),
        }),
        _ => None,
    };
    let mut limits = 0;
    for &(token, span) in options {
        let ignored = |help: String| Some(complaints::ignored(outline, owner, span, help));
        limits += usize::from(matches!(token, Token::Limit(_)));
        found.extend(match (token, atomic) {
            _ if !is_known(token) => {
                let help = "remove it; the types are `M R S G A T O D`, and the other letters `c e i m n r s x`";
                Some(complaints::unknown(outline, span, help).fix(span, complaints::gap(outline, span)).safe_if(true))
            }
            (Token::Opener | Token::Closer | Token::Comparison(_), _) => None,
            (Token::Flag(flag), _) if is_common(flag) => None,
            (_, None) => {
                ignored("options before a bracket belong to the group; move it next to the backtick".to_owned())
            }
            (Token::Limit(_), Some((_, most))) if limits > most => {
                ignored(format!("it takes only {}", counted(most, "limit")))
            }
            (Token::Limit(_), _) => None,
            (Token::Flag(flag), _) if TYPES.contains(flag) => {
                last_type.filter(|&last| last != span).map(|last| complaints::overridden(outline, span, last))
            }
            (Token::Flag(flag), Some((letter, _))) => SPECIFIC
                .iter()
                .find(|(flags, types)| flags.contains(flag) && !types.contains(letter))
                .and_then(|(_, types)| ignored(format!("it is an option of `{}`", types.replace("ROD", "O` and `D")))),
        });
    }
    found.extend(complaints::cancelled(outline, flags));
}
