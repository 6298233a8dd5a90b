//! Planks, soldiers and legal moves.

use std::fmt;

use crate::{Error, lines};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// Spaces count from 0, and `left < right < length`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Plank {
    pub length: u64,
    pub left: u64,
    pub right: u64,
}

impl Plank {
    pub fn gap(&self) -> u64 {
        self.right - self.left - 1
    }

    pub fn soldier(&self, side: Side) -> u64 {
        match side {
            Side::Left => self.left,
            Side::Right => self.right,
        }
    }

    /// The space from which a soldier faces the enemy across `gap`, if the plank has one.
    pub fn space_leaving(&self, gap: u64, side: Side) -> Option<u64> {
        match side {
            Side::Left => (self.right - 1).checked_sub(gap),
            Side::Right => (self.left + 1).checked_add(gap).filter(|&space| space < self.length),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Move {
    /// Counted from 1.
    pub plank: usize,
    pub from: u64,
    pub to: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum IllegalMove {
    #[error("there is no plank {0}")]
    NoSuchPlank(usize),
    #[error("that plank's spaces run from 0 to {last}")]
    OffThePlank { last: u64 },
    #[error("the soldier on that plank is on space {0}")]
    NoSoldierThere(u64),
    #[error("the soldier is on that space already")]
    NoDistance,
    #[error("a soldier cannot go onto or past the enemy on space {0}")]
    Blocked(u64),
}

#[derive(Clone, Debug)]
pub struct Board {
    pub planks: Vec<Plank>,
    pub mover: Side,
}

impl Board {
    /// With no `position`, the soldiers stand at the ends of their planks.
    pub fn new(lengths: &[u64], position: Option<&[(u64, u64)]>, mover: Side) -> Result<Self, Error> {
        if let Some(index) = lengths.iter().position(|&length| length < 2) {
            return Err(Error::parameter("planks", format!("plank {} has no room for two soldiers", index + 1)));
        }
        let mut planks: Vec<_> = lengths.iter().map(|&length| Plank { length, left: 0, right: length - 1 }).collect();
        if let Some(position) = position {
            if position.len() != planks.len() {
                let problem = format!("needs a pair for each of {} planks, but has {}", planks.len(), position.len());
                return Err(Error::parameter("position", problem));
            }
            for ((plank, &(left, right)), number) in planks.iter_mut().zip(position).zip(1..) {
                let problem = if left >= right {
                    format!("on plank {number} the left soldier ({left}) must stand before the right one ({right})")
                } else if right >= plank.length {
                    format!("plank {number} has no space {right}: its last is {}", plank.length - 1)
                } else {
                    (plank.left, plank.right) = (left, right);
                    continue;
                };
                return Err(Error::parameter("position", problem));
            }
        }
        Ok(Self { planks, mover })
    }

    /// Reads a position with Left to move. Left has no use for spaces behind Right, so the planks end there.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut position = Vec::new();
        for (number, line) in lines::filled(text) {
            for pair in line.split([',', ' ', '\t']).filter(|pair| !pair.is_empty()) {
                position.push(parse_pair(pair).map_err(|problem| Error::line(number, problem))?);
            }
        }
        if position.is_empty() {
            return Err(Error::Input("expected a position such as 0:4,0:6,0:10,0:12".into()));
        }
        let lengths: Vec<_> = position.iter().map(|&(_, right)| right.saturating_add(1).max(2)).collect();
        Self::new(&lengths, Some(&position), Side::Left)
    }

    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        let plank = self.planks.get_mut(chosen.plank.wrapping_sub(1)).ok_or(IllegalMove::NoSuchPlank(chosen.plank))?;
        let (soldier, enemy) = match self.mover {
            Side::Left => (&mut plank.left, plank.right),
            Side::Right => (&mut plank.right, plank.left),
        };
        if chosen.from != *soldier {
            return Err(IllegalMove::NoSoldierThere(*soldier));
        } else if chosen.to >= plank.length {
            return Err(IllegalMove::OffThePlank { last: plank.length - 1 });
        } else if chosen.to == *soldier {
            return Err(IllegalMove::NoDistance);
        } else if chosen.to.cmp(&enemy) != chosen.from.cmp(&enemy) {
            return Err(IllegalMove::Blocked(enemy));
        }
        *soldier = chosen.to;
        self.mover = self.mover.opponent();
        Ok(())
    }
}

/// Reads the spaces of a plank's two soldiers, written as `0:4`.
pub fn parse_pair(text: &str) -> Result<(u64, u64), String> {
    let space = |text: &str| text.parse().ok().filter(|_| !text.starts_with('+'));
    text.trim()
        .split_once(':')
        .and_then(|(left, right)| space(left).zip(space(right)))
        .ok_or_else(|| format!("expected two spaces such as 0:4, not {}", lines::excerpt(text)))
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Left => "Left",
            Self::Right => "Right",
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "plank {}: {}->{}", self.plank, self.from, self.to)
    }
}
