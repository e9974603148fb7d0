//! `playtest`: bots play one descent, or a campaign.

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result};
use clap::value_parser;
use serde::Serialize;
use serde_json::Value;
use underhush_cave::files;
use underhush_link::Address;

use super::options::{Depth, within};
use crate::{
    bot::{Expedition, Playtest, Style, Visitor},
    net::{Destination, Join},
    protocol::{Descent, Difficulty},
    sim::Terrain,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Any text. The same seed plays out the same way
    #[arg(long, default_value = "playtest", allow_hyphen_values = true)]
    seed: String,
    #[command(flatten)]
    depth: Depth,
    /// How many bots ride down
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=8))]
    players: u8,
    #[arg(long, default_value = "normal", ignore_case = true)]
    difficulty: Difficulty,
    #[arg(long, default_value = "careful", ignore_case = true)]
    style: Style,
    /// Stop after this much game time
    #[arg(long, value_name = "N", default_value_t = 1800.0, value_parser = within(0.0..=14_400.0))]
    seconds: f32,
    /// Join this host with one bot, in real time, and play on the host's terms
    #[arg(long, value_name = "ADDRESS")]
    connect: Option<Address>,
    /// That host's password
    #[arg(
        long,
        value_name = "P",
        requires = "connect",
        allow_hyphen_values = true
    )]
    password: Option<String>,
    /// Let the bot that joins talk, for a third of the time
    #[arg(long, requires = "connect")]
    talk: bool,
    /// How long a bot that has joined stands still before it leaves
    #[arg(long, value_name = "SECONDS", default_value_t = 1.5, value_parser = within(0.0..=14_400.0))]
    linger: f32,
    /// Play a whole campaign, with a save and a reload between descents and one in the nest
    #[arg(long, conflicts_with_all = ["connect", "depth", "nest", "chronicle", "field"])]
    campaign: bool,
    /// Also report what happened when, and where everyone was
    #[arg(long, conflicts_with = "connect")]
    chronicle: bool,
    /// Write the cave as the bots leave it
    #[arg(long, value_name = "OUT.npy")]
    field: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Value> {
    if let Some(address) = &args.connect {
        let join = Join {
            to: Destination::Address(address.clone()),
            name: "Bot".into(),
            password: args.password.clone(),
            secret: rand::random::<u128>().to_string(),
        };
        let mut visitor = Visitor::start(join, args.style, args.talk);
        let [limit, linger] = [args.seconds, args.linger].map(Duration::from_secs_f32);
        let visited = visitor.play(limit, linger)?;
        return finish(args, visited, visitor.terrain());
    }
    if args.campaign {
        let expedition = Expedition {
            seed: args.seed.clone(),
            difficulty: args.difficulty,
            players: args.players.into(),
            style: args.style,
            seconds: args.seconds,
        };
        return Ok(serde_json::to_value(expedition.play()?)?);
    }

    let descent = Descent {
        recipe: args.depth.recipe(&args.seed)?,
        difficulty: args.difficulty,
    };
    let mut playtest = Playtest::start(descent, args.players.into(), args.style);
    let report = playtest.play(args.seconds);
    let mut report = finish(args, report, Some(playtest.terrain()))?;
    if args.chronicle {
        report["chronicle"] = serde_json::to_value(playtest.chronicle())?;
    }
    Ok(report)
}

fn finish(args: &Args, report: impl Serialize, terrain: Option<&Terrain>) -> Result<Value> {
    if let Some(path) = &args.field {
        let terrain = terrain.context("there is no cave to write: the host began no descent")?;
        files::write_npy(path, &terrain.field.to_grid())?;
    }
    let mut report = serde_json::to_value(report)?;
    report["hash"] = terrain.map(|terrain| terrain.field.hash()).into();
    Ok(report)
}
