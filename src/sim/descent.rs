//! Starts a descent, keeps its clock, and says when it is over.

use std::hash::BuildHasher;

use bevy::{platform::hash::FixedHasher, prelude::*};
use bevy_replicon::prelude::*;
use rand::{RngExt, seq::IndexedRandom};
use underhush_cave::generate::Recipe;

use super::{Suspended, Tick, keep::Keep, player::Rallying};
use crate::protocol::{
    Banked, Dead, Descent, Difficulty, Helpless, Lift, LiftPhase, Mainstay, Outcome, Player,
    Scenery, Seat, Stone, Tally, Trip,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Trips>()
        .keep::<Tally>("tally")
        .add_observer(descend)
        .add_systems(FixedUpdate, judge.in_set(Tick::Verdict));
}

/// Triggered on the host to start a descent in place of any other, or to resume the [`Suspended`] one.
#[derive(Event)]
pub struct Descend {
    pub descent: Descent,
    /// How many are expected to ride down. With nobody, the cave is only scenery.
    pub crew: usize,
    /// Those of them who are played on this machine. Guests board when they have the cave.
    pub aboard: Vec<Seat>,
}

impl Descend {
    pub fn alone(descent: Descent) -> Self {
        Self {
            descent,
            crew: 1,
            aboard: vec![Seat::default()],
        }
    }

    pub(crate) fn scenery(recipe: Recipe) -> Self {
        Self {
            descent: Descent {
                recipe,
                difficulty: Difficulty::Peaceful,
            },
            crew: 0,
            aboard: Vec::new(),
        }
    }
}

/// Picks out the descent that is being played.
pub(crate) type IsUnderway = (With<Descent>, Without<Scenery>, Without<Outcome>);

/// A seed that can be read out to a friend.
pub(crate) fn fresh_seed() -> String {
    const FIRST: &[&str] = &[
        "black", "blind", "cold", "deep", "dumb", "grey", "hollow", "long", "lost", "old", "still",
        "wet",
    ];
    const SECOND: &[&str] = &[
        "aven", "chasm", "crawl", "gill", "grike", "maw", "pot", "rift", "sink", "sump", "swallet",
        "throat",
    ];

    let mut random = rand::rng();
    let [first, second] =
        [FIRST, SECOND].map(|words| words.choose(&mut random).copied().unwrap_or_default());
    format!("{first}-{second}-{}", random.random_range(100..1000))
}

/// The seed of one kind of chance in a descent, so that each draws from a stream of its own.
pub(super) fn luck(descent: &Descent, of: &str) -> u64 {
    FixedHasher.hash_one((&descent.recipe.seed, descent.recipe.depth, of))
}

/// Who is there, on the [`Trip`] entity.
#[derive(Component)]
pub(super) struct Crew {
    pub expected: usize,
    pub aboard: Vec<Seat>,
}

/// How many there have been.
#[derive(Resource, Default)]
pub(super) struct Trips(u32);

impl Trips {
    pub fn fresh(&mut self) -> Trip {
        self.0 += 1;
        Trip(self.0)
    }
}

fn descend(descend: On<Descend>, mut trips: ResMut<Trips>, mut commands: Commands) {
    let crew = Crew {
        expected: descend.crew,
        aboard: descend.aboard.clone(),
    };
    let (descent, trip) = (descend.descent.clone(), (trips.fresh(), crew));
    if descend.crew == 0 {
        commands.spawn((descent, trip, Scenery));
        return;
    }
    commands.queue(
        |world: &mut World| match world.remove_resource::<Suspended>() {
            Some(suspended) => suspended.resume(world, (trip, Replicated)),
            None => _ = world.spawn((descent, trip, Replicated)),
        },
    );
}

fn judge(
    time: Res<Time>,
    descent: Single<(Entity, &mut Tally), With<Descent>>,
    lift: Single<&Lift>,
    players: Populated<(Has<Dead>, Option<&Helpless>, Has<Rallying>), With<Player>>,
    stones: Query<Has<Banked>, With<Stone>>,
    mainstays: Query<&Mainstay>,
    mut commands: Commands,
) {
    let (entity, mut tally) = descent.into_inner();
    if lift.phase != LiftPhase::Gathering {
        tally.seconds += time.delta_secs();
    }

    let is_hopeless = players
        .iter()
        .all(|(dead, helpless, rallying)| dead || helpless == Some(&Helpless::Down) && !rallying);
    let outcome = if is_hopeless {
        Outcome::Lost
    } else if lift.phase != LiftPhase::Home {
        return;
    } else if stones.iter().all(|banked| banked) && mainstays.iter().all(Mainstay::has_fallen) {
        Outcome::Escaped
    } else {
        Outcome::Retreated
    };
    commands.entity(entity).insert(outcome);
}
