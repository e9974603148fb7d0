//! Who sits where, and how to reach them.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_replicon::prelude::*;

use crate::{
    protocol::{Seat, Token},
    sim::OwnSeat,
};

/// On a connection that has been let in.
#[derive(Component)]
pub(super) struct Guest {
    pub seat: Seat,
    pub token: Token,
}

/// The guests, and the person at this machine.
#[derive(SystemParam)]
pub(super) struct Seats<'w, 's> {
    own: Option<Res<'w, OwnSeat>>,
    guests: Query<'w, 's, (Entity, &'static Guest)>,
}

impl Seats<'_, '_> {
    pub fn all(&self) -> impl Iterator<Item = (ClientId, Seat)> {
        let own = self.own.iter().map(|own| (ClientId::Server, own.0));
        own.chain(
            self.guests
                .iter()
                .map(|(entity, guest)| (entity.into(), guest.seat)),
        )
    }

    /// `None` for a stranger.
    pub fn of(&self, client: ClientId) -> Option<Seat> {
        self.all()
            .find(|(other, _)| *other == client)
            .map(|(_, seat)| seat)
    }
}

pub(super) fn to<M>(client: impl Into<ClientId>, message: M) -> ToClients<M> {
    ToClients {
        targets: SendTargets::Single(client.into()),
        message,
    }
}
