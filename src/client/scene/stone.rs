//! Stones turn in the air until they are taken, and flare when they sing.

use bevy::{light::NotShadowCaster, prelude::*};

use super::{Art, Eye, Figure, FigureOf, Shoulder, Staging, materials::Prop};
use crate::{
    protocol::{Audible, CarriedBy, Carrying, Sealed, Sound, Stone},
    sim::{LocalPlayer, Terrain},
};

const GLOW: f32 = 7.0;
const LUMENS: f32 = 60_000.0;
const CLARITY: f32 = 0.22;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn).add_systems(
        Update,
        (
            sing,
            shine,
            keep_up.run_if(|shoulder: Res<Shoulder>| !shoulder.is_out()),
        )
            .chain()
            .in_set(Staging::Details),
    );
}

/// On the mesh under a stone's figure.
#[derive(Component)]
struct Gem {
    stone: Entity,
    /// From 0 at rest to 1 as it starts to sing.
    song: f32,
    /// From 0 to 1, how much of its light is let out.
    shown: f32,
}

/// Each is its own cold colour.
pub(super) fn glow(stone: Stone) -> LinearRgba {
    let hue = [190.0, 160.0, 215.0, 140.0, 262.0][usize::from(stone.pocket)];
    (LinearRgba::from(Color::hsl(hue, 0.9, 0.62)) * GLOW).with_alpha(1.0)
}

fn spawn(
    add: On<Add, Stone>,
    art: Res<Art>,
    stones: Query<&Stone>,
    mut props: ResMut<Assets<Prop>>,
    mut commands: Commands,
) -> Result {
    let stone = *stones.get(add.entity)?;
    let gem = (
        Gem {
            stone: add.entity,
            song: 0.0,
            shown: 0.0,
        },
        Mesh3d(art.stones[usize::from(stone.pocket)].clone()),
        MeshMaterial3d(props.add(Prop {
            glow: glow(stone),
            clarity: CLARITY,
            ..default()
        })),
        NotShadowCaster,
    );
    let light = PointLight {
        color: (glow(stone) / GLOW).into(),
        intensity: 0.0,
        range: 7.0,
        ..default()
    };
    commands.spawn((FigureOf(add.entity), light, children![gem]));
    Ok(())
}

fn sing(mut audible: MessageReader<Audible>, stones: Query<&Stone>, mut gems: Query<&mut Gem>) {
    for noise in audible.read() {
        for mut gem in &mut gems {
            if stones
                .get(gem.stone)
                .is_ok_and(|stone| noise.sound == Sound::Answer(stone.pocket))
            {
                gem.song = 1.0;
            }
        }
    }
}

fn shine(
    time: Res<Time>,
    terrain: Res<Terrain>,
    eye: Single<&Transform, With<Eye>>,
    shoulder: Res<Shoulder>,
    local: Query<(), With<LocalPlayer>>,
    stones: Query<(&Stone, &Figure, &Transform, Has<Sealed>, Option<&CarriedBy>)>,
    mut gems: Query<
        (
            &mut Gem,
            &mut Transform,
            &mut Visibility,
            &MeshMaterial3d<Prop>,
        ),
        (Without<Stone>, Without<Eye>),
    >,
    mut lights: Query<&mut PointLight>,
    mut props: ResMut<Assets<Prop>>,
) -> Result {
    let seconds = time.delta_secs();
    for (mut gem, mut transform, mut visibility, material) in &mut gems {
        let (stone, figure, at, sealed, carrier) = stones.get(gem.stone)?;
        // The light casts no shadows, and must not give a stone away through its wall.
        let in_sight = terrain.field.sees(eye.translation, at.translation);
        gem.shown.smooth_nudge(&f32::from(in_sight), 6.0, seconds);
        gem.song.smooth_nudge(&0.0, 1.2, seconds);

        let pulse = 1.0 + 0.15 * (1.7 * time.elapsed_secs_wrapped()).sin() + 1.5 * gem.song;
        let mut light = lights.get_mut(**figure)?;
        light.intensity = LUMENS * pulse * gem.shown;
        if let Some(mut prop) = props.get_mut(material).filter(|_| in_sight) {
            prop.glow = (glow(*stone) * pulse).with_alpha(1.0);
        }

        if sealed {
            transform.rotate_y(0.35 * seconds);
        }
        let in_own_hands =
            !shoulder.is_out() && carrier.is_some_and(|carrier| local.contains(carrier.0));
        visibility.set_if_neq(if in_own_hands {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
    }
    Ok(())
}

/// A guest is told where its own stone was a moment ago, and its light and hum would trail behind.
fn keep_up(
    eye: Single<&Transform, With<Eye>>,
    carrying: Single<&Carrying, With<LocalPlayer>>,
    stones: Query<&Figure>,
    mut figures: Query<&mut Transform, Without<Eye>>,
) -> Result {
    const AT_THE_CHEST: Vec3 = vec3(0.0, -0.25, -0.2);

    figures
        .get_mut(**stones.get(carrying.stone())?)?
        .translation = **eye * AT_THE_CHEST;
    Ok(())
}
