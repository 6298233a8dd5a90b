//! Flag values that several commands share.

use retina::puzzles::Error;
use retina::puzzles::northcott::{self, Board, Side};

/// Reads a whole number written as `1000000`, `1_000_000`, `1e6` or `10^6`.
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
        (_, Some((base, exponent))) => (1, digits(base)?, digits(exponent)?),
        _ => (digits(text)?, 1, 0),
    };
    let value = || base.checked_pow(exponent.try_into().ok()?)?.checked_mul(factor)?.try_into().ok();
    value().ok_or(TOO_LARGE)
}

#[derive(clap::Args)]
pub struct BoardFlags {
    /// How many spaces each plank has
    #[arg(long, value_name = "N,...", default_value = "5,7,11,13")]
    #[arg(value_delimiter = ',', value_parser = whole::<u64>, allow_hyphen_values = true)]
    planks: Vec<u64>,
    /// The left and right soldiers' spaces on each plank, counted from 0 [default: the ends]
    #[arg(long, value_name = "LEFT:RIGHT,...")]
    #[arg(value_delimiter = ',', value_parser = northcott::parse_pair, allow_hyphen_values = true)]
    position: Option<Vec<(u64, u64)>>,
    /// The side whose turn it is
    #[arg(long, value_name = "SIDE", default_value = "left")]
    mover: Mover,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mover {
    Left,
    Right,
}

impl BoardFlags {
    pub fn board(&self) -> Result<Board, Error> {
        let mover = match self.mover {
            Mover::Left => Side::Left,
            Mover::Right => Side::Right,
        };
        Board::new(&self.planks, self.position.as_deref(), mover)
    }
}
