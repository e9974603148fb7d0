//! Shows everything but a guest's own player a little in the past, between two snapshots.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::Hearing;
use crate::{
    protocol::{Cage, Motion, Mover, Pose, Receipt, Snapshot, Stance, TICK_HZ, Trip},
    sim::{CaveState, LocalPlayer, Tick},
};

/// In ticks: enough to ride out one lost snapshot, and some jitter.
const DELAY: f64 = 6.0;
/// The share of its error that the clock makes up in a tick, and the error at which it jumps.
const EASING: f64 = 0.02;
const LOST: f64 = 30.0;
const KEPT: usize = 32;
/// A longer step between two snapshots was not walked.
const LEAP: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Confirmed>()
        .add_systems(PreUpdate, collect.in_set(Hearing::Cave))
        .add_systems(
            FixedUpdate,
            play.after(Tick::Input)
                .before(Tick::Crew)
                .run_if(in_state(CaveState::Ready)),
        );
}

/// The newest word on a guest's own commands.
#[derive(Message, Clone, Copy, Deref)]
pub(super) struct Confirmed(Receipt);

/// On the descent.
#[derive(Component, Default)]
pub(super) struct Playback {
    /// In the order of their ticks.
    snapshots: VecDeque<Snapshot>,
    /// The host's tick that is on show.
    clock: f64,
}

pub(super) fn collect(
    mut arrivals: ResMut<Messages<Snapshot>>,
    mut descents: Query<(&Trip, &mut Playback)>,
    mut confirmed: MessageWriter<Confirmed>,
) {
    for snapshot in arrivals.drain() {
        let Some((_, mut playback)) = descents
            .iter_mut()
            .find(|(trip, _)| **trip == snapshot.trip)
        else {
            continue;
        };
        let snapshots = &mut playback.snapshots;
        let place = snapshots.partition_point(|earlier| earlier.tick <= snapshot.tick);
        if place == snapshots.len() {
            confirmed.write_batch(snapshot.own.map(Confirmed));
        }
        snapshots.insert(place, snapshot);
        if snapshots.len() > KEPT {
            snapshots.pop_front();
        }
    }
}

fn play(
    mut playback: Single<&mut Playback>,
    mut movers: Query<(&Mover, &mut Transform, Option<&mut Stance>), Without<LocalPlayer>>,
    mut own: Query<&mut Motion, With<LocalPlayer>>,
) {
    let Playback { snapshots, clock } = &mut **playback;
    let Some(newest) = snapshots.back() else {
        return;
    };
    let behind = f64::from(newest.tick) - DELAY - *clock;
    *clock += if behind.abs() > LOST {
        behind
    } else {
        1.0 + behind * EASING
    };
    *clock = clock.min(newest.tick.into());

    let next = snapshots.partition_point(|snapshot| f64::from(snapshot.tick) < *clock);
    let (from, to) = (&snapshots[next.saturating_sub(1)], &snapshots[next]);
    let ticks = f64::from(to.tick - from.tick).max(1.0);
    let share = 1.0 - ((f64::from(to.tick) - *clock) / ticks).min(1.0) as f32;

    for (mover, mut transform, stance) in &mut movers {
        let Some(later) = pose_of(mover, to) else {
            continue;
        };
        let end = later.transform();
        let earlier = pose_of(mover, from)
            .filter(|pose| pose.transform().translation.distance(end.translation) < LEAP)
            .unwrap_or(later);
        let start = earlier.transform();
        let shown = Transform::from_translation(start.translation.lerp(end.translation, share))
            .with_rotation(start.rotation.slerp(end.rotation, share));

        if matches!(mover, Mover::Cage(_)) {
            for mut body in own
                .iter_mut()
                .filter(|body| Cage::holds(&transform, body.feet))
            {
                body.feet.y += shown.translation.y - transform.translation.y;
            }
        }
        transform.set_if_neq(shown);
        if let (Some(mut stance), Some(earlier), Some(later)) =
            (stance, earlier.stance, later.stance)
        {
            *stance = Stance {
                velocity: (end.translation - start.translation) * (TICK_HZ / ticks) as f32,
                ..between(earlier, later, share)
            };
        }
    }
}

fn pose_of<'a>(mover: &Mover, snapshot: &'a Snapshot) -> Option<&'a Pose> {
    let found = snapshot.poses.iter().find(|(other, _)| other == mover);
    found.map(|(_, pose)| pose)
}

fn between(earlier: Stance, later: Stance, share: f32) -> Stance {
    let swing = match (earlier.swing, later.swing) {
        (Some(from), Some(to)) if to >= from => Some(from.lerp(to, share)),
        (Some(from), _) => Some(from.lerp(1.0, share)),
        (None, to) => to.map(|to| to * share),
    };
    Stance {
        eye_height: earlier.eye_height.lerp(later.eye_height, share),
        swing,
        ..later
    }
}
