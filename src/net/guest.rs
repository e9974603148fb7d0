//! Joins a host's game, and leaves it.

mod calling;
mod campaign;
mod customs;
mod download;
mod handshake;
mod playback;
mod prediction;
mod rock;

use std::{fmt, net::SocketAddr, time::Duration};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};
use bevy_replicon::prelude::*;
use bevy_replicon_renet::{RenetClient, netcode::NetcodeClientTransport};
use underhush_link::{Address, Error, steam::LobbyId};

pub use self::prediction::Corrected;
use super::{Parted, Parting, SteamLink};
use crate::{protocol::Nonsense, sim::OwnSeat};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        PreUpdate,
        (Hearing::Admission, Hearing::Line, Hearing::Cave)
            .chain()
            .after(ClientSystems::Receive),
    )
    .add_plugins((
        calling::plugin,
        campaign::plugin,
        customs::plugin,
        download::plugin,
        handshake::plugin,
        playback::plugin,
        prediction::plugin,
        rock::plugin,
    ))
    .add_observer(join)
    .add_observer(leave);
}

/// The order in which a frame's news from the host is taken in. A farewell comes before the silence
/// that follows it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Hearing {
    Admission,
    Line,
    Cave,
}

/// Asks to join a game. It ends in a [`Parted`], sooner or later.
#[derive(Event, Clone)]
pub struct Join {
    pub to: Destination,
    pub name: String,
    pub password: Option<String>,
    /// A host knows whoever comes back with the same one. It is never sent.
    pub secret: String,
}

#[derive(Clone, PartialEq)]
pub enum Destination {
    Address(Address),
    Steam(LobbyId),
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Address(address) => address.fmt(f),
            Self::Steam(_) => f.write_str("the Steam lobby"),
        }
    }
}

/// Present from a [`Join`] until it is over.
#[derive(Resource)]
pub struct Visit {
    join: Join,
    stage: Stage,
    /// How long it has been at that stage.
    waited: Duration,
    silence: Duration,
}

enum Stage {
    Resolving(Task<Result<Vec<SocketAddr>, Error>>),
    AskingSteam,
    /// It calls each address in turn, for an equal share of its patience.
    Calling {
        addresses: Vec<SocketAddr>,
        tried: usize,
    },
    Knocking {
        answered: bool,
    },
    Seated,
}

impl Visit {
    /// Whether the host has let it in.
    pub fn is_seated(&self) -> bool {
        matches!(self.stage, Stage::Seated)
    }

    /// How long it is since the host was heard from.
    pub(crate) fn silence(&self) -> Duration {
        self.silence
    }

    pub(super) fn is_by_steam(&self) -> bool {
        matches!(self.join.to, Destination::Steam(_))
    }

    pub(super) fn reach_at(&mut self, addresses: Vec<SocketAddr>) {
        self.go_on(Stage::Calling {
            addresses,
            tried: 0,
        });
    }

    fn go_on(&mut self, stage: Stage) {
        self.stage = stage;
        self.waited = Duration::ZERO;
    }
}

fn join(join: On<Join>, steam: Option<ResMut<SteamLink>>, mut commands: Commands) {
    let stage = match (join.to.clone(), steam) {
        (Destination::Address(address), _) => {
            Stage::Resolving(IoTaskPool::get().spawn(async move { address.resolve() }))
        }
        (Destination::Steam(lobby), Some(mut steam)) => {
            steam.join(lobby);
            Stage::AskingSteam
        }
        (Destination::Steam(_), None) => {
            return commands.trigger(Parted(Parting::Link(Error::SteamNotRunning.to_string())));
        }
    };
    commands.insert_resource(Visit {
        join: join.clone(),
        stage,
        waited: Duration::ZERO,
        silence: Duration::ZERO,
    });
}

fn leave(
    _: On<Parted>,
    _: If<Res<Visit>>,
    transport: Option<ResMut<NetcodeClientTransport>>,
    shown: Query<Entity, With<Remote>>,
    mut storage: ResMut<ReplicationStorage>,
    mut commands: Commands,
) {
    if let Some(mut transport) = transport {
        transport.disconnect();
    }
    for entity in &shown {
        commands.entity(entity).try_despawn();
    }
    storage.global.remove::<Nonsense>();
    commands.remove_resource::<Visit>();
    commands.remove_resource::<RenetClient>();
    commands.remove_resource::<NetcodeClientTransport>();
    commands.insert_resource(OwnSeat::default());
}
