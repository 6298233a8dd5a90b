//! The pieces of a regex.

use foldhash::HashMap;

use crate::inspect::explain::{element, flags};
use crate::inspect::words::{self, counted};
use crate::regex::{Assertion, Direction, Flags, GroupKind, Lexeme, Pattern, Quantifier, Reading, Slot, UNBOUNDED};
use crate::syntax::Lines;
use crate::text::{Span, as_char};

use super::{Piece, class};

struct Reader<'a> {
    text: &'a [u16],
    /// What each slot is called.
    groups: Vec<String>,
    /// Their spans count from the start of the regex.
    pieces: Vec<Piece>,
    /// The groups that are not closed yet, each with what it is called.
    open: Vec<(GroupKind, String)>,
    flags: Flags,
    /// The characters that stand for themselves and have no piece yet, each with where it is written.
    plain: Vec<(u16, Span)>,
    /// The piece that a quantifier would repeat.
    repeated: Option<usize>,
}

pub fn pieces(lines: &Lines, place: Span, flags: Flags, extra_group: Option<&[u16]>) -> Vec<Piece> {
    let text = lines.text(place);
    let (lexemes, groups) = Pattern::lexemes(text, flags, extra_group, &lines.arguments);
    let names: HashMap<u32, &[u16]> = groups.words().map(|(word, number)| (number, word)).collect();
    let name =
        |number| format!("group {}", names.get(number).map_or_else(|| u32::to_string(number), |it| words::code(it)));
    let groups = groups.numbers().iter().map(name).collect();
    let (pieces, open, plain, repeated) = Default::default();
    let (mut reader, mut end) = (Reader { text, groups, pieces, open, flags, plain, repeated }, 0);
    for lexeme in &lexemes {
        reader.pass(Span::new(end, lexeme.span.start()));
        reader.read(lexeme);
        end = lexeme.span.end();
    }
    reader.pass(Span::new(end, text.len()));
    reader.end_plain_text(0);
    reader.pieces.into_iter().map(|piece| Piece { span: piece.span.shifted(place.start()), ..piece }).collect()
}

impl Reader<'_> {
    /// Passes over text that has no lexeme.
    fn pass(&mut self, span: Span) {
        self.plain.extend(span.range().map(|at| (self.text[at], Span::new(at, at + 1))));
    }

    /// Makes a piece of all but the last `kept` characters.
    fn end_plain_text(&mut self, kept: usize) {
        let (units, spans): (Vec<u16>, Vec<Span>) = self.plain.drain(..self.plain.len().saturating_sub(kept)).unzip();
        let (Some(&first), Some(last)) = (spans.first(), spans.last()) else { return };
        let is_cased = |&unit: &u16| as_char(unit).is_lowercase() || as_char(unit).is_uppercase();
        let case = if units.iter().any(is_cased) { self.case() } else { "" };
        self.add_repeatable(Span { end: last.end, ..first }, words::text(&units) + case);
    }

    fn case(&self) -> &'static str {
        if self.flags.contains(Flags::IGNORE_CASE) { " (ignoring case)" } else { "" }
    }

    fn add(&mut self, span: Span, meaning: impl Into<String>) {
        self.pieces.push(Piece { span, depth: self.open.len(), meaning: meaning.into() });
    }

    fn add_repeatable(&mut self, span: Span, meaning: impl Into<String>) {
        self.repeated = Some(self.pieces.len());
        self.add(span, meaning);
    }

    fn read(&mut self, &Lexeme { ref reading, span, flags }: &Lexeme) {
        if let Reading::Escape(unit) = reading {
            return self.plain.push((*unit, span));
        }
        let splits_pair = matches!(self.plain[..], [.., (0xD800..0xDC00, _), (0xDC00..0xE000, _)]);
        let repeated = if matches!(reading, Reading::Quantifier(_)) { 1 + usize::from(splits_pair) } else { 0 };
        self.end_plain_text(repeated);
        self.end_plain_text(0);
        let written = &self.text[span.range()];
        match reading {
            Reading::Open(kind) => {
                let (name, meaning) = self.opener(*kind, flags);
                self.add(span, meaning.map_or_else(|| name.clone(), |meaning| format!("{name}: {meaning}")));
                self.open.push((*kind, name));
            }
            Reading::Close => {
                let (_, name) = self.open.pop().unwrap_or_default();
                let name = name
                    .strip_prefix("a ")
                    .or(name.strip_prefix("an "))
                    .map(|noun| format!("the {noun}"))
                    .unwrap_or(name);
                self.add_repeatable(span, format!("the end of {name}"));
            }
            Reading::Flags => {
                self.add(span, format!("from here on, {}", self.changes(flags).unwrap_or("the same flags".into())))
            }
            Reading::Class(class) => {
                let case = if as_char(written[0]) == '[' && written.iter().any(|&unit| as_char(unit).is_alphabetic()) {
                    self.case()
                } else {
                    ""
                };
                self.add_repeatable(span, class::describe(class) + case);
            }
            Reading::Assertion(assertion) => self.add_repeatable(span, place(*assertion)),
            Reading::Backreference(slot) => {
                self.add_repeatable(span, format!("the text that {} has captured{}", self.groups[*slot], self.case()));
            }
            Reading::Argument => self.add_repeatable(span, element::argument_in_regex(written)),
            Reading::Quantifier(quantifier) => self.repeat(*quantifier, span, splits_pair),
            Reading::Alternation => {
                let is_branch = matches!(
                    self.open.last(),
                    Some((GroupKind::IfGroup(_) | GroupKind::IfMatch(_) | GroupKind::IfArgument(_), _))
                );
                self.add(span, if is_branch { "otherwise" } else { "or" });
            }
            Reading::Comment if written.iter().all(|&unit| as_char(unit).is_whitespace()) => {}
            Reading::Comment => self.add(span, "a comment"),
            Reading::Error(error) => self.add(span, format!("an error: {error}")),
            Reading::Escape(_) => {}
        }
        self.flags = flags;
    }

    fn repeat(&mut self, quantifier: Quantifier, span: Span, splits_pair: bool) {
        match self.repeated.take().filter(|&index| index + 1 == self.pieces.len()).and(self.pieces.last_mut()) {
            Some(piece) => {
                let what = match () {
                    _ if splits_pair => "with its second half ",
                    _ if piece.meaning.starts_with("the end of") => "which is matched ",
                    _ => "",
                };
                piece.meaning += &format!(", {what}{}", times(quantifier));
                piece.span.end = span.end;
            }
            None => self.add(span, format!("what comes before the comment, {}", times(quantifier))),
        }
    }

    /// What a group is called, and what it does if that does not tell. `flags` are those inside it.
    fn opener(&self, kind: GroupKind, flags: Flags) -> (String, Option<String>) {
        let is_test = matches!(self.open.last(), Some((GroupKind::IfMatch(_), _)))
            && self.pieces.last().is_some_and(|last| last.depth < self.open.len());
        let pops =
            |slot: Slot| format!("takes away the latest capture of {}, and fails without one", self.groups[slot]);
        let conditional = |test: &str| ("a conditional", format!("if {test}, matches what follows"));
        let (name, meaning) = match kind {
            GroupKind::Capture { push: Some(push), pop } => {
                let meaning = pop.map(|pop| format!("{}; it captures the text since that one", pops(pop)));
                return (self.groups[push].clone(), meaning);
            }
            GroupKind::Capture { pop: Some(pop), .. } => ("a balancing group", pops(pop)),
            GroupKind::Plain if is_test => ("a test", "this must come next".to_owned()),
            GroupKind::Plain | GroupKind::Capture { .. } => {
                return ("a group without a capture".to_owned(), self.changes(flags));
            }
            GroupKind::Atomic => ("an atomic group", "never gives back what it has matched".to_owned()),
            GroupKind::Look { direction, negated } => {
                let must = if negated { "must not" } else { "must" };
                match direction {
                    Direction::Forward => ("a lookahead", format!("this {must} come next")),
                    Direction::Backward => ("a lookbehind", format!("this {must} come before, read from the right")),
                }
            }
            GroupKind::IfGroup(slot) => conditional(&format!("{} has a capture", self.groups[slot])),
            GroupKind::IfMatch(_) => conditional("the test that opens it holds"),
            GroupKind::IfArgument(_) => conditional("the argument is given, as it is"),
        };
        (name.to_owned(), Some(meaning))
    }

    /// How these flags differ from those in force, if they do.
    fn changes(&self, flags: Flags) -> Option<String> {
        let changed = flags::each().filter(|&(.., flag)| (flags ^ self.flags).contains(flag));
        let state = |flag| if flags.contains(flag) { "on" } else { "off" };
        let described =
            changed.map(|(index, letter, flag)| format!("`{letter}` ({}) is {}", flags::MEANINGS[index], state(flag)));
        (flags != self.flags).then(|| words::listed(described))
    }
}

fn place(assertion: Assertion) -> &'static str {
    match assertion {
        Assertion::Start => "at the start of the text",
        Assertion::End => "at the very end of the text",
        Assertion::EndOrFinalLf => "at the end of the text, or before a final line feed",
        Assertion::LineStart => "at the start of a line",
        Assertion::LineEnd => "at the end of a line",
        Assertion::SearchStart => "where the previous match ended, or the search began",
        Assertion::Boundary { negated: false, .. } => "at a word boundary",
        Assertion::Boundary { negated: true, .. } => "not at a word boundary",
    }
}

fn times(Quantifier { min, max, lazy }: Quantifier) -> String {
    let count = match (min, max) {
        _ if min == max => return format!("exactly {}", counted(min, "time")),
        (0, 1) => return if lazy { "only if need be" } else { "if possible" }.to_owned(),
        (0, UNBOUNDED) => "any number of times".to_owned(),
        (1, UNBOUNDED) => "one or more times".to_owned(),
        (_, UNBOUNDED) => format!("{min} or more times"),
        _ => format!("{min} to {max} times"),
    };
    count + if lazy { ", as few as possible" } else { "" }
}
