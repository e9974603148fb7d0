//! A mainstay cracks, and the roof that it bore is cut loose, to fall as any rock does.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::beside;
use crate::{
    protocol::{Mainstay, Noise, Sound, Soundness},
    sim::{Cages, Cave, Keep, Reshape, Tick, Tuning, player::Recall},
};

const SECONDS_BETWEEN_STAGES: f32 = 0.07;
/// From the last rock coming loose until it has all landed.
const FALLING_SECONDS: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    app.keep::<Toppling>("toppling")
        .add_observer(crack)
        .add_systems(FixedUpdate, topple.in_set(Tick::Stones));
}

#[derive(EntityEvent)]
pub(in crate::sim) struct Collapse {
    #[event_target]
    pub mainstay: Entity,
}

/// On a mainstay, from when it cracks until its roof is on the floor.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub(in crate::sim) struct Toppling {
    seconds: f32,
    stages: usize,
}

fn crack(
    collapse: On<Collapse>,
    cave: Res<Cave>,
    mut mainstays: Query<&mut Mainstay>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) -> Result {
    let mut mainstay = mainstays.get_mut(collapse.mainstay)?;
    mainstay.state = Soundness::Fallen;
    let cracks = cave.pillar(&mainstay).map(beside);
    noises.write_batch(cracks.map(|at| Noise::at(at, Sound::RockCrack)));
    commands
        .entity(collapse.mainstay)
        .insert(Toppling::default());
    Ok(())
}

fn topple(
    time: Res<Time>,
    cave: Res<Cave>,
    tuning: Res<Tuning>,
    cages: Cages,
    mainstay: Single<(Entity, &Mainstay, &mut Toppling)>,
    mut edits: MessageWriter<Reshape>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) -> Result {
    let (entity, mainstay, mut toppling) = mainstay.into_inner();
    let pillar = cave.pillar(mainstay).ok_or("a mainstay is no pillar")?;
    toppling.seconds += time.delta_secs();
    let due = tuning.nest.warning + toppling.stages as f32 * SECONDS_BETWEEN_STAGES;
    if toppling.seconds < due {
        return Ok(());
    }
    if let Some(stage) = pillar.collapse().into_iter().nth(toppling.stages) {
        if toppling.stages == 0 {
            noises.write(Noise::at(beside(pillar), Sound::RoofFall));
        }
        edits.write_batch(stage.into_iter().map(Reshape));
        toppling.stages += 1;
    } else if toppling.seconds > due + FALLING_SECONDS {
        commands.entity(entity).remove::<Toppling>();
        // It is to the nest what a banked stone is to a cave.
        commands.trigger(Recall(cages.first()));
    }
    Ok(())
}
