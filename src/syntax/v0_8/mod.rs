//! From the lines of a Retina 0.8.2 program to its stages.

pub mod configuration;
pub(super) mod substitution;

use std::sync::Arc;

use crate::diagnostic::{Error, Problem, Result};
use crate::syntax::nesting::Nesting;
use crate::syntax::{Action, Kind, Lines, Options, RuleText, Stage, Tree};
use crate::text::{Span, as_char};

use configuration::{Configuration, Token, tokens};

/// A bracket and the options to its left.
struct Bracket {
    tokens: Vec<(Token, Span)>,
    span: Span,
}

pub fn parse(lines: &Lines, errors: &mut Vec<Error>) -> Result<Tree> {
    let mut nesting = Nesting::new();
    let mut rest = lines.spans.iter().copied();
    while let Some(line) = rest.next() {
        let text = lines.text(line);
        let backtick = text.iter().position(|&unit| as_char(unit) == '`');
        let mut tokens = tokens(&text[..backtick.unwrap_or(0)], line.start())
            .map_err(|error| errors.push(error))
            .unwrap_or_default();
        let pattern = Span::new(line.start() + backtick.map_or(0, |index| index + 1), line.end());
        let has = |wanted| tokens.iter().any(|&(token, _)| token == wanted);
        if has(Token::Opener) && has(Token::Closer) {
            errors.push(Problem::MixedBrackets.at(Span::new(line.start(), pattern.start())));
            tokens.retain(|(token, _)| !matches!(token, Token::Opener | Token::Closer));
        }

        let mut own = Vec::new();
        let mut closers = Vec::new();
        for &(token, span) in &tokens {
            let span_with_options = Span { start: own.first().map_or(span, |&(_, first)| first).start, end: span.end };
            match token {
                Token::Opener => nesting.open(Bracket { tokens: std::mem::take(&mut own), span: span_with_options }),
                Token::Closer => closers.push(Bracket { tokens: std::mem::take(&mut own), span: span_with_options }),
                _ => own.push((token, span)),
            }
        }

        let configuration = Configuration::new(&own, errors);
        let (action, options, substitutes) = configuration.atomic(rest.len() == 0);
        nesting.tree.counts_by_default = action == Action::Count && configuration.type_letter().is_none();
        let substitution = substitutes.then(|| rest.next().unwrap_or(lines.end()));
        let default_regex =
            if action.transliterates() { Some(r"[\s\S]+") } else { action.defaults_to_lines().then_some(".+") };
        let kind = Kind::Atomic(action, vec![RuleText { pattern, substitution, default_regex }]);
        let is_at_end = rest.len() == 0;
        append(&mut nesting, kind, options, &configuration, line, is_at_end && closers.is_empty())?;
        let mut closers = closers.into_iter();
        while let Some(closer) = closers.next() {
            close(&mut nesting, Some(closer), is_at_end && closers.len() == 0, errors)?;
        }
    }
    while nesting.has_open_group() {
        close(&mut nesting, None, true, errors)?;
    }
    Ok(nesting.tree)
}

fn close(
    nesting: &mut Nesting<Bracket>,
    closer: Option<Bracket>,
    nothing_follows: bool,
    errors: &mut Vec<Error>,
) -> Result<()> {
    let (opener, members) = nesting.close();
    let brackets: Vec<Bracket> = opener.into_iter().chain(closer).collect();
    let tokens: Vec<_> = brackets.iter().flat_map(|bracket| bracket.tokens.iter().copied()).collect();
    let configuration = Configuration::new(&tokens, errors);
    let kind = Kind::Group { members, closer: brackets.get(1).map(|closer| closer.span) };
    append(nesting, kind, configuration.group_options(), &configuration, brackets[0].span, nothing_follows)
}

fn append(
    nesting: &mut Nesting<Bracket>,
    kind: Kind,
    options: Options,
    configuration: &Configuration,
    span: Span,
    nothing_follows: bool,
) -> Result<()> {
    let line_start = span.start();
    let stage = |kind, options, is_implicit| Stage { kind, options, span, line_start, records: false, is_implicit };
    let mut id = nesting.add(stage(kind, Arc::new(options), false))?;
    for (compound, is_implicit) in configuration.wrappers(nothing_follows && !nesting.has_open_group()) {
        id = nesting.add(stage(Kind::Compound(compound, id), Arc::default(), is_implicit))?;
    }
    nesting.append(id);
    Ok(())
}
