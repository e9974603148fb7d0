//! Puts the eye in the local player's head, which bobs, flinches and falls.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{Eye, Figure, FigureOf, Staging, listener::Skeleton};
use crate::{
    client::Aim,
    net::Corrected,
    protocol::{Audible, Dead, Lift, LiftPhase, Motion, Player, Sound},
    sim::{LocalPlayer, Terrain},
};

/// How long the dead see their own end before they watch the living.
const DYING_SECONDS: f32 = 3.5;
/// A larger correction is not smoothed, since the way might lead through rock.
const MOST_LAG: f32 = 1.0;
const METRES_PER_BOB: f32 = 3.2;
/// Sounds farther off than this are not felt.
const FELT_WITHIN: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Corrected>()
        .add_observer(spawn)
        .add_systems(
            Update,
            (flinch, live, die, watch).chain().in_set(Staging::Eye),
        );
}

/// On the local player's figure.
#[derive(Component, Default)]
pub(super) struct Head {
    /// Radians through a pair of steps.
    pub stride: f32,
    /// From 0 at rest to about 1 at a walk.
    pub sway: f32,
    shock: f32,
    /// What is left of the host's corrections, which the eye takes up gently.
    lag: Vec3,
    dead_for: f32,
}

fn spawn(add: On<Add, LocalPlayer>, mut commands: Commands) {
    commands.spawn((FigureOf(add.entity), Head::default()));
}

fn flinch(mut audible: MessageReader<Audible>, head: Single<(&mut Head, &Transform)>) {
    let (mut head, at) = head.into_inner();
    for noise in audible
        .read()
        .filter(|noise| noise.at.distance(at.translation) < FELT_WITHIN)
    {
        let shock = match noise.sound {
            Sound::Pick(_) => 0.22,
            Sound::Land | Sound::LiftStop => 0.4,
            Sound::ListenerShriek => 0.6,
            Sound::Cry | Sound::ListenerStrike => 1.0,
            _ => 0.0,
        };
        head.shock = head.shock.max(shock);
    }
}

fn live(
    time: Res<Time>,
    aim: Res<Aim>,
    lift: Single<&Lift>,
    player: Single<(&Motion, &Figure), (With<LocalPlayer>, Without<Dead>)>,
    mut corrections: MessageReader<Corrected>,
    mut heads: Query<(&mut Head, &Transform), Without<Eye>>,
    mut eye: Single<&mut Transform, With<Eye>>,
) -> Result {
    let (body, figure) = *player;
    let (mut head, at) = heads.get_mut(**figure)?;
    let seconds = time.delta_secs();
    let speed = if body.grounded() {
        body.velocity.xz().length()
    } else {
        0.0
    };
    head.stride = (head.stride + TAU * speed * seconds / METRES_PER_BOB) % TAU;
    head.sway.smooth_nudge(&(speed / 3.2), 8.0, seconds);
    let rattle = if matches!(lift.phase, LiftPhase::Lowering | LiftPhase::Rising) {
        0.12
    } else {
        0.0
    };
    head.shock.smooth_nudge(&rattle, 5.0, seconds);

    head.dead_for = 0.0;
    head.lag -= corrections.read().map(|by| **by).sum::<Vec3>();
    if head.lag.length() > MOST_LAG {
        head.lag = Vec3::ZERO;
    }
    head.lag.smooth_nudge(&Vec3::ZERO, 12.0, seconds);

    let bob = vec3(
        0.012 * head.stride.sin(),
        0.018 * (2.0 * head.stride).cos(),
        0.0,
    ) * head.sway;
    let tremble = (vec3(31.0, 23.0, 17.0) * time.elapsed_secs_wrapped()).map(f32::sin)
        * 0.07
        * head.shock.powi(2);
    eye.rotation = aim.rotation() * Quat::from_scaled_axis(tremble);
    eye.translation = at.translation + head.lag + aim.rotation() * bob;
    Ok(())
}

/// The last thing that someone who is caught sees is what caught them.
fn die(
    time: Res<Time>,
    player: Single<(&Motion, &Dead), With<LocalPlayer>>,
    listener: Query<&Skeleton>,
    mut head: Single<&mut Head>,
    mut eye: Single<&mut Transform, With<Eye>>,
) {
    let (body, cause) = *player;
    head.dead_for += time.delta_secs();
    let towering = listener.iter().next().filter(|_| *cause == Dead::Caught);
    let gaze = towering.map_or(eye.forward().with_y(0.0), |listener| {
        listener.head() - eye.translation
    });
    let fallen = eye.looking_to(gaze, Vec3::Y).rotation * Quat::from_rotation_z(PI / 7.0);
    eye.translation
        .smooth_nudge(&(body.feet + Vec3::Y * 0.35), 2.5, time.delta_secs());
    eye.rotation.smooth_nudge(&fallen, 7.0, time.delta_secs());
}

/// The dead look over the shoulder of the first who is still alive, and hear what they hear.
fn watch(
    aim: Res<Aim>,
    terrain: Res<Terrain>,
    head: Single<&Head>,
    living: Query<(&Player, &Figure), Without<Dead>>,
    figures: Query<&Transform, Without<Eye>>,
    mut eye: Single<&mut Transform, With<Eye>>,
) -> Result {
    const BEHIND: Vec3 = vec3(0.4, 0.25, 2.0);
    const OFF_THE_ROCK: f32 = 0.25;

    let watched = living.iter().min_by_key(|(player, _)| player.seat);
    if let Some((_, figure)) = watched.filter(|_| head.dead_for > DYING_SECONDS) {
        let from = figures.get(**figure)?.translation;
        let (way, full) = (aim.rotation() * BEHIND).normalize_and_length();
        let room = terrain
            .field
            .raycast(from, way, full)
            .map_or(full, |wall| wall.distance);
        **eye = Transform::from_translation(from + way * (room - OFF_THE_ROCK).max(0.0))
            .with_rotation(aim.rotation());
    }
    Ok(())
}
