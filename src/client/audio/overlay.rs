//! With `--debug`, F3 draws the ear's rays, each sound's virtual sources, and the room's figures.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use underhush_acoustics::{ArrivalKind, BAND_HZ, SPEED_OF_SOUND};

use super::{Emitter, Hearing};
use crate::client::{
    Options,
    scene::Eye,
    theme::{self, Layer, Theme, unit},
};

/// Drawing every ray would hide the cave.
const ONE_RAY_IN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            toggle.run_if(input_just_pressed(KeyCode::F3)),
            (draw, describe)
                .run_if(resource_exists::<Hearing>.and_then(any_with_component::<Readout>)),
        )
            .run_if(|options: Res<Options>| options.debug),
    );
}

#[derive(Component)]
struct Readout;

fn toggle(theme: Res<Theme>, shown: Option<Single<Entity, With<Readout>>>, mut commands: Commands) {
    match shown {
        Some(readout) => commands.entity(*readout).despawn(),
        None => {
            let corner = Node {
                position_type: PositionType::Absolute,
                top: unit(14),
                left: unit(4),
                ..default()
            };
            commands.spawn((Readout, theme.small("", theme::ICE), Layer::Hud.z(), corner));
        }
    }
}

fn draw(
    ear: Res<Hearing>,
    eye: Single<&Transform, With<Eye>>,
    emitters: Query<&GlobalTransform, With<Emitter>>,
    mut gizmos: Gizmos,
) {
    for (from, to, bounce) in ear.rays().step_by(ONE_RAY_IN) {
        let fading = 0.25 * 0.5_f32.powi(bounce.into());
        gizmos.line(
            from,
            to,
            Color::hsla(200.0 + 45.0 * f32::from(bounce), 0.8, 0.6, fading),
        );
    }
    for place in &emitters {
        for arrival in ear.hear(place.translation()).arrivals() {
            let color = match arrival.kind {
                ArrivalKind::Direct => Color::WHITE,
                ArrivalKind::Bent => theme::EMBER,
                ArrivalKind::Through => theme::BLOOD,
                ArrivalKind::Reflected => theme::ICE,
            };
            // Most virtual sources lie behind rock, so each is drawn on a small sphere round the ear.
            let nearness = 0.5 + 0.004 * arrival.delay * SPEED_OF_SOUND;
            let radius = 0.05 * arrival.gains[0].cbrt().min(0.6);
            gizmos
                .sphere(
                    eye.translation + arrival.direction * nearness,
                    radius,
                    color,
                )
                .resolution(12);
        }
    }
}

fn describe(
    ear: Res<Hearing>,
    emitters: Query<(), With<Emitter>>,
    mut readout: Single<&mut Text, With<Readout>>,
) {
    let room = ear.room();
    let bands = BAND_HZ
        .iter()
        .zip(room.rt60)
        .map(|(hz, seconds)| format!("{seconds:.2} s at {hz} Hz"));
    readout.0 = format!(
        "RT60 {}\nvolume {:.0} m³, mean free path {:.1} m, ceiling {:.1} m, openness {:.2}\n\
         {} sounds. White is direct, amber bent, red through rock, blue reflected.",
        bands.collect::<Vec<_>>().join(", "),
        room.volume,
        room.mean_free_path,
        room.ceiling,
        room.openness,
        emitters.count(),
    );
}
