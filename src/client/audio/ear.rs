//! Traces the player's ear on a worker thread, ten times a second.

use std::time::Duration;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use underhush_acoustics::Ear;

use super::speaker::Speaker;
use crate::{
    client::scene::{Eye, Shoulder, Staging},
    protocol::{InHand, Tool},
    sim::{CaveState, LocalPlayer, Terrain, Tuning, geophone_ear},
};

const PERIOD: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tracing>()
        .add_systems(Update, (trace, turn_head).in_set(Staging::Details))
        .add_systems(OnExit(CaveState::Ready), |mut commands: Commands| {
            commands.remove_resource::<Hearing>();
            commands.insert_resource(Tracing::default());
        });
}

/// The latest trace of the player's ear.
#[derive(Resource, Deref)]
pub(in crate::client) struct Hearing(Ear);

#[derive(Resource, Default)]
struct Tracing {
    task: Option<Task<Ear>>,
    next_at: Duration,
}

fn trace(
    time: Res<Time<Real>>,
    terrain: Res<Terrain>,
    tuning: Res<Tuning>,
    hand: Query<&InHand, With<LocalPlayer>>,
    eye: Single<&Transform, With<Eye>>,
    shoulder: Res<Shoulder>,
    mut tracing: ResMut<Tracing>,
    mut speaker: ResMut<Speaker>,
    mut commands: Commands,
) {
    if let Some(ear) = tracing.task.as_mut().and_then(check_ready) {
        tracing.task = None;
        speaker.set_room(&ear.room());
        commands.insert_resource(Hearing(ear));
    }
    if tracing.task.is_none() && time.elapsed() >= tracing.next_at {
        let eye = shoulder.head(&eye);
        let through_rock = hand
            .iter()
            .filter(|hand| hand.tool == Tool::Geophone && hand.raised)
            .find_map(|_| geophone_ear(&eye, &terrain, &tuning));
        let (acoustics, at) = (
            terrain.acoustics.clone(),
            through_rock.unwrap_or(eye.translation),
        );
        tracing.task =
            Some(AsyncComputeTaskPool::get().spawn(async move { Ear::trace(&acoustics, at) }));
        tracing.next_at = time.elapsed() + PERIOD;
    }
}

fn turn_head(eye: Single<&Transform, With<Eye>>, mut speaker: ResMut<Speaker>) {
    speaker.set_head(eye.rotation);
}
