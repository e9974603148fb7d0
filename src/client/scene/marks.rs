//! What the crew has left on the rock: chalk arrows, spent bolts and ropes.

use std::f32::consts::PI;

use bevy::{light::NotShadowCaster, prelude::*};
use rand::RngExt;
use underhush_art::{Model, props};
use underhush_cave::Field;

use super::{Art, Staging, art::prop_mesh, gear::Gear};
use crate::{
    protocol::{Hung, Mark},
    sim::Terrain,
};

/// The three strokes of an arrow, on the wall.
const ARROW: [(Vec2, Vec2); 3] = [
    (vec2(0.0, -0.24), vec2(0.0, 0.24)),
    (vec2(-0.14, 0.07), vec2(0.0, 0.24)),
    (vec2(0.14, 0.07), vec2(0.0, 0.24)),
];
const DABS_IN_A_STROKE: u8 = 40;
/// Chalk stands this far off the rock, whose mesh is not quite its field.
const CLEARANCE: f32 = 0.025;
const WHITE: [f32; 4] = [0.85, 0.85, 0.8, 1.0];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (show_marks, show_ropes).in_set(Staging::Details));
}

fn show_marks(
    art: Res<Art>,
    terrain: Res<Terrain>,
    marks: Query<(Entity, &Mark, &Transform), Without<Visibility>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    for (entity, mark, place) in &marks {
        let mut entity = commands.entity(entity);
        entity.insert(Visibility::default());
        match mark {
            Mark::Bolt => {
                entity.with_child((art.prop(Gear::Bolt), Transform::from_xyz(0.0, 0.0, -0.05)))
            }
            Mark::Chalk => entity.with_child((
                Mesh3d(meshes.add(prop_mesh(arrow(place, &terrain.field)))),
                MeshMaterial3d(art.plain.clone()),
                NotShadowCaster,
            )),
        };
    }
}

/// Dabs of chalk, each laid on the rock where it lies.
fn arrow(place: &Transform, field: &Field) -> Model {
    const HAND: f32 = 0.3;

    let (mut model, mut random) = (Model::default(), rand::rng());
    for ((from, to), dab) in ARROW
        .into_iter()
        .flat_map(|stroke| (0..=DABS_IN_A_STROKE).map(move |dab| (stroke, dab)))
    {
        let at = from.lerp(to, f32::from(dab) / f32::from(DABS_IN_A_STROKE))
            + Circle::new(0.006).sample_interior(&mut random);
        let rock = field.raycast(*place * at.extend(HAND), *place.forward(), 2.0 * HAND);
        let height = rock.map_or(0.0, |rock| HAND - rock.distance) + CLEARANCE;
        let corner =
            Vec2::from_angle(random.random_range(0.0..PI)) * random.random_range(0.008..0.018);
        let first = model.positions.len() as u32;
        for offset in [corner, corner.perp(), -corner, -corner.perp()] {
            model.positions.push((at + offset).extend(height).into());
            model.normals.push(Vec3::Z.into());
            model.colors.push(WHITE);
        }
        model
            .indices
            .extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
    }
    model
}

fn show_ropes(
    art: Res<Art>,
    terrain: Res<Terrain>,
    ropes: Query<(Entity, &Hung), Without<Visibility>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    for (entity, rope) in &ropes {
        let inward = -terrain.field.normal(rope.top);
        let anchor = terrain
            .field
            .raycast(rope.top, inward, 1.0)
            .map_or(0.0, |rock| rock.distance);
        let length = |metres: f32, meshes: &mut Assets<Mesh>| {
            (
                Mesh3d(meshes.add(prop_mesh(props::rope(metres)))),
                MeshMaterial3d(art.plain.clone()),
            )
        };
        commands.entity(entity).insert((
            Transform::from_translation(rope.top),
            Visibility::default(),
            children![
                length(rope.length, &mut meshes),
                (
                    length(anchor, &mut meshes),
                    Transform::from_rotation(Quat::from_rotation_arc(Vec3::NEG_Y, inward))
                ),
                (
                    art.prop(Gear::Piton),
                    Transform::from_translation(inward * anchor).looking_to(inward, Vec3::Y)
                ),
            ],
        ));
    }
}
