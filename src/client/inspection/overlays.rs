//! F4 draws the chunks that have a surface, and F5 the floor that creatures and bots can walk.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use underhush_cave::{CELL, CHUNK};

use super::{Keys, toggle};
use crate::{
    client::{
        scene::{Eye, Staging},
        theme,
    },
    protocol::Listener,
    sim::{Quarry, Terrain},
};

/// In chunks, and in metres of walking.
const CHUNKS_AROUND: i32 = 1;
const FLOOR_AROUND: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (
                toggle::<Chunks>.run_if(input_just_pressed(KeyCode::F4)),
                toggle::<Floors>.run_if(input_just_pressed(KeyCode::F5)),
            )
                .in_set(Keys),
            (
                draw_chunks.run_if(resource_exists::<Chunks>),
                draw_floors.run_if(resource_exists::<Floors>),
            )
                .in_set(Staging::Details),
        ),
    );
}

#[derive(Resource, Default)]
struct Chunks;

#[derive(Resource, Default)]
struct Floors;

fn draw_chunks(terrain: Res<Terrain>, eye: Single<&Transform, With<Eye>>, mut gizmos: Gizmos) {
    let side = CHUNK as f32 * CELL;
    let own = (eye.translation / side).floor().as_ivec3();
    let near = underhush_cave::points(own - CHUNKS_AROUND, own + CHUNKS_AROUND);
    for chunk in near.filter(|&chunk| terrain.field.uniform(chunk).is_none()) {
        let cube = Transform::from_translation((chunk.as_vec3() + 0.5) * side)
            .with_scale(Vec3::splat(side));
        gizmos.cube(
            cube,
            if chunk == own {
                theme::EMBER
            } else {
                theme::ICE
            },
        );
    }
}

/// The shortest way from the eye to each place, and the Listener's own to where it is going.
fn draw_floors(
    terrain: Res<Terrain>,
    eye: Single<&Transform, With<Eye>>,
    listener: Query<(&Transform, &Quarry), With<Listener>>,
    mut gizmos: Gizmos,
) {
    const LIFTED: Vec3 = vec3(0.0, 0.12, 0.0);

    let navigation = &terrain.navigation;
    navigation.spread(eye.translation, &mut |place, from, walked| {
        if walked > 0.0 {
            let color = Color::hsl(190.0 - 9.0 * walked, 0.8, 0.5);
            gizmos.line(from + LIFTED, place + LIFTED, color);
        }
        (walked < FLOOR_AROUND).then(|| walked + place.distance(from))
    });
    for (body, quarry) in &listener {
        if let Some(route) = quarry.and_then(|to| navigation.route(body.translation, to)) {
            gizmos.linestrip(
                route.points().iter().map(|point| point + LIFTED),
                theme::BLOOD,
            );
        }
    }
}
