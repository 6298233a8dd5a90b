//! Reads lines of the form `a-b c: password`.

use crate::{Error, lines};

pub struct Policy<'a> {
    pub line: usize,
    /// At least 1.
    pub low: usize,
    /// At least `low`.
    pub high: usize,
    pub letter: char,
    pub password: &'a str,
}

pub fn policies(text: &str) -> impl Iterator<Item = Result<Policy<'_>, Error>> {
    lines::filled(text).map(|(number, line)| {
        parse(number, line).map_err(|problem| Error::line(number, format!("{problem}: {}", lines::excerpt(line))))
    })
}

const SHAPE: &str = "expected a policy such as \"1-3 a: abcde\"";

fn parse(line: usize, text: &str) -> Result<Policy<'_>, &'static str> {
    let (low, rest) = number(text)?;
    let (high, rest) = number(rest.strip_prefix('-').ok_or(SHAPE)?)?;
    let mut rest = after_spaces(rest)?.chars();
    let letter = rest.next().ok_or(SHAPE)?;
    let password = after_spaces(rest.as_str().strip_prefix(':').ok_or(SHAPE)?)?;
    if low == 0 {
        Err("the first number must be at least 1")
    } else if low > high {
        Err("the first number exceeds the second")
    } else {
        Ok(Policy { line, low, high, letter, password })
    }
}

fn number(text: &str) -> Result<(usize, &str), &'static str> {
    let (mut value, mut length) = (0usize, 0);
    for digit in text.bytes().take_while(u8::is_ascii_digit) {
        let next = value.checked_mul(10).and_then(|tens| tens.checked_add(usize::from(digit - b'0')));
        value = next.ok_or("a number is too large")?;
        length += 1;
    }
    if length == 0 { Err(SHAPE) } else { Ok((value, &text[length..])) }
}

fn after_spaces(text: &str) -> Result<&str, &'static str> {
    let rest = text.trim_start();
    if rest.len() < text.len() { Ok(rest) } else { Err(SHAPE) }
}
