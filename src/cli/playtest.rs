//! `playtest`: bots play one descent.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use serde_json::Value;
use underhush_cave::files;

use super::options::{Depth, within};
use crate::{
    bot::{Playtest, Style},
    protocol::{Descent, Difficulty},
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
    /// Write the cave as the bots leave it
    #[arg(long, value_name = "OUT.npy")]
    field: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Value> {
    let descent = Descent {
        recipe: args.depth.recipe(&args.seed)?,
        difficulty: args.difficulty,
    };
    let mut playtest = Playtest::start(descent, args.players.into(), args.style);
    let report = playtest.play(args.seconds);
    if let Some(path) = &args.field {
        files::write_npy(path, &playtest.terrain().field.to_grid())?;
    }
    Ok(serde_json::to_value(report)?)
}
