//! The last stone, the last pillar of the nest, or a long stay brings water up from the lowest floor.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    protocol::{Descent, Flood, Mainstay, Sealed, Stone, Tally},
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
            return self.cave.waters.table;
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
    sealed: Query<(), (With<Stone>, With<Sealed>)>,
    mainstays: Query<&Mainstay>,
    mut commands: Commands,
) {
    let (entity, descent, tally) = *descent;
    let is_done = sealed.is_empty() && mainstays.iter().all(Mainstay::has_fallen);
    let is_due = tally.seconds >= tuning.flood.latest || is_done;
    if is_due && tuning.menace(descent.difficulty).is_some() {
        commands.entity(entity).insert(Flood::default());
    }
}

fn rise(
    time: Res<Time>,
    tuning: Res<Tuning>,
    mainstays: Query<&Mainstay>,
    mut flood: Single<&mut Flood>,
) {
    let is_roofless = !mainstays.is_empty() && mainstays.iter().all(Mainstay::has_fallen);
    let haste = if is_roofless {
        tuning.nest.flood_haste
    } else {
        1.0
    };
    flood.seconds += haste * time.delta_secs();
}
