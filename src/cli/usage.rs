//! Parsing arguments, and answering wrong usage, `--help` and `--version`.

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use retina::puzzles::whole;

use super::failure::{Failure, print_with};
use super::message;

const TOO_LARGE: &str = "the number is too large";

/// Parses the words after the command's name. Those that an error quotes have their control characters escaped.
pub fn parse<P: Parser>(words: &[OsString]) -> Result<P, clap::Error> {
    let name = || std::iter::once(OsString::from("retina"));
    P::try_parse_from(name().chain(words.iter().cloned())).map_err(|error| {
        let escaped: Vec<OsString> = words.iter().map(|word| message::printable(word).into()).collect();
        if escaped == words { error } else { P::try_parse_from(name().chain(escaped)).err().unwrap_or(error) }
    })
}

pub fn report(error: &clap::Error) -> ExitCode {
    let text = |colour| if colour { error.render().ansi().to_string() } else { error.render().to_string() };
    if error.use_stderr() {
        message::print(text(message::has_colour(&io::stderr())).trim_end());
        return ExitCode::from(2);
    }
    let printed = print_with(|stdout| stdout.write_all(text(message::has_colour(&io::stdout())).as_bytes()));
    printed.map_or_else(Failure::report, |()| 0).into()
}

/// Reads a duration written as `10`, `0.5`, `5s`, `500ms` or `2m`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("", 1.0)];
    let seconds = units.iter().find_map(|(suffix, unit)| Some(text.strip_suffix(suffix)?.parse::<f64>().ok()? * unit));
    let seconds = seconds.filter(|seconds| seconds.is_finite() && *seconds > 0.0);
    let duration = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    duration.ok_or("expected a number of seconds above 0, such as 10, 0.5 or 500ms")
}

/// Reads a whole number written as `1000000`, `1_000_000`, `1e6`, `10^6`, `1M` or `16Mi`.
pub fn count<T: TryFrom<u128>>(text: &str) -> Result<T, &'static str> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit: u128 = match &*text[number.len()..].to_ascii_lowercase() {
        "" => 1,
        "k" | "kb" => 1_000,
        "m" | "mb" => 1_000_000,
        "g" | "gb" => 1_000_000_000,
        "ki" | "kib" => 1 << 10,
        "mi" | "mib" => 1 << 20,
        "gi" | "gib" => 1 << 30,
        _ => return Err("expected a whole number, which may end in K, M, G, Ki, Mi or Gi"),
    };
    whole::<u128>(number)?.checked_mul(unit).and_then(|count| count.try_into().ok()).ok_or(TOO_LARGE)
}

/// Reads a [`count`] that is a limit, and so cannot be too large.
pub fn limit(text: &str) -> Result<u64, &'static str> {
    count(text).or_else(|problem| if problem == TOO_LARGE { Ok(u64::MAX) } else { Err(problem) })
}
