//! What to tell the writer of a wrong pattern, who has often used the syntax of another regex engine.

use crate::text::{Span, as_char};

use super::{SyntaxError, SyntaxErrorKind, blocks};

/// No construct that is recognised here is longer.
const LONGEST: usize = 100;

const HALVES: &str = ".NET sees a character beyond U+FFFF as two units, and a class matches only one";
const ANY_CHARACTER: &str = r"(?:[\uD800-\uDBFF][\uDC00-\uDFFF]|.)";
const RECURSION: &str = ".NET has no recursion; count depth with balancing groups, as in \
    `(?:[^()]|(?<open>\\()|(?<-open>\\)))*(?(open)(?!))`";

#[derive(Clone, Debug, Default)]
pub struct Advice {
    pub hint: Option<String>,
    /// What should stand in the place of the mistake.
    pub replacement: Option<String>,
}

/// How many units the foreign construct takes, and the advice on it.
type Foreign = Option<(usize, Advice)>;

fn hint(written: &str, hint: impl Into<String>) -> Foreign {
    Some((written.encode_utf16().count(), Advice { hint: Some(hint.into()), replacement: None }))
}

fn respelled(written: &str, cause: &str, replacement: &str) -> Foreign {
    let (len, advice) = hint(written, format!("{cause}; write `{replacement}`"))?;
    Some((len, Advice { replacement: Some(replacement.to_owned()), ..advice }))
}

impl SyntaxError {
    /// The advice, and the place that it is about, which may be wider than the error's.
    pub fn advice(self, pattern: &[u16]) -> (Span, Advice) {
        let start = self.span.start();
        let rest = String::from_utf16_lossy(&pattern[start..pattern.len().min(start + LONGEST)]);
        let foreign = match self.kind {
            SyntaxErrorKind::UnknownEscape | SyntaxErrorKind::IncompleteEscape => escape(&rest, self.is_in_class),
            SyntaxErrorKind::UnknownProperty => property(&rest),
            SyntaxErrorKind::UnknownGroupKind => group(&rest),
            SyntaxErrorKind::NothingToRepeat if start > 0 && as_char(pattern[start - 1]) == '(' => verb(&rest),
            SyntaxErrorKind::ReversedRange => {
                return astral_range(self.span, pattern).unwrap_or((self.span, Advice::default()));
            }
            _ => None,
        };
        if let Some((len, advice)) = foreign {
            return (Span::new(start, start + len), advice);
        }
        let written = String::from_utf16_lossy(&pattern[self.span.range()]);
        let replacement = match self.kind {
            SyntaxErrorKind::UnopenedGroup | SyntaxErrorKind::NothingToRepeat | SyntaxErrorKind::TrailingBackslash => {
                Some(format!("\\{written}"))
            }
            SyntaxErrorKind::UnknownEscape if written == r"\_" => Some("_".to_owned()),
            _ => None,
        };
        (self.span, Advice { hint: self.kind.hint().map(str::to_owned), replacement })
    }
}

/// The text up to and including `closer`, and what stands between `opener` and that, if it is a plain word.
fn bracketed<'a>(text: &'a str, opener: &str, closer: char) -> Option<(&'a str, &'a str)> {
    let (inside, _) = text.strip_prefix(opener)?.split_once(closer)?;
    let is_plain = !inside.is_empty() && inside.chars().all(|c| c.is_alphanumeric() || "_-+=".contains(c));
    is_plain.then(|| (&text[..opener.len() + inside.len() + 1], inside))
}

fn escape(text: &str, is_in_class: bool) -> Foreign {
    let class = |members: &str| if is_in_class { members.to_owned() } else { format!("[{members}]") };
    let written = text.get(..2)?;
    match written {
        r"\K" => hint(
            written,
            r".NET has no `\K`; put what comes before it in a lookbehind, which may be of any length: `(?<=a+)b` for `a+\Kb`",
        ),
        r"\h" => respelled(written, r".NET has no `\h` for horizontal space", &class(r"\t\p{Zs}")),
        r"\H" if !is_in_class => respelled(written, r".NET has no `\H`", r"[^\t\p{Zs}]"),
        r"\N" if !is_in_class => respelled(written, r".NET has no `\N`", r"[^\n]"),
        r"\R" if !is_in_class => {
            respelled(written, r".NET has no `\R` for a line break", r"(?>\r\n|[\n-\r\x85\u2028\u2029])")
        }
        r"\X" => hint(written, format!(r".NET has no `\X`; one character with its marks is `{ANY_CHARACTER}\p{{M}}*`")),
        r"\Q" | r"\E" => hint(written, r".NET has no `\Q...\E`; put a backslash before each special character"),
        r"\g" if text[2..].starts_with(['<', '\'']) => hint(written, RECURSION),
        r"\g" | r"\k" => match bracketed(text, &format!("{written}{{"), '}') {
            Some((written, name)) if !name.contains(['-', '+']) => {
                respelled(written, ".NET puts a backreference in angle brackets", &format!(r"\k<{name}>"))
            }
            _ if written == r"\g" => hint(written, r".NET has no `\g`; a backreference is `\1` or `\k<name>`"),
            _ => None,
        },
        r"\p" | r"\P" => {
            let letter = text[2..].chars().next().filter(|letter| "CLMNPSZ".contains(*letter))?;
            respelled(&text[..3], ".NET needs braces even around one letter", &format!("{written}{{{letter}}}"))
        }
        r"\x" | r"\u" => code_point(bracketed(text, &format!("{written}{{"), '}')?, is_in_class),
        r"\U" => code_point((text.get(..10)?, text.get(2..10)?), is_in_class),
        _ => None,
    }
}

fn code_point((written, digits): (&str, &str), is_in_class: bool) -> Foreign {
    let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
    let units: String = character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!(r"\u{unit:04X}")).collect();
    match character.len_utf16() {
        1 => respelled(written, r".NET writes a code as `\u` and four digits", &units),
        _ if is_in_class => {
            hint(written, format!("{HALVES}; write this one as `{units}`, in an alternative beside the class"))
        }
        _ => {
            respelled(written, ".NET writes a character beyond U+FFFF as its two UTF-16 units", &format!("(?:{units})"))
        }
    }
}

fn property(text: &str) -> Foreign {
    let (written, name) = bracketed(text, text.get(..3)?, '}')?;
    let script = name.rsplit('=').next()?;
    let block = match script.strip_prefix("In").unwrap_or(script) {
        "Han" => "CJKUnifiedIdeographs",
        "Hangul" => "HangulSyllables",
        other => other,
    };
    if blocks::named(block).is_some() {
        let replacement = format!("{}Is{block}}}", &written[..3]);
        return respelled(written, ".NET knows no scripts, only blocks, whose names start with `Is`", &replacement);
    }
    let is_beyond = name.starts_with("Emoji") || name == "Extended_Pictographic";
    hint(written, r".NET has no emoji properties; `\p{So}|\p{Cs}{2}` matches a symbol or any character beyond U+FFFF")
        .filter(|_| is_beyond)
}

fn group(text: &str) -> Foreign {
    if text.starts_with("(?P<") {
        return respelled("(?P<", "a named group has no `P` in .NET", "(?<");
    }
    if text.starts_with("(?|") {
        return hint("(?|", ".NET has no branch reset, but groups may share a number: `(?<1>a)|(?<1>b)`");
    }
    if let Some((written, name)) = bracketed(text, "(?P=", ')') {
        return respelled(written, ".NET has no `(?P=`", &format!(r"\k<{name}>"));
    }
    let is_group = |name: &str| name == "R" || name.parse::<i32>().is_ok();
    let numbered = bracketed(text, "(?", ')').filter(|(_, name)| is_group(name));
    let (written, _) = numbered.or(bracketed(text, "(?&", ')')).or(bracketed(text, "(?P>", ')'))?;
    hint(written, RECURSION)
}

fn verb(text: &str) -> Foreign {
    let (written, _) = bracketed(text, "*", ')').filter(|(_, name)| name.bytes().all(|c| c.is_ascii_uppercase()))?;
    hint(written, ".NET has no such verbs; `(?!)` fails, and `(?>...)` stops backtracking")
}

/// `[😀-🙏]`, whose range is read from the second unit of one character to the first of the other.
fn astral_range(span: Span, pattern: &[u16]) -> Option<(Span, Advice)> {
    let whole = Span::new(span.start().checked_sub(1)?, span.end() + 1);
    let &[
        first_high @ 0xD800..0xDC00,
        first_low @ 0xDC00..0xE000,
        _,
        last_high @ 0xD800..0xDC00,
        last_low @ 0xDC00..0xE000,
    ] = pattern.get(whole.range())?
    else {
        return None;
    };
    if (first_high, first_low) > (last_high, last_low) {
        return Some((whole, Advice::default()));
    }
    let range = |first: u16, last: u16| match first == last {
        true => format!(r"\u{first:04X}"),
        false => format!(r"[\u{first:04X}-\u{last:04X}]"),
    };
    let parts = match first_high == last_high {
        true => vec![(first_high, last_high, first_low, last_low)],
        false => vec![
            (first_high, first_high, first_low, 0xDFFF),
            (first_high + 1, last_high - 1, 0xDC00, 0xDFFF),
            (last_high, last_high, 0xDC00, last_low),
        ],
    };
    let parts = parts.into_iter().filter(|part| part.0 <= part.1);
    let parts: Vec<String> = parts.map(|(a, b, c, d)| range(a, b) + &range(c, d)).collect();
    let regex = format!("(?:{})", parts.join("|"));
    let hint = Some(format!("{HALVES}; for this range write `{regex}`"));
    let is = |at: Option<usize>, wanted| at.and_then(|at| pattern.get(at)).is_some_and(|&unit| as_char(unit) == wanted);
    // `\[` and `-[` open no class of their own.
    let is_alone = is(whole.start().checked_sub(1), '[')
        && is(Some(whole.end()), ']')
        && !['\\', '-'].into_iter().any(|before| is(whole.start().checked_sub(2), before));
    Some(match is_alone {
        true => (Span::new(whole.start() - 1, whole.end() + 1), Advice { hint, replacement: Some(regex) }),
        false => (whole, Advice { hint, replacement: None }),
    })
}
