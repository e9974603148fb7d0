//! The crew's calls and knocks go on its echo map.

use bevy::prelude::*;

use super::{Keep, Terrain, Tick, Tuning};
use crate::protocol::{Descent, Noise, Sound, Sounded};

/// A sound this near to an earlier one takes its place, which bounds how many a cave can hold.
const SAME_SPOT: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.keep::<Sounded>("sounded").add_systems(
        FixedUpdate,
        record
            .run_if(any_with_component::<Descent>)
            .in_set(Tick::Verdict),
    );
}

/// How many edits the rock had had when it was sounded.
#[derive(Component, PartialEq)]
struct Revision(u32);

fn record(
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    earlier: Query<(Entity, &Sounded, Option<&Revision>)>,
    mut noises: MessageReader<Noise>,
    mut commands: Commands,
) {
    let revision = || Revision(terrain.edits);
    for noise in noises.read() {
        let is_call = tuning.is_call(noise.sound);
        if !is_call && noise.sound != Sound::Knock {
            continue;
        }
        let near = || {
            earlier.iter().filter(|(_, other, _)| {
                other.at.distance(noise.at) < SAME_SPOT && terrain.field.sees(other.at, noise.at)
            })
        };
        if near().any(|(_, other, then)| other.is_call >= is_call && then == Some(&revision())) {
            continue;
        }
        for (outdone, ..) in near().filter(|(_, other, _)| other.is_call <= is_call) {
            commands.entity(outdone).try_despawn();
        }
        let at = noise.at;
        commands.spawn((Sounded { at, is_call }, revision()));
    }
}
