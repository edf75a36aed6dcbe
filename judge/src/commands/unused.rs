//! The common flags that a command has no use for. They are accepted with a warning, and left out of its help.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

const COMPARING: &[&str] = &["run", "add", "check", "stress", "time", "new"];
const RUNNING: &[&str] = &["run", "try", "add", "check", "stress", "time", "new"];
const DESCRIBING: &[&str] = &["run", "try", "add", "check", "stress", "generate", "time", "new"];

/// Each flag, by its field, and the commands that use it.
const USERS: [(&str, &[&str]); 15] = [
    (
        "cases",
        &["run", "try", "add", "show", "remove", "check", "stress", "generate", "time", "import", "listen", "new"],
    ),
    ("problem", &["run", "try", "add", "show", "remove", "check", "stress", "generate", "time", "import", "new"]),
    ("time_limit", RUNNING),
    ("memory_limit", RUNNING),
    ("tolerance", COMPARING),
    ("compare", COMPARING),
    ("ignore_case", COMPARING),
    ("checker", COMPARING),
    ("interactor", RUNNING),
    ("protocol", RUNNING),
    ("layout", DESCRIBING),
    ("rule", DESCRIBING),
    ("flags", &["run", "try", "add", "stress", "time"]),
    ("jobs", &["run", "check", "stress"]),
    ("no_sandbox", &["run", "try", "add", "check", "stress", "time", "doctor"]),
];

fn unused_by(command: &str) -> impl Iterator<Item = &'static str> {
    USERS.into_iter().filter(move |(_, users)| !users.contains(&command)).map(|(flag, _)| flag)
}

pub fn hidden(cli: Command) -> Command {
    let common: Vec<clap::Arg> = cli.get_arguments().cloned().collect();
    cli.mut_subcommands(|command| {
        let unused: Vec<&str> = unused_by(command.get_name()).collect();
        command.args(
            common.iter().filter(|flag| unused.contains(&flag.get_id().as_str())).map(|flag| flag.clone().hide(true)),
        )
    })
}

pub fn warnings(matches: &ArgMatches) -> Vec<String> {
    let Some((command, given)) = matches.subcommand() else { return Vec::new() };
    let unused = unused_by(command).filter(|flag| given.value_source(flag) == Some(ValueSource::CommandLine));
    unused.map(|flag| format!("judge {command} has no use for --{}", flag.replace('_', "-"))).collect()
}
