//! Who sits where, and how to reach them.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_replicon::prelude::*;

use super::allowance::{Allowance, Bucket};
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
    allowances: Query<'w, 's, &'static mut Allowance>,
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

    /// Takes one from a sender's bucket, and says whether it held one. The host has no limit.
    pub fn affords(&mut self, client: ClientId, bucket: fn(&mut Allowance) -> &mut Bucket) -> bool {
        let allowance = client
            .entity()
            .and_then(|entity| self.allowances.get_mut(entity).ok());
        allowance.is_none_or(|mut allowance| bucket(&mut allowance).take(1.0))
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
