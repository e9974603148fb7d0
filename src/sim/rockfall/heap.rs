//! A boulder that has stopped breaks up and is terrain again, to be climbed, dug and heard through.

use bevy::prelude::*;
use underhush_cave::{Edit, Material};

use crate::{
    protocol::{Boulder, Dead, Door, Relic, Stance, Stone},
    sim::{Cages, Reshape, Terrain},
};

const RADIUS: f32 = 0.7;
/// What each lump adds, being partly sunk in what it lies on.
const CUBIC_METRES: f32 = 1.0;
const MOST_LUMPS: usize = 24;
const GOLDEN_ANGLE: f32 = 2.399_963;
/// No lump is laid this near to anything that it could bury or block.
const BERTH: f32 = RADIUS + 0.9;
const CAGE_BERTH: f32 = 4.0;
const DROP: f32 = 8.0;

#[derive(EntityEvent)]
pub(super) struct Crumble {
    #[event_target]
    pub boulder: Entity,
}

pub(super) fn lay(
    crumble: On<Crumble>,
    terrain: Res<Terrain>,
    cages: Cages,
    boulders: Query<(&Boulder, &Transform)>,
    spared: Query<
        &Transform,
        (
            Or<(With<Stance>, With<Stone>, With<Relic>, With<Door>)>,
            Without<Dead>,
        ),
    >,
    mut edits: MessageWriter<Reshape>,
    mut commands: Commands,
) -> Result {
    let (boulder, pose) = boulders.get(crumble.boulder)?;
    let (middle, material) = (pose.translation, commonest(&boulder.mesh().materials));
    let is_free = |at: Vec3| {
        let is_beside = |thing: &Transform, berth| {
            let offset = thing.translation - at;
            offset.xz().length() < berth && offset.y.abs() < 2.0 * BERTH
        };
        !is_beside(&cages.nearest(at), CAGE_BERTH) && !spared.iter().any(|it| is_beside(it, BERTH))
    };

    // Each lump is dropped onto those before it.
    let mut field = terrain.field.clone();
    for lump in 0..((boulder.volume() / CUBIC_METRES).ceil() as usize).min(MOST_LUMPS) {
        let aside =
            Vec2::from_angle(lump as f32 * GOLDEN_ANGLE) * (lump as f32).sqrt() * RADIUS * 0.7;
        let above = middle + vec3(aside.x, 0.0, aside.y);
        let floor = field.raycast(above, Vec3::NEG_Y, DROP);
        let floor = floor.filter(|floor| terrain.field.sees(middle, above) && is_free(floor.point));
        if let Some(floor) = floor {
            let edit = Edit::fill(floor.point + Vec3::Y * RADIUS / 3.0, RADIUS, material);
            field.apply(&edit);
            edits.write(Reshape(edit));
        }
    }
    commands.entity(crumble.boulder).despawn();
    Ok(())
}

fn commonest(materials: &[Material]) -> Material {
    let count = |kind: &Material| materials.iter().filter(|other| *other == kind).count();
    Material::ALL
        .into_iter()
        .max_by_key(count)
        .unwrap_or_default()
}
