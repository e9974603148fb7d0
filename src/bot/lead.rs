//! What to do about a sound, to get nearer to whatever made it.

use bevy::prelude::*;

use super::senses::Senses;
use crate::sim::Caption;

/// A sound this strong is within a few strokes, however steep, and cannot grow much louder.
pub(super) const AT_HAND: f32 = 0.95;
const LONGEST_LEG: f32 = 12.0;
/// A wall this near, in the sound's direction, is where it comes through.
const AT_THE_WALL: f32 = 2.2;

/// With a point on the floor.
#[derive(Clone, Copy)]
pub(super) enum Lead {
    Walk(Vec3),
    Dig(Vec3),
}

impl Lead {
    /// `went_nowhere` is whether following the last one brought the bot no farther.
    pub fn of(sound: Caption, went_nowhere: bool, senses: &Senses) -> Self {
        let (eye, at_hand) = (senses.body.eye(), sound.strength >= AT_HAND);
        let level = sound.direction.with_y(0.0).normalize_or(Vec3::X);
        let clear = |direction| {
            let hit = senses.field.raycast(eye, direction, LONGEST_LEG);
            hit.map_or(LONGEST_LEG, |hit| hit.distance)
        };
        // The height of a sound is vague, so the floor that it seems to come from may be no wall.
        let direction = if clear(level) > clear(sound.direction) {
            level
        } else {
            sound.direction
        };
        if clear(direction) < AT_THE_WALL || went_nowhere || at_hand {
            // What is at chest height sounds from well below the eye, once it is near.
            let slope = Vec3::Y * sound.direction.y * if at_hand { 0.15 } else { 0.6 };
            return Self::Dig(
                senses.body.feet + (level + slope) * (clear(direction).min(AT_THE_WALL) + 0.5),
            );
        }
        let ahead = eye + direction * (clear(direction) - 1.0);
        let floor = senses.field.raycast(ahead, Vec3::NEG_Y, LONGEST_LEG);
        Self::Walk(floor.map_or(ahead, |floor| floor.point))
    }
}
