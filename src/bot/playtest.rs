//! Bots play one descent as fast as the machine allows, watched for faults.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::Serialize;

use super::{Bot, Style};
use crate::{
    protocol::{Banked, Dead, Descent, Motion, Outcome, Tally},
    sim::{self, CaveState, Descend, Owner, Terrain},
};

/// A bot that tries to walk for this long, and gets no farther than `HEADWAY`, is stuck.
const PATIENCE: f32 = 10.0;
const HEADWAY: f32 = 1.0;

/// A descent that bots are playing.
pub struct Playtest {
    app: App,
    ticks: Vec<Duration>,
}

/// How a playtest went.
#[derive(Debug, Serialize)]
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
    /// Game time over the wall time that its ticks took.
    pub speed: f64,
}

#[derive(Resource, Default)]
struct Faults {
    stuck: u32,
    fell_through: u32,
}

#[derive(Component, Default)]
struct Watch {
    anchor: Vec3,
    seconds_trying: f32,
    buried_for: f32,
}

impl Playtest {
    /// Generates the cave, and puts a crew of bots in the lift.
    pub fn start(descent: Descent, players: usize, style: Style) -> Self {
        let mut app = sim::headless(super::plugin);
        app.init_resource::<Faults>()
            .add_systems(FixedPostUpdate, watch.run_if(in_state(CaveState::Ready)));
        let world = app.world_mut();
        let crew = (0..players)
            .map(|seat| {
                ClientId::Client(world.spawn((Bot::new(style, seat), Watch::default())).id())
            })
            .collect();
        world.trigger(Descend { descent, crew });
        sim::await_cave(&mut app);
        Self {
            app,
            ticks: Vec::new(),
        }
    }

    /// Plays until the descent ends, or its clock reaches `seconds`.
    pub fn play(&mut self, seconds: f32) -> Report {
        let mut descents = self.app.world_mut().query::<(&Tally, Option<&Outcome>)>();
        let (tally, outcome) = loop {
            let (&tally, outcome) = descents
                .single(self.app.world())
                .expect("a descent is under way");
            if outcome.is_some() || tally.seconds >= seconds {
                break (tally, outcome.copied());
            }
            let start = Instant::now();
            self.app.update();
            self.ticks.push(start.elapsed());
        };

        self.ticks.sort_unstable();
        let slow_tick = self
            .ticks
            .get(self.ticks.len() * 99 / 100)
            .copied()
            .unwrap_or_default();
        let world = self.app.world_mut();
        Report {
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
            tick_ms_p99: slow_tick.as_secs_f64() * 1e3,
            speed: f64::from(tally.seconds)
                / self.ticks.iter().sum::<Duration>().as_secs_f64().max(1e-9),
        }
    }

    /// The cave as the bots have left it.
    pub fn terrain(&self) -> &Terrain {
        self.app.world().resource()
    }
}

fn watch(
    time: Res<Time>,
    terrain: Res<Terrain>,
    players: Query<(&Owner, &Motion), Without<Dead>>,
    mut bots: Query<(&Bot, &mut Watch)>,
    mut faults: ResMut<Faults>,
) {
    /// Clay placed on a body buries it for the moment that it takes to be lifted out.
    const LIFTED_OUT_WITHIN: f32 = 0.1;

    for (owner, body) in &players {
        let Some((bot, mut watch)) = owner.entity().and_then(|bot| bots.get_mut(bot).ok()) else {
            continue;
        };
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
