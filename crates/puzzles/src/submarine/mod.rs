//! Submarine hunting: one bomb a turn must find a submarine at x0 + v*t, with x0 and v unknown.

mod check;
mod cover;
mod picture;
pub mod plane;
mod prime_lanes;
mod question;
mod sweep;

use std::fmt;

pub use check::check;
pub(super) use question::{PARAMETERS, answer};
pub use sweep::Bounds;
use sweep::Sweep;

use super::error::require_within;
use super::{Error, Progress};

/// However high the limit, no more bombs than this are dropped.
const MOST_BOMBS: u64 = 1_000_000_000;
/// Small enough that no position or ratio overflows.
const LARGEST: f64 = 1e100;
/// A distance of exactly epsilon misses, even if rounding has made it a shade less.
const TIE: f64 = 1e-12;

#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    /// Sweeps one box if bounds are known, and otherwise ever larger ones.
    Sweep(Option<Bounds>),
    PrimeLanes,
}

#[derive(Clone, Copy, Debug)]
pub struct Hunt {
    pub x0: f64,
    pub velocity: f64,
    /// A bomb hits anything nearer than this.
    pub epsilon: f64,
    pub strategy: Strategy,
    pub limit: Option<u64>,
}

#[derive(Debug, PartialEq)]
pub struct Answer {
    /// The time of the first hit, if there is one within the limit.
    pub hit: Option<u64>,
    /// The time by which known bounds are swept clear, if that is within the limit.
    pub cleared: Option<u64>,
}

impl Hunt {
    /// By default a sweep may finish its fourth stage. Prime lanes gain almost nothing from more time.
    pub fn limit(&self) -> u64 {
        self.limit.unwrap_or(match self.strategy {
            Strategy::Sweep(_) => 100_000_000,
            Strategy::PrimeLanes => 30_000_000,
        })
    }

    fn validate(&self) -> Result<(), Error> {
        require_epsilon(self.epsilon)?;
        let mut within = Bounds { x0: LARGEST, velocity: LARGEST };
        if let Strategy::Sweep(Some(bounds)) = self.strategy {
            require_within("max-x0", bounds.x0, 0.0..=LARGEST)?;
            require_within("max-velocity", bounds.velocity, 0.0..=LARGEST)?;
            within = bounds;
        }
        require_within("x0", self.x0, -within.x0..=within.x0)?;
        require_within("velocity", self.velocity, -within.velocity..=within.velocity)
    }

    /// Where the bombs fall, from time 1.
    fn bombs(&self) -> Box<dyn Iterator<Item = f64>> {
        match self.strategy {
            Strategy::Sweep(Some(bounds)) => Box::new(Sweep::new(bounds, self.epsilon, 0)),
            Strategy::Sweep(None) => Box::new(sweep::in_stages(self.epsilon)),
            Strategy::PrimeLanes => Box::new(prime_lanes::bombs(self.epsilon)),
        }
    }

    fn is_hit(&self, time: u64, bomb: f64) -> bool {
        (self.x0 + self.velocity * time as f64 - bomb).abs() < self.epsilon * (1.0 - TIE)
    }
}

fn require_epsilon(epsilon: f64) -> Result<(), Error> {
    require_within("epsilon", epsilon, 1e-100..=LARGEST)
}

pub fn solve(hunt: &Hunt, progress: Progress) -> Result<Answer, Error> {
    hunt.validate()?;
    let most = hunt.limit().min(MOST_BOMBS);
    let mut answer = Answer { hit: None, cleared: None };
    let mut bombs = hunt.bombs().peekable();
    for time in 1..=most {
        if bombs.next().is_some_and(|bomb| hunt.is_hit(time, bomb)) && answer.hit.is_none() {
            answer.hit = Some(time);
            if !matches!(hunt.strategy, Strategy::Sweep(Some(_))) {
                break;
            }
        }
        if bombs.peek().is_none() {
            answer.cleared = Some(time);
            break;
        }
        if time % (1 << 18) == 0 {
            progress(time, most);
        }
    }
    if answer.hit.is_none() && answer.cleared.is_none() && hunt.limit() > most {
        let problem = format!("is too high: no hit in {most} bombs, the most that are ever dropped");
        return Err(Error::out_of_reach("limit", problem));
    }
    Ok(answer)
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Sweep(_) => "sweep",
            Self::PrimeLanes => "prime-lanes",
        })
    }
}

pub fn display(hit: Option<u64>) -> String {
    hit.map_or("no hit".into(), |time| format!("hit at t = {time}"))
}
