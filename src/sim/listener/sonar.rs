//! It clicks, and the echo shows it what moves. Whoever freezes at the click is safe.

use bevy::prelude::*;

use super::{Gesture, Haunts, Overheard, Wits, ears::presence, middle};
use crate::{
    protocol::{Deed, Free, Listener, Motion, Noise, Player, Sound},
    sim::Tuning,
};

/// In metres a second.
const STILL: f32 = 0.4;

#[derive(Component, Default)]
pub(super) struct Sonar {
    /// Seconds since the last click.
    since: f32,
    awaits_echo: bool,
}

pub(super) fn sound(
    time: Res<Time>,
    tuning: Res<Tuning>,
    haunts: Haunts,
    listener: Single<(&Listener, &mut Wits, &mut Sonar, &mut Gesture, &Motion)>,
    players: Query<&Motion, (With<Player>, Free)>,
    mut noises: MessageWriter<Noise>,
    mut overheard: MessageWriter<Overheard>,
) {
    let (listener, mut mind, mut sonar, mut gesture, body) = listener.into_inner();
    let (rules, here) = (&tuning.listener, middle(body));
    sonar.since += time.delta_secs();

    let is_charging = mind.errand().is_some_and(|errand| errand.charge);
    if sonar.since >= rules.click_seconds
        && mind.clicks()
        && listener.deed == Deed::None
        && gesture.0.is_none()
        && !is_charging
    {
        *sonar = Sonar {
            since: 0.0,
            awaits_echo: true,
        };
        gesture.0 = Some((Deed::Clicking, rules.click_delay + 0.3));
        noises.write(Noise::at(here, Sound::ListenerPing));
    }
    if sonar.since < rules.click_delay || !std::mem::take(&mut sonar.awaits_echo) {
        return;
    }
    let moving = players
        .iter()
        .filter(|prey| prey.velocity.length() > STILL)
        .map(|prey| middle(prey));
    let shown = moving
        .filter(|&prey| prey.distance(here) < rules.click_range && haunts.terrain.sees(here, prey));
    if let Some(prey) = shown.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))
        && mind.hear(&presence(prey - here), body.feet, haunts.ground())
    {
        overheard.write(Overheard(Noise::at(prey, Sound::ListenerPing)));
    }
}
