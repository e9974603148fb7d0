//! Each cage, with its gate, lever, bell and lantern.

use bevy::{light::NotShadowCaster, prelude::*};
use underhush_art::{
    camp::SHEAVE,
    lift::{BELL, CABLE, LANTERN, LEVER},
};

use super::{
    Art, FigureOf, Staging,
    art::CABLE_METRES,
    lamp::{FLAME, waver},
};
use crate::{
    client::{Quality, Settings},
    protocol::{Audible, Cage, Lift, LiftPhase, Sound},
    sim::Surface,
};

const LANTERN_LUMENS: f32 = 400_000.0;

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

fn spawn(add: On<Add, Cage>, art: Res<Art>, camp: Option<Res<Surface>>, mut commands: Commands) {
    // At the camp it ends at the wheel.
    let length = camp.map_or(1.0, |_| (SHEAVE.y - CABLE.y) / CABLE_METRES);
    let part = |mesh: &Handle<Mesh>, at| {
        (
            Mesh3d(mesh.clone()),
            MeshMaterial3d(art.plain.clone()),
            Transform::from_translation(at),
        )
    };
    let flame = (
        Mesh3d(art.chips[0].clone()),
        MeshMaterial3d(art.fire.clone()),
        Transform::from_translation(LANTERN).with_scale(vec3(0.05, 0.1, 0.05)),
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
            (
                Mesh3d(art.cable.clone()),
                MeshMaterial3d(art.plain.clone()),
                Transform::from_translation(CABLE).with_scale(vec3(1.0, length, 1.0))
            ),
            (Gate, part(&art.gate, Vec3::ZERO)),
            (Lever, part(&art.lever, LEVER)),
            (Bell::default(), part(&art.bell, BELL)),
            (Lantern, lantern, Transform::from_translation(LANTERN)),
            flame,
        ],
    ));
}

fn work_gate(time: Res<Time>, lift: Single<&Lift>, mut gates: Query<&mut Transform, With<Gate>>) {
    let to = if lift.is_shut() { 0.0 } else { GATE_TRAVEL };
    for mut gate in &mut gates {
        gate.translation.y.smooth_nudge(&to, 5.0, time.delta_secs());
    }
}

fn work_lever(
    time: Res<Time>,
    lift: Single<&Lift>,
    mut levers: Query<&mut Transform, With<Lever>>,
) {
    let pulled = !matches!(
        lift.phase,
        LiftPhase::Gathering | LiftPhase::Lowering | LiftPhase::Waiting
    );
    let to = Quat::from_rotation_x(if pulled { -0.6 } else { 0.5 });
    for mut lever in &mut levers {
        lever.rotation.smooth_nudge(&to, 9.0, time.delta_secs());
    }
}

fn swing_bell(
    time: Res<Time>,
    mut audible: MessageReader<Audible>,
    mut bells: Query<(&mut Bell, &mut Transform, &GlobalTransform)>,
) {
    const ITS_OWN: f32 = 4.0;

    let jolts = audible
        .read()
        .filter(|noise| matches!(noise.sound, Sound::Bell | Sound::Toll | Sound::LiftStop));
    let jolts: Vec<_> = jolts.map(|noise| noise.at).collect();
    for (mut bell, mut transform, place) in &mut bells {
        if jolts
            .iter()
            .any(|at| at.distance(place.translation()) < ITS_OWN)
        {
            bell.0 = 0.5;
        }
        bell.0.smooth_nudge(&0.0, 1.0, time.delta_secs());
        transform.rotation =
            Quat::from_rotation_z(bell.0 * (8.0 * time.elapsed_secs_wrapped()).sin());
    }
}

fn burn(
    time: Res<Time>,
    quality: Res<Quality>,
    settings: Res<Settings>,
    mut lanterns: Query<&mut PointLight, With<Lantern>>,
) {
    for mut lantern in &mut lanterns {
        lantern.intensity = LANTERN_LUMENS * waver(&settings, 0.03, time.elapsed_secs_wrapped());
        lantern.shadow_maps_enabled = *quality > Quality::Low;
    }
}
