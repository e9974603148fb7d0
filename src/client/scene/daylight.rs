//! A thin, cold light comes down the lift's shaft. It marks the way home from across the hall.

use bevy::{
    light::{NotShadowCaster, NotShadowReceiver},
    prelude::*,
};

use super::materials::Shaft;
use crate::sim::{Cave, CaveState, Surface};

const COLD: Color = Color::srgb(0.6, 0.78, 1.0);
/// Inside the shaft's wall, so that no edge of it is seen against the rock.
const RADIUS: f32 = 2.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(CaveState::Ready),
        spawn.run_if(not(resource_exists::<Surface>)),
    );
}

fn spawn(cave: Res<Cave>, assets: Res<AssetServer>, mut commands: Commands) {
    let height = cave.lift_top - cave.lift.y;
    let column = Cylinder::new(RADIUS, height).mesh().without_caps().build();
    let light = SpotLight {
        color: COLD,
        intensity: 9_000.0 * height * height,
        range: 2.0 * height,
        inner_angle: 0.6 * RADIUS / height,
        outer_angle: 1.6 * RADIUS / height,
        ..default()
    };
    let from_the_top = Transform::from_xyz(0.0, height / 2.0, 0.0).looking_to(Dir3::NEG_Y, Dir3::X);
    commands.spawn((
        Mesh3d(assets.add(column)),
        MeshMaterial3d(assets.add(Shaft {
            foot: cave.lift.extend(height),
        })),
        Transform::from_translation(cave.lift + Vec3::Y * height / 2.0),
        (NotShadowCaster, NotShadowReceiver),
        DespawnOnExit(CaveState::Ready),
        children![(light, from_the_top)],
    ));
}
