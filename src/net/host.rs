//! Opens a game to others, and closes it.

mod admission;
mod allowance;
mod announce;
mod inbox;
mod ledger;
mod lobby;
mod regulars;
mod seats;
mod shipping;
mod speech;
mod telling;

use std::{
    io,
    net::{SocketAddr, UdpSocket},
};

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon_renet::{RenetServer, netcode::NetcodeServerTransport};
use underhush_link::password::Lock;

pub(crate) use self::lobby::SetOut;
use self::regulars::Regulars;
pub use self::{admission::Kick, announce::Announcing};
use super::{Parted, transport};
use crate::{
    protocol::{Difficulty, Lobby, Member, Seat},
    sim::{OwnSeat, Suspended, fresh_seed},
};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        PreUpdate,
        (Desk::Admission, Desk::Business)
            .chain()
            .after(ServerSystems::Receive)
            .run_if(resource_exists::<Hosting>),
    )
    .add_plugins((
        allowance::plugin,
        announce::plugin,
        admission::plugin,
        inbox::plugin,
        ledger::plugin,
        lobby::plugin,
        shipping::plugin,
        speech::plugin,
        telling::plugin,
    ))
    .add_observer(close);
}

/// The order in which a frame's messages from guests are dealt with.
///
/// Each is drained and not just read, because Bevy clears no message while time is paused.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Desk {
    Admission,
    Business,
}

/// The terms on which to host a game.
pub struct Host {
    pub socket: UdpSocket,
    pub password: Option<String>,
    /// Of the person at this machine. A dedicated server has none.
    pub name: Option<String>,
    /// `None` gives each descent a new one.
    pub seed: Option<String>,
    pub difficulty: Difficulty,
}

/// Present while a game is hosted.
#[derive(Resource)]
pub struct Hosting {
    bound: SocketAddr,
    lock: Option<Lock>,
    keeps_seed: bool,
    regulars: Regulars,
}

impl Host {
    pub fn open(self, world: &mut World) -> io::Result<()> {
        let bound = self.socket.local_addr()?;
        world.insert_resource(transport::listen(self.socket)?);
        world.insert_resource(RenetServer::new(transport::config(world.resource())));

        let password = self.password.filter(|password| !password.is_empty());
        let seat = self.name.map(|name| {
            let seat = Seat::default();
            world.insert_resource(OwnSeat(seat));
            world.spawn(Member::named(seat, &name));
            seat
        });
        let keeps_seed = self.seed.is_some();
        let (seed, difficulty) = match world.get_resource::<Suspended>() {
            Some(saved) => (saved.descent.recipe.seed.clone(), saved.descent.difficulty),
            None => (self.seed.unwrap_or_else(fresh_seed), self.difficulty),
        };
        world.spawn(Lobby {
            seed,
            difficulty,
            host: seat,
            locked: password.is_some(),
        });
        world.insert_resource(Hosting {
            bound,
            lock: password.as_deref().map(Lock::new),
            keeps_seed,
            regulars: default(),
        });
        Ok(())
    }
}

impl Hosting {
    /// The address of its socket.
    pub fn bound(&self) -> SocketAddr {
        self.bound
    }

    /// How many different people have joined.
    pub(crate) fn guests_seen(&self) -> u32 {
        self.regulars.seen
    }
}

fn close(
    _: On<Parted>,
    mut transport: If<ResMut<NetcodeServerTransport>>,
    mut server: If<ResMut<RenetServer>>,
    shared: Query<Entity, Or<(With<Lobby>, With<Member>, With<ConnectedClient>)>>,
    mut commands: Commands,
) {
    transport.disconnect_all(&mut server);
    for entity in &shared {
        commands.entity(entity).try_despawn();
    }
    commands.remove_resource::<Hosting>();
    commands.remove_resource::<RenetServer>();
    commands.remove_resource::<NetcodeServerTransport>();
}
