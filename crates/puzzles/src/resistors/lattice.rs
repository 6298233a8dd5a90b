//! The two grids: their nodes, edges and geometry.

use std::fmt;
use std::str::FromStr;

use crate::value::signed;

/// Small enough that sums and differences of coordinates cannot overflow.
const LARGEST_COORDINATE: u64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lattice {
    Hex,
    Square,
}

impl Lattice {
    /// The kinds of node in one cell.
    pub fn sites(self) -> &'static [Site] {
        match self {
            Self::Hex => &[Site::A, Site::B],
            Self::Square => &[Site::Square],
        }
    }

    pub fn origin(self) -> Node {
        Node { site: self.sites()[0], m: 0, n: 0 }
    }

    /// The far end of the published question: two edges away, or a knight's move.
    pub fn published_target(self) -> Node {
        match self {
            Self::Hex => self.origin().shifted(1, 0),
            Self::Square => self.origin().shifted(2, 1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Site {
    A,
    /// B(m,n) is joined to A(m,n), A(m+1,n) and A(m,n+1).
    B,
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub site: Site,
    pub m: i64,
    pub n: i64,
}

impl Node {
    pub fn lattice(self) -> Lattice {
        if self.site == Site::Square { Lattice::Square } else { Lattice::Hex }
    }

    pub fn shifted(self, m: i64, n: i64) -> Self {
        Self { site: self.site, m: self.m + m, n: self.n + n }
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        let (site, offsets): (_, &[_]) = match self.site {
            Site::A => (Site::B, &[(0, 0), (-1, 0), (0, -1)]),
            Site::B => (Site::A, &[(0, 0), (1, 0), (0, 1)]),
            Site::Square => (Site::Square, &[(1, 0), (-1, 0), (0, 1), (0, -1)]),
        };
        offsets.iter().map(move |&(m, n)| Self { site, ..self.shifted(m, n) })
    }

    /// Where this node lands under a symmetry of the lattice that takes `other` to the origin.
    pub fn seen_from(self, other: Self) -> Self {
        let moved = self.shifted(-other.m, -other.n);
        match (other.site, self.site) {
            (Site::B, Site::B) => Self { site: Site::A, m: -moved.m, n: -moved.n },
            (Site::B, _) => Self { site: Site::B, m: -moved.m, n: -moved.n },
            _ => moved,
        }
    }

    /// The place in the plane, with edges of length 1.
    pub fn position(self) -> (f64, f64) {
        let (m, n) = (self.m as f64, self.n as f64);
        let hex = |m: f64, n: f64| (3f64.sqrt() * (m + n / 2.0), 1.5 * n);
        match self.site {
            Site::A => hex(m, n),
            Site::B => hex(m + 1.0 / 3.0, n + 1.0 / 3.0),
            Site::Square => (m, n),
        }
    }

    pub fn distance_from_origin(self) -> f64 {
        let (x, y) = self.position();
        x.hypot(y)
    }
}

/// Reads `A(1,0)`, as it is displayed, and `A,1,0`, which needs no quotes in a shell.
impl FromStr for Node {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a node such as A(1,0) or B,-1,2, or 2,1 on the square lattice";
        let after_letter = |rest| str::trim(rest).strip_prefix(',').unwrap_or(rest).trim();
        let (site, pair) = match text.trim().split_at_checked(1) {
            Some(("A" | "a", rest)) => (Site::A, after_letter(rest)),
            Some(("B" | "b", rest)) => (Site::B, after_letter(rest)),
            _ => (Site::Square, text.trim()),
        };
        let pair = pair.strip_prefix('(').and_then(|pair| pair.strip_suffix(')')).unwrap_or(pair);
        let [m, n] = pair.split(',').map(str::trim).collect::<Vec<_>>()[..] else { return Err(EXPECTED) };
        let coordinate = |text: &str| {
            let value = signed::<i64>(text).filter(|value| value.unsigned_abs() <= LARGEST_COORDINATE);
            value.ok_or("expected two whole coordinates, each from -10^18 to 10^18")
        };
        Ok(Self { site, m: coordinate(m)?, n: coordinate(n)? })
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter = match self.site {
            Site::A => "A",
            Site::B => "B",
            Site::Square => "",
        };
        write!(f, "{letter}({},{})", self.m, self.n)
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Hex => "hexagonal",
            Self::Square => "square",
        })
    }
}
