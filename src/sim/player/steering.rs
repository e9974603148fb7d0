//! Turns what is held and pressed on this machine into one command a tick.

use bevy::prelude::*;

use super::{Due, LocalPlayer};
use crate::{
    protocol::{Act, Carrying, Intent, Lift, Order},
    sim::Tick,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (gather, command).chain().in_set(Tick::Input));
}

/// On a player that a person or a bot at this machine plays.
#[derive(Component, Default)]
#[require(Due)]
pub struct Steering {
    /// `None` until they are there to hold anything.
    intent: Option<Intent>,
    /// No tick has seen that intent yet.
    fresh: bool,
    acts: Vec<Act>,
}

/// A player whose controls are worked for it, and not by the person in its seat.
#[derive(Component, Default)]
pub(crate) struct Puppet;

impl Steering {
    /// A tap that begins and ends between two ticks still counts.
    pub(crate) fn hold(&mut self, mut intent: Intent) {
        if let Some(unseen) = self.intent.filter(|_| self.fresh) {
            intent.dig |= unseen.dig;
            intent.steer.jump |= unseen.steer.jump;
        }
        self.intent = Some(intent);
        self.fresh = true;
    }

    pub(crate) fn press(&mut self, act: Act) {
        self.acts.push(act);
    }
}

fn gather(
    mut intents: MessageReader<Intent>,
    mut acts: MessageReader<Act>,
    mut steering: Single<&mut Steering, (With<LocalPlayer>, Without<Puppet>)>,
) {
    intents.read().for_each(|&intent| steering.hold(intent));
    acts.read().for_each(|&act| steering.press(act));
}

fn command(lift: Single<&Lift>, mut players: Query<(&mut Steering, &mut Due, Has<Carrying>)>) {
    for (mut steering, mut due, carrying) in &mut players {
        let Some(mut intent) = steering.intent else {
            continue;
        };
        steering.fresh = false;
        // A guest hears late that its hands are free. Were the host to start the swing before it
        // does, the two would land every blow at different ticks.
        intent.dig &= !carrying;
        let mut command = Order::new(intent, steering.acts.drain(..));
        command.sees_gate_shut = lift.is_shut();
        due.push_back(command);
    }
}
