//! Lists the game on the local network and on Steam, and asks the router to let friends in.

use bevy::prelude::*;
use underhush_link::{
    Listing,
    lan::Beacon,
    router::{Forward, Status},
};

use super::Hosting;
use crate::{
    net::{Parted, SteamLink},
    protocol::{Build, Lobby, Member, Seat},
    sim::IsUnderway,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Parted>, mut commands: Commands| {
        commands.remove_resource::<Announcing>();
    })
    .add_systems(
        Update,
        describe.pipe(announce).run_if(resource_exists::<Hosting>),
    );
}

/// Present while others could reach the game: a host bound to loopback announces nothing.
#[derive(Resource)]
pub struct Announcing {
    port: u16,
    beacon: Option<Beacon>,
    listing: Listing,
    forward: Option<Forward>,
}

impl Announcing {
    /// Only ever at the player's request.
    pub(crate) fn ask_router(&mut self) {
        if matches!(self.router(), None | Some(Status::Failed(_))) {
            self.forward = Some(Forward::ask(self.port));
        }
    }

    /// `None` until it has been asked.
    pub(crate) fn router(&self) -> Option<Status> {
        self.forward.as_ref().map(Forward::status)
    }
}

fn describe(
    lobby: Single<&Lobby>,
    members: Query<&Member>,
    underway: Query<(), IsUnderway>,
) -> Listing {
    let host = members
        .iter()
        .find(|member| Some(member.seat) == lobby.host);
    Listing {
        name: host.map_or("A dedicated server".into(), |host| {
            format!("{}'s crew", host.name)
        }),
        players: members.count() as u8,
        seats: Seat::COUNT,
        locked: lobby.locked,
        underway: !underway.is_empty(),
        version: Build::VERSION.into(),
    }
}

fn announce(
    In(listing): In<Listing>,
    hosting: Res<Hosting>,
    announcing: Option<ResMut<Announcing>>,
    mut steam: Option<ResMut<SteamLink>>,
    mut commands: Commands,
) {
    let bound = hosting.bound;
    match announcing {
        None if bound.ip().to_canonical().is_loopback() => {}
        None => {
            if let Some(steam) = &mut steam {
                steam.host(bound, listing.clone());
            }
            let beacon = Beacon::start(bound, listing.clone())
                .inspect_err(|error| warn!("The game is not listed on the local network: {error}"));
            commands.insert_resource(Announcing {
                port: bound.port(),
                beacon: beacon.ok().flatten(),
                listing,
                forward: None,
            });
        }
        Some(mut announcing) if announcing.listing != listing => {
            if let Some(steam) = &mut steam {
                steam.update(listing.clone());
            }
            if let Some(beacon) = &announcing.beacon {
                beacon.update(listing.clone());
            }
            announcing.listing = listing;
        }
        Some(_) => {}
    }
}
