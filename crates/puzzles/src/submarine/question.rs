//! The parameters, and the answer in words.

use serde_json::json;

use super::plane::{self, Escape};
use super::{Answer, Bounds, Hunt, Strategy, check, display, picture, solve};
use crate::value::Value;
use crate::{Check, Error, Figure, Kind, Parameter, Progress, Report, Solved, Values};

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new::<f64>("x0", "X", "Where the submarine is at time 0").default("2.5"),
    Parameter::new::<f64>("velocity", "V", "How far it moves in a turn").default("0.4"),
    Parameter::new::<f64>("epsilon", "E", "A bomb hits anything nearer than this").default("1"),
    Parameter::new::<Strategy>("strategy", "NAME", "The practical strategy, or the published one, repaired")
        .default("sweep"),
    Parameter::new::<u64>(
        "limit",
        "N",
        "Drop at most N bombs [default: 10^8; 3*10^7 for prime lanes; 1000 in the plane]",
    ),
    Parameter::new::<f64>("max-x0", "X", "Tell the sweep a bound on |x0|").requires("max-velocity"),
    Parameter::new::<f64>("max-velocity", "V", "Tell the sweep a bound on |velocity|").requires("max-x0"),
    Parameter::new::<bool>("plane", "", "Show why no strategy works in two dimensions").excludes(&[
        "x0",
        "velocity",
        "strategy",
        "max-x0",
        "max-velocity",
    ]),
];

impl Value for Strategy {
    const KIND: Kind = Kind::Choice(&["sweep", "prime-lanes"]);

    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "sweep" => Ok(Self::Sweep(None)),
            "prime-lanes" => Ok(Self::PrimeLanes),
            _ => Err("expected sweep or prime-lanes".into()),
        }
    }
}

struct OnTheLine {
    hunt: Hunt,
    answer: Answer,
}

pub fn answer(values: &Values, progress: Progress) -> Result<Box<dyn Solved>, Error> {
    let (epsilon, limit) = (values.get("epsilon")?, values.optional("limit")?);
    if values.is_given("plane") {
        return Ok(Box::new(plane::solve(epsilon, limit.unwrap_or(plane::DEFAULT_BOMBS), progress)?));
    }
    let bounds = values.optional("max-x0")?.zip(values.optional("max-velocity")?);
    let strategy = match (values.get("strategy")?, bounds) {
        (Strategy::PrimeLanes, Some(_)) => return Err(Error::parameter("max-x0", "only the sweep uses bounds")),
        (Strategy::PrimeLanes, None) => Strategy::PrimeLanes,
        (Strategy::Sweep(_), bounds) => Strategy::Sweep(bounds.map(|(x0, velocity)| Bounds { x0, velocity })),
    };
    let hunt = Hunt { x0: values.get("x0")?, velocity: values.get("velocity")?, epsilon, strategy, limit };
    Ok(Box::new(OnTheLine { answer: solve(&hunt, progress)?, hunt }))
}

impl Solved for OnTheLine {
    fn report(&self, _: &str) -> Report {
        let (Hunt { x0, velocity, strategy, .. }, Answer { hit, cleared }) = (self.hunt, &self.answer);
        let fate = match hit {
            Some(time) => format!("is hit at t = {time}"),
            None => format!("is not hit within the limit of {} bombs", self.hunt.limit()),
        };
        let report = Report::default()
            .line(format!("With the {strategy} strategy, the submarine from {x0:?} at velocity {velocity:?} {fate}."))
            .field("hit", json!(hit));
        if !matches!(strategy, Strategy::Sweep(Some(_))) {
            return report;
        }
        let end = cleared.map_or("is not finished by then".into(), |time| format!("ends at t = {time}"));
        report.line(format!("The sweep of all submarines within the bounds {end}.")).field("cleared", json!(cleared))
    }

    fn question(&self) -> String {
        self.hunt.strategy.to_string()
    }

    fn summary(&self) -> String {
        display(self.answer.hit)
    }

    fn check(&self, progress: Progress) -> Result<Check, Error> {
        Ok(check(&self.hunt, &self.answer, progress))
    }

    fn figures(&self) -> Result<Vec<Figure>, Error> {
        let mut figures = vec![picture::strips(&self.hunt, &self.answer)?];
        if matches!(self.hunt.strategy, Strategy::PrimeLanes) {
            figures.push(picture::lane(&self.hunt)?);
        }
        Ok(figures)
    }
}

impl Solved for Escape {
    fn report(&self, _: &str) -> Report {
        let Self { bombs, area_bound, velocity: (east, north), .. } = *self;
        // Seven significant digits, at any scale.
        let short = |number: f64| format!("{:?}", format!("{number:.6e}").parse().unwrap_or(number));
        let velocity = format!("({}, {})", short(east), short(north));
        Report::default()
            .line("No strategy works in the plane. The bomb at time t covers a disc of velocities of radius epsilon/t,")
            .line(format!("so all bombs together cover an area of at most pi^3 epsilon^2 / 6 = {}.", short(area_bound)))
            .line(format!("The velocity {velocity} escapes the first {bombs} bombs of a spiral search."))
            .field("area_bound", json!(area_bound))
            .field("escaping_velocity", json!([east, north]))
    }

    fn question(&self) -> String {
        "in the plane".into()
    }

    fn summary(&self) -> String {
        "escapes".into()
    }

    fn check(&self, progress: Progress) -> Result<Check, Error> {
        Ok(plane::check(self, progress))
    }

    fn figures(&self) -> Result<Vec<Figure>, Error> {
        Ok(vec![picture::spiral(self)?])
    }
}
