//! How the values of parameters are written.

use std::str::FromStr;

use super::Kind;

pub trait Value: Sized {
    const KIND: Kind = Kind::Single;

    fn parse(text: &str) -> Result<Self, String>;
}

/// Reads a whole number written as `1000000`, `1_000_000`, `1e6`, `10^6` or `3*10^6`.
pub fn whole<T: TryFrom<u128>>(text: &str) -> Result<T, &'static str> {
    const TOO_LARGE: &str = "the number is too large";
    let digits = |text: &str| {
        let digits = text.trim().replace('_', "");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err("expected a whole number that is not negative, such as 1000, 1e3 or 10^3");
        }
        digits.parse::<u128>().map_err(|_| TOO_LARGE)
    };
    let (factor, base, exponent) = match (text.split_once(['e', 'E']), text.split_once('^')) {
        (Some((factor, exponent)), _) => (digits(factor)?, 10, digits(exponent)?),
        (_, Some((product, exponent))) => {
            let (factor, base) = product.split_once('*').unwrap_or(("1", product));
            (digits(factor)?, digits(base)?, digits(exponent)?)
        }
        _ => (digits(text)?, 1, 0),
    };
    let value = || base.checked_pow(exponent.try_into().ok()?)?.checked_mul(factor)?.try_into().ok();
    value().ok_or(TOO_LARGE)
}

/// Reads a number as Rust does, or else in any of the forms of [`whole`], with a minus sign or without.
pub fn signed<T: FromStr>(text: &str) -> Option<T> {
    let (sign, magnitude) = text.strip_prefix('-').map_or(("", text), |magnitude| ("-", magnitude));
    text.parse().ok().or_else(|| format!("{sign}{}", whole::<u128>(magnitude).ok()?).parse().ok())
}

macro_rules! whole_values {
    ($($integer:ty),*) => {$(
        impl Value for $integer {
            fn parse(text: &str) -> Result<Self, String> {
                Ok(whole(text)?)
            }
        }
    )*};
}

whole_values!(u64, u128, usize);

impl Value for f64 {
    fn parse(text: &str) -> Result<Self, String> {
        signed(text).ok_or("expected a number, such as 2.5 or -1e3".into())
    }
}

impl Value for bool {
    const KIND: Kind = Kind::Switch;

    fn parse(text: &str) -> Result<Self, String> {
        text.parse().map_err(|_| "expected true or false".into())
    }
}

impl<T: Value> Value for Vec<T> {
    const KIND: Kind = Kind::List;

    fn parse(text: &str) -> Result<Self, String> {
        text.split(',').map(T::parse).collect()
    }
}
