//! Chips fly from whatever breaks rock. They are each client's own, and never replicated.

use bevy::{light::NotShadowCaster, prelude::*};
use bevy_rapier3d::prelude::{Collider, Velocity};
use rand::{RngExt, seq::IndexedRandom};

use super::{Art, Staging};
use crate::{
    protocol::{Audible, Ground, Sound},
    sim::{CaveState, Terrain, loose_body},
};

const LIFE_SECONDS: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (scatter, crumble).in_set(Staging::Details));
}

#[derive(Component)]
struct Chip {
    radius: f32,
    life: Timer,
}

fn scatter(
    art: Res<Art>,
    terrain: Res<Terrain>,
    mut audible: MessageReader<Audible>,
    mut commands: Commands,
) {
    let mut random = rand::rng();
    for stroke in audible.read() {
        let (chips, violence) = match stroke.sound {
            Sound::Pick(Ground::Rock(_)) | Sound::Bolt => (7, 1.0),
            Sound::ListenerCrack | Sound::ListenerBurrow => (6, 1.6),
            Sound::RockCrack => (10, 1.0),
            Sound::RockCrash => (14, 2.5),
            Sound::Blast | Sound::RoofFall => (30, 4.0),
            Sound::PillarGroan => (9, 0.6),
            _ => continue,
        };
        let away = terrain.field.normal(stroke.at);
        for mesh in art
            .chips
            .choose_iter(&mut rand::rng())
            .into_iter()
            .flatten()
            .take(chips)
        {
            let radius = 0.018 + 0.06 * violence * random.random::<f32>().powi(3);
            let spread = Sphere::new(1.0).sample_interior(&mut random);
            let velocity = Velocity {
                linear: away * 1.4 + spread * 2.0 * violence + Vec3::Y,
                angular: spread.zxy() * 25.0,
            };
            commands.spawn((
                Chip {
                    radius,
                    life: Timer::from_seconds(
                        LIFE_SECONDS * random.random_range(0.6..1.0),
                        TimerMode::Once,
                    ),
                },
                Transform::from_translation(stroke.at),
                Visibility::default(),
                loose_body(Collider::ball(radius * 0.7), stroke.at, velocity),
                DespawnOnExit(CaveState::Ready),
                children![(
                    Mesh3d(mesh.clone()),
                    MeshMaterial3d(art.plain.clone()),
                    Transform::from_scale(Vec3::splat(radius)),
                    NotShadowCaster,
                )],
            ));
        }
    }
}

/// Lets something larger fall and crumble as a chip does. Its model goes under the entity given back.
pub(super) fn drop(shape: Collider, at: Vec3, commands: &mut Commands) -> Entity {
    let tumble = Velocity::angular(Sphere::new(2.0).sample_boundary(&mut rand::rng()));
    let body = commands.spawn((
        Chip {
            radius: 1.0,
            life: Timer::from_seconds(LIFE_SECONDS, TimerMode::Once),
        },
        Transform::from_translation(at),
        Visibility::default(),
        loose_body(shape, at, tumble),
        DespawnOnExit(CaveState::Ready),
    ));
    let holder = (
        ChildOf(body.id()),
        Transform::default(),
        Visibility::default(),
    );
    commands.spawn(holder).id()
}

fn crumble(
    time: Res<Time>,
    mut chips: Query<(Entity, &mut Chip, &Children)>,
    mut meshes: Query<&mut Transform>,
    mut commands: Commands,
) -> Result {
    for (entity, mut chip, children) in &mut chips {
        if chip.life.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
        meshes.get_mut(children[0])?.scale =
            Vec3::splat(chip.radius * chip.life.remaining_secs().min(1.0));
    }
    Ok(())
}
