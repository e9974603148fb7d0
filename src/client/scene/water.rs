//! Pools, waterfalls, lakes and the flood. Each is a plain shape, which the rock cuts to its shore.

use std::{array, f32::consts::TAU};

use bevy::{math::FloatOrd, mesh::MeshTag, prelude::*};
use underhush_cave::{
    CELL,
    water::{Cascade, Pool},
};

use underhush_land::Streamer;

use super::{
    Art, Eye, Staging, Warming,
    materials::{Billow, Mist, Rock, Torrent, Water},
    shown,
};
use crate::{
    protocol::{Audible, Sound},
    sim::{Cave, CaveState, Surface, Terrain},
};

/// The radius of each sleeve of a waterfall, as a share of the whole.
const SLEEVES: [f32; 3] = [0.45, 0.75, 1.0];
/// How many balls of foam stand round its foot.
const PLUMES: usize = 4;
const SPRAY_HEIGHTS: [f32; 3] = [0.15, 0.4, 0.7];
const SECONDS_BETWEEN_SURGES: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, make)
        .add_systems(OnEnter(CaveState::Ready), spawn)
        .add_systems(
            Update,
            (level_pools, mark_shores, level_flood, pour, stir).in_set(Staging::Details),
        );
}

#[derive(Resource)]
struct Look {
    water: Handle<Water>,
    torrent: Handle<Torrent>,
    spray: Handle<Mist>,
    foam: Handle<Billow>,
    plume: Handle<Mesh>,
    /// Of unit radius and height, about its middle.
    sleeve: Handle<Mesh>,
}

/// With its place among the cave's pools.
#[derive(Component)]
struct PoolSurface(usize);

#[derive(Component)]
struct FloodSurface;

#[derive(Component)]
struct Waterfall;

fn make(assets: Res<AssetServer>, mut commands: Commands) {
    commands.insert_resource(Look {
        water: assets.add(Water::default()),
        torrent: assets.add(Torrent {}),
        spray: assets.add(Mist::SPRAY),
        foam: assets.add(Billow::FOAM),
        plume: assets.add(Billow::ball()),
        sleeve: assets.add(Cylinder::new(1.0, 1.0).mesh().without_caps().into()),
    });
}

fn spawn(art: Res<Art>, look: Res<Look>, cave: Res<Cave>, mut commands: Commands) {
    let surface = || {
        (
            Mesh3d(art.sheet.clone()),
            MeshMaterial3d(look.water.clone()),
            DespawnOnExit(CaveState::Ready),
        )
    };
    commands.spawn((FloodSurface, surface()));
    for pool in 0..cave.waters.pools.len() {
        commands.spawn((PoolSurface(pool), surface()));
    }
    let springs = cave.pillars.iter().filter(|pillar| pillar.bears).count();
    for _ in 0..cave.waters.cascades.len() + springs {
        let mut fall = commands.spawn((
            Waterfall,
            Transform::default(),
            Visibility::default(),
            DespawnOnExit(CaveState::Ready),
        ));
        for _ in SLEEVES {
            fall.with_child((
                Mesh3d(look.sleeve.clone()),
                MeshMaterial3d(look.torrent.clone()),
            ));
        }
        for _ in 0..PLUMES {
            fall.with_child((
                Mesh3d(look.plume.clone()),
                MeshMaterial3d(look.foam.clone()),
                MeshTag(Billow::THICKEST / 3),
            ));
        }
        for _ in SPRAY_HEIGHTS {
            fall.with_child((
                Mesh3d(art.sheet.clone()),
                MeshMaterial3d(look.spray.clone()),
            ));
        }
    }
}

fn level_pools(
    terrain: Res<Terrain>,
    mut surfaces: Query<(&PoolSurface, &mut Transform, &mut Visibility)>,
) {
    for (surface, mut pose, mut visibility) in &mut surfaces {
        let pool @ Pool { min, max } = terrain.waters.pools[surface.0];
        let place = Transform::from_translation(min.midpoint(max).with_y(max.y));
        pose.set_if_neq(place.with_scale((max - min).with_y(1.0)));
        visibility.set_if_neq(shown(!pool.is_dry() && max.y > terrain.waters.table));
    }
}

fn mark_shores(art: Res<Art>, terrain: Res<Terrain>, mut rocks: ResMut<Assets<Rock>>) {
    let mut pools = terrain.waters.pools.clone();
    pools.retain(|pool| !pool.is_dry());
    pools.sort_by_key(|pool| FloatOrd(-(pool.max - pool.min).xz().element_product()));
    let mut corners = pools.iter().flat_map(|pool| [pool.min, pool.max]);
    let pools = array::from_fn(|_| corners.next().map_or(Vec4::ZERO, |at| at.extend(1.0)));
    // A change has every chunk prepared again.
    if let Some(mut rock) = rocks.get_mut(&art.rock).filter(|rock| rock.pools != pools) {
        rock.pools = pools;
    }
}

fn level_flood(
    terrain: Res<Terrain>,
    warming: Option<Res<Warming>>,
    land: Option<Res<Surface>>,
    eye: Single<&Transform, (With<Eye>, Without<FloodSurface>)>,
    surface: Single<(&mut Transform, &mut Visibility), With<FloodSurface>>,
) {
    let (mut pose, mut visibility) = surface.into_inner();
    let (table, cave) = (terrain.waters.table, terrain.field.size().as_vec3() * CELL);
    // The lakes are one sheet, which goes where the eye does.
    let (middle, size) = match land {
        Some(_) => (eye.translation, Vec3::splat(2.0 * Streamer::VIEW)),
        None => (cave / 2.0, cave),
    };
    let level = if table.is_finite() {
        table
    } else {
        eye.translation.y - 2.0
    };
    *pose = Transform::from_translation(middle.with_y(level)).with_scale(size.with_y(1.0));
    visibility.set_if_neq(shown(table.is_finite() || warming.is_some()));
}

fn pour(
    terrain: Res<Terrain>,
    mut falls: Query<(&Children, &mut Visibility), With<Waterfall>>,
    mut parts: Query<&mut Transform>,
) -> Result {
    let mut running = terrain.waters.running();
    for (children, mut visibility) in &mut falls {
        let cascade = running.next();
        visibility.set_if_neq(shown(cascade.is_some()));
        for (&part, pose) in children
            .into_iter()
            .zip(cascade.into_iter().flat_map(shape))
        {
            parts.get_mut(part)?.set_if_neq(pose);
        }
    }
    Ok(())
}

/// Its sleeves, its plumes, and then its spray.
fn shape(
    Cascade {
        foot,
        height,
        radius,
    }: Cascade,
) -> impl Iterator<Item = Transform> {
    let part = |up: f32, across: f32, tall: f32| {
        Transform::from_translation(foot + Vec3::Y * up).with_scale(vec3(across, tall, across))
    };
    let sleeves = SLEEVES.map(|share| part(height / 2.0 + 0.25, radius * share, height + 0.5));
    let plumes: [_; PLUMES] = array::from_fn(|nth| {
        let turn = nth as f32 / PLUMES as f32;
        let aside = Quat::from_rotation_y(turn * TAU) * Vec3::X * radius * 0.8;
        let tall = 0.5 + 0.4 * turn;
        let plume = part(0.6 * tall, radius + 0.4, tall);
        plume.with_translation(plume.translation + aside)
    });
    let spray = SPRAY_HEIGHTS.map(|up| part(up, 2.0 * radius + 3.0 * (1.0 - up), 1.0));
    sleeves.into_iter().chain(plumes).chain(spray)
}

fn stir(
    time: Res<Time>,
    look: Res<Look>,
    terrain: Res<Terrain>,
    eye: Single<&Transform, With<Eye>>,
    mut audible: MessageReader<Audible>,
    mut waters: ResMut<Assets<Water>>,
) {
    let now = time.elapsed_secs_wrapped();
    let surges = now % SECONDS_BETWEEN_SURGES < time.delta_secs();
    let gap = |foot: &Vec3| foot.distance(eye.translation);
    let feet = terrain.waters.running().map(|cascade| cascade.foot);
    let surge = feet
        .min_by(|a, b| gap(a).total_cmp(&gap(b)))
        .filter(|_| surges);
    let splashes = audible.read().filter(|noise| {
        use Sound::*;
        matches!(noise.sound, Wade(_) | Stroke | Splash | Plop | Surface)
    });
    for at in splashes.map(|noise| noise.at).chain(surge) {
        if let Some(mut water) = waters.get_mut(&look.water) {
            water.stirs.rotate_right(1);
            water.stirs[0] = at.extend(now);
        }
    }
}
