//! The complaints about options that both dialects share.

use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::regex::Flags;
use crate::syntax::StageId;
use crate::text::Span;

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
    Finding::warning(
        "ignored-option",
        span,
        format!("{} is overridden by {}", outline.code(span), outline.code(winner)),
    )
    .effect("it is ignored")
    .help("remove one of them")
}

/// The regex flags that one stage's options give an even number of times.
pub fn cancelled(flags: impl Iterator<Item = (char, Span)> + Clone) -> impl Iterator<Item = Finding> {
    Flags::LETTERS.chars().filter_map(move |letter| {
        let (index, (_, last)) = flags.clone().filter(|flag| flag.0 == letter).enumerate().last()?;
        (index % 2 == 1).then(|| {
            Finding::warning("ignored-option", last, format!("this `{letter}` cancels the one before it"))
                .effect("regex flags toggle, so both are ignored")
                .help("give it once")
        })
    })
}
