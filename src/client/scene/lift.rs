//! The cage, with its gate, lever, bell and lantern.

use bevy::{light::NotShadowCaster, prelude::*};
use underhush_art::lift::{BELL, CABLE, LANTERN, LEVER};

use super::{Art, FigureOf, Staging, materials::Prop};
use crate::{
    client::Quality,
    protocol::{Audible, Lift, LiftPhase, Sound},
};

const LANTERN_LUMENS: f32 = 260_000.0;
const FLAME: LinearRgba = LinearRgba::rgb(1.0, 0.48, 0.16);
const GATE_TRAVEL: f32 = 2.3;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn).add_systems(
        Update,
        (work_gate, work_lever, swing_bell, burn).in_set(Staging::Details),
    );
}

#[derive(Component)]
struct Gate;

#[derive(Component)]
struct Lever;

/// How far it swings, in radians.
#[derive(Component, Default)]
struct Bell(f32);

#[derive(Component)]
struct Lantern;

fn spawn(
    add: On<Add, Lift>,
    art: Res<Art>,
    mut props: ResMut<Assets<Prop>>,
    mut commands: Commands,
) {
    let part = |mesh: &Handle<Mesh>, at| {
        (
            Mesh3d(mesh.clone()),
            MeshMaterial3d(art.plain.clone()),
            Transform::from_translation(at),
        )
    };
    let flame = (
        Mesh3d(art.chips[0].clone()),
        MeshMaterial3d(props.add(Prop {
            glow: (FLAME * 14.0).with_alpha(1.0),
            ..default()
        })),
        Transform::from_translation(LANTERN).with_scale(vec3(0.022, 0.05, 0.022)),
        NotShadowCaster,
    );
    let lantern = PointLight {
        color: FLAME.into(),
        range: 18.0,
        // Past its own housing, which would otherwise shade half the hall.
        shadow_map_near_z: 0.25,
        ..default()
    };
    commands.spawn((
        FigureOf(add.entity),
        children![
            part(&art.cage, Vec3::ZERO),
            part(&art.cable, CABLE),
            (Gate, part(&art.gate, Vec3::ZERO)),
            (Lever, part(&art.lever, LEVER)),
            (Bell::default(), part(&art.bell, BELL)),
            (Lantern, lantern, Transform::from_translation(LANTERN)),
            flame,
        ],
    ));
}

fn work_gate(time: Res<Time>, lift: Single<&Lift>, mut gate: Single<&mut Transform, With<Gate>>) {
    let to = if lift.is_shut() { 0.0 } else { GATE_TRAVEL };
    gate.translation.y.smooth_nudge(&to, 5.0, time.delta_secs());
}

fn work_lever(
    time: Res<Time>,
    lift: Single<&Lift>,
    mut lever: Single<&mut Transform, With<Lever>>,
) {
    let pulled = !matches!(
        lift.phase,
        LiftPhase::Gathering | LiftPhase::Lowering | LiftPhase::Waiting
    );
    let to = Quat::from_rotation_x(if pulled { -0.6 } else { 0.5 });
    lever.rotation.smooth_nudge(&to, 9.0, time.delta_secs());
}

fn swing_bell(
    time: Res<Time>,
    mut audible: MessageReader<Audible>,
    bell: Single<(&mut Bell, &mut Transform)>,
) {
    let (mut bell, mut transform) = bell.into_inner();
    if audible
        .read()
        .filter(|noise| matches!(noise.sound, Sound::Bell | Sound::LiftStop))
        .count()
        > 0
    {
        bell.0 = 0.5;
    }
    bell.0.smooth_nudge(&0.0, 1.0, time.delta_secs());
    transform.rotation = Quat::from_rotation_z(bell.0 * (8.0 * time.elapsed_secs_wrapped()).sin());
}

fn burn(
    time: Res<Time>,
    quality: Res<Quality>,
    mut lantern: Single<&mut PointLight, With<Lantern>>,
) {
    let flicker = (vec3(2.3, 7.1, 12.7) * time.elapsed_secs_wrapped())
        .map(f32::sin)
        .element_sum();
    lantern.intensity = LANTERN_LUMENS * (1.0 + 0.03 * flicker);
    lantern.shadow_maps_enabled = *quality > Quality::Low;
}
