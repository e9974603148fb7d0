//! Packets leave twenty times a second, or at once when something cannot wait.
//!
//! renet acknowledges in a packet of its own each time that it is asked to send, so sending on every
//! frame would make a fast machine's traffic mostly headers.

use std::time::Duration;

use bevy::{prelude::*, time::TimeSystems};
use bevy_replicon::{prelude::*, server::increment_tick};
use bevy_replicon_renet::RenetSend;

pub(super) const BEAT: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Beat {
        timer: Timer::new(BEAT, TimerMode::Repeating),
        hurried: false,
    })
    .add_systems(First, count.after(TimeSystems))
    .configure_sets(PostUpdate, RenetSend.run_if(on_beat.or_else(is_hurried)))
    .add_systems(
        PostUpdate,
        (
            increment_tick
                .in_set(ServerSystems::IncrementTick)
                .run_if(on_beat.and_then(in_state(ServerState::Running))),
            hurry_a_guest
                .after(ClientSystems::Send)
                .before(ClientSystems::SendPackets),
        ),
    );
}

#[derive(Resource)]
pub(super) struct Beat {
    timer: Timer,
    /// Set it to have this frame's packets sent.
    pub hurried: bool,
}

pub(super) fn on_beat(beat: Res<Beat>) -> bool {
    beat.timer.just_finished()
}

fn is_hurried(beat: Res<Beat>) -> bool {
    beat.hurried
}

fn count(time: Res<Time<Real>>, mut beat: ResMut<Beat>) {
    beat.timer.tick(time.delta());
    beat.hurried = false;
}

fn hurry_a_guest(messages: Res<ClientMessages>, mut beat: ResMut<Beat>) {
    beat.hurried |= messages.iter_sent().len() > 0;
}
