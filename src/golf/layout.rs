//! Where each stage, regex, substitution and token of a program is written. Ranges count bytes of the code.

use std::ops::Range;

use crate::analysis::regex;
use crate::inspect::{self, TokenKind};
use crate::syntax::{Action, Kind, Lines, Tree};
use crate::text::{self, Span};
use crate::{Dialect, Source};

/// The lines of some code, read as the original interpreter reads them.
pub fn lines_of(code: &str, dialect: Dialect) -> Lines {
    Lines { dialect, ..Lines::new(text::units(code)) }
}

pub fn source_of(code: &str, dialect: Dialect) -> Source {
    let mut source = Source::exact("");
    source.lines = lines_of(code, dialect);
    source
}

/// The language that a part of a stage is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// Without its backtick.
    Configuration,
    Regex,
    /// Both sets of a transliteration, with their backticks.
    Sets,
    Substitution,
    /// That of a `K`.
    Text,
}

#[derive(Clone, Debug)]
pub struct Token {
    /// `None` for a character that stands for itself.
    pub kind: Option<TokenKind>,
    pub range: Range<usize>,
}

impl Token {
    pub fn is(&self, kind: TokenKind) -> bool {
        self.kind == Some(kind)
    }
}

#[derive(Debug)]
pub struct Part {
    pub area: Area,
    pub stage: usize,
    pub range: Range<usize>,
    /// They cover the part.
    pub tokens: Vec<Token>,
}

impl Part {
    /// Where these tokens are, or for none, where they would go.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        let start = |index: usize| self.tokens.get(index).map_or(self.range.end, |token| token.range.start);
        start(tokens.start)..start(tokens.end)
    }
}

/// An atomic stage, with the compounds and brackets on its first line.
#[derive(Debug)]
pub struct Stage {
    pub action: Action,
    /// All its lines, without the last LF.
    pub range: Range<usize>,
    /// The configuration with its backtick. It is empty if there is none.
    pub head: Range<usize>,
    /// The first is the configuration.
    parts: Range<usize>,
}

#[derive(Debug)]
pub struct Layout {
    pub code: String,
    pub dialect: Dialect,
    pub stages: Vec<Stage>,
    pub parts: Vec<Part>,
}

impl Layout {
    /// `None` if a configuration is malformed.
    pub fn new(code: &str, dialect: Dialect) -> Option<Self> {
        let source = source_of(code, dialect);
        let (lines, tree) = (&source.lines, Tree::parse(&source.lines, &mut Default::default()).ok()?);
        let offsets: Vec<usize> =
            code.char_indices().flat_map(|(at, c)| [at].repeat(c.len_utf16())).chain([code.len()]).collect();
        let bytes = |range: Range<usize>| offsets[range.start]..offsets[range.end];
        let known = inspect::tokens(&source).into_iter();
        let known: Vec<_> = known.map(|token| Token { kind: Some(token.kind), range: bytes(token.range) }).collect();

        let mut layout = Self { code: code.into(), dialect, stages: Vec::new(), parts: Vec::new() };
        for stage in &tree.stages {
            let Kind::Atomic(action, rules) = &stage.kind else { continue };
            let (start, pattern) = (stage.span.start(), rules[0].pattern);
            let mut places = vec![(Area::Configuration, Span::new(start, pattern.start().max(start + 1) - 1))];
            places.extend((*action == Action::Constant).then_some((Area::Text, pattern)));
            for (index, (rule, place)) in regex::places(lines, stage).enumerate() {
                let has_sets = index == 0 && action.transliterates();
                places.extend(has_sets.then_some((Area::Sets, Span { end: place.start, ..pattern })));
                places.push((Area::Regex, place));
                // The patterns of `=` share the one after the last, and at the program's end it may be missing.
                let is_own = !stage.options.invert || index + 1 == rules.len();
                let substitution = rule.substitution.filter(|span| is_own && span.start > rule.pattern.end);
                places.extend(substitution.map(|span| (Area::Substitution, span)));
            }
            let (first, number) = (layout.parts.len(), layout.stages.len());
            for (area, span) in places {
                let range = bytes(span.range());
                layout.parts.push(Part { area, stage: number, tokens: cover(code, range.clone(), &known), range });
            }
            let (head, parts) = (bytes(start..pattern.start()), first..layout.parts.len());
            let range = head.start..layout.parts[parts.end - 1].range.end;
            layout.stages.push(Stage { action: *action, range, head, parts });
        }
        Some(layout)
    }

    pub fn text(&self, range: &Range<usize>) -> &str {
        &self.code[range.clone()]
    }

    /// The text of a token, or nothing if there is none.
    pub fn token(&self, part: &Part, index: usize) -> &str {
        part.tokens.get(index).map_or("", |token| self.text(&token.range))
    }

    pub fn parts_of(&self, stage: usize) -> &[Part] {
        &self.parts[self.stages[stage].parts.clone()]
    }

    pub fn configuration(&self, stage: usize) -> &str {
        self.text(&self.parts_of(stage)[0].range)
    }

    /// The stage's first part in that language.
    pub fn part(&self, stage: usize, area: Area) -> Option<&Part> {
        self.parts_of(stage).iter().find(|part| part.area == area)
    }

    pub fn parts_in(&self, area: Area) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.area == area)
    }

    /// Each token in that language, with its part and its index there.
    pub fn tokens_in(&self, area: Area) -> impl Iterator<Item = (&Part, usize, &Token)> {
        self.parts_in(area).flat_map(|part| part.tokens.iter().enumerate().map(move |(at, token)| (part, at, token)))
    }

    /// The indices of the brackets of each group, in the order in which they open.
    pub fn groups(&self, part: &Part) -> Vec<(usize, usize)> {
        let (mut groups, mut open) = (Vec::new(), Vec::new());
        for (index, token) in part.tokens.iter().enumerate().filter(|(_, token)| token.is(TokenKind::Group)) {
            match self.text(&token.range) {
                ")" | "}" => groups.extend(open.pop().map(|opener| (opener, index))),
                flags if flags.ends_with(')') && !flags.starts_with("(?(") => {}
                _ => open.push(index),
            }
        }
        groups.sort_unstable();
        groups
    }

    /// The tokens of each branch of the alternation that these tokens make up.
    pub fn branches(&self, part: &Part, tokens: Range<usize>) -> Vec<Range<usize>> {
        let inner: Vec<_> = self.groups(part).into_iter().filter(|&(open, _)| open >= tokens.start).collect();
        let is_own_bar = |&at: &usize| {
            part.tokens[at].is(TokenKind::Alternation) && !inner.iter().any(|&(open, close)| open < at && at < close)
        };
        let mut start = tokens.start;
        let ends = tokens.clone().filter(is_own_bar).chain([tokens.end]);
        ends.map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
    }

    /// The tokens of the whole regex, and those inside each of its groups.
    pub fn bodies(&self, part: &Part) -> impl Iterator<Item = Range<usize>> + use<> {
        let inner = self.groups(part).into_iter().map(|(open, close)| open + 1..close);
        std::iter::once(0..part.tokens.len()).chain(inner)
    }
}

/// The known tokens within a range, and one for each character between them.
fn cover(code: &str, range: Range<usize>, known: &[Token]) -> Vec<Token> {
    let mut known = known[known.partition_point(|token| token.range.start < range.start)..].iter().peekable();
    let (mut tokens, mut at) = (Vec::new(), range.start);
    while let Some(character) = code[at..range.end].chars().next() {
        while known.next_if(|token| token.range.start < at || token.range.is_empty()).is_some() {}
        let token = known.next_if(|token| token.range.start == at && token.range.end <= range.end).cloned();
        let token = token.unwrap_or(Token { kind: None, range: at..at + character.len_utf8() });
        at = token.range.end;
        tokens.push(token);
    }
    tokens
}
