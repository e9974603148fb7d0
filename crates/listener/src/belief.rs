//! Where the Listener supposes that a sound was made, and where it looks when nothing is there.

use glam::{Vec3, Vec3Swizzles};
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use underhush_cave::Field;

use crate::{Clue, ClueKind, Ground};

/// How far past a corner it supposes a sound to be, not knowing which way the passage took it.
const PAST_THE_CORNER: f32 = 2.5;
/// A muffled sound is put in the first hollow within this much rock.
const THICKEST_WALL: f32 = 6.0;
/// It casts about within the first of these, or up to the second for a sound from farther on.
const SEARCH_RADIUS: (f32, f32) = (8.0, 22.0);
/// A sound that is this much farther off than it can account for is still a long way on.
const FAR_ON: f32 = 5.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Belief {
    pub at: Vec3,
    pub kind: ClueKind,
    /// It is in a hole with no way in.
    pub sealed: bool,
    pub spots_tried: u8,
    heard_from: Vec3,
    /// How much farther off than `at` it sounded.
    unexplained: f32,
}

impl Belief {
    /// Straight along the way that the sound came, which is why a side tunnel can mislead it.
    pub fn new(clue: &Clue, ear: Vec3, ground: Ground) -> Self {
        let wall = ground.field.raycast(ear, clue.direction, clue.distance);
        let wall = wall.map(|wall| wall.distance);
        let hollow = wall.and_then(|wall| hollow_beyond(ground.field, ear, clue.direction, wall));
        let sealed = hollow.is_some_and(|metres| ground.is_sealed(ear + clue.direction * metres));
        // A thin plug hardly dulls a sound, but it is still in the way of one from close by.
        let hollow =
            hollow.filter(|&metres| clue.muffled || sealed && metres < 2.0 * THICKEST_WALL);
        let in_the_open = wall.map_or(clue.distance, |wall| {
            clue.distance.min(wall + PAST_THE_CORNER)
        });
        let metres = hollow.unwrap_or(in_the_open);
        let at = ear + clue.direction * metres;
        Self {
            at,
            kind: clue.kind,
            sealed: sealed && hollow.is_some(),
            spots_tried: 0,
            heard_from: ear,
            unexplained: if clue.muffled {
                0.0
            } else {
                clue.distance - metres
            },
        }
    }

    pub fn is_far_on(&self) -> bool {
        self.unexplained > FAR_ON
    }

    /// The next place to try. It keeps `din_radius` from a machine, whose noise hurts it.
    pub fn spot(&self, ground: Ground, din_radius: f32, random: &mut Pcg32) -> Vec3 {
        let is_din = self.kind == ClueKind::Machine;
        if self.spots_tried == 0 && (!is_din || self.is_far_on()) {
            return self.at;
        }
        let radius = self.unexplained.clamp(SEARCH_RADIUS.0, SEARCH_RADIUS.1);
        let mut spots = ground.navigation.places_near(self.at, radius);
        if is_din {
            spots.retain(|spot| spot.xz().distance(self.at.xz()) >= din_radius);
        }
        if radius > SEARCH_RADIUS.0 {
            let corner = self.heard_from.distance(self.at);
            spots.retain(|spot| {
                spot.distance(self.heard_from) > corner && spot.distance(self.at) > radius / 2.0
            });
        }
        spots.choose(random).copied().unwrap_or(self.at)
    }
}

/// How far along a ray the air begins again, a little way in, after a wall that starts at `wall`.
fn hollow_beyond(field: &Field, ear: Vec3, direction: Vec3, wall: f32) -> Option<f32> {
    const WELL_IN: f32 = 0.4;

    let face = wall + field.air_beyond(ear + direction * wall, direction, THICKEST_WALL)?;
    let is_air = |metres: &f32| !field.is_rock(ear + direction * *metres);
    Some(face + WELL_IN).filter(is_air).or(Some(face))
}
