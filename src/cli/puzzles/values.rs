//! The puzzles' parameters as flags.

use clap::builder::PossibleValuesParser;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint};
use retina::puzzles::{Kind, Parameter, northcott};

pub fn flags(parameters: &'static [Parameter]) -> impl Iterator<Item = Arg> {
    parameters.iter().map(|parameter| {
        let flag = Arg::new(parameter.name).long(parameter.name).help(parameter.help);
        let flag = flag.conflicts_with_all(parameter.excludes).requires_all(parameter.requires);
        let with_value = |flag: Arg| flag.value_name(parameter.unit).default_value(parameter.default);
        let with_text = |flag: Arg| {
            let parser = |text: &str| (parameter.validate)(text).map(|()| text.to_owned());
            with_value(flag).value_parser(parser).value_hint(ValueHint::Other).allow_hyphen_values(true)
        };
        match parameter.kind {
            Kind::Switch => flag.action(ArgAction::SetTrue),
            Kind::Choice(choices) => with_value(flag).value_parser(PossibleValuesParser::new(choices)),
            Kind::List => with_text(flag).action(ArgAction::Append),
            Kind::Single => with_text(flag),
        }
    })
}

/// The names and values of the flags that were typed. A repeated list goes on where it left off.
pub fn given(parameters: &[Parameter], matches: &ArgMatches) -> Vec<(&'static str, String)> {
    let names = parameters.iter().map(|parameter| parameter.name);
    let text = |name| {
        let words = matches.get_raw(name).into_iter().flatten();
        words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(",")
    };
    let typed = names.filter(|name| matches.value_source(name) == Some(ValueSource::CommandLine));
    typed.map(|name| (name, text(name))).collect()
}

/// The flags of Northcott's game.
pub struct BoardFlags(pub Vec<(&'static str, String)>);

impl Args for BoardFlags {
    fn augment_args(command: Command) -> Command {
        command.args(flags(northcott::PARAMETERS))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for BoardFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(given(northcott::PARAMETERS, matches)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
