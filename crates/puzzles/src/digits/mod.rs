//! The digit problem (OEIS A292683): numbers divisible by what is left without their first digit.

mod check;
mod question;

pub use check::check;
pub(super) use question::{PARAMETERS, answer};

use super::{Error, lines, whole};

/// Whether multiples of 10 count. A292683 leaves them out.
#[derive(Clone, Copy, PartialEq)]
pub enum Tens {
    Excluded,
    Included,
}

/// The terms that fit in 128 bits, in order.
///
/// A term is `head + tail`, where the head is a digit followed by zeros. The tail divides the term exactly when it
/// divides the head, so the terms come from the divisors of each head.
fn terms(tens: Tens) -> impl Iterator<Item = u128> {
    let powers_of_ten = std::iter::successors(Some(10u128), |power| power.checked_mul(10));
    powers_of_ten.flat_map(move |power| {
        (1..=9).filter_map(move |digit| power.checked_mul(digit)).flat_map(move |head| {
            let mut tails = divisors(head);
            tails.retain(|&tail| tail < power && (tens == Tens::Included || tail % 10 != 0));
            tails.sort_unstable();
            tails.into_iter().filter_map(move |tail| head.checked_add(tail))
        })
    })
}

/// The divisors of a number with no prime factor above 7.
fn divisors(mut number: u128) -> Vec<u128> {
    let mut divisors = vec![1];
    for prime in [2, 3, 5, 7] {
        let without_prime = divisors.len();
        while number.is_multiple_of(prime) {
            number /= prime;
            for index in divisors.len() - without_prime..divisors.len() {
                divisors.push(divisors[index] * prime);
            }
        }
    }
    divisors
}

/// The terms up to `last`, inclusive.
pub fn up_to(last: u128, tens: Tens) -> Vec<u128> {
    terms(tens).take_while(|&term| term <= last).collect()
}

/// The first `count` terms.
pub fn first(count: usize, tens: Tens) -> Result<Vec<u128>, Error> {
    let found: Vec<_> = terms(tens).take(count).collect();
    if found.len() < count {
        let problem = format!("is at most {}: later terms pass the limit of 2^128", found.len());
        return Err(Error::out_of_reach("index", problem));
    }
    Ok(found)
}

/// Reads a text that holds just a limit.
pub fn parse_limit(text: &str) -> Result<u128, Error> {
    let mut lines = lines::filled(text);
    let (number, line) = lines.next().ok_or_else(|| Error::Input("expected a limit such as 1000".into()))?;
    if let Some((extra, _)) = lines.next() {
        return Err(Error::line(extra, "expected nothing after the limit"));
    }
    whole(line.strip_prefix('+').unwrap_or(line))
        .map_err(|_| Error::line(number, format!("expected a whole number below 2^128, not {}", lines::excerpt(line))))
}

/// A list of terms in a few words.
pub fn summary(terms: &[u128]) -> String {
    match terms {
        [] => "no terms".into(),
        [only] => format!("1 term, {only}"),
        [.., last] => format!("{} terms to {last}", terms.len()),
    }
}
