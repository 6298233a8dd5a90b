//! References to groups that a pattern does not have, and ones written as in other languages.

use foldhash::HashSet;

use crate::analysis::regex::GROUP_OF_W;
use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::inspect::written::Written;
use crate::regex::{Arguments, Flags, GroupName, Pattern};
use crate::syntax::{Dialect, Expr, ExprId, Kind, Part, StageId, Subject};
use crate::text::{self, Span, as_char, category};

/// The groups of one or more patterns.
struct Known {
    names: HashSet<GroupName>,
    listing: String,
}

impl Known {
    /// `None` if a pattern is not known.
    fn new(patterns: &[Option<Pattern>], arguments: &Arguments) -> Option<Self> {
        let mut names = HashSet::default();
        let mut labels = Vec::new();
        for pattern in patterns {
            let groups = &pattern.as_ref()?.groups;
            for &number in &groups.numbers()[1..] {
                names.insert(GroupName::Number(number));
            }
            names.extend(groups.words().map(|(word, _)| GroupName::Word(word.to_vec())));
            let named: HashSet<u32> = groups.words().map(|(_, number)| number).collect();
            let unnamed = groups.numbers()[1..].iter().filter(|number| !named.contains(number));
            labels.extend(unnamed.map(|&number| (number, number.to_string())));
            let written = groups.words().filter(|(word, _)| *word != text::units(GROUP_OF_W));
            labels.extend(written.map(|(word, number)| (number, words::code(word))));
        }
        labels.sort_unstable();
        labels.dedup();
        let mut listing = match labels.len() {
            0 => "the pattern has no groups; `$&` is the whole match".to_owned(),
            1 => format!("the pattern has only group {}", labels[0].1),
            _ => format!("the pattern has the groups {}", words::listed(labels.into_iter().map(|label| label.1))),
        };
        let mut given: Vec<&[u16]> = arguments.names().collect();
        given.sort_unstable();
        names.extend(given.iter().map(|name| GroupName::Word(name.to_vec())));
        if !given.is_empty() {
            listing += &format!("\nthe arguments are {}", words::listed(given.into_iter().map(words::code)));
        }
        Some(Self { names, listing })
    }
}

pub fn check(
    outline: &Outline<'_>,
    id: StageId,
    patterns: &[Option<Pattern>],
    substitutions: &[Written<'_>],
    found: &mut Vec<Finding>,
) {
    if substitutions.is_empty() {
        return;
    }
    let (stage, arguments) = (&outline.tree.stages[id], &outline.lines.arguments);
    let all = Known::new(patterns, arguments);
    for written in substitutions {
        let own = written.rule.map(|rule| Known::new(&patterns[rule..=rule], arguments));
        let own = own.as_ref().unwrap_or(&all).as_ref();
        for (expr, reference) in written.references() {
            let Part::Group(name, _) = &reference.part else { continue };
            let is_beside = matches!(reference.subject, Subject::LeftSeparator | Subject::RightSeparator);
            let known = if reference.subject == Subject::This { own } else { all.as_ref() };
            let help = match (is_beside, stage.options.invert, known) {
                _ if arguments.get(name).is_some() => continue,
                _ if !matches!(stage.kind, Kind::Atomic(..)) => {
                    "a string option has no regex; `$&` is the whole text".to_owned()
                }
                (true, false, _) => "a separator has no groups; `$[` and `$]` reach those of other matches".to_owned(),
                (false, true, _) => {
                    "with `=` the matches have no groups; `$<1` and `$>1` reach the pattern's".to_owned()
                }
                (_, _, Some(known)) if !known.names.contains(name) => {
                    let finding = missing(outline, written, expr);
                    // In 0.8.2 it is plain text, and may be a price.
                    let is_idle = outline.lines.dialect == Dialect::V1_2;
                    found.push(advised(finding, known, (written, expr), name, outline.flags[id]).safe_if(is_idle));
                    continue;
                }
                _ => continue,
            };
            found.push(missing(outline, written, expr).help(help));
        }
        found.extend(malformed(written));
        if let Some(known) = own.filter(|_| !outline.has_eval) {
            found.extend(foreign_spellings(written, known, false));
        }
    }
}

/// The same for a replacement, which knows nothing but groups. There a missing one is an error.
pub fn check_replacement(
    outline: &Outline<'_>,
    patterns: &[Option<Pattern>],
    written: &Written<'_>,
    found: &mut Vec<Finding>,
) {
    let Some(known) = Known::new(patterns, &outline.lines.arguments) else { return };
    let missing = written.references().filter_map(|(expr, reference)| match &reference.part {
        Part::Group(name, _) if !known.names.contains(name) => {
            let finding = advised(missing(outline, written, expr), &known, (written, expr), name, Flags::empty());
            Some(finding.help("for a dollar sign, write `$$`"))
        }
        _ => None,
    });
    found.extend(missing.chain(malformed(written)).map(|finding| finding.effect("").into_error()));
    found.extend(foreign_spellings(written, &known, true));
}

fn missing(outline: &Outline<'_>, written: &Written<'_>, expr: ExprId) -> Finding {
    let message = format!("{} refers to a group that does not exist", written.code(expr));
    Finding::warning("missing-group", written.place_of(expr), message).effect(match outline.lines.dialect {
        Dialect::V1_2 => "it is always empty",
        Dialect::V0_8_2 => "it stays in the result as it is written",
    })
}

fn advised(
    finding: Finding,
    known: &Known,
    (written, expr): (&Written<'_>, ExprId),
    name: &GroupName,
    flags: Flags,
) -> Finding {
    let listing = &known.listing;
    let &GroupName::Number(number) = name else { return finding.help(listing) };
    let digits = number.to_string();
    let is_group =
        |&len: &usize| digits[..len].parse().is_ok_and(|start| known.names.contains(&GroupName::Number(start)));
    match (1..digits.len()).rfind(is_group).map(|len| digits.split_at(len)) {
        Some((group, rest)) => {
            let fix = format!("${{{group}}}{rest}");
            let finding = finding.help(format!("{listing}; for group {group} and then `{rest}`, write `{fix}`"));
            let is_plain = written.text_of(expr) == text::units(&format!("${digits}"));
            if is_plain { written.fix(finding, written.syntax.spans[expr], fix) } else { finding }
        }
        None if flags.contains(Flags::EXPLICIT_CAPTURE) => {
            finding.help(listing).help("under the flag `n` only named groups capture")
        }
        None => finding.help(listing),
    }
}

/// Braces around something that is no reference at all. `${}` is a way to write nothing.
fn malformed<'a>(written: &'a Written<'_>) -> impl Iterator<Item = Finding> + 'a {
    let is_malformed = |&expr: &ExprId| {
        matches!(&written.syntax.exprs[expr], Expr::Literal(value) if value.len() == 0)
            && written.text_of(expr) != text::units("${}")
    };
    (0..written.syntax.exprs.len()).filter(is_malformed).map(|expr| {
        Finding::warning("missing-group", written.place_of(expr), format!("{} is not a reference", written.code(expr)))
            .effect("it is always empty")
            .help("the braces take a group's name or number; for a dollar sign, write `$$`")
    })
}

/// `$name` and `\1`, where the pattern has that group. In a replacement, we have written the former as `$$name`.
fn foreign_spellings(written: &Written<'_>, known: &Known, is_replacement: bool) -> Vec<Finding> {
    let text = written.text;
    let uses_dollars = written.references().any(|(_, reference)| matches!(reference.part, Part::Group(..)));
    let mut found = Vec::new();
    let mut at = 0;
    while at + 1 < text.len() {
        let (sigil, next) = (as_char(text[at]), as_char(text[at + 1]));
        let word = || &text[at + 1..][..text[at + 1..].iter().take_while(|&&unit| category::is_name(unit)).count()];
        let group = match (sigil, next) {
            ('$', '$') if is_replacement => None,
            ('$', '$' | '\\') => {
                at += 2;
                continue;
            }
            // On its own, such a letter is an operator or a line break.
            ('$', 'n' | 'l' | 'u' | 'L' | 'U' | 'T' | '_') if word().len() == 1 && !is_replacement => None,
            ('$', _) => Some((GroupName::Word(word().to_vec()), word().len())),
            ('\\', '1'..='9') if !uses_dollars => next.to_digit(10).map(|number| (GroupName::Number(number), 1)),
            _ => None,
        };
        if let Some((_, len)) = group.filter(|(name, _)| known.names.contains(name)) {
            let span = Span::new(at, at + 1 + len);
            let name = words::source(&text[at + 1..span.end()], 40);
            let is_before_digit = text.get(span.end()).is_some_and(|&unit| category::is_digit(unit));
            let fix = if sigil == '$' || is_before_digit { format!("${{{name}}}") } else { format!("${name}") };
            let message = format!("{} does not refer to a group", words::code(&text[span.range()]));
            let finding = Finding::warning("missing-group", written.place(span), message);
            let finding = finding.effect("the group's text is not inserted").help(format!("write `{fix}`"));
            // Of `\\1`, the fix would leave a backslash.
            found.push(written.fix(finding, span, fix).safe_if(at == 0 || as_char(text[at - 1]) != '\\'));
        }
        at += 1;
    }
    found
}
