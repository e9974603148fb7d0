//! `server`: a dedicated host.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use bevy::prelude::{Add, App, Last, Messages, On, Query, Remove, ResMut};
use clap::value_parser;
use serde_json::{Value, json};
use underhush_cave::files;
use underhush_save::Name;

use super::{
    options::{ClientOptions, within},
    together::Terms,
};
use crate::{
    console::say,
    net::Server,
    protocol::Member,
    save::{self, SaveFault, Saves},
    sim::Suspended,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    terms: Terms,
    /// Start a descent at once, without gathering at the camp
    #[arg(long)]
    descend: bool,
    /// Resume this save, or make it, and keep it up to date
    #[arg(long, value_name = "NAME")]
    save: Option<Name>,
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

pub(super) fn run(args: Args, options: &ClientOptions) -> Result<Value> {
    let host = args.terms.bind()?;
    let bound = host.socket.local_addr()?;
    let mut server = Server::new((save::plugin, |app: &mut App| {
        app.add_systems(Last, print_faults);
    }));
    let world = server.world_mut();
    if let Some(name) = &args.save {
        world.insert_resource(Saves::within(&options.resolve()?.data_dir));
        save::open(world, name)?;
    }
    host.open(world)?;
    let is_resumed = world.contains_resource::<Suspended>();
    if args.descend || is_resumed {
        server.descend();
    } else {
        server.encamp();
    }
    if let Some(strokes) = args.predig {
        server.dig(strokes);
    }
    let world = server.world_mut();
    world.add_observer(|add: On<Add, Member>, members: Query<&Member>| {
        members
            .get(add.entity)
            .iter()
            .for_each(|member| say(format_args!("{} joined", member.name)));
    });
    world.add_observer(|gone: On<Remove, Member>, members: Query<&Member>| {
        members
            .get(gone.entity)
            .iter()
            .for_each(|member| say(format_args!("{} left", member.name)));
    });

    say(format_args!("listening on {bound}"));
    if is_resumed {
        say(format_args!("resumed at {:.1} s", server.game_seconds()));
    }
    let ticks = server.serve(args.seconds.map(Duration::from_secs_f32));
    let (digs, players_seen) = (server.digs(), server.players_seen());
    if args.field.is_some() {
        server.descend();
    }
    let saved = save::close(server.world_mut());
    server.hang_up();
    if let (Some(path), Some(terrain)) = (&args.field, server.terrain()) {
        files::write_npy(path, &terrain.field.to_grid())?;
    }
    saved?;
    Ok(json!({
        "digs": digs,
        "game_seconds": server.game_seconds(),
        "players_seen": players_seen,
        "tick_ms_p99": ticks.p99_ms(),
        "hash": server.terrain().map(|terrain| terrain.field.hash()),
    }))
}

fn print_faults(mut faults: ResMut<Messages<SaveFault>>) {
    for fault in faults.drain() {
        say(format_args!("{}", *fault));
    }
}
