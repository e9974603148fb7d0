//! Turns noises into clues: a loudness, and the direction that the sound arrived from.

use bevy::prelude::*;
use underhush_acoustics::Heard;

use super::mind::{Clue, ClueKind, Mind};
use crate::{
    protocol::{Motion, Noise, Sound},
    sim::{Terrain, Tuning},
};

/// How far past an opening it will suppose a sound to be, knowing nothing of the bends beyond.
const BEYOND_OPENING: f32 = 4.0;

#[derive(Component)]
pub(super) struct Ears {
    /// Multiplies how far every sound carries.
    pub keenness: f32,
}

pub(super) fn hear(
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    listener: Single<(&mut Mind, &Ears, &Motion)>,
    mut noises: MessageReader<Noise>,
) {
    let (mut mind, ears, body) = listener.into_inner();
    for noise in noises.read() {
        let carry = tuning.loudness(noise.sound).carry * ears.keenness;
        if carry > 0.0
            && let Some(heard) = terrain.acoustics.hear(noise.at, body.eye(), carry)
        {
            mind.hear(Clue {
                guess: guess(&heard, body.eye()),
                distance: heard.distance,
                strength: 1.0 - heard.distance / carry,
                kind: match noise.sound {
                    Sound::Winch => ClueKind::Machine,
                    Sound::Pick(_) => ClueKind::Brazen,
                    sound if tuning.is_call(sound) => ClueKind::Brazen,
                    _ => ClueKind::Furtive,
                },
            });
        }
    }
}

/// Straight along the way that the sound came, which is why a side tunnel can mislead it.
fn guess(heard: &Heard, ear: Vec3) -> Vec3 {
    let past_opening = ear.distance(heard.opening) + heard.rock + BEYOND_OPENING;
    ear + heard.direction * heard.length.min(past_opening)
}
