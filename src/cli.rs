//! The command line.

mod generate;
mod listen;
mod mesh;
mod options;
mod photo;
mod play;
mod playtest;
mod server;
mod smooth;
mod together;

use std::{
    env,
    io::{self, Write},
    panic::{self, AssertUnwindSafe},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use serde_json::Value;
use underhush_link::steam::{self, LobbyId};

use crate::crash;

/// A horror game in generated caves where every rock can be dug.
///
/// With no command, opens the main menu.
#[derive(Parser)]
#[command(name = "underhush", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    client: options::ClientOptions,
    /// Print one JSON object as the last line of standard output
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a solo descent
    Play(play::Args),
    /// Host a game, and play in it
    Host(together::HostArgs),
    /// Join a game
    Join(together::JoinArgs),
    /// Host a game with no window and no player of its own
    Server(server::Args),
    /// Save named views through the real renderer, off screen
    Photo(photo::Args),
    /// Let bots play one descent faster than real time, or one bot join a host
    Playtest(playtest::Args),
    /// Generate and mesh the cave of a descent
    Generate(generate::Args),
    /// Run the cellular automaton on a field file
    Smooth(smooth::Args),
    /// Mesh a field file
    Mesh(mesh::Args),
    /// Render what a listener hears of a sound in a field file
    Listen(listen::Args),
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let mut arguments = env::args_os().collect();
    let invitation = steam::lobby_in_arguments(&mut arguments);
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => return refuse(&error),
    };
    let json = cli.json;
    if let Ok(options) = cli.client.resolve() {
        crash::report_to(options.logs());
    }
    let Ok(outcome) = panic::catch_unwind(AssertUnwindSafe(|| dispatch(cli, invitation))) else {
        return ExitCode::FAILURE;
    };
    match outcome.and_then(|report| print(&report, json).context("cannot write the report")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => match error.downcast::<clap::Error>() {
            Ok(error) => refuse(&error),
            Err(error) => {
                eprintln!("error: {}", one_line(&format!("{error:#}")));
                ExitCode::FAILURE
            }
        },
    }
}

fn dispatch(cli: Cli, invitation: Option<LobbyId>) -> Result<Value> {
    match cli.command {
        None => play::menu(&cli.client, invitation),
        Some(Command::Host(args)) => together::host(args, &cli.client),
        Some(Command::Join(args)) => together::join(args, &cli.client),
        Some(Command::Server(args)) => server::run(args, &cli.client),
        Some(Command::Play(args)) => play::run(&args, &cli.client),
        Some(Command::Photo(args)) => photo::run(&args, &cli.client),
        Some(Command::Playtest(args)) => playtest::run(&args),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Smooth(args)) => smooth::run(&args),
        Some(Command::Mesh(args)) => mesh::run(&args),
        Some(Command::Listen(args)) => listen::run(&args),
    }
}

/// Says what is wrong with the arguments, without the usage that clap puts after it.
fn refuse(error: &clap::Error) -> ExitCode {
    let text = error.to_string();
    let cause = text
        .split("\n\n")
        .take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
    eprintln!("{}", one_line(&cause.collect::<Vec<_>>().join(";")));
    ExitCode::from(2)
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn print(report: &Value, json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if json {
        return writeln!(out, "{report}");
    }
    for (key, value) in report.as_object().into_iter().flatten() {
        match value.as_str() {
            Some(text) => writeln!(out, "{key:<20}{text}")?,
            None => writeln!(out, "{key:<20}{value}")?,
        }
    }
    Ok(())
}
