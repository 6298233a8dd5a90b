//! Runs one of rebar's benchmarks on our regex engine. It reads the benchmark from stdin, in rebar's KLV format, and
//! prints the nanoseconds and the count of each sample.
//!
//! As in rebar's runners for other UTF-16 engines, a Unicode text is decoded before the clock starts. Without Unicode the
//! bytes are searched as Latin-1, with ECMAScript's classes.

use std::collections::HashMap;
use std::error::Error;
use std::io::Read;
use std::time::{Duration, Instant};

use retina_regex::limits::{BudgetVec, DEFAULT_MAX_SIZE, Limits};
use retina_regex::text::{self, Span, Unit, View, codec, scan, with_units};
use retina_regex::{Cursor, Detail, Direction, Flags, Pattern, Records, Regex, Scratch, Searcher, Tuning};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each item is `key:length:value` and an LF.
fn items(mut input: &[u8]) -> Result<HashMap<&str, &[u8]>> {
    let mut items = HashMap::new();
    while let [key, len, rest] = Vec::from_iter(input.splitn(3, |&byte| byte == b':'))[..] {
        let (key, len) = (str::from_utf8(key)?, str::from_utf8(len)?.parse()?);
        let (value, rest) = rest.split_at_checked(len).ok_or("a value is cut short")?;
        if items.insert(key, value).is_some() {
            return Err(format!("only one {key} is supported").into());
        }
        input = rest.get(1..).unwrap_or_default();
    }
    Ok(items)
}

struct Search {
    regex: Regex,
    scratch: Scratch,
    matches: BudgetVec<Span>,
    records: Records,
}

impl Search {
    /// Adds up what `weigh` makes of each batch of matches, with the records of their groups.
    fn sum<U: Unit>(&mut self, text: &[U], weigh: impl Fn(&[Span], &Records) -> usize) -> Result<usize> {
        let Self { regex, scratch, matches, records } = self;
        let (searcher, mut cursor) =
            (Searcher::new(regex, text, scratch), Cursor::new(text.len(), Direction::Forward, false, true));
        let (mut sum, mut goes_on) = (0, true);
        while goes_on {
            matches.clear();
            records.clear();
            goes_on = searcher.find_batch(&mut cursor, usize::MAX, records, scratch, matches, |span, _| span)?;
            sum += weigh(matches, records);
        }
        Ok(sum)
    }

    fn run<U: Unit>(&mut self, model: &str, text: &[U], bytes_in: impl Fn(&[U]) -> usize) -> Result<usize> {
        let groups = |matches: &[Span], records: &Records| {
            matches.len() + (0..records.next_cell()).filter(|&cell| records.last(cell, Detail::Last).is_some()).count()
        };
        let lines = scan::lines(text).filter(|line| line.start() < text.len()).map(|line| &text[line.range()]);
        let lines = lines.map(|line| line.strip_suffix(&[U::truncate(b'\r'.into())]).unwrap_or(line));
        match model {
            "count" => self.sum(text, |matches, _| matches.len()),
            "count-spans" => {
                self.sum(text, |matches, _| matches.iter().map(|span| bytes_in(&text[span.range()])).sum())
            }
            "count-captures" => self.sum(text, groups),
            "grep-captures" => lines.map(|line| self.sum(line, groups)).sum(),
            "grep" => {
                let mut find = |line| Searcher::new(&self.regex, line, &mut self.scratch).find(0, 0, &mut self.scratch);
                lines.map(|line| Ok(usize::from(find(line)?.is_some()))).sum::<Result<usize>>()
            }
            _ => Err(format!("the model {model} is not supported").into()),
        }
    }
}

fn utf8_len<U: Unit>(units: &[U]) -> usize {
    let len = |unit: &U| match unit.code() {
        ..0x80 => 1,
        0x80..0x800 | 0xD800..0xE000 => 2,
        _ => 3,
    };
    units.iter().map(len).sum()
}

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "--version") {
        println!("{}", env!("CARGO_PKG_VERSION"));
        return Ok(());
    }
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input)?;
    let items = items(&input)?;
    let item = |key: &str| -> Result<&str> { Ok(str::from_utf8(items.get(key).ok_or(format!("no {key} is given"))?)?) };
    let (model, is_unicode, haystack) =
        (item("model")?, item("unicode")? == "true", items.get("haystack").ok_or("no haystack is given")?);

    let mut flags = if is_unicode { Flags::empty() } else { Flags::ECMASCRIPT };
    flags.set(Flags::IGNORE_CASE | Flags::INVARIANT, item("case-insensitive")? == "true");
    let pattern = Pattern::parse(&text::units(item("pattern")?), flags, None).map_err(|error| format!("{error:?}"))?;
    let slots = 1..if model.ends_with("captures") { pattern.groups.numbers().len() } else { 1 };
    let regex = Regex::new(pattern, slots.map(|slot| (Some(slot), Detail::Last)).collect(), false, Tuning::TUNED);

    let limits = Limits::new(DEFAULT_MAX_SIZE);
    let decoded = is_unicode.then(|| codec::convert(haystack, &limits)).transpose()?;
    let text = decoded.as_ref().map_or(View::Narrow(haystack), |decoded| decoded.view());
    let mut search =
        Search { regex, scratch: Scratch::new(limits), matches: BudgetVec::default(), records: Records::default() };
    for (iterations, time, is_measured) in
        [("max-warmup-iters", "max-warmup-time", false), ("max-iters", "max-time", true)]
    {
        let (started, time) = (Instant::now(), Duration::from_nanos(item(time)?.parse()?));
        let mut samples = Vec::new();
        for _ in (0..item(iterations)?.parse::<u64>()?).take_while(|&round| round == 0 || started.elapsed() < time) {
            let now = Instant::now();
            let count = with_units!(text, |units| search.run(model, units, |it| if is_unicode {
                utf8_len(it)
            } else {
                it.len()
            }))?;
            samples.push((now.elapsed().as_nanos(), count));
        }
        samples.iter().filter(|_| is_measured).for_each(|(nanoseconds, count)| println!("{nanoseconds},{count}"));
    }
    Ok(())
}
