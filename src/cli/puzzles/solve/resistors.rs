use std::path::PathBuf;

use serde_json::json;

use super::report::{Report, save_picture};
use crate::cli::puzzles::{failure::Failure, progress::watch};
use retina::puzzles::resistors::{self, Lattice, Node, Terminals};

#[derive(clap::Args)]
pub struct Flags {
    /// The shape of the grid
    #[arg(long, value_name = "hex|square", default_value = "hex")]
    lattice: Lattice,
    /// One terminal: A,m,n or B,m,n on the hexagonal lattice, m,n on the square one [default: A,0,0 or 0,0]
    #[arg(long, value_name = "NODE", allow_hyphen_values = true)]
    from: Option<Node>,
    /// The other terminal. B,m,n is joined to A,m,n and A,m+1,n and A,m,n+1 [default: A,1,0 or 2,1]
    #[arg(long, value_name = "NODE", allow_hyphen_values = true)]
    to: Option<Node>,
    /// Draw the potentials on the grid
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn solve(flags: &Flags, check: bool) -> Result<Report, Failure> {
    let terminals = Terminals::new(flags.lattice, flags.from, flags.to)?;
    let ohms = resistors::solve(terminals);
    let check = check.then(|| watch("checking", |progress| resistors::check(terminals, ohms, progress)));
    save_picture(flags.svg.as_deref(), || resistors::picture(terminals, ohms))?;
    Ok(Report::new(check)
        .line(format!("From {} to {} on the {} grid: {ohms:.10} ohm", terminals.from, terminals.to, flags.lattice))
        .field("ohms", json!(ohms)))
}
