//! `host` and `join`.

use anyhow::Result;
use serde_json::{Value, json};
use underhush_link::Address;

use super::options::{Autopilot, ClientOptions};
use crate::{
    client::{self, Invitation, Opening},
    net::{Destination, Host},
    protocol::{Difficulty, LONGEST_SHARED_SEED},
};

/// What `host` and `server` have in common.
#[derive(clap::Args)]
pub(super) struct Terms {
    /// Where to listen [default: port 24817 on every address]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<Address>,
    /// Let in only those who know it
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    password: Option<String>,
    /// Any text, for every descent [default: a new one each time]
    #[arg(long, allow_hyphen_values = true, value_parser = shared_seed)]
    seed: Option<String>,
    #[arg(long, default_value = "normal", ignore_case = true)]
    difficulty: Difficulty,
}

impl Terms {
    /// Takes the port, for a host that has no player yet.
    pub fn bind(self) -> Result<Host> {
        Ok(Host {
            socket: underhush_link::bind(self.bind.as_ref())?,
            password: self.password,
            name: None,
            seed: self.seed,
            difficulty: self.difficulty,
        })
    }
}

fn shared_seed(text: &str) -> Result<String, String> {
    if text.len() > LONGEST_SHARED_SEED {
        return Err(format!(
            "a shared seed is at most {LONGEST_SHARED_SEED} bytes"
        ));
    }
    Ok(text.into())
}

#[derive(clap::Args)]
pub(super) struct HostArgs {
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    window: Window,
}

#[derive(clap::Args)]
pub(super) struct JoinArgs {
    /// The host's address or name, with its port unless that is 24817
    address: Address,
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    password: Option<String>,
    #[command(flatten)]
    window: Window,
}

#[derive(clap::Args)]
struct Window {
    /// Sound and an open microphone, with no picture. The player is always ready, and stands still
    #[arg(long)]
    no_window: bool,
    #[command(flatten)]
    autopilot: Autopilot,
}

impl Window {
    fn play(&self, options: &ClientOptions, opening: Opening) -> Result<Value> {
        if self.no_window {
            client::play_unseen(options.resolve()?, opening, self.autopilot)?;
        } else {
            client::play(options.resolve()?, Some(opening), self.autopilot)?;
        }
        Ok(json!({}))
    }
}

pub(super) fn host(args: HostArgs, options: &ClientOptions) -> Result<Value> {
    args.window.play(options, Opening::Host(args.terms.bind()?))
}

pub(super) fn join(args: JoinArgs, options: &ClientOptions) -> Result<Value> {
    let opening = Opening::Join(Invitation {
        to: Destination::Address(args.address),
        password: args.password,
    });
    args.window.play(options, opening)
}
