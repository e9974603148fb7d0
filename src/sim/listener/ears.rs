//! Turns noises into clues: a loudness, and the direction that the sound arrived from.

use bevy::prelude::*;
use underhush_listener::{Clue, ClueKind, Lure};

use super::{Haunts, Wits, middle};
use crate::{
    protocol::{Motion, Noise, Sound},
    sim::Tuning,
};

/// A sound that has come through this much rock is plainly dull.
const MUFFLING: f32 = 0.25;

#[derive(Component)]
pub(super) struct Ears {
    /// Multiplies how far every sound carries.
    pub keenness: f32,
}

/// A noise that the Listener took notice of.
#[derive(Message, Deref)]
pub(in crate::sim) struct Overheard(pub Noise);

/// The clue of something that it has touched, or found with a click, at this offset from it.
pub(super) fn presence(offset: Vec3) -> Clue {
    Clue {
        direction: offset.normalize_or(Vec3::X),
        distance: offset.length(),
        strength: 1.0,
        muffled: false,
        kind: ClueKind::Presence,
    }
}

pub(super) fn hear(
    tuning: Res<Tuning>,
    haunts: Haunts,
    listener: Single<(&mut Wits, &Ears, &Motion)>,
    mut noises: MessageReader<Noise>,
    mut overheard: MessageWriter<Overheard>,
) {
    let (mut mind, ears, body) = listener.into_inner();
    for noise in noises.read() {
        let carry = tuning.loudness(noise.sound).carry * ears.keenness * mind.keenness();
        if carry <= 0.0 {
            continue;
        }
        let Some((heard, carry)) = haunts.terrain.overhear(noise.at, middle(body), carry) else {
            continue;
        };
        let clue = Clue {
            direction: heard.direction,
            distance: heard.distance,
            strength: 1.0 - heard.distance / carry,
            muffled: heard.rock > MUFFLING,
            kind: match noise.sound {
                Sound::Winch => ClueKind::Machine,
                Sound::Pebble(tag) => ClueKind::Lure(Lure::Pebble, tag.0),
                Sound::Decoy(tag) => ClueKind::Lure(Lure::Decoy, tag.0),
                sound if tuning.is_brazen(sound) => ClueKind::Brazen,
                _ => ClueKind::Furtive,
            },
        };
        if mind.hear(&clue, body.feet, haunts.ground()) {
            overheard.write(Overheard(*noise));
        }
    }
}
