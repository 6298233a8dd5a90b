//! References: what `$1`, `$.<&` or the content of `${...}` stands for.

use crate::regex::GroupName;
use crate::text::{as_char, category};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// `.`
    pub length: bool,
    pub subject: Subject,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    This,
    /// `<`
    LeftSeparator,
    /// `>`
    RightSeparator,
    /// `[`
    Previous,
    /// `]`
    Next,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// `&`
    Match,
    /// `1`, `#name`
    Group(GroupName, Aspect),
    /// The group whose number is the count of groups: the `$+` of 0.8.2.
    LastGroup(Aspect),
    /// `#&`
    GroupCount,
    /// `?&`
    RandomGroup,
    /// `:&`
    Index,
    /// `;&`
    IndexFromRight,
    /// `` ` ``, or `` %` `` within the line
    Context {
        context: Context,
        within_line: bool,
    },
    History(Lookback),
    /// A number with a digit outside ASCII, which is an error once its value is needed.
    ForeignNumber,
}

/// What is asked of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Text,
    /// `#`
    Count,
    /// `?`
    RandomCapture,
    /// `a`, an extension: all its captures, joined
    Captures,
    /// `:`, an extension: how many captures it has in the earlier matches
    CountBefore,
    /// `;`, an extension: the same for the later matches
    CountAfter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// `` ` ``
    Before,
    /// `'`
    After,
    /// `=`
    Whole,
    /// `"`
    AfterThenBefore,
    /// The `$%_` of 0.8.2: like `%=`, but a match that starts with an LF gets only what follows that.
    WholeAfterLf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookback {
    /// `-n`
    Recent(usize),
    /// `+n`
    Stage(usize),
}

impl Reference {
    pub const fn to(part: Part) -> Self {
        Self { length: false, subject: Subject::This, part }
    }

    /// Reads what follows the `$` of a shorthand, or stands in braces. This runs once a match for `${...}`.
    pub fn parse(mut text: &[u16], extensions: bool) -> Option<Self> {
        let mut take = |wanted: &str| {
            let first = text.first().map(|&unit| as_char(unit)).filter(|&first| wanted.contains(first))?;
            text = &text[1..];
            Some(first)
        };
        let length = take(".").is_some();
        if let Some(sign) = take("-+") {
            let lookback = if sign == '-' { Lookback::Recent } else { Lookback::Stage };
            let part = number(text)?.map_or(Part::ForeignNumber, |index| Part::History(lookback(index as usize)));
            return Some(Self { length, ..Self::to(part) });
        }
        let subject = take("<>[]").and_then(Subject::from_character).unwrap_or(Subject::This);
        let modifier = take("#:;?%");
        let context = match text.first().filter(|_| text.len() == 1).copied().map(as_char) {
            Some('`') => Some(Context::Before),
            Some('\'') => Some(Context::After),
            Some('=') => Some(Context::Whole),
            Some('"') => Some(Context::AfterThenBefore),
            _ => None,
        };
        let part = match (modifier, context) {
            (None | Some('%'), Some(context)) => Part::Context { context, within_line: modifier.is_some() },
            (Some('%'), None) => return None,
            _ => group_part(modifier, text, extensions)?,
        };
        Some(Self { length, subject, part })
    }

    /// Reads what follows the `$` of `$a1` or `$.[a{name}`, as the grammar has found it.
    pub(super) fn to_captures(text: &[u16]) -> Self {
        let (prefix, rest) = text.split_at(text.iter().take_while(|&&unit| as_char(unit) != 'a').count());
        let mut prefix = prefix.iter().map(|&unit| as_char(unit)).peekable();
        let name = match rest {
            [_, open, name @ .., _] if as_char(*open) == '{' => name,
            _ => &rest[1..],
        };
        Self {
            length: prefix.next_if_eq(&'.').is_some(),
            subject: prefix.next().and_then(Subject::from_character).unwrap_or(Subject::This),
            part: group_part(Some('a'), name, true).unwrap_or(Part::Match),
        }
    }
}

impl Aspect {
    pub fn is_extension(self) -> bool {
        matches!(self, Self::Captures | Self::CountBefore | Self::CountAfter)
    }
}

impl Subject {
    fn from_character(character: char) -> Option<Self> {
        Some(match character {
            '<' => Self::LeftSeparator,
            '>' => Self::RightSeparator,
            '[' => Self::Previous,
            ']' => Self::Next,
            _ => return None,
        })
    }
}

pub(super) fn group_part(modifier: Option<char>, name: &[u16], extensions: bool) -> Option<Part> {
    let name = match (name, number(name)) {
        ([], _) => return None,
        (&[only], _) if as_char(only) == '&' => GroupName::Number(0),
        (_, Some(Some(number))) => GroupName::Number(number),
        (_, Some(None)) => return Some(Part::ForeignNumber),
        _ if name.iter().all(|&unit| category::is_name(unit)) => GroupName::Word(name.to_vec()),
        _ => return None,
    };
    Some(match (modifier, name) {
        (Some('#'), GroupName::Number(0)) => Part::GroupCount,
        (Some('?'), GroupName::Number(0)) => Part::RandomGroup,
        (Some(':'), GroupName::Number(0)) => Part::Index,
        (Some(';'), GroupName::Number(0)) => Part::IndexFromRight,
        (_, GroupName::Number(0)) => Part::Match,
        (Some('#'), name) => Part::Group(name, Aspect::Count),
        (Some('?'), name) => Part::Group(name, Aspect::RandomCapture),
        (Some('a'), name) => Part::Group(name, Aspect::Captures),
        (Some(':'), name) if extensions => Part::Group(name, Aspect::CountBefore),
        (Some(';'), name) if extensions => Part::Group(name, Aspect::CountAfter),
        (_, name) => Part::Group(name, Aspect::Text),
    })
}

/// `None` unless the text is all digits, and `Some(None)` if one of them is not ASCII. Large values saturate.
pub(super) fn number(text: &[u16]) -> Option<Option<u32>> {
    let append = |value: u32, &unit: &u16| Some(value.saturating_mul(10).saturating_add(as_char(unit).to_digit(10)?));
    text.iter().all(|&unit| category::is_digit(unit)).then(|| text.iter().try_fold(0, append))
}
