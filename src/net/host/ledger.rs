//! Tells each guest how the campaign stands, when they arrive and whenever it changes.

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::{
    Desk,
    seats::{Guest, to},
};
use crate::protocol::{Campaign, Ledger};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, tell.in_set(Desk::Business));
}

fn tell(
    campaign: Res<Campaign>,
    guests: Query<(Entity, Ref<Guest>)>,
    mut ledgers: MessageWriter<ToClients<Ledger>>,
) {
    for (connection, guest) in &guests {
        if campaign.is_changed() || guest.is_added() {
            ledgers.write(to(connection, Ledger(campaign.clone())));
        }
    }
}
