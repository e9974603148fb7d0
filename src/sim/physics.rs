//! Loose things are rapier bodies, and the rock has colliders only where one is near.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use underhush_cave::{
    CELL,
    mesh::{self, tile_of},
};

use super::{CaveState, Terrain, TerrainChanged, Tick};
use crate::protocol::TICK_HZ;

/// A triangle belongs to the tile of one corner, so it can stick out of it by a cell.
const MARGIN: f32 = CELL + 0.3;
const ROCK: Group = Group::GROUP_1;
const LOOSE: Group = Group::GROUP_2;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(TimestepMode::Fixed {
        dt: TICK_HZ.recip() as f32,
        substeps: 1,
    })
    .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
    .init_resource::<Tiles>()
    .configure_sets(
        FixedUpdate,
        (
            PhysicsSet::SyncBackend,
            PhysicsSet::StepSimulation,
            PhysicsSet::Writeback,
        )
            .in_set(Tick::Bodies)
            .run_if(any_with_component::<LastInAir>),
    )
    .add_systems(
        FixedUpdate,
        (
            (drop_changed_tiles, cover_bodies)
                .chain()
                .before(PhysicsSet::SyncBackend),
            unbury.after(PhysicsSet::Writeback),
        )
            .in_set(Tick::Bodies),
    )
    .add_systems(OnExit(CaveState::Ready), |mut tiles: ResMut<Tiles>| {
        tiles.clear()
    });
}

/// A small thing that tumbles on the rock. It must start in air.
///
/// Loose things pass through each other, so one player's debris never moves a shared stone.
pub fn loose_body(shape: Collider, at: Vec3, velocity: Velocity) -> impl Bundle {
    (
        RigidBody::Dynamic,
        shape,
        velocity,
        LastInAir(at),
        Ccd::enabled(),
        CollisionGroups::new(LOOSE, ROCK),
        Friction::coefficient(0.9),
        Restitution::coefficient(0.3),
        Damping {
            linear_damping: 0.2,
            angular_damping: 4.0,
        },
    )
}

/// Makes a thing a [`loose_body`] where it is, at rest.
pub(super) fn let_loose(thing: &mut EntityWorldMut, shape: Collider) {
    let at = thing.get::<Transform>().copied().unwrap_or_default();
    thing.insert(loose_body(shape, at.translation, Velocity::zero()));
}

/// What to remove to stop something from being a [`loose_body`].
pub(super) type Loose = (RigidBody, Collider, Velocity, LastInAir);

/// On a loose thing that is not small, how far it reaches from its middle.
#[derive(Component)]
pub(super) struct Girth(pub f32);

#[derive(Component)]
pub(super) struct LastInAir(Vec3);

/// The tiles that have been built, each with its collider unless it holds no surface.
#[derive(Resource, Default, Deref, DerefMut)]
struct Tiles(BTreeMap<[i32; 3], Option<Entity>>);

impl Tiles {
    fn discard(&mut self, commands: &mut Commands, unwanted: impl Fn(&[i32; 3]) -> bool) {
        for (_, collider) in self.extract_if(.., |tile, _| unwanted(tile)) {
            if let Some(collider) = collider {
                commands.entity(collider).despawn();
            }
        }
    }
}

fn tiles_between(min: Vec3, max: Vec3) -> impl Iterator<Item = [i32; 3]> {
    let (min, max) = (tile_of(min), tile_of(max));
    (min.x..=max.x).flat_map(move |x| {
        (min.y..=max.y).flat_map(move |y| (min.z..=max.z).map(move |z| [x, y, z]))
    })
}

fn drop_changed_tiles(
    mut changes: MessageReader<TerrainChanged>,
    mut tiles: ResMut<Tiles>,
    mut commands: Commands,
) {
    for change in changes.read() {
        let (min, max) = (change.min.as_vec3() * CELL, change.max.as_vec3() * CELL);
        let stale: BTreeSet<_> = tiles_between(min - MARGIN, max + MARGIN).collect();
        tiles.discard(&mut commands, |tile| stale.contains(tile));
    }
}

// Built here and not on a worker, so that no body ever waits for its floor.
fn cover_bodies(
    time: Res<Time>,
    terrain: Res<Terrain>,
    bodies: Query<(&Transform, &Velocity, Option<&Girth>), With<LastInAir>>,
    mut tiles: ResMut<Tiles>,
    mut commands: Commands,
) {
    let needed: BTreeSet<_> = bodies
        .iter()
        .flat_map(|(body, velocity, girth)| {
            let reach = MARGIN
                + girth.map_or(0.0, |girth| girth.0)
                + velocity.linear.length() * time.delta_secs();
            tiles_between(body.translation - reach, body.translation + reach)
        })
        .collect();
    tiles.discard(&mut commands, |tile| !needed.contains(tile));

    for tile in needed {
        tiles.entry(tile).or_insert_with(|| {
            let collider = collider_of(mesh::tile(&terrain.field, tile.into()))?;
            let rock = (
                collider,
                Transform::IDENTITY,
                CollisionGroups::new(ROCK, LOOSE),
                DespawnOnExit(CaveState::Ready),
            );
            Some(commands.spawn(rock).id())
        });
    }
}

/// `None` for a tile with no triangles, which rapier refuses.
fn collider_of(triangles: Vec<[Vec3; 3]>) -> Option<Collider> {
    let corners = triangles.into_flattened();
    let triangles = (0..corners.len() as u32)
        .step_by(3)
        .map(|first| [first, first + 1, first + 2])
        .collect();
    Collider::trimesh(corners, triangles).ok()
}

// Colliders are only a skin, so a body that clay is placed over has to be lifted out.
// A door has none at all.
fn unbury(
    terrain: Res<Terrain>,
    mut bodies: Query<(&mut Transform, &mut Velocity, &mut LastInAir)>,
) {
    const NUDGE: f32 = 0.1;

    for (mut body, mut velocity, mut last) in &mut bodies {
        let is_stopped = terrain
            .doors
            .iter()
            .any(|door| door.distance(last.0) > 0.0 && door.parts(last.0, body.translation));
        if !is_stopped && !terrain.field.is_rock(body.translation) {
            last.0 = body.translation;
            continue;
        }
        if terrain.field.is_rock(last.0) {
            let out = terrain.field.normal(last.0);
            last.0 += out * NUDGE;
        }
        body.translation = last.0;
        *velocity = Velocity::zero();
    }
}
