//! Watches bots for faults, and says how their descent went.

use bevy::prelude::*;
use serde::Serialize;

use super::Bot;
use crate::{
    net::TickTimes,
    protocol::{Banked, Dead, Motion, Outcome, Tally},
    sim::{CaveState, Terrain},
};

/// A bot that tries to walk for this long, and gets no farther than `HEADWAY`, is stuck.
const PATIENCE: f32 = 10.0;
const HEADWAY: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Faults>()
        .add_systems(FixedPostUpdate, watch.run_if(in_state(CaveState::Ready)));
}

/// How a playtest went.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub outcome: &'static str,
    pub game_seconds: f32,
    pub stones_banked: usize,
    pub hunts: u32,
    pub catches: u32,
    pub digs: u32,
    pub stuck: u32,
    pub fell_through: u32,
    pub tick_ms_p99: f64,
    /// Game time over wall time.
    pub speed: f64,
}

#[derive(Resource, Default)]
struct Faults {
    stuck: u32,
    fell_through: u32,
}

#[derive(Component, Default)]
pub(super) struct Watch {
    anchor: Vec3,
    seconds_trying: f32,
    buried_for: f32,
}

impl Report {
    /// The descent as it stands, before it is [`timed`](Self::timed).
    pub(super) fn of(world: &mut World) -> Self {
        let mut descents = world.query::<(&Tally, Option<&Outcome>)>();
        let (tally, outcome) = descents
            .single(world)
            .map_or_else(|_| default(), |(tally, outcome)| (*tally, outcome.copied()));
        Self {
            outcome: match outcome {
                Some(Outcome::Escaped) => "escaped",
                Some(Outcome::Retreated) => "retreated",
                Some(Outcome::Lost) => "lost",
                None => "timeout",
            },
            game_seconds: tally.seconds,
            stones_banked: world.query::<&Banked>().iter(world).count(),
            hunts: tally.hunts,
            catches: tally.catches,
            digs: tally.digs,
            stuck: world.resource::<Faults>().stuck,
            fell_through: world.resource::<Faults>().fell_through,
            tick_ms_p99: 0.0,
            speed: 1.0,
        }
    }

    pub(super) fn timed(self, ticks: &TickTimes) -> Self {
        Self {
            tick_ms_p99: ticks.p99_ms(),
            ..self
        }
    }
}

fn watch(
    time: Res<Time>,
    terrain: Res<Terrain>,
    mut bots: Query<(&Bot, &Motion, &mut Watch), Without<Dead>>,
    mut faults: ResMut<Faults>,
) {
    /// Clay placed on a body buries it for the moment that it takes to be lifted out.
    const LIFTED_OUT_WITHIN: f32 = 0.1;

    for (bot, body, mut watch) in &mut bots {
        if bot.intent.steer.direction != Vec2::ZERO {
            watch.seconds_trying += time.delta_secs();
        }
        let stuck = watch.seconds_trying > PATIENCE;
        faults.stuck += u32::from(stuck);
        if stuck || body.feet.distance(watch.anchor) > HEADWAY {
            watch.anchor = body.feet;
            watch.seconds_trying = 0.0;
        }

        let before = watch.buried_for;
        watch.buried_for = if body.is_buried(&terrain.field) {
            before + time.delta_secs()
        } else {
            0.0
        };
        faults.fell_through +=
            u32::from(before <= LIFTED_OUT_WITHIN && watch.buried_for > LIFTED_OUT_WITHIN);
    }
}
