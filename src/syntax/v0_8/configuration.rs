//! The configuration of a Retina 0.8.2 stage or group, and what it means in terms of the common tree.

use pest::Parser;

use crate::diagnostic::{Error, Problem, Result};
use crate::regex::Flags;
use crate::syntax::limit::number;
use crate::syntax::pest_text::PestText;
use crate::syntax::{Action, Compound, Limit, Options, Overlap, Print};
use crate::text::{Span, as_char};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/configuration-0.8.2.pest"]
struct Grammar;

/// The letters of the atomic stages.
pub const TYPES: &str = "MRSGATOD";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Limit(i64),
    Comparison(char),
    Opener,
    Closer,
    Flag(char),
}

/// The tokens of the text before a backtick, which starts at `offset`. A brace gives a `+` and a bracket.
pub fn tokens(configuration: &[u16], offset: usize) -> Result<Vec<(Token, Span)>> {
    let text = PestText::new(configuration);
    let mut tokens = Vec::new();
    // The grammar takes any text.
    for pair in Grammar::parse(Rule::configuration, &text.string).into_iter().flatten() {
        let Some(first) = text.text(&pair).first().copied().map(as_char) else { continue };
        let span = text.span(&pair).shifted(offset);
        if matches!(first, '{' | '}') {
            tokens.push((Token::Flag('+'), span));
        }
        let token = match (pair.as_rule(), first) {
            (Rule::limit, _) => Token::Limit(number(pair.as_str()).ok_or_else(|| Problem::ForeignDigit.at(span))?),
            (Rule::comparison, _) => Token::Comparison(first),
            (Rule::bracket, '(' | '{') => Token::Opener,
            (Rule::bracket, _) => Token::Closer,
            _ => Token::Flag(first),
        };
        tokens.push((token, span));
    }
    Ok(tokens)
}

/// What the marks on one side of the first `+` ask for.
#[derive(Clone, Copy, Default)]
struct Marks {
    prints: Option<bool>,
    omits_lf: bool,
    per_line: bool,
}

#[derive(Default)]
pub(super) struct Configuration {
    flags: Flags,
    /// Each number, and its comparison.
    limits: Vec<(i64, char)>,
    /// The characters that only some types of stage use, and the type letters.
    letters: String,
    around_loop: Marks,
    inside_loop: Option<Marks>,
    is_dry_run: bool,
}

impl Configuration {
    pub fn new(tokens: &[(Token, Span)], errors: &mut Vec<Error>) -> Self {
        let mut whole = Self::default();
        for &(token, span) in tokens {
            let marks = whole.inside_loop.as_mut().unwrap_or(&mut whole.around_loop);
            match token {
                Token::Limit(number) => whole.limits.push((number, '<')),
                Token::Comparison(mark) => match whole.limits.last_mut() {
                    Some(limit) => limit.1 = mark,
                    None => errors.push(Problem::ComparisonWithoutLimit.at(span)),
                },
                Token::Flag('+') => _ = whole.inside_loop.get_or_insert_default(),
                Token::Flag('%') => marks.per_line = true,
                Token::Flag(mark @ (':' | ';' | '\\' | '*')) => {
                    marks.prints = Some(mark != ';');
                    marks.omits_lf |= mark == '\\';
                    whole.is_dry_run |= mark == '*';
                }
                Token::Flag(letter) => match Flags::from_letter(letter) {
                    Some(flag) => whole.flags ^= flag,
                    None => whole.letters.push(letter),
                },
                Token::Opener | Token::Closer => {}
            }
        }
        whole
    }

    fn has(&self, letter: char) -> bool {
        self.letters.contains(letter)
    }

    /// Limits count from 1 and mean "up to".
    fn limit(&self, place: usize) -> Limit {
        let Some(&(number, comparison)) = self.limits.get(place).filter(|limit| limit.0 != 0) else {
            return Limit::ALL;
        };
        let index = if number > 0 { number - 1 } else { number };
        let first = if matches!(comparison, '=' | '~') { index } else { 0 };
        Limit { negated: matches!(comparison, '>' | '~'), ..Limit::range(first, index) }
    }

    pub fn group_options(&self) -> Options {
        Options { flags: self.flags, ..Options::default() }
    }

    pub fn type_letter(&self) -> Option<char> {
        self.letters.chars().rfind(|&letter| TYPES.contains(letter))
    }

    /// The atomic stage, and whether it takes a substitution.
    pub fn atomic(&self, is_last_line: bool) -> (Action, Options, bool) {
        let (first, second) = (self.limit(0), self.limit(1));
        let common =
            Options { limits: vec![first], count_from_left: true, dotnet_search_start: true, ..self.group_options() };
        let letter = self.type_letter().unwrap_or(if is_last_line { 'M' } else { 'R' });
        let (action, options) = match letter {
            'M' => {
                let options = Options {
                    limits: vec![first, second],
                    count_from_left: false,
                    reverse_with_direction: true,
                    overlap: self.has('&').then_some(Overlap::EveryStart),
                    dotnet_search_start: !self.has('&'),
                    distinct_values: self.has('@'),
                    ..common
                };
                (if self.has('!') { Action::List } else { Action::Count }, options)
            }
            'S' => {
                let limits = vec![first, Limit::ALL, second];
                (Action::Split, Options { limits, omit_empty: self.has('_'), omit_groups: self.has('-'), ..common })
            }
            'G' | 'A' => {
                let options = Options { limits: vec![Limit::ALL, first], search_each_line: true, ..common };
                (if letter == 'G' { Action::Grep } else { Action::AntiGrep }, options)
            }
            'T' => {
                (Action::Transliterate, Options { limits: vec![first, second], limit_counts_mapped: true, ..common })
            }
            'O' => (
                if self.has('#') { Action::NumericSort } else { Action::Sort },
                Options { reverse: self.has('^'), ..common },
            ),
            'D' => (Action::Deduplicate, Options { reverse_with_direction: true, ..common }),
            _ => (Action::Replace, common),
        };
        (action, options, letter == 'R' || (matches!(letter, 'O' | 'D') && self.has('$')))
    }

    /// The compounds that wrap the stage, innermost first, and for each whether the program leaves it unwritten.
    pub fn wrappers(&self, ends_program: bool) -> impl Iterator<Item = (Compound, bool)> {
        let output = |marks: Marks, by_default: bool| {
            let print = if marks.omits_lf { Print::Result } else { Print::Line };
            marks.prints.unwrap_or(by_default).then_some((Compound::Output(print), marks.prints.is_none()))
        };
        let written = |is_wanted: bool, compound| is_wanted.then_some((compound, false));
        let inside = self.inside_loop.unwrap_or_default();
        [
            written(inside.per_line, Compound::PerLine),
            output(inside, false),
            written(self.inside_loop.is_some(), Compound::Loop),
            output(self.around_loop, ends_program),
            written(self.is_dry_run, Compound::DryRun),
            written(self.around_loop.per_line, Compound::PerLine),
        ]
        .into_iter()
        .flatten()
    }
}
