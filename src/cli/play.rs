//! `play`, and the main menu.

use std::time::Duration;

use anyhow::Result;
use bevy::math::UVec2;
use clap::value_parser;
use serde_json::{Value, json};
use underhush_link::steam::LobbyId;

use super::options::{Autopilot, ClientOptions, Depth, picture_size, within};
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
    /// Open no window: draw this many pixels as fast as possible, and report the frames' times
    #[arg(long, value_name = "WxH", value_parser = picture_size)]
    off_screen: Option<UVec2>,
    /// How long to play off screen
    #[arg(long, value_name = "N", default_value_t = 60.0, requires = "off_screen", value_parser = within(0.0..=14_400.0))]
    seconds: f32,
    /// Play it this many times off screen, with the camp between, and count what is held at each start
    #[arg(long, value_name = "N", default_value_t = 1, requires = "off_screen", conflicts_with = "nest", value_parser = value_parser!(u32).range(1..=1000))]
    descents: u32,
}

pub(super) fn run(args: &Args, options: &ClientOptions) -> Result<Value> {
    let seed = args.seed.clone().unwrap_or_else(sim::fresh_seed);
    let descent = Descent {
        recipe: args.depth.recipe(&seed)?,
        difficulty: args.difficulty,
    };
    if let Some(size) = args.off_screen {
        let duration = Duration::from_secs_f32(args.seconds);
        let (options, times) = (options.resolve()?, args.descents);
        let played = client::rehearse(options, descent, size, duration, times, args.autopilot)?;
        let mut report = serde_json::to_value(played)?;
        report["seed"] = seed.into();
        return Ok(report);
    }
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
