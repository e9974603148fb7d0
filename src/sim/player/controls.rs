//! Gathers what each client has asked of its player since the last tick.

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use crate::{
    protocol::{Act, Gaze, Intent},
    sim::Tick,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, receive.in_set(Tick::Input));
}

/// The client, or bot, that a player obeys.
#[derive(Component, Clone, Copy, Deref)]
pub struct Owner(pub(super) ClientId);

#[derive(Component, Default)]
pub(super) struct Controls {
    pub intent: Intent,
    acts: Vec<Act>,
}

impl Controls {
    pub fn facing(direction: Vec3) -> Self {
        let mut controls = Self::default();
        controls.intent.gaze = Gaze::along(direction);
        controls
    }

    pub fn asks(&self, act: Act) -> bool {
        self.acts.contains(&act)
    }
}

fn receive(
    mut intents: MessageReader<FromClient<Intent>>,
    mut acts: MessageReader<FromClient<Act>>,
    mut players: Query<(&Owner, &mut Controls)>,
) {
    let intents: Vec<_> = intents.read().filter(|intent| is_finite(intent)).collect();
    let acts: Vec<_> = acts.read().collect();

    for (owner, mut controls) in &mut players {
        let own = intents.iter().filter(|intent| intent.client_id == **owner);
        if let Some(mut intent) = own.map(|intent| intent.message).reduce(merge) {
            intent.steer.direction = intent.steer.direction.clamp_length_max(1.0);
            intent.gaze = intent.gaze.turned(Vec2::ZERO);
            controls.intent = intent;
        }
        let own = acts.iter().filter(|act| act.client_id == **owner);
        controls.acts = own.map(|act| act.message).collect();
    }
}

fn is_finite(intent: &Intent) -> bool {
    intent.steer.direction.is_finite() && vec2(intent.gaze.yaw, intent.gaze.pitch).is_finite()
}

/// A tap that begins and ends between two ticks still counts.
fn merge(earlier: Intent, mut later: Intent) -> Intent {
    later.dig |= earlier.dig;
    later.steer.jump |= earlier.steer.jump;
    later
}
