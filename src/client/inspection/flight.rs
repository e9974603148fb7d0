//! The free camera, which flies through rock while the player stands still.

use bevy::{input::common_conditions::input_just_pressed, math::FloatOrd, prelude::*};

use super::Keys;
use crate::{
    client::{
        Aim,
        input::{Control, Held},
        scene::{Eye, Staging},
    },
    protocol::{Gaze, Listener},
    sim::{Cave, CaveState, Quarry, Terrain},
};

/// For the spawn, the exit, the Listener and its target. With `--debug` they pick no tool.
pub(in crate::client) const CAMERA_KEYS: [KeyCode; 4] = [
    KeyCode::Digit1,
    KeyCode::Digit2,
    KeyCode::Digit3,
    KeyCode::Digit4,
];

/// In metres a second, and when running.
const SPEEDS: [f32; 2] = [6.0, 24.0];
const STAND_OFF: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(CaveState::Ready), |mut commands: Commands| {
        commands.remove_resource::<Flying>();
    })
    .add_systems(
        Update,
        (
            (take_off.run_if(input_just_pressed(KeyCode::KeyU)), visit).in_set(Keys),
            fly.after(Staging::Eye).before(Staging::Details),
        ),
    );
}

/// Where the camera is, while it is free.
#[derive(Resource)]
pub(in crate::client) struct Flying(Vec3);

fn take_off(
    flying: Option<Res<Flying>>,
    eye: Single<&Transform, With<Eye>>,
    mut commands: Commands,
) {
    match flying {
        Some(_) => commands.remove_resource::<Flying>(),
        None => commands.insert_resource(Flying(eye.translation)),
    }
}

fn visit(
    keys: Res<ButtonInput<KeyCode>>,
    cave: If<Res<Cave>>,
    terrain: If<Res<Terrain>>,
    listener: Query<(&Transform, Option<&Quarry>), With<Listener>>,
    mut aim: ResMut<Aim>,
    mut commands: Commands,
) {
    let listener = listener.single().ok();
    let floor = match CAMERA_KEYS.iter().position(|&key| keys.just_pressed(key)) {
        Some(0) => Some(cave.lift),
        Some(1) => cave.lifts().last().map(|lift| lift.floor),
        Some(2) => listener.map(|(body, _)| body.translation),
        Some(_) => listener.and_then(|(_, quarry)| **quarry?),
        None => None,
    };
    let Some(subject) = floor.map(|floor| floor + Vec3::Y * 1.4) else {
        return;
    };
    let round = (0..12_u8).map(|hour| {
        let way = Quat::from_rotation_y(0.52 * f32::from(hour)) * vec3(0.0, 0.2, 1.0) * STAND_OFF;
        way * terrain.field.sweep(subject, subject + way, 0.3)
    });
    let back = round
        .max_by_key(|way| FloatOrd(way.length()))
        .unwrap_or_default();
    **aim = Gaze::along(-back);
    commands.insert_resource(Flying(subject + back));
}

fn fly(
    time: Res<Time<Real>>,
    aim: Res<Aim>,
    held: Held,
    mut flying: If<ResMut<Flying>>,
    mut eye: Single<&mut Transform, With<Eye>>,
) {
    let (walk, Flying(at)) = (held.walk(), &mut **flying);
    let rise = f32::from(held.is(Control::Jump)) - f32::from(held.is(Control::Creep));
    let way = aim.rotation() * vec3(walk.x, 0.0, -walk.y) + Vec3::Y * rise;
    *at += way * SPEEDS[usize::from(held.is(Control::Run))] * time.delta_secs();
    **eye = Transform::from_translation(*at).with_rotation(aim.rotation());
}
