//! Completion scripts.
//!
//! clap's generator cannot describe a first word that is either a command or the start of a run. So it completes
//! only what follows a command, and a few lines for each shell deal with the first word and supply a missing `run`.

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

use super::topics::TOPICS;

/// How the scripts for bash and zsh begin the function that the shell calls.
const ENTRY: &str = "_retina() {";

pub fn script(shell: Shell, interface: Command) -> String {
    // Only here are the topics a closed list: `manual` itself also takes headings.
    let topics = PossibleValuesParser::new(TOPICS.iter().map(|topic| topic.name));
    let interface =
        interface.mut_subcommand("manual", |manual| manual.mut_arg("topic", |topic| topic.value_parser(topics)));
    let names: Vec<&str> = interface.get_subcommands().map(Command::get_name).chain(["help"]).collect();
    let with_entry = |entry: &str| {
        let commands = Command::new("retina").subcommands(interface.get_subcommands().cloned());
        let entry = entry.replace("@COMMANDS@", &names.join("|"));
        generate(shell, commands).replacen(ENTRY, &format!("{entry}\n_retina_generated() {{"), 1)
    };
    match shell {
        Shell::Bash => with_entry(include_str!("entry.bash")),
        // Once a list of arguments marked `*::` has begun, zsh offers no more options.
        Shell::Zsh => with_entry(include_str!("entry.zsh")).replace("\n'*::", "\n'*:"),
        Shell::Fish => {
            let entry = include_str!("entry.fish").replace("@COMMANDS@", &names.join(" "));
            generate(shell, interface.clone()) + &entry + &positional_values_for_fish(interface.clone())
        }
        _ => generate(shell, interface.clone()),
    }
}

fn generate(shell: Shell, mut interface: Command) -> String {
    interface.build();
    // The generator panics if a write fails, so it is kept away from the pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut with_file_hints(interface), "retina", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// The generator for fish knows only options and commands.
fn positional_values_for_fish(mut interface: Command) -> String {
    interface.build();
    let mut lines = String::new();
    for command in interface.get_subcommands() {
        let values: Vec<_> = command.get_positionals().flat_map(Arg::get_possible_values).collect();
        if !values.is_empty() {
            let (name, values) = (command.get_name(), values.iter().map(PossibleValue::get_name).collect::<Vec<_>>());
            lines +=
                &format!("complete -c retina -n '__fish_retina_using_subcommand {name}' -a '{}'\n", values.join(" "));
        }
    }
    lines
}

/// Only under this hint does the script for bash keep a name with a space in one piece.
fn with_file_hints(command: Command) -> Command {
    let command = command.mut_subcommands(with_file_hints);
    command.mut_args(|arg| match arg.get_value_hint() {
        ValueHint::AnyPath => arg.value_hint(ValueHint::FilePath),
        _ => arg,
    })
}
