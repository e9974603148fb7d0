//! `server`: a dedicated host.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use bevy::prelude::{Add, On, Query, Remove};
use clap::value_parser;
use serde_json::{Value, json};
use underhush_cave::files;

use super::{options::within, together::Terms};
use crate::{net::Server, protocol::Member};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    terms: Terms,
    /// Start a descent at once, without waiting for a crew to be ready
    #[arg(long)]
    descend: bool,
    /// Dig this many strokes of tunnel before anyone joins
    #[arg(long, value_name = "N", requires = "descend", value_parser = value_parser!(u32).range(..=100_000))]
    predig: Option<u32>,
    /// Stop after this long [default: at Ctrl-C]
    #[arg(long, value_name = "N", value_parser = within(0.0..=1e9))]
    seconds: Option<f32>,
    /// Write the cave on stopping
    #[arg(long, value_name = "OUT.npy")]
    field: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Value> {
    let host = args.terms.bind()?;
    let bound = host.socket.local_addr()?;
    let mut server = Server::open(host)?;
    if args.descend {
        server.descend();
    }
    if let Some(strokes) = args.predig {
        server.dig(strokes);
    }
    let world = server.world_mut();
    world.add_observer(|add: On<Add, Member>, members: Query<&Member>| {
        members
            .get(add.entity)
            .iter()
            .for_each(|member| eprintln!("{} joined", member.name));
    });
    world.add_observer(|gone: On<Remove, Member>, members: Query<&Member>| {
        members
            .get(gone.entity)
            .iter()
            .for_each(|member| eprintln!("{} left", member.name));
    });

    eprintln!("listening on {bound}");
    let ticks = server.serve(args.seconds.map(Duration::from_secs_f32));
    let (digs, players_seen) = (server.digs(), server.players_seen());
    if args.field.is_some() {
        server.descend();
    }
    server.hang_up();
    if let (Some(path), Some(terrain)) = (&args.field, server.terrain()) {
        files::write_npy(path, &terrain.field.to_grid())?;
    }
    Ok(json!({
        "digs": digs,
        "players_seen": players_seen,
        "tick_ms_p99": ticks.p99_ms(),
        "hash": server.terrain().map(|terrain| terrain.field.hash()),
    }))
}
