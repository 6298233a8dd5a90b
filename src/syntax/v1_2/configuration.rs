//! The configuration of a Retina 1.2 stage: its tokens, and the stages that they describe.

use std::sync::Arc;

use foldhash::HashMap;
use pest::Parser;
use pest::iterators::Pair;

use crate::diagnostic::{Problem, Result};
use crate::regex::Flags;
use crate::syntax::limit::number;
use crate::syntax::pest_text::PestText;
use crate::syntax::{Action, Anchoring, Compound, Keep, Limit, Options, Overlap, Quoted};
use crate::text::{Span, as_char};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/configuration.pest"]
struct Grammar;

#[derive(Clone, Debug)]
pub enum Token {
    Limit(Limit),
    /// `[`, `|` or `]`, and its text.
    ListPart(char, Vec<u16>),
    Bracket(char),
    Compound(Compound),
    PatternCount(i64),
    String(Vec<u16>),
    /// The body's place, and the letters after it.
    Regex(Span, String),
    HistoryLimit(usize),
    /// The character after a `!`.
    Bang(char),
    Flag(char),
    End,
}

/// The tokens up to and including the closing backtick, with their places in the line.
pub fn tokens(line: &[u16]) -> Result<Vec<(Token, Span)>> {
    let text = PestText::new(line);
    let unclosed = |_| Problem::UnclosedConfiguration.at(Span::new(0, line.len()));
    let pairs = Grammar::parse(Rule::configuration, &text.string).map_err(unclosed)?;
    pairs.map(|pair| (text.span(&pair), pair)).map(|(span, pair)| Ok((token(pair, &text)?, span))).collect()
}

fn token(pair: Pair<'_, Rule>, text: &PestText<'_>) -> Result<Token> {
    let (written, span) = (pair.as_str(), text.span(&pair));
    let character = |index: usize| as_char(text.units[span.start() + index]);
    let number = |digits: &str| number(digits).ok_or_else(|| Problem::ForeignDigit.at(span));
    Ok(match pair.as_rule() {
        Rule::limit => {
            let (mut limit, mut commas) = (Limit::ALL, 0);
            let mut step = None;
            for part in pair.into_inner() {
                match part.as_rule() {
                    Rule::negation => limit.negated = true,
                    Rule::comma => commas += 1,
                    Rule::first => limit.first = number(part.as_str())?,
                    Rule::step => step = Some(number(part.as_str())?),
                    _ => limit.last = number(part.as_str())?,
                }
            }
            Token::Limit(match commas {
                0 => Limit { first: limit.last, ..limit },
                1 => limit,
                _ => Limit { step, ..limit },
            })
        }
        Rule::list_part => Token::ListPart(character(0), string(pair, text)),
        Rule::bracket => Token::Bracket(character(0)),
        Rule::compound => Compound::from_character(character(0)).map_or(Token::Flag(character(0)), Token::Compound),
        Rule::pattern_count => Token::PatternCount(number(&written[1..])?),
        Rule::string => Token::String(string(pair, text)),
        Rule::regex => {
            let letters = &written[written.rfind('/').map_or(0, |slash| slash + 1)..];
            Token::Regex(Span::new(span.start() + 1, span.end() - letters.len() - 1), letters.to_owned())
        }
        Rule::history_limit => Token::HistoryLimit(number(&written[2..])?.try_into().unwrap_or(usize::MAX)),
        Rule::bang_flag => Token::Bang(character(1)),
        Rule::end => Token::End,
        _ => Token::Flag(character(0)),
    })
}

fn string(pair: Pair<'_, Rule>, text: &PestText<'_>) -> Vec<u16> {
    let Some(inner) = pair.into_inner().next() else { return Vec::new() };
    match (inner.as_rule(), text.text(&inner)) {
        (Rule::quoted, [quote, between @ .., _]) => {
            let mut quotes = 0;
            let is_kept = |unit: &u16| {
                quotes += usize::from(unit == quote);
                unit != quote || quotes % 2 == 0
            };
            between.iter().copied().filter(is_kept).collect()
        }
        (_, character) => character.to_vec(),
    }
}

/// What the options of a segment belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Compound(Compound),
    Opener,
    Closer,
}

/// A compound character or bracket, with the options before it.
#[derive(Clone, Debug)]
pub struct Segment {
    pub owner: Owner,
    pub options: Arc<Options>,
    pub span: Span,
}

/// Spans count from the start of the line.
#[derive(Debug, Default)]
pub struct Configuration {
    /// Outermost first.
    pub segments: Vec<Segment>,
    /// The options of the atomic stage.
    pub options: Arc<Options>,
    pub action: Option<Action>,
    pub takes_substitution: bool,
    pub pattern_count: Option<u64>,
    /// `.`
    pub silences: bool,
    /// `!.`
    pub toggles_recording: bool,
    pub history_limit: Option<usize>,
    pub pattern_start: usize,
}

impl Configuration {
    fn parse(line: &[u16]) -> Result<Self> {
        let mut whole = Self::default();
        let mut options = Options::default();
        let mut segment_start = 0;
        for (token, span) in tokens(line)? {
            let owners: &[Owner] = match token {
                Token::Compound(compound) => &[Owner::Compound(compound)],
                Token::Bracket('(') => &[Owner::Opener],
                Token::Bracket(')') => &[Owner::Closer],
                Token::Bracket('{') => &[Owner::Compound(Compound::Loop), Owner::Opener],
                Token::Bracket(_) => &[Owner::Compound(Compound::Loop), Owner::Closer],
                _ => {
                    whole.apply(token, span, line, &mut options);
                    continue;
                }
            };
            for &owner in owners {
                let options = Arc::new(std::mem::take(&mut options));
                whole.segments.push(Segment { owner, options, span: Span::new(segment_start, span.end()) });
                segment_start = span.start();
            }
            segment_start = span.end();
            (whole.action, whole.takes_substitution, whole.pattern_count) = (None, false, None);
        }
        let has = |owner| whole.segments.iter().any(|segment| segment.owner == owner);
        if has(Owner::Opener) && has(Owner::Closer) {
            return Err(Problem::MixedBrackets.at(Span::new(0, whole.pattern_start)));
        }
        whole.options = Arc::new(options);
        Ok(whole)
    }

    /// For a line that does not parse: enough to tell where the next stage starts. The pattern is left out.
    pub(super) fn guess(line: &[u16]) -> Self {
        let written = || line.iter().map(|&unit| as_char(unit)).take_while(|&character| character != '`');
        Self {
            action: written().filter_map(Action::from_letter).last(),
            takes_substitution: written().any(|character| character == '$'),
            pattern_start: line.len(),
            ..Self::default()
        }
    }

    fn apply(&mut self, token: Token, span: Span, line: &[u16], options: &mut Options) {
        match token {
            Token::Limit(limit) => options.limits.push(limit),
            Token::ListPart('[', text) => options.prefix = Some(text),
            Token::ListPart('|', text) => options.separator = Some(text),
            Token::ListPart(_, text) => options.suffix = Some(text),
            Token::PatternCount(count) => {
                (self.pattern_count, options.competing) = (Some(count.unsigned_abs()), count < 0)
            }
            Token::String(text) => options.string = Some(Quoted { text, span }),
            Token::Regex(span, letters) => {
                let flags = letters.chars().filter_map(Flags::from_letter).collect();
                options.regex = Some((Quoted { text: line[span.range()].to_vec(), span }, flags));
            }
            Token::HistoryLimit(limit) => self.history_limit = Some(limit),
            Token::Bang('.') => self.toggles_recording ^= true,
            Token::Bang(',') => options.toggle_history ^= true,
            Token::Bang('_') => options.omit_empty = true,
            Token::Bang('-') => options.omit_groups = true,
            Token::Bang('|') => options.map_once = true,
            Token::Flag('a') => options.anchoring = Some(Anchoring::Text),
            Token::Flag('l') => options.anchoring = Some(Anchoring::Line),
            Token::Flag('v') => options.overlap = Some(Overlap::EveryStart),
            Token::Flag('w') => options.overlap = Some(Overlap::EverySubstring),
            Token::Flag('q') => options.unique = Some(Keep::First),
            Token::Flag('p') => options.unique = Some(Keep::Last),
            Token::Flag('y') => options.cyclic = true,
            Token::Flag('=') => options.invert = true,
            Token::Flag(':') => options.swap = true,
            Token::Flag('^') => options.reverse = true,
            Token::Flag('?') => options.random = true,
            Token::Flag('@') => options.random_match = true,
            Token::Flag('$') => self.takes_substitution = true,
            Token::Flag('.') => self.silences = true,
            Token::Flag(letter) => {
                options.flags ^= Flags::from_letter(letter).unwrap_or_default();
                self.action = Action::from_letter(letter).or(self.action);
            }
            Token::End => self.pattern_start = span.end(),
            Token::Bang(_) | Token::Bracket(_) | Token::Compound(_) => {}
        }
    }
}

/// Evals generate the same few configurations again and again, each time before another pattern.
#[derive(Debug, Default)]
pub struct ConfigurationCache {
    known: HashMap<Vec<u16>, Arc<Configuration>>,
    empty: Option<Arc<Configuration>>,
}

impl ConfigurationCache {
    const LONGEST_KEY: usize = 64;
    const CAPACITY: usize = 1024;

    pub fn parse(&mut self, line: &[u16]) -> Result<Arc<Configuration>> {
        let Some(backtick) = line.iter().position(|&unit| as_char(unit) == '`') else {
            return Ok(self.empty.get_or_insert_default().clone());
        };
        // A quote or slash may be closed after the backtick, so the rest of the line then matters.
        let start = &line[..=backtick];
        let key = if start.iter().any(|&unit| matches!(as_char(unit), '"' | '/')) { line } else { start };
        if let Some(known) = self.known.get(key) {
            return Ok(known.clone());
        }
        let configuration = Arc::new(Configuration::parse(line)?);
        if configuration.pattern_start <= key.len() && key.len() <= Self::LONGEST_KEY {
            if self.known.len() == Self::CAPACITY {
                self.known.clear();
            }
            self.known.insert(key.to_vec(), configuration.clone());
        }
        Ok(configuration)
    }
}
