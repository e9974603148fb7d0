//! A sound, as it reaches the Listener.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A loudness and a bearing.
#[derive(Clone, Copy, Debug)]
pub struct Clue {
    /// The unit vector toward where it arrived from, which round a bend is not where it was made.
    pub direction: Vec3,
    /// How far off a sound of its kind would be, along open passage, to be this loud.
    pub distance: f32,
    /// From 0 at the edge of hearing to 1.
    pub strength: f32,
    /// It has the dullness of a sound that came through rock.
    pub muffled: bool,
    pub kind: ClueKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClueKind {
    Furtive,
    /// Loud enough to turn it back when it is leaving.
    Brazen,
    /// A steady din, or the calls of someone already caught. It draws it, but is plainly not prey.
    Machine,
    /// With a number that all the sounds of one such thing share.
    Lure(Lure, u16),
    /// Something moved in the echo of a click, or brushed against it.
    Presence,
}

/// A thing that is meant to be mistaken for prey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lure {
    Pebble,
    Decoy,
}

/// The lures that it has fallen for.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Lessons(Vec<(Lure, u16)>);

impl Lessons {
    /// How many of one kind it takes to teach it.
    const NEEDED: usize = 2;

    pub fn sees_through(&mut self, kind: ClueKind) -> bool {
        let ClueKind::Lure(lure, number) = kind else {
            return false;
        };
        if self.0.contains(&(lure, number)) {
            return false;
        }
        let is_taught = self.0.iter().filter(|(other, _)| *other == lure).count() >= Self::NEEDED;
        if !is_taught {
            self.0.push((lure, number));
        }
        is_taught
    }
}
