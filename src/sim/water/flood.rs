//! The last stone, or a long stay, brings water up from the lowest floor.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    protocol::{Descent, Flood, Sealed, Stone, Tally},
    sim::{Cave, Keep, Tick, Tuning},
};

/// The level moves in steps of this many metres, so that what depends on it is seldom redone.
const STEP: f32 = 0.02;

pub(super) fn plugin(app: &mut App) {
    app.keep::<Flood>("flood")
        .add_systems(FixedUpdate, (begin, rise).in_set(Tick::Verdict));
}

/// How high the flood stands.
#[derive(SystemParam)]
pub(crate) struct Tide<'w, 's> {
    cave: Res<'w, Cave>,
    tuning: Res<'w, Tuning>,
    flood: Query<'w, 's, &'static Flood>,
}

impl Tide<'_, '_> {
    pub fn level(&self) -> f32 {
        self.level_in(0.0)
    }

    /// It takes as long to reach each lift in every cave, however deep that is.
    pub fn level_in(&self, seconds: f32) -> f32 {
        let Ok(flood) = self.flood.single() else {
            return f32::NEG_INFINITY;
        };
        let (rules, cave) = (&self.tuning.flood, &self.cave);
        let (bottom, top) = (cave.lowest_floor - STEP, cave.lift.y);
        let far_lift = cave
            .ruin
            .as_ref()
            .map_or(bottom.midpoint(top), |ruin| ruin.lift.floor.y);
        let seconds = flood.seconds + seconds;
        let level = if seconds < rules.to_far_lift {
            seconds.remap(0.0, rules.to_far_lift, bottom, far_lift)
        } else {
            seconds.remap(rules.to_far_lift, rules.to_lift, far_lift, top)
        };
        (level / STEP).floor() * STEP
    }
}

fn begin(
    tuning: Res<Tuning>,
    descent: Single<(Entity, &Descent, &Tally), Without<Flood>>,
    stones: Populated<Has<Sealed>, With<Stone>>,
    mut commands: Commands,
) {
    let (entity, descent, tally) = *descent;
    let is_due = tally.seconds >= tuning.flood.latest || stones.iter().all(|sealed| !sealed);
    if is_due && tuning.menace(descent.difficulty).is_some() {
        commands.entity(entity).insert(Flood::default());
    }
}

fn rise(time: Res<Time>, mut flood: Single<&mut Flood>) {
    flood.seconds += time.delta_secs();
}
