//! Fog lies in some rooms, and fireflies gather in others.

use bevy::{light::NotShadowCaster, prelude::*};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_cave::ruins::{Bounds, GatheringKind};

use super::Within;
use crate::{
    client::scene::{Art, Staging},
    sim::{Cave, CaveState},
};

const SHEETS: u8 = 6;
/// The top sheet stays below a crouching eye, since none is drawn from beneath.
const DEEPEST: f32 = 0.9;
const SWARM: usize = 36;
const FIREFLY_RADIUS: f32 = 0.02;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), spawn)
        .add_systems(Update, wander.in_set(Staging::Details));
}

#[derive(Component)]
struct Firefly {
    /// How far it strays from the middle of its swarm.
    range: Vec3,
    /// In radians, and radians a second, along each axis.
    phase: Vec3,
    rate: Vec3,
}

fn spawn(art: Res<Art>, cave: Res<Cave>, mut commands: Commands) {
    let mut random = Pcg32::seed_from_u64(0);
    for gathering in cave
        .ruin()
        .iter()
        .flat_map(|ruin| &ruin.furnishing.gatherings)
    {
        let Bounds { min, max } = gathering.bounds;
        let size = max - min;
        let mut parent = commands.spawn((
            Within(vec![Some(gathering.space)]),
            Transform::from_translation(min.midpoint(max)),
            DespawnOnExit(CaveState::Ready),
        ));
        match gathering.kind {
            GatheringKind::Fog => {
                for layer in 1..=SHEETS {
                    let height = size.y.min(DEEPEST) * f32::from(layer) / f32::from(SHEETS);
                    let pose = Transform::from_xyz(0.0, height - size.y / 2.0, 0.0);
                    parent.with_child((
                        Mesh3d(art.sheet.clone()),
                        MeshMaterial3d(art.fog.clone()),
                        pose.with_scale(size.with_y(1.0)),
                    ));
                }
            }
            GatheringKind::Fireflies => {
                for _ in 0..SWARM {
                    parent.with_child(firefly(size / 2.0, &art, &mut random));
                }
                parent.with_child(PointLight {
                    color: Color::linear_rgb(0.5, 1.0, 0.3),
                    intensity: 25_000.0,
                    range: 6.0,
                    ..default()
                });
            }
        }
    }
}

fn firefly(range: Vec3, art: &Art, random: &mut Pcg32) -> impl Bundle + use<> {
    let mut draw = |least, most| Vec3::from([(); 3].map(|()| random.random_range(least..most)));
    (
        Firefly {
            range: range * draw(0.3, 1.0),
            phase: draw(0.0, 100.0),
            rate: draw(0.08, 0.3),
        },
        Mesh3d(art.chips[0].clone()),
        MeshMaterial3d(art.firefly.clone()),
        NotShadowCaster,
    )
}

fn wander(time: Res<Time>, mut swarms: Query<(&Firefly, &mut Transform, &InheritedVisibility)>) {
    for (firefly, mut pose, _) in swarms.iter_mut().filter(|(.., shown)| shown.get()) {
        let angles = firefly.phase + firefly.rate * time.elapsed_secs();
        pose.translation =
            firefly.range * angles.map(f32::sin) + (9.0 * angles).map(f32::sin) * 0.06;
        let blink = (7.0 * angles.x).sin().max(0.0).sqrt();
        pose.scale = Vec3::splat(FIREFLY_RADIUS * (0.25 + blink));
    }
}
