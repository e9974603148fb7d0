//! Puts the eye in the local player's head, which bobs, flinches and falls.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{Eye, Figure, FigureOf, Staging, listener::Skeleton, shoulder};
use crate::{
    client::{Aim, Settings},
    net::Corrected,
    protocol::{Audible, Gaze, Helpless, Lift, LiftPhase, Motion, Sound},
    sim::LocalPlayer,
};

/// A strike this near is at the player, who cannot look away for this long.
const STRUCK_WITHIN: f32 = 1.9;
const TRANSFIXED_SECONDS: f32 = 1.4;
/// How far the head lolls when it is on the floor, in radians for each metre that it has sunk.
const LOLL: f32 = 0.22;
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
            (flinch, transfix, live, shoulder::draw_back)
                .chain()
                .in_set(Staging::Eye),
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
    transfixed: f32,
    /// How far below its place on the body it lies.
    sunk: f32,
}

fn spawn(add: On<Add, LocalPlayer>, mut commands: Commands) {
    commands.spawn((FigureOf(add.entity), Head::default()));
}

fn flinch(mut audible: MessageReader<Audible>, head: Single<(&mut Head, &Transform)>) {
    let (mut head, at) = head.into_inner();
    for noise in audible.read().filter(|noise| {
        noise.at.distance(at.translation) < FELT_WITHIN || noise.sound == Sound::RoofFall
    }) {
        let shock = match noise.sound {
            Sound::Pick(_) => 0.22,
            Sound::Land | Sound::LiftStop => 0.4,
            Sound::Drag | Sound::Struggle | Sound::Cough | Sound::ListenerBurrow => 0.35,
            Sound::ListenerShriek | Sound::Gun | Sound::ListenerCrack => 0.6,
            Sound::Cry | Sound::ListenerStrike | Sound::Blast | Sound::RoofFall => 1.0,
            _ => 0.0,
        };
        head.shock = head.shock.max(shock);
        if noise.sound == Sound::ListenerStrike && noise.at.distance(at.translation) < STRUCK_WITHIN
        {
            head.transfixed = TRANSFIXED_SECONDS;
        }
    }
}

fn live(
    time: Res<Time>,
    aim: Res<Aim>,
    settings: Res<Settings>,
    lift: Single<&Lift>,
    player: Single<(&Motion, &Figure, Option<&Helpless>), With<LocalPlayer>>,
    mut corrections: MessageReader<Corrected>,
    mut heads: Query<(&mut Head, &Transform), Without<Eye>>,
    mut eye: Single<&mut Transform, With<Eye>>,
) -> Result {
    let (body, figure, helpless) = *player;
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

    let height = body.eye().y - body.feet.y;
    let sunk = match helpless {
        None => 0.0,
        Some(Helpless::Bound) => height - 0.8,
        Some(Helpless::Down | Helpless::Dragged) => height - 0.4,
    };
    head.sunk.smooth_nudge(&sunk, 6.0, seconds);
    head.lag -= corrections.read().map(|by| **by).sum::<Vec3>();
    if head.lag.length() > MOST_LAG {
        head.lag = Vec3::ZERO;
    }
    head.lag.smooth_nudge(&Vec3::ZERO, 12.0, seconds);

    let bob = vec3(
        0.012 * head.stride.sin(),
        0.018 * (2.0 * head.stride).cos(),
        0.0,
    ) * head.sway
        * f32::from(settings.head_bob);
    let tremble = (vec3(31.0, 23.0, 17.0) * time.elapsed_secs_wrapped()).map(f32::sin)
        * 0.07
        * head.shock.powi(2);
    let jolt = (tremble + Vec3::Z * LOLL * head.sunk) * f32::from(settings.shake);
    eye.rotation = aim.rotation() * Quat::from_scaled_axis(jolt);
    eye.translation =
        at.translation - Vec3::Y * head.sunk.min(height - 0.3) + head.lag + aim.rotation() * bob;
    Ok(())
}

/// Whoever is caught is made to look at what has caught them.
fn transfix(
    time: Res<Time>,
    settings: Res<Settings>,
    listener: Single<&Skeleton>,
    eye: Single<&Transform, With<Eye>>,
    mut head: Single<&mut Head>,
    mut aim: ResMut<Aim>,
) {
    head.transfixed -= time.delta_secs();
    if head.transfixed > 0.0 && settings.shake {
        let mut rotation = aim.rotation();
        rotation.smooth_nudge(
            &eye.looking_at(listener.head(), Vec3::Y).rotation,
            9.0,
            time.delta_secs(),
        );
        **aim = Gaze::along(rotation * Vec3::NEG_Z);
    }
}
