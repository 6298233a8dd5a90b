//! The complaints about options that both dialects share.

use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::regex::Flags;
use crate::syntax::StageId;
use crate::text::{Span, as_char};

pub fn unknown(outline: &Outline<'_>, span: Span, help: &str) -> Finding {
    Finding::warning("unknown-flag", span, format!("unknown flag {}", outline.code(span)))
        .effect("it is ignored")
        .help(help)
}

pub fn ignored(outline: &Outline<'_>, owner: StageId, span: Span, help: String) -> Finding {
    let message = format!("this {} stage ignores {}", outline.stage_type(owner), outline.code(span));
    Finding::warning("ignored-option", span, message).effect("it makes no difference to the stage").help(help)
}

pub fn overridden(outline: &Outline<'_>, span: Span, winner: Span) -> Finding {
    let message = format!("{} is overridden by {}", outline.code(span), outline.code(winner));
    Finding::warning("ignored-option", span, message)
        .effect("it is ignored")
        .help("remove one of them")
        .fix(span, gap(outline, span))
        .safe_if(true)
}

/// What must stay of an option that is removed, so that its neighbours do not run together.
pub fn gap(outline: &Outline<'_>, option: Span) -> &'static str {
    let (before, after) = (&outline.lines.cooked[..option.start()], outline.lines.cooked.get(option.end()));
    let mut before = before.iter().rev().map(|&unit| as_char(unit));
    let is_of_limit = |character: char| character.is_numeric() || ",^-#".contains(character);
    let would_join = match after.copied().map(as_char) {
        Some('"') => before.next() == Some('"'),
        // A regex option has at most eight flags.
        Some('a'..='z') => before.take(9).find(|character| !character.is_ascii_lowercase()) == Some('/'),
        after => after.is_some_and(is_of_limit) && before.next().is_some_and(is_of_limit),
    };
    if would_join { " " } else { "" }
}

/// The regex flags that one stage's options give an even number of times.
pub fn cancelled(
    outline: &Outline<'_>,
    flags: impl Iterator<Item = (char, Span)> + Clone,
) -> impl Iterator<Item = Finding> {
    Flags::LETTERS.chars().filter_map(move |letter| {
        let (index, (_, last)) = flags.clone().filter(|flag| flag.0 == letter).enumerate().last()?;
        (index % 2 == 1).then(|| {
            Finding::warning("ignored-option", last, format!("this `{letter}` cancels the one before it"))
                .effect("regex flags toggle, so both are ignored")
                .help("give it once")
                .fix(last, gap(outline, last))
        })
    })
}
