//! Dust hangs in the beam.

use bevy::{
    light::{NotShadowCaster, NotShadowReceiver},
    prelude::*,
};

use super::{Art, Eye, Staging, materials::Prop};

const MOTES: usize = 140;
/// The side of the cube of air that follows the eye. Motes that leave it come in opposite.
const SPAN: f32 = 5.0;
const RADIUS: f32 = 0.0028;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            spawn.run_if(resource_added::<Art>),
            drift.in_set(Staging::Details),
        ),
    );
}

#[derive(Component)]
struct Mote {
    velocity: Vec3,
}

fn spawn(art: Res<Art>, mut props: ResMut<Assets<Prop>>, mut commands: Commands) {
    // If they hid what is behind them, they would be specks of soot against anything pale.
    let pale = props.add(Prop {
        gain: 4.0,
        alpha_mode: AlphaMode::Add,
        ..default()
    });
    let mut random = rand::rng();
    for _ in 0..MOTES {
        commands.spawn((
            Mote {
                velocity: Sphere::new(0.05).sample_interior(&mut random) + vec3(0.02, -0.015, 0.0),
            },
            Mesh3d(art.chips[0].clone()),
            MeshMaterial3d(pale.clone()),
            Transform::from_translation(Cuboid::from_length(SPAN).sample_interior(&mut random)),
            NotShadowCaster,
            NotShadowReceiver,
        ));
    }
}

fn drift(
    time: Res<Time>,
    eye: Single<&Transform, (With<Eye>, Without<Mote>)>,
    mut motes: Query<(&Mote, &mut Transform)>,
) {
    let half = SPAN / 2.0;
    for (mote, mut transform) in &mut motes {
        let moved = transform.translation + mote.velocity * time.delta_secs() - eye.translation;
        let offset = (moved + half).rem_euclid(Vec3::splat(SPAN)) - half;
        transform.translation = eye.translation + offset;
        // They dwindle toward the edge, so that none is seen to arrive, and toward the eye.
        let metres = offset.length();
        transform.scale = Vec3::splat(RADIUS * (half - metres).min(metres).clamp(0.01, 1.0));
    }
}
