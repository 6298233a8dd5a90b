//! Case files. They are a stored format, described in `docs/golf.md`: what opens today has to open for ever.

use std::ops::Range;
use std::time::Duration;

use toml_edit::{Array, Document, Item, TableLike, Value};

use super::{DEFAULT_TIMEOUT, Run, decode_strictly, visible};
use crate::{Options, Program, printable};

#[derive(Clone, Debug)]
pub struct Case {
    pub name: Option<String>,
    pub input: String,
    /// `None` until it is written, and in a case that has `truthy`.
    pub output: Option<String>,
    /// Whether the output is a positive number or 0, if that is all that the case asks.
    pub truthy: Option<bool>,
    pub timeout: Option<Duration>,
    /// Where the case begins in its file, from 1.
    pub line: usize,
}

impl Case {
    /// Its name, or else its number. `index` counts from 0.
    pub fn label(&self, index: usize) -> String {
        self.name.clone().unwrap_or_else(|| format!("case {}", index + 1))
    }

    /// Runs under the case's timeout, and otherwise under `options`.
    pub fn run(&self, program: &Program, options: &Options) -> Run {
        Run::of(program, &options.clone().timeout(self.timeout.unwrap_or(DEFAULT_TIMEOUT)), &self.input)
    }

    pub fn passes(&self, run: &Run) -> bool {
        run.failure.is_none() && self.accepts(&run.output)
    }

    pub fn accepts(&self, output: &str) -> bool {
        self.output.as_deref() == Some(output) || self.truthy.is_some() && self.truthy == truthiness(output)
    }

    /// Why no output of this kind will do, where a diff with the expected one cannot show that.
    pub fn objection(&self, output: &str) -> Option<&'static str> {
        match self.truthy {
            _ if self.accepts(output) => None,
            Some(true) => Some("the output must be a positive number"),
            Some(false) => Some("the output must be 0"),
            None => self.output.is_none().then_some("the case has no `output`; --update writes the actual one"),
        }
    }
}

/// `true` for a positive number and `false` for 0, each with or without the final newline that 0.8.2 prints.
pub fn truthiness(output: &str) -> Option<bool> {
    let digits = output.strip_suffix('\n').unwrap_or(output);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.bytes().any(|digit| digit != b'0'))
}

/// The message is safe to print.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct CaseFileError {
    pub line: usize,
    pub problem: String,
}

#[derive(Debug)]
pub struct CaseFile {
    pub cases: Vec<Case>,
    /// The regex that every input matches.
    pub generate: Option<String>,
    /// With LF line ends, so that a string of several lines means the same however the file was saved.
    pub(super) text: String,
    has_crlf: bool,
    /// For each case's `output` or `truthy`.
    slots: Vec<Slot>,
    /// For another case, if they are written as `case = [...]`.
    inline_end: Option<Slot>,
}

/// The part of the text that a new value replaces, and what has to be written before it.
#[derive(Debug)]
struct Slot {
    range: Range<usize>,
    prefix: &'static str,
}

/// An offset in the text, and what is wrong there.
type Fault = (usize, String);

impl CaseFile {
    /// The bytes are UTF-8, or UTF-16 with a byte order mark.
    pub fn parse(bytes: &[u8]) -> Result<Self, CaseFileError> {
        const UNREADABLE: &str = "this is not UTF-8 text; save the file as UTF-8";
        let saved = decode_strictly(bytes.into()).map_err(|line| CaseFileError { line, problem: UNREADABLE.into() })?;
        let text = saved.replace("\r\n", "\n");
        let line_feeds: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        let line_at = |offset: usize| 1 + line_feeds.partition_point(|&line_feed| line_feed < offset);
        let error = |(offset, problem): Fault| CaseFileError { line: line_at(offset), problem };
        // UTF-16 without a mark.
        if let Some(offset) = text.find('\0') {
            return Err(error((offset, UNREADABLE.into())));
        }
        let document = Document::parse(&*text).map_err(|cause| error(syntax_fault(&text, &cause)))?;
        let (cases, slots) = read_cases(&document, &line_at).map_err(error)?;
        let generate = string(document.as_table(), "generate").map_err(error)?;
        let inline_end = document.get("case").and_then(Item::as_array).map(end_of_array);
        Ok(Self { cases, generate, has_crlf: text.len() < saved.len(), text, slots, inline_end })
    }

    /// The file with these outputs, one for each case, and all else as it was. `None` leaves a case alone, and so
    /// does an output that is no number where the case has `truthy`.
    pub fn with_outputs(&self, outputs: &[Option<&str>]) -> String {
        let (mut updated, mut copied) = (String::new(), 0);
        for ((case, slot), &output) in self.cases.iter().zip(&self.slots).zip(outputs) {
            let value = output.filter(|output| !case.accepts(output)).and_then(|output| match case.truthy {
                Some(_) => truthiness(output).map(|truthy| truthy.to_string()),
                None => Some(quote(output)),
            });
            let Some(value) = value else { continue };
            updated.extend([&self.text[copied..slot.range.start], slot.prefix, &value]);
            copied = slot.range.end;
        }
        updated += &self.text[copied..];
        self.as_saved(updated)
    }

    /// The file with one more case at its end.
    pub fn with_case(&self, input: &str, output: &str) -> String {
        let (input, output) = (quote(input), quote(output));
        if let Some(Slot { range, prefix }) = &self.inline_end {
            let (before, after) = self.text.split_at(range.start);
            return self.as_saved(format!("{before}{prefix}{{ input = {input}, output = {output} }}{after}"));
        }
        let before = self.text.trim_end();
        let gap = if before.is_empty() { "" } else { "\n\n" };
        self.as_saved(format!("{before}{gap}[[case]]\ninput = {input}\noutput = {output}\n"))
    }

    pub(super) fn as_saved(&self, text: String) -> String {
        if self.has_crlf { text.replace('\n', "\r\n") } else { text }
    }
}

fn read_cases(document: &Document<&str>, line_at: &dyn Fn(usize) -> usize) -> Result<(Vec<Case>, Vec<Slot>), Fault> {
    only_keys(
        document.as_table(),
        &["case", "generate"],
        "a file has `generate`, and each case begins with `[[case]]`",
    )?;
    let Some(item) = document.get("case") else { return Ok(Default::default()) };
    let tables: Option<Vec<(&dyn TableLike, _)>> = match item {
        Item::ArrayOfTables(tables) => tables.iter().map(|table| Some((table as _, table.span()))).collect(),
        Item::Value(Value::Array(values)) => {
            values.iter().map(|value| Some((value.as_inline_table()? as _, value.span()))).collect()
        }
        _ => None,
    };
    let wrong_shape = || (start(item.span()), "each case begins with `[[case]]`, in double brackets".into());
    let read = |(table, span): (&dyn TableLike, _)| {
        let case = read_case(table, start(span), line_at)?;
        Ok((case, output_slot(table, item.is_value(), document.raw())))
    };
    tables.ok_or_else(wrong_shape)?.into_iter().map(read).collect()
}

fn read_case(table: &dyn TableLike, offset: usize, line_at: &dyn Fn(usize) -> usize) -> Result<Case, Fault> {
    const HELP: &str =
        "a case has `input`, `output` or `truthy`, `name` and `timeout`; `generate` goes before all cases";
    only_keys(table, &["name", "input", "output", "truthy", "timeout"], HELP)?;
    let truthy = |item: &Item| match item.as_bool() {
        Some(_) if table.contains_key("output") => Err("a case has either `output` or `truthy`"),
        truthy => truthy.ok_or("`truthy` must be true or false, with no quotes"),
    };
    let truthy = table.get("truthy").map(|item| truthy(item).map_err(|problem| (start(item.span()), problem.into())));
    Ok(Case {
        name: string(table, "name")?,
        input: string(table, "input")?
            .ok_or_else(|| (offset, "this case has no `input`; an empty one is ''".into()))?,
        output: string(table, "output")?,
        truthy: truthy.transpose()?,
        timeout: table.get("timeout").map(seconds).transpose()?,
        line: line_at(offset),
    })
}

fn string(table: &dyn TableLike, key: &str) -> Result<Option<String>, Fault> {
    let not_text = |item: &Item| (start(item.span()), format!("`{key}` must be a string; put it in quotes"));
    table.get(key).map(|item| item.as_str().map(str::to_owned).ok_or_else(|| not_text(item))).transpose()
}

fn seconds(item: &Item) -> Result<Duration, Fault> {
    let seconds = item.as_float().or(item.as_integer().map(|whole| whole as f64)).filter(|&seconds| seconds > 0.0);
    let timeout = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    timeout.ok_or_else(|| (start(item.span()), "`timeout` must be a number of seconds above 0, with no quotes".into()))
}

/// A key that was ignored would let a misspelt one pass unseen.
fn only_keys(table: &dyn TableLike, known: &[&str], help: &str) -> Result<(), Fault> {
    let Some((unknown, _)) = table.iter().find(|(key, _)| !known.contains(key)) else { return Ok(()) };
    Err((start(table.key(unknown).and_then(|key| key.span())), format!("unknown key {unknown:?}; {help}")))
}

/// Quotes the line, since the cause may be a character that cannot be seen.
fn syntax_fault(text: &str, error: &toml_edit::TomlError) -> Fault {
    let (before, after) = text.split_at_checked(start(error.span())).unwrap_or(("", text));
    let line = before.rsplit('\n').take(1).chain(after.split('\n').take(1)).collect::<String>();
    let help = if line.contains(['“', '‘']) {
        "; use straight quotes"
    } else if before.ends_with('\\') {
        "; in 'single quotes' a backslash is itself"
    } else {
        ""
    };
    (before.len(), format!("invalid TOML in {}: {}{help}", visible(&line), printable(error.message())))
}

fn start(span: Option<Range<usize>>) -> usize {
    span.map_or(0, |span| span.start)
}

/// An output that the case lacks goes after its input.
fn output_slot(table: &dyn TableLike, is_inline: bool, text: &str) -> Slot {
    let span = |key| table.get(key).and_then(Item::span);
    if let Some(range) = span("output").or(span("truthy")) {
        return Slot { range, prefix: "" };
    }
    let input_end = span("input").expect("a parsed value has a place").end;
    let line_end = text[input_end..].find('\n').map_or(text.len(), |distance| input_end + distance);
    let (place, prefix) = if is_inline { (input_end, ", output = ") } else { (line_end, "\noutput = ") };
    Slot { range: place..place, prefix }
}

fn end_of_array(array: &Array) -> Slot {
    let last = array.iter().last().and_then(Value::span);
    let (place, prefix) = last.map_or((start(array.span()) + 1, ""), |span| (span.end, ", "));
    Slot { range: place..place, prefix }
}

/// A TOML string. What an editor might strip or hide is put on one line, with escapes.
pub(super) fn quote(text: &str) -> String {
    let is_hidden = |character: char| character.is_control() && character != '\n';
    if !text.contains(is_hidden) && !text.contains(" \n") {
        return Value::from(text).to_string();
    }
    let escape = |character: char| match character {
        '"' | '\\' | '\n' | '\r' | '\t' => character.escape_default().to_string(),
        _ if character.is_control() => format!("\\u{:04X}", u32::from(character)),
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
