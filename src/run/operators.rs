//! The operators of substitutions that transform a value, such as `$^` and `$U`.

use crate::diagnostic::{Problem, Result};
use crate::limits::Limits;
use crate::regex::escape;
use crate::syntax::Unary;
use crate::text::case::{self, Case};
use crate::text::{BLOCK, Buffer, Span, View, blocks, category, codec};

use super::natural::{first_digits, saturated_value};

/// Transforms the text from `start` on.
pub fn apply(operator: Unary, text: &mut Buffer, start: usize, limits: &Limits) -> Result<()> {
    let converted = match operator {
        Unary::Reverse => return Ok(text.reverse_tail(start, limits)?),
        Unary::Escape => escaped(text.tail(start), limits)?,
        Unary::CodePoints => code_points(text.tail(start), limits)?,
        Unary::Characters => characters(text.tail(start), limits)?,
        Unary::All(_) | Unary::Title if text.len() - start > BLOCK => {
            recased(operator, text.tail(start), blocks(Span::new(0, text.len() - start)), limits)?
        }
        Unary::First(_) | Unary::All(_) | Unary::Title => return recase(operator, text, start, limits),
    };
    text.truncate(start);
    Ok(text.try_append(converted.view(), limits)?)
}

fn recase(operator: Unary, text: &mut Buffer, start: usize, limits: &Limits) -> Result<()> {
    // The capitals of `µ` and `ÿ` lie beyond Latin-1.
    if matches!(text.tail(start), View::Narrow(bytes) if memchr::memchr2(0xB5, 0xFF, bytes).is_some()) {
        text.try_widen(limits)?;
    }
    match operator {
        Unary::First(case) => case.first(text, start),
        Unary::All(case) => case.all(text, start),
        _ => case::title(text, start),
    }
    Ok(())
}

/// The same a block at a time, so that the clock is looked at.
fn recased(operator: Unary, text: View<'_>, blocks: impl Iterator<Item = Span>, limits: &Limits) -> Result<Buffer> {
    let mut out = Buffer::default();
    for block in blocks {
        limits.check_clock()?;
        out.try_append_part(text, block, limits)?;
        let previous = block.start().checked_sub(1).map(|index| text.at(index));
        let is_in_pair = previous.is_some_and(codec::is_high_surrogate);
        recase(operator, &mut out, block.start() - usize::from(is_in_pair), limits)?;
        let is_letter = |unit| category::is_in(unit, category::LETTER);
        if operator == Unary::Title && previous.is_some_and(is_letter) && is_letter(text.at(block.start())) {
            out.set(block.start(), Case::Lower.unit(text.at(block.start())));
        }
    }
    Ok(out)
}

fn escaped(text: View<'_>, limits: &Limits) -> Result<Buffer> {
    let mut out = Buffer::default();
    for block in blocks(Span::new(0, text.len())) {
        out.try_append(View::Wide(&escape(text.slice(block))), limits)?;
        limits.check_clock()?;
    }
    Ok(out)
}

/// A surrogate pair is one character, and a lone surrogate gives its own code.
fn code_points(text: View<'_>, limits: &Limits) -> Result<Buffer> {
    let mut out = Buffer::default();
    for (index, decoded) in char::decode_utf16(text.iter()).enumerate() {
        if index > 0 {
            out.try_push(b' '.into(), limits)?;
        }
        out.append_number(decoded.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from));
        limits.check_text(out.len())?;
        limits.check_clock_at(index)?;
    }
    Ok(out)
}

/// Whatever stands between the numbers only parts them, so this undoes [`code_points`].
fn characters(mut text: View<'_>, limits: &Limits) -> Result<Buffer> {
    let mut out = Buffer::default();
    loop {
        let digits = first_digits(text)?;
        if digits.is_empty() {
            return Ok(out);
        }
        let code = saturated_value(text.slice(digits));
        match (u16::try_from(code), u32::try_from(code).ok().and_then(char::from_u32)) {
            (Ok(unit), _) => out.try_push(unit, limits)?,
            (_, Some(character)) => out.try_append(View::Wide(character.encode_utf16(&mut [0; 2])), limits)?,
            _ => return Err(Problem::NoSuchCharacter.into()),
        }
        text = text.slice(Span::new(digits.end(), text.len()));
        limits.check_clock()?;
    }
}

#[test]
fn case_changes_in_blocks_as_it_does_at_once() {
    let (mut rng, limits) = (fastrand::Rng::with_seed(1), &Limits::new(usize::MAX));
    for _ in 0..300 {
        let alphabet: Vec<char> = rng.choice(["aB ", "aÿµ1", "ǅa𐐨𐐀 "]).unwrap().chars().collect();
        let text: String = (0..20).map(|_| alphabet[rng.usize(..alphabet.len())]).collect();
        let operator = rng.choice([Unary::All(Case::Lower), Unary::All(Case::Upper), Unary::Title]).unwrap();
        let mut at_once = Buffer::from(View::Wide(&crate::text::units(&text)));
        let blocks = (0..at_once.len()).step_by(3).map(|start| Span::new(start, at_once.len().min(start + 3)));
        let in_blocks = recased(operator, at_once.view(), blocks, limits).unwrap();
        recase(operator, &mut at_once, 0, limits).unwrap();
        assert_eq!(in_blocks.view(), at_once.view(), "{operator:?} on {text:?}");
    }
}
