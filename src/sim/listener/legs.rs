//! Carries the Listener where its mind sends it, along the navigation graph.

use bevy::prelude::*;
use underhush_cave::{
    navigation::Pilot,
    walk::{self, Steer},
};

use super::mind::Mind;
use crate::{
    protocol::{Lift, Motion, Noise, Sound},
    sim::{
        Cave, Terrain, Tuning, lift,
        player::{Stride, gait},
        terrain::Rerouted,
    },
};

/// A route is kept while its errand ends within this distance of where it did.
const SAME_PLACE: f32 = 0.75;
const SECONDS_BETWEEN_ROUTES: f32 = 0.3;
const TURN_RATE: f32 = 7.0;

#[derive(Component, Default)]
pub(super) struct Legs {
    journey: Option<Journey>,
    seconds_since_routing: f32,
}

struct Journey {
    to: Vec3,
    /// `None` where it stands nowhere that a route could start from.
    pilot: Option<Pilot>,
    /// The rock has changed since the route was found.
    stale: bool,
}

impl Legs {
    /// Whether they have come as near to `to` as they can.
    pub fn reached(&self, to: Vec3) -> bool {
        self.journey.as_ref().is_some_and(|journey| {
            journey.to.distance(to) < SAME_PLACE
                && journey.pilot.as_ref().is_none_or(Pilot::arrived)
        })
    }

    fn wants_route(&self, to: Vec3) -> bool {
        self.journey.as_ref().is_none_or(|journey| {
            journey.stale
                || journey.to.distance(to) >= SAME_PLACE
                || journey.pilot.as_ref().is_none_or(Pilot::lost)
        })
    }
}

pub(super) fn walk(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    cave: Res<Cave>,
    listener: Single<(&Mind, &mut Legs, &mut Motion, &mut Transform, &mut Stride)>,
    mut changes: MessageReader<Rerouted>,
    mut noises: MessageWriter<Noise>,
) {
    let (mind, mut legs, mut body, mut transform, mut stride) = listener.into_inner();
    let (field, seconds) = (&terrain.field, time.delta_secs());
    legs.seconds_since_routing += seconds;
    if changes.read().count() > 0
        && let Some(journey) = &mut legs.journey
    {
        journey.stale = true;
    }

    let mut steer = Steer::default();
    if let Some(errand) = mind.errand() {
        if legs.seconds_since_routing >= SECONDS_BETWEEN_ROUTES && legs.wants_route(errand.to) {
            legs.seconds_since_routing = 0.0;
            legs.journey = Some(Journey {
                to: errand.to,
                pilot: terrain
                    .navigation
                    .route(body.feet, errand.to)
                    .map(Pilot::new),
                stale: false,
            });
        }
        if let Some(pilot) = legs
            .journey
            .as_mut()
            .and_then(|journey| journey.pilot.as_mut())
        {
            steer = pilot.steer(&body, field, seconds);
            steer.sprint = errand.charge;
        }
    }
    let cage = Lift::obstacles(&lift::landing(&cave), false);
    walk::step(
        &mut body,
        steer,
        &tuning.listener.pace,
        field,
        &cage,
        seconds,
    );

    transform.translation = body.feet;
    let heading = match mind.attention() {
        _ if body.velocity.xz().length() > 0.3 => body.velocity,
        Some(attention) => attention - body.feet,
        None => *transform.forward(),
    };
    let facing = transform.looking_to(heading.with_y(0.0), Vec3::Y).rotation;
    transform.rotation.smooth_nudge(&facing, TURN_RATE, seconds);

    if stride.falls(&body, seconds) {
        noises.write(Noise::at(
            body.feet + Vec3::Y * 0.3,
            Sound::ListenerStep(gait(&body)),
        ));
    }
}
