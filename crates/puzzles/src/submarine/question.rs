//! The parameters, and the answer in words.

use serde_json::json;

use super::plane::{self, Escape};
use super::{Answer, Bounds, Hunt, Strategy, check, display, picture, solve};
use crate::drawing::number;
use crate::value::Value;
use crate::{Check, Error, Figure, Kind, Parameter, Progress, Report, Solved, Values};

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new::<f64>("x0", "X", "Where the submarine is at time 0").label("Start of the submarine").default("2.5"),
    Parameter::new::<f64>("velocity", "V", "How far it moves in a turn").label("Its velocity").default("0.4"),
    Parameter::new::<f64>("epsilon", "E", "A bomb hits anything nearer than this")
        .label("Reach of a bomb")
        .default("1"),
    Parameter::new::<Strategy>(
        "strategy",
        "NAME",
        "The rule for where each bomb falls. The sweep is the quicker; prime lanes are the published one, repaired",
    )
    .label("Strategy")
    .default("sweep"),
    Parameter::new::<u64>(
        "limit",
        "N",
        "Stop after this many bombs [default: 10^8; 3*10^7 for prime lanes; 1000 in the plane]",
    )
    .label("Most bombs"),
    Parameter::new::<f64>("max-x0", "X", "Tell the sweep that the submarine starts no farther from 0 than this")
        .label("Farthest start")
        .requires("max-velocity"),
    Parameter::new::<f64>("max-velocity", "V", "Tell the sweep that the submarine is no faster than this")
        .label("Greatest speed")
        .requires("max-x0"),
    Parameter::new::<bool>("plane", "", "Show why no strategy works in two dimensions")
        .label("Hunt in a plane")
        .excludes(&["x0", "velocity", "strategy", "max-x0", "max-velocity"]),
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
        (Strategy::PrimeLanes, Some(_)) => {
            return Err(Error::parameter(
                "max-x0",
                "only the sweep uses bounds, so choose it or leave both bounds out",
            ));
        }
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

    fn in_words(&self) -> Vec<String> {
        let Hunt { x0, velocity, strategy, .. } = self.hunt;
        let course = format!("It starts at {} and moves by {} in each turn", number(x0), number(velocity));
        let mut words = match self.answer.hit {
            Some(time) => {
                let place = number(x0 + velocity * time as f64);
                let story = format!("{course}, so in turn {time} it is at {place}, within reach of that turn's bomb.");
                vec![format!("Yes. The {strategy} strategy hits this submarine with bomb {time}."), story]
            }
            None => vec![
                format!("Yes, but for this submarine the {strategy} strategy needs over {} bombs.", self.hunt.limit()),
                format!(
                    "{course}. The computation stopped at its limit, but the hunt would go on, and is certain to hit. \
                     Allow more bombs, or try a slower submarine: each step up in speed multiplies the wait."
                ),
            ],
        };
        words.extend(
            self.answer.cleared.map(|time| format!("By bomb {time}, every submarine within the bounds is hit.")),
        );
        words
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

    fn figures_at(&self, width: u32) -> Result<Vec<Figure>, Error> {
        let mut figures = vec![picture::strips(&self.hunt, &self.answer, width)?];
        if matches!(self.hunt.strategy, Strategy::PrimeLanes) {
            figures.push(picture::lane(&self.hunt, width)?);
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

    fn in_words(&self) -> Vec<String> {
        let Self { bombs, area_bound, velocity: (east, north), .. } = *self;
        let [area_bound, east, north] = [area_bound, east, north].map(number);
        vec![
            "No. In a plane, every strategy lets some submarine escape.".into(),
            format!(
                "Even if you know where it starts, all your bombs together can sink only an area of {area_bound} in the \
                 endless plane of velocities. For example, a submarine that moves about {east} east and {north} north \
                 in each turn escapes the first {bombs} bombs of a spiral search."
            ),
        ]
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

    fn figures_at(&self, width: u32) -> Result<Vec<Figure>, Error> {
        Ok(vec![picture::spiral(self, width)?])
    }
}
