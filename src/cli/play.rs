//! `play`, and the main menu.

use anyhow::Result;
use serde_json::{Value, json};
use underhush_link::steam::LobbyId;

use super::options::{Autopilot, ClientOptions, Depth};
use crate::{
    client::{self, Invitation, Opening},
    net::Destination,
    protocol::{Descent, Difficulty},
    sim,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Any text. The same seed gives the same cave [default: a new one]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    #[command(flatten)]
    depth: Depth,
    #[arg(long, default_value = "normal", ignore_case = true)]
    difficulty: Difficulty,
    #[command(flatten)]
    autopilot: Autopilot,
}

pub(super) fn run(args: &Args, options: &ClientOptions) -> Result<Value> {
    let seed = args.seed.clone().unwrap_or_else(sim::fresh_seed);
    let descent = Descent {
        recipe: args.depth.recipe(&seed)?,
        difficulty: args.difficulty,
    };
    client::play(
        options.resolve()?,
        Some(Opening::Descent(descent)),
        args.autopilot,
    )?;
    Ok(json!({ "seed": seed }))
}

pub(super) fn menu(options: &ClientOptions, invitation: Option<LobbyId>) -> Result<Value> {
    let opening = invitation.map(|lobby| {
        Opening::Join(Invitation {
            to: Destination::Steam(lobby),
            password: None,
        })
    });
    client::play(options.resolve()?, opening, Autopilot::default())?;
    Ok(json!({}))
}
