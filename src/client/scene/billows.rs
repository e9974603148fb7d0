//! Dust billows from whatever breaks rock, and settles.

use bevy::{mesh::MeshTag, prelude::*};
use rand::RngExt;

use super::{Eye, Staging, Warming, materials::Billow};
use crate::{
    protocol::{Audible, Ground, Sound},
    sim::{CaveState, Terrain},
};

/// They lie over one another, and each is shaded in full.
const MOST: usize = 24;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, make).add_systems(
        Update,
        (raise, settle, warm.run_if(resource_exists::<Warming>)).in_set(Staging::Details),
    );
}

#[derive(Resource)]
struct Look(Handle<Mesh>, Handle<Billow>);

#[derive(Component)]
struct Puff {
    /// When it has spread in full.
    radius: f32,
    velocity: Vec3,
    life: Timer,
}

impl Look {
    fn puff(&self, at: Vec3, radius: f32, velocity: Vec3) -> impl Bundle + use<> {
        (
            Puff {
                radius,
                velocity,
                life: Timer::from_seconds(1.0 + 2.5 * radius, TimerMode::Once),
            },
            Mesh3d(self.0.clone()),
            MeshMaterial3d(self.1.clone()),
            MeshTag(0),
            Transform::from_translation(at),
            DespawnOnExit(CaveState::Ready),
        )
    }
}

fn make(assets: Res<AssetServer>, mut commands: Commands) {
    commands.insert_resource(Look(assets.add(Billow::ball()), assets.add(Billow::DUST)));
}

fn raise(
    look: Res<Look>,
    terrain: Res<Terrain>,
    puffs: Query<(), With<Puff>>,
    mut audible: MessageReader<Audible>,
    mut commands: Commands,
) {
    let raised = audible.read().flat_map(|noise| {
        let (count, radius) = match noise.sound {
            Sound::Pick(Ground::Rock(_)) | Sound::Bolt => (1, 0.4),
            Sound::ListenerCrack | Sound::ListenerBurrow | Sound::PillarGroan => (2, 0.8),
            Sound::RockCrash => (5, 1.4),
            Sound::Blast | Sound::RoofFall => (10, 2.2),
            _ => (0, 0.0),
        };
        std::iter::repeat_n((noise.at, radius), count)
    });
    let mut random = rand::rng();
    for (at, radius) in raised.take(MOST.saturating_sub(puffs.count())) {
        let away = terrain.field.normal(at) + Sphere::new(1.3).sample_interior(&mut random);
        let radius = radius * random.random_range(0.7..1.2);
        commands.spawn(look.puff(at, radius, away * radius * 1.6));
    }
}

fn settle(
    time: Res<Time>,
    mut puffs: Query<(Entity, &mut Puff, &mut Transform, &mut MeshTag)>,
    mut commands: Commands,
) {
    const SINKING: Vec3 = vec3(0.0, -0.12, 0.0);

    for (entity, mut puff, mut pose, mut thickness) in &mut puffs {
        if puff.life.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
        let age = puff.life.fraction();
        puff.velocity.smooth_nudge(&SINKING, 1.6, time.delta_secs());
        pose.translation += puff.velocity * time.delta_secs();
        pose.scale = Vec3::splat(puff.radius * 0.3.lerp(1.0, age.powf(0.35)));
        thickness.0 = ((1.0 - age).powi(2) * Billow::THICKEST as f32) as u32;
    }
}

/// The first stroke of the pick is no moment for a shader to compile.
fn warm(
    look: Res<Look>,
    eye: Single<&Transform, With<Eye>>,
    puffs: Query<(), With<Puff>>,
    mut commands: Commands,
) {
    if puffs.is_empty() {
        commands.spawn(look.puff(**eye * Vec3::NEG_Z, 0.01, Vec3::ZERO));
    }
}
