//! Watches bots for faults, and says how their descent went.

use bevy::prelude::*;
use serde::Serialize;
use underhush_cave::walk::Headway;

use super::{Bot, chronicle::Happened, senses::Hearing};
use crate::{
    net::TickTimes,
    protocol::{Banked, Cage, Dead, Helpless, Mainstay, Mood, Motion, Outcome, Player, Tally},
    sim::{Caught, CaveState, Striving, Subject, Terrain},
};

/// A bot that tries to walk for this long, and gets no farther than `HEADWAY`, is stuck.
const PATIENCE: f32 = 10.0;
const HEADWAY: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Faults>()
        .register_required_components::<Striving, Watch>()
        .add_observer(time_warning)
        .add_systems(FixedPostUpdate, watch.run_if(in_state(CaveState::Ready)));
}

/// How a playtest went.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub outcome: &'static str,
    pub game_seconds: f32,
    pub stones_banked: usize,
    /// How many are in the cage of the ruin's vault.
    pub left_by_vault: usize,
    /// In the nest.
    pub pillars_felled: usize,
    pub hunts: u32,
    pub catches: u32,
    pub digs: u32,
    /// The least time for which a bot had heard a hunt when it was caught.
    pub shortest_warning_s: Option<f32>,
    /// Bots and creatures alike.
    pub stuck: u32,
    pub fell_through: u32,
    pub tick_ms_p99: f64,
    /// Game time over wall time.
    pub speed: f64,
}

#[derive(Resource, Default)]
struct Faults {
    shortest_warning: Option<f32>,
    stuck: u32,
    fell_through: u32,
}

#[derive(Component, Default)]
pub(super) struct Watch {
    headway: Headway,
    buried_for: f32,
    /// The first and the latest game time at which it heard the hunt that is on.
    warned: Option<(f32, f32)>,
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
            left_by_vault: in_the_vaults_cage(world),
            pillars_felled: world
                .query::<&Mainstay>()
                .iter(world)
                .filter(|stay| stay.has_fallen())
                .count(),
            hunts: tally.hunts,
            catches: tally.catches,
            digs: tally.digs,
            shortest_warning_s: world.resource::<Faults>().shortest_warning,
            stuck: world.resource::<Faults>().stuck,
            fell_through: world.resource::<Faults>().fell_through,
            tick_ms_p99: 0.0,
            speed: 1.0,
        }
    }

    /// The nest's, with the descent that led down to it.
    pub(super) fn after(self, earlier: &Self) -> Self {
        Self {
            game_seconds: earlier.game_seconds + self.game_seconds,
            stones_banked: earlier.stones_banked,
            hunts: earlier.hunts + self.hunts,
            catches: earlier.catches + self.catches,
            digs: earlier.digs + self.digs,
            ..self
        }
    }

    pub(super) fn timed(self, ticks: &TickTimes) -> Self {
        Self {
            tick_ms_p99: ticks.p99_ms(),
            ..self
        }
    }
}

fn in_the_vaults_cage(world: &mut World) -> usize {
    let mut crew = world.query_filtered::<&Motion, (With<Player>, Without<Dead>)>();
    let mut cages = world.query::<(&Cage, &Transform)>();
    let far = cages.iter(world).filter(|(cage, _)| **cage != Cage::FIRST);
    far.map(|(_, cage)| {
        crew.iter(world)
            .filter(|body| Cage::holds(cage, body.feet))
            .count()
    })
    .sum()
}

fn watch(
    time: Res<Time>,
    terrain: Res<Terrain>,
    mut walkers: Query<
        (
            Option<(&Bot, &Hearing)>,
            Option<&Striving>,
            &Motion,
            &mut Watch,
            Has<Helpless>,
        ),
        Without<Dead>,
    >,
    mut faults: ResMut<Faults>,
    mut commands: Commands,
) {
    /// Clay placed on a body buries it for the moment that it takes to be lifted out.
    const LIFTED_OUT_WITHIN: f32 = 0.1;

    /// Hunts are farther apart than this many seconds.
    const ANOTHER_HUNT: f32 = 10.0;

    let now = time.elapsed_secs();
    for (bot, striving, body, mut watch, helpless) in &mut walkers {
        let is_trying = bot.is_some_and(|(bot, _)| bot.intent.steer.direction != Vec2::ZERO)
            || striving.is_some_and(|striving| **striving);
        let seconds = if is_trying { time.delta_secs() } else { 0.0 };
        watch.headway.note(body.feet, HEADWAY, seconds);
        if watch.headway.seconds_stalled() > PATIENCE {
            watch.headway.forgive();
            faults.stuck += 1;
            commands.trigger(Happened(format!("Stuck at {:.2}", body.feet)));
        }

        let Some((_, hearing)) = bot else {
            continue;
        };
        watch
            .warned
            .take_if(|(_, latest)| now > *latest + ANOTHER_HUNT);
        if hearing
            .captions
            .iter()
            .any(|caption| caption.subject == Subject::Listener(Mood::Hunting))
        {
            watch.warned = Some((watch.warned.map_or(now, |(first, _)| first), now));
        }

        let before = watch.buried_for;
        watch.buried_for = if !helpless && body.is_buried(&terrain.field) {
            before + time.delta_secs()
        } else {
            0.0
        };
        faults.fell_through +=
            u32::from(before <= LIFTED_OUT_WITHIN && watch.buried_for > LIFTED_OUT_WITHIN);
    }
}

fn time_warning(
    caught: On<Caught>,
    time: Res<Time>,
    watches: Query<&Watch>,
    mut faults: ResMut<Faults>,
) {
    if let Ok(watch) = watches.get(caught.player) {
        let warning = watch
            .warned
            .map_or(0.0, |(first, _)| time.elapsed_secs() - first);
        faults.shortest_warning = Some(
            faults
                .shortest_warning
                .map_or(warning, |least| least.min(warning)),
        );
    }
}
