//! The parameters, and the answer in words.

use serde_json::json;

use super::{Lattice, Node, Terminals, check, display, picture, solve};
use crate::value::Value;
use crate::{Check, Error, Figure, Kind, Parameter, Progress, Report, Solved, Values};

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new::<Lattice>("lattice", "SHAPE", "The shape of the grid: a honeycomb of hexagons, or squares")
        .label("Grid")
        .default("hex"),
    Parameter::new::<Node>(
        "from",
        "NODE",
        "One terminal, such as A(2,1) or B,2,1; on the square grid, such as 2,1 [default: A,0,0 or 0,0]",
    )
    .label("From node"),
    Parameter::new::<Node>(
        "to",
        "NODE",
        "The other terminal. B(m,n) is joined to A(m,n), A(m+1,n) and A(m,n+1) [default: A,1,0 or 2,1]",
    )
    .label("To node"),
];

impl Value for Lattice {
    const KIND: Kind = Kind::Choice(&["hex", "square"]);

    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "hex" => Ok(Self::Hex),
            "square" => Ok(Self::Square),
            _ => Err("expected hex or square".into()),
        }
    }
}

impl Value for Node {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.parse()?)
    }
}

struct Measured {
    terminals: Terminals,
    ohms: f64,
}

pub fn answer(values: &Values) -> Result<Box<dyn Solved>, Error> {
    let terminals = Terminals::new(values.get("lattice")?, values.optional("from")?, values.optional("to")?)?;
    Ok(Box::new(Measured { terminals, ohms: solve(terminals) }))
}

impl Solved for Measured {
    fn report(&self, _: &str) -> Report {
        let Self { terminals: Terminals { from, to }, ohms } = self;
        Report::default()
            .line(format!("From {from} to {to} on the {} grid: {ohms:.10} ohm", from.lattice()))
            .field("ohms", json!(ohms))
    }

    fn in_words(&self) -> Vec<String> {
        let Self { terminals: Terminals { from, to }, ohms } = self;
        let ohms = format!("{ohms:.10}");
        let ohms = ohms.trim_end_matches('0').trim_end_matches('.');
        let unit = if ohms == "1" { "ohm" } else { "ohms" };
        vec![format!("The resistance between {from} and {to} on the {} grid is {ohms} {unit}.", from.lattice())]
    }

    fn question(&self) -> String {
        format!("{} to {}", self.terminals.from, self.terminals.to)
    }

    fn summary(&self) -> String {
        display(self.ohms)
    }

    fn check(&self, progress: Progress) -> Result<Check, Error> {
        Ok(check(self.terminals, self.ohms, progress))
    }

    fn figures_at(&self, width: u32) -> Result<Vec<Figure>, Error> {
        Ok(vec![picture::potentials(self.terminals, self.ohms, width)?])
    }
}
