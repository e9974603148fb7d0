//! Replicated components and messages: all that the host and a client both know.

mod crew;
mod descent;
mod input;
mod lift;
mod listener;
mod noise;
mod stone;

use bevy::prelude::*;
use bevy_replicon::prelude::*;

pub use self::{crew::*, descent::*, input::*, lift::*, listener::*, noise::*, stone::*};

/// How many times a second the rules advance.
pub const TICK_HZ: f64 = 60.0;

// Both ends of a connection must register in the same order, so it all happens here.
pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICK_HZ))
        .add_plugins(RepliconPlugins)
        .replicate::<Transform>()
        .add_plugins((
            crew::plugin,
            descent::plugin,
            input::plugin,
            lift::plugin,
            listener::plugin,
            noise::plugin,
            stone::plugin,
        ));
}
