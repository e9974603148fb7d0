//! What is fixed to the rock: chalk arrows and ropes. Marks go when their rock does.

use bevy::prelude::*;
use underhush_cave::walk::Rope;

use super::Wield;
use crate::{
    protocol::{Hung, Kit, Mark, Noise, Sound, Tool},
    sim::{Keep, Terrain, TerrainChanged, Tick, Tuning},
};

/// A rope hangs this far out from the rock that its piton is in.
const STAND_OFF: f32 = 0.45;
const SHORTEST_ROPE: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.keep::<Mark>("mark")
        .keep::<Hung>("rope")
        .add_observer(fix)
        .add_systems(
            FixedUpdate,
            crumble
                .run_if(on_message::<TerrainChanged>)
                .in_set(Tick::Verdict),
        );
}

fn fix(
    wield: On<Wield>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    mut kits: Query<&mut Kit>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) -> Result {
    let (eye, field) = (wield.eye, &terrain.field);
    let aim = |reach| field.raycast(eye.translation, *eye.forward(), reach);
    let noise = match wield.tool {
        Tool::Chalk => aim(tuning.player.reach).map(|wall| {
            // It points on, the way that whoever drew it was facing.
            let on = (*eye.forward() + eye.up() * 0.2).reject_from(wall.normal);
            commands.spawn((
                Mark::Chalk,
                Transform::from_translation(wall.point).looking_to(-wall.normal, on),
            ));
            Noise::at(wall.point + wall.normal * 0.15, Sound::Chalk)
        }),
        Tool::Rope => aim(tuning.tools.rope_throw).and_then(|rock| {
            let top = rock.point + rock.normal * STAND_OFF;
            let length = field
                .raycast(top, Vec3::NEG_Y, Hung::LONGEST)
                .map_or(Hung::LONGEST, |floor| floor.distance);
            (length >= SHORTEST_ROPE).then(|| {
                commands.spawn(Hung(Rope { top, length }));
                Noise::at(top, Sound::Rope)
            })
        }),
        _ => None,
    };
    if let Some(noise) = noise {
        kits.get_mut(wield.player)?.spend(wield.tool);
        noises.write(noise);
    }
    Ok(())
}

fn crumble(
    terrain: Res<Terrain>,
    marks: Query<(Entity, &Transform), With<Mark>>,
    mut commands: Commands,
) {
    /// In density, which changes by this much over 8 cm.
    const OFF_THE_SURFACE: f32 = 0.04;

    for (mark, place) in &marks {
        if (terrain.field.sample(place.translation) - 0.5).abs() > OFF_THE_SURFACE {
            commands.entity(mark).despawn();
        }
    }
}
