//! Waterfalls, the flood, and the world as it sounds from under water.

use bevy::prelude::*;
use underhush_mixer::{Bus, synth::Clip};

use super::{Emitter, speaker::Speaker};
use crate::{
    client::scene::{Eye, Staging},
    protocol::Flood,
    sim::{CaveState, Terrain},
};

const CASCADE_DB: f32 = -12.0;
const ONSET_DB: f32 = -8.0;
const RISING_DB: f32 = -18.0;
const SUBMERGED_DB: f32 = -22.0;
/// Someone who learns of the flood later than this has joined or resumed, and missed its onset.
const ONSET_SECONDS: f32 = 3.0;
const SPRAY: Vec3 = vec3(0.0, 0.5, 0.0);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(announce)
        .add_systems(Update, (pour, rise, submerge).in_set(Staging::Details))
        .add_systems(OnExit(CaveState::Ready), |mut speaker: ResMut<Speaker>| {
            speaker.set_under_water(false);
        });
}

#[derive(Component)]
struct Pouring;

#[derive(Component)]
struct Rising;

#[derive(Component)]
struct Submerged;

fn announce(add: On<Add, Flood>, floods: Query<&Flood>, mut commands: Commands) -> Result {
    if floods.get(add.entity)?.seconds < ONSET_SECONDS {
        commands.spawn((
            Emitter::new(Clip::FloodOnset, ONSET_DB),
            DespawnOnExit(CaveState::Ready),
        ));
    }
    Ok(())
}

fn pour(
    terrain: Res<Terrain>,
    mut pouring: Query<(Entity, &mut Transform), With<Pouring>>,
    mut commands: Commands,
) {
    let mut feet = terrain.waters.running().map(|cascade| cascade.foot + SPRAY);
    for (emitter, mut place) in &mut pouring {
        match feet.next() {
            Some(foot) => place.translation = foot,
            None => commands.entity(emitter).despawn(),
        }
    }
    for foot in feet {
        commands.spawn((
            Pouring,
            Emitter::new(Clip::Cascade, CASCADE_DB),
            Transform::from_translation(foot),
            DespawnOnExit(CaveState::Ready),
        ));
    }
}

/// It sounds from its surface straight below, so rock dulls it until it is close.
fn rise(
    _: Single<&Flood>,
    terrain: Res<Terrain>,
    eye: Single<&Transform, (With<Eye>, Without<Rising>)>,
    rising: Option<Single<&mut Transform, With<Rising>>>,
    mut commands: Commands,
) {
    let below = terrain.waters.table.min(eye.translation.y - 1.5);
    let at = eye.translation.with_y(below) + SPRAY;
    match rising {
        Some(mut place) => place.translation = at,
        None => {
            commands.spawn((
                Rising,
                Emitter::new(Clip::FloodRise, RISING_DB),
                Transform::from_translation(at),
                DespawnOnExit(CaveState::Ready),
            ));
        }
    }
}

fn submerge(
    terrain: Res<Terrain>,
    eye: Single<&Transform, With<Eye>>,
    hum: Option<Single<Entity, With<Submerged>>>,
    mut speaker: ResMut<Speaker>,
    mut commands: Commands,
) {
    let is_under = terrain.waters.is_under(eye.translation);
    match hum {
        None if is_under => {
            commands.spawn((
                Submerged,
                Emitter::new(Clip::Underwater, SUBMERGED_DB).on(Bus::Interface),
                DespawnOnExit(CaveState::Ready),
            ));
        }
        Some(hum) if !is_under => commands.entity(*hum).despawn(),
        _ => return,
    }
    speaker.set_under_water(is_under);
}
