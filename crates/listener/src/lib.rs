//! The Listener: its mind, its legs, and the director that paces it.
//!
//! This crate has no type for a player, and cannot reach the game's world. The [`Mind`] is told of
//! the cave, of its own body, of each sound as a [`Clue`], and of the [`Director`]'s cues. None of
//! these holds anyone else's position.

mod belief;
mod clue;
mod director;
mod larder;
mod legs;
mod mind;
mod temper;

use glam::Vec3;
use underhush_cave::{Field, generate::Hall, navigation::Navigation};

pub use self::{
    clue::{Clue, ClueKind, Lure},
    director::{Cue, Director, Plot, Scene, Stage},
    larder::Larder,
    legs::{Effort, Errand, Legs},
    mind::{Memory, Mind, Mood},
    temper::Temper,
};

/// How far above its feet the middle of its body is. It hears, clicks and strikes from there.
pub const MIDDLE: f32 = 0.9;

/// In cubic metres, the most air that counts as a hole that someone is sealed in.
pub const LARGEST_HOLE: f32 = 120.0;

/// The cave, which it knows by heart.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub field: &'a Field,
    pub navigation: &'a Navigation,
    pub halls: &'a [Hall],
}

impl Ground<'_> {
    /// Whether a point is in a hole with no way out.
    fn is_sealed(&self, point: Vec3) -> bool {
        self.field.is_enclosed(point, LARGEST_HOLE)
    }
}

fn middle(feet: Vec3) -> Vec3 {
    feet + Vec3::Y * MIDDLE
}
