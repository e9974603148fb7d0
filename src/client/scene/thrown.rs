//! Tools that have been thrown, the light of flares, and the flash of a shot or a blast.

use bevy::{light::NotShadowCaster, prelude::*};
use underhush_art::props::{DECOY_KEY, FLARE_TIP};

use super::{Art, Eye, FigureOf, Staging, gear::Gear, materials::Prop};
use crate::{
    client::{Quality, Settings},
    protocol::{Audible, Sound, Thrown},
    sim::{CaveState, Terrain},
};

const FLARE: Color = Color::srgb(1.0, 0.32, 0.2);
const FLARE_LUMENS: f32 = 1_500_000.0;
const FLASH: Color = Color::srgb(1.0, 0.8, 0.5);
/// A light is raised off the floor, which would otherwise be lit only edge on.
const LIFT: f32 = 0.45;
/// The body that the rules move is a ball of this radius.
const RADIUS: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn).add_systems(
        Update,
        (settle, unwind, flash, shine).in_set(Staging::Details),
    );
}

/// With the figure that it follows, and the way that it lies once it has stopped tumbling.
#[derive(Component)]
struct Settling {
    figure: Entity,
    upright: Quat,
}

#[derive(Component)]
struct Key;

#[derive(Component)]
struct Glare {
    lumens: f32,
    /// The share of it that fades in a second.
    fading: f32,
    /// The flame that it stays over.
    over: Option<Entity>,
}

fn spawn(
    add: On<Add, Thrown>,
    art: Res<Art>,
    things: Query<&Thrown>,
    mut props: ResMut<Assets<Prop>>,
    mut commands: Commands,
) -> Result {
    let thing = *things.get(add.entity)?;
    let (gear, upright) = match thing {
        Thrown::Flare => (Gear::Flare, Quat::from_rotation_x(1.35)),
        Thrown::Pebble => (Gear::Pebble, Quat::IDENTITY),
        Thrown::Charge => (Gear::Charge, Quat::IDENTITY),
        Thrown::Decoy => (Gear::Decoy, Quat::IDENTITY),
    };
    let figure = commands.spawn(FigureOf(add.entity)).id();
    let mut model = commands.spawn((
        art.prop(gear),
        Settling { figure, upright },
        ChildOf(figure),
    ));
    if thing == Thrown::Decoy {
        model.with_child((
            Key,
            art.prop(Gear::DecoyKey),
            Transform::from_translation(DECOY_KEY),
        ));
    }
    if thing == Thrown::Flare {
        let glow = (LinearRgba::from(FLARE) * 60.0).with_alpha(1.0);
        model.with_child((
            Mesh3d(art.chips[0].clone()),
            MeshMaterial3d(props.add(Prop { glow, ..default() })),
            Transform::from_translation(FLARE_TIP).with_scale(vec3(0.03, 0.06, 0.03)),
            NotShadowCaster,
        ));
        commands.spawn(glare(
            FLARE,
            Glare {
                lumens: FLARE_LUMENS,
                fading: 0.0,
                over: Some(figure),
            },
        ));
    }
    Ok(())
}

fn glare(color: Color, glare: Glare) -> impl Bundle {
    let light = PointLight {
        color,
        intensity: 0.0,
        range: 24.0,
        ..default()
    };
    (light, glare, DespawnOnExit(CaveState::Ready))
}

fn settle(
    terrain: Res<Terrain>,
    figures: Query<&Transform, Without<Settling>>,
    mut models: Query<(&Settling, &mut Transform)>,
) -> Result {
    for (settling, mut model) in &mut models {
        let figure = figures.get(settling.figure)?;
        if terrain
            .field
            .raycast(figure.translation, Vec3::NEG_Y, 3.0 * RADIUS)
            .is_some()
        {
            let undo = figure.rotation.inverse();
            *model = Transform::from_translation(undo * Vec3::NEG_Y * 0.6 * RADIUS)
                .with_rotation(undo * settling.upright);
        }
    }
    Ok(())
}

fn unwind(time: Res<Time>, mut keys: Query<&mut Transform, With<Key>>) {
    for mut key in &mut keys {
        key.rotate_local_z(3.0 * time.delta_secs());
    }
}

fn flash(mut audible: MessageReader<Audible>, mut commands: Commands) {
    for noise in audible.read() {
        let (lumens, fading) = match noise.sound {
            Sound::Gun => (2e6, 25.0),
            Sound::Blast => (4e7, 7.0),
            _ => continue,
        };
        commands.spawn((
            glare(
                FLASH,
                Glare {
                    lumens,
                    fading,
                    over: None,
                },
            ),
            Transform::from_translation(noise.at),
        ));
    }
}

fn shine(
    settings: Res<Settings>,
    time: Res<Time>,
    quality: Res<Quality>,
    terrain: Res<Terrain>,
    eye: Single<&Transform, With<Eye>>,
    flames: Query<&Transform, With<FigureOf>>,
    mut glares: Query<
        (Entity, &mut Glare, &mut PointLight, &mut Transform),
        (Without<Eye>, Without<FigureOf>),
    >,
    mut commands: Commands,
) {
    const SPENT: f32 = 1000.0;

    let flicker = super::lamp::waver(&settings, 0.05, 3.1 * time.elapsed_secs_wrapped());
    for (entity, mut glare, mut light, mut place) in &mut glares {
        match glare.over.map(|flame| flames.get(flame)) {
            Some(Ok(flame)) => {
                place.translation =
                    flame.translation + terrain.field.normal(flame.translation) * LIFT
            }
            Some(Err(_)) => (glare.over, glare.fading) = (None, 3.0),
            None => {}
        }
        light.shadow_maps_enabled = *quality > Quality::Low;
        // With no shadows, it must not shine through the rock between.
        let shows =
            light.shadow_maps_enabled || terrain.field.sees(eye.translation, place.translation);
        light.intensity = glare.lumens * flicker * f32::from(shows);
        glare.lumens *= (-glare.fading * time.delta_secs()).exp();
        if glare.lumens < SPENT {
            commands.entity(entity).despawn();
        }
    }
}
