//! Between descents the crew is at a camp, on land that has no edge.

mod finds;
mod making;
mod stall;
mod surface;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use underhush_cave::walk::Body;

pub(crate) use self::{making::Pitch, surface::Streamed};
pub use self::{
    stall::Buy,
    surface::{Diggings, Surface},
};
use super::{
    OwnSeat,
    descent::{Crew, Trips},
};
use crate::protocol::{Camp, Campaign, Motion, Player, Seat};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        finds::plugin,
        making::plugin,
        stall::plugin,
        surface::plugin,
    ))
    .add_observer(encamp)
    .add_observer(go_home);
}

/// Triggered on the host to take the crew to its camp. One that has none makes it on this seed.
#[derive(Event)]
pub struct Encamp(pub String);

/// Triggered on the host to bring someone who is out on the land back to the fire.
#[derive(Event)]
pub struct GoHome(pub Seat);

fn encamp(
    encamp: On<Encamp>,
    own: Option<Res<OwnSeat>>,
    mut trips: ResMut<Trips>,
    mut campaign: ResMut<Campaign>,
    mut commands: Commands,
) {
    let seed = campaign.land.get_or_insert(encamp.0.clone()).clone();
    let crew = Crew {
        expected: 0,
        aboard: own.iter().map(|own| own.0).collect(),
    };
    commands.spawn((Camp { seed }, trips.fresh(), crew, Replicated));
}

fn go_home(who: On<GoHome>, surface: If<Res<Surface>>, mut crew: Query<(&Player, &mut Motion)>) {
    for (player, mut body) in crew.iter_mut().filter(|(player, _)| player.seat == who.0) {
        **body = Body::at(surface.place_of(player.seat).translation);
    }
}
