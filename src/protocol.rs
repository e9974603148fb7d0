//! Replicated components and messages: all that the host and a guest both know.

mod admission;
mod camp;
mod campaign;
mod chart;
mod crew;
mod debrief;
mod descent;
mod elements;
mod input;
mod lift;
mod listener;
mod lobby;
mod nest;
mod noise;
mod plight;
mod ruin;
mod sane;
mod snapshot;
mod stone;
mod threats;
mod tools;
mod transfer;
mod voice;

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use self::sane::{Checked, Sane};
pub use self::{
    admission::*, camp::*, campaign::*, chart::*, crew::*, debrief::*, descent::*, elements::*,
    input::*, lift::*, listener::*, lobby::*, nest::*, noise::*, plight::*, ruin::*, snapshot::*,
    stone::*, threats::*, tools::*, voice::*,
};
pub(crate) use self::{
    sane::{Inspectors, Nonsense},
    transfer::*,
};

/// How many times a second the rules advance.
pub const TICK_HZ: f64 = 60.0;

// Both ends of a connection must register in the same order, so it all happens here.
pub(crate) fn plugin(app: &mut App) {
    let replicon = RepliconPlugins
        .set(RepliconSharedPlugin {
            auth_method: AuthMethod::Custom,
        })
        // The host sends by the wall clock, so that a lobby lives while the rules are paused.
        .set(ServerPlugin {
            tick_schedule: None,
            ..default()
        });
    app.insert_resource(Time::<Fixed>::from_hz(TICK_HZ))
        .add_plugins(replicon)
        // First, so that its channels are the same in every version.
        .add_plugins(admission::plugin)
        .add_plugins((
            crew::plugin,
            descent::plugin,
            input::plugin,
            lift::plugin,
            listener::plugin,
            lobby::plugin,
            noise::plugin,
            snapshot::plugin,
            stone::plugin,
            transfer::plugin,
            voice::plugin,
        ))
        .add_plugins((
            camp::plugin,
            campaign::plugin,
            chart::plugin,
            debrief::plugin,
            nest::plugin,
            elements::plugin,
            plight::plugin,
            ruin::plugin,
            threats::plugin,
            tools::plugin,
        ));
}
