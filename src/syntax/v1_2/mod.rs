//! From the lines of a Retina 1.2 program to its stages.

pub mod configuration;
pub(super) mod substitution;

use std::sync::Arc;

use crate::diagnostic::{Error, Problem, Result};
use crate::syntax::nesting::Nesting;
use crate::syntax::{Action, Compound, Kind, Lines, Options, Print, Quoted, RuleText, Stage, StageId, Tree};
use crate::text::Span;

use configuration::{Configuration, ConfigurationCache, Owner, Segment};

const EACH_LINE: &str = "(?m:^.*$)";
const WHOLE_TEXT: &str = r"\A(?s:.*)\z";

/// A bracket, and the compounds to its left.
struct Bracket {
    segment: Segment,
    wrappers: Vec<Segment>,
    line_start: usize,
}

struct Builder {
    nesting: Nesting<Bracket>,
    /// Whether stages completed now go into the history, unless they say otherwise.
    recording: bool,
}

pub fn parse(lines: &Lines, cache: &mut ConfigurationCache, errors: &mut Vec<Error>) -> Result<Tree> {
    let mut builder = Builder { nesting: Nesting::new(), recording: true };
    let mut is_silent = false;
    let mut rest = lines.spans.iter().copied();
    while let Some(line) = rest.next() {
        let line_start = line.start();
        let configuration = cache.parse(lines.text(line)).unwrap_or_else(|error| {
            errors.push(error.shifted(line_start));
            Arc::new(Configuration::guess(lines.text(line)))
        });
        is_silent |= configuration.silences;
        builder.recording ^= configuration.toggles_recording;
        let tree = &mut builder.nesting.tree;
        tree.history_limit = configuration.history_limit.or(tree.history_limit);

        let mut wrappers = Vec::new();
        let mut closers = Vec::new();
        for segment in configuration.segments.iter().cloned() {
            let mut bracket = |segment| Bracket { segment, wrappers: std::mem::take(&mut wrappers), line_start };
            match segment.owner {
                Owner::Opener => builder.nesting.open(bracket(segment)),
                Owner::Closer => closers.push(bracket(segment)),
                Owner::Compound(_) => wrappers.push(segment),
            }
        }
        builder.nesting.tree.counts_by_default = configuration.action.is_none() && rest.len() == 0;
        let kind = atomic(&configuration, line, &mut rest, lines.end(), errors);
        let stage = builder.add(kind, configuration.options.clone(), line, line_start)?;
        let stage = builder.wrap(stage, wrappers, line_start)?;
        builder.nesting.append(stage);
        for closer in closers.into_iter().rev() {
            builder.close(Some(closer))?;
        }
    }
    while builder.nesting.has_open_group() {
        builder.close(None)?;
    }
    if !is_silent {
        builder.print_result()?;
    }
    Ok(builder.nesting.tree)
}

/// Takes the further lines that belong to the stage that starts on `line`.
fn atomic(
    configuration: &Configuration,
    line: Span,
    rest: &mut impl ExactSizeIterator<Item = Span>,
    end: Span,
    errors: &mut Vec<Error>,
) -> Kind {
    let options = &configuration.options;
    let action = configuration.action.unwrap_or(if rest.len() == 0 { Action::Count } else { Action::Replace });
    let mut pattern = Span::new(line.start() + configuration.pattern_start, line.end());
    if action == Action::Constant {
        return Kind::Atomic(action, vec![RuleText { pattern, substitution: None, default_regex: None }]);
    }

    let wanted = configuration.pattern_count.unwrap_or(1);
    if wanted > 1 && options.swap {
        errors.push(Problem::SwapWithSeveralPatterns.at(line));
    }
    let substitutes = action == Action::Replace || configuration.takes_substitution;
    let means_lines = action.defaults_to_lines() && wanted == 1 && !options.competing && !options.invert;
    let mut default_regex = if action.transliterates() { Some(WHOLE_TEXT) } else { means_lines.then_some(EACH_LINE) };
    let mut rules = Vec::with_capacity(1);
    loop {
        let substitution = (substitutes && !options.invert).then(|| rest.next().unwrap_or(end));
        rules.push(RuleText { pattern, substitution, default_regex: default_regex.take() });
        if rules.len() as u64 == wanted {
            break;
        }
        let Some(next) = rest.next() else {
            errors.push(Problem::MissingPatterns { wanted, found: rules.len() }.at(line));
            break;
        };
        pattern = next;
    }
    if substitutes && options.invert {
        let shared = rest.next().unwrap_or(end);
        rules.iter_mut().for_each(|rule| rule.substitution = Some(shared));
    }
    Kind::Atomic(action, rules)
}

impl Builder {
    fn add(&mut self, kind: Kind, options: Arc<Options>, span: Span, line_start: usize) -> Result<StageId> {
        let records = match kind {
            Kind::Group { .. } => true,
            Kind::Compound(Compound::Output(_), _) => false,
            Kind::Compound(Compound::DryRun, _) if !options.has_condition() => false,
            _ => self.recording != options.toggle_history,
        };
        self.nesting.add(Stage { kind, options, span, line_start, records, is_implicit: false })
    }

    fn wrap(&mut self, mut stage: StageId, wrappers: Vec<Segment>, line_start: usize) -> Result<StageId> {
        for Segment { owner, options, span } in wrappers.into_iter().rev() {
            if let Owner::Compound(compound) = owner {
                stage = self.add(Kind::Compound(compound, stage), options, span.shifted(line_start), line_start)?;
            }
        }
        Ok(stage)
    }

    fn close(&mut self, closer: Option<Bracket>) -> Result<()> {
        let (opener, members) = self.nesting.close();
        let place = |bracket: &Bracket| bracket.segment.span.shifted(bracket.line_start);
        let (first, options, closer_span) = match (&opener, &closer) {
            (Some(opener), Some(closer)) => (opener, Arc::new(merge(opener, closer)), Some(place(closer))),
            (Some(only), None) | (None, Some(only)) => (only, only.segment.options.clone(), None),
            (None, None) => return Ok(()),
        };
        let mut stage =
            self.add(Kind::Group { members, closer: closer_span }, options, place(first), first.line_start)?;
        for bracket in opener.into_iter().chain(closer) {
            stage = self.wrap(stage, bracket.wrappers, bracket.line_start)?;
        }
        self.nesting.append(stage);
        Ok(())
    }

    fn print_result(&mut self) -> Result<()> {
        let Some(mut last) = self.nesting.tree.top.pop() else { return Ok(()) };
        let Stage { ref kind, span, line_start, .. } = self.nesting.tree.stages[last];
        if !matches!(kind, Kind::Compound(Compound::Output(Print::Result | Print::Change | Print::Line), _)) {
            let (kind, options) = (Kind::Compound(Compound::Output(Print::Result), last), Arc::default());
            last = self.nesting.add(Stage { kind, options, span, line_start, records: false, is_implicit: true })?;
        }
        self.nesting.append(last);
        Ok(())
    }
}

fn merge(opener: &Bracket, closer: &Bracket) -> Options {
    let (first, second) = (&*opener.segment.options, &*closer.segment.options);
    let moved = |quoted: Quoted| Quoted { span: quoted.span.shifted(closer.line_start - opener.line_start), ..quoted };
    Options {
        flags: first.flags ^ second.flags,
        reverse: first.reverse || second.reverse,
        random: first.random || second.random,
        string: first.string.clone().or_else(|| second.string.clone().map(moved)),
        regex: first.regex.clone().or_else(|| second.regex.clone().map(|(body, flags)| (moved(body), flags))),
        ..Options::default()
    }
}
